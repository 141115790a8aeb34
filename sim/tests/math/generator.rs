use ratchet_sim::{Fx, Rng, fx};
use std::collections::BTreeMap;

fn with_state(state: [u64; 4]) -> serde_json::Result<Rng> {
    serde_json::from_value(serde_json::json!({ "state": state }))
}

/// Draws 2,000 for each outcome, and expects each count within 4.5 standard deviations.
#[track_caller]
fn assert_even<T: Ord + std::fmt::Debug>(outcomes: usize, mut draw: impl FnMut(&mut Rng) -> T) {
    let mut rng = Rng::new(11);
    let mut counts = BTreeMap::new();
    for _ in 0..outcomes * 2000 {
        *counts.entry(draw(&mut rng)).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), outcomes, "{counts:?}");
    assert!(counts.values().all(|count| (1800..2200).contains(count)), "{counts:?}");
}

#[test]
fn the_outputs_are_those_of_the_reference_xoshiro256_plus_plus() {
    let mut rng = with_state([1, 2, 3, 4]).unwrap();
    let expected = [
        41943041,
        58720359,
        3588806011781223,
        3591011842654386,
        9228616714210784205,
        9973669472204895162,
        14011001112246962877,
        12406186145184390807,
        15849039046786891736,
        10450023813501588000,
    ];
    assert_eq!(expected.map(|_| rng.next_u64()), expected);
}

#[test]
fn a_seed_is_spread_by_the_reference_splitmix64() {
    let outputs =
        [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431];
    assert_eq!(Rng::new(1234567), with_state(outputs).unwrap());
}

#[test]
fn a_state_of_all_zeros_is_refused() {
    assert!(with_state([0; 4]).unwrap_err().to_string().contains("all zeros"));
}

#[test]
fn every_kind_of_draw_is_even() {
    assert_even(6, |rng| rng.range(-3..3));
    assert_even(6, |rng| rng.range(1..=6_u32));
    assert_even(4, |rng| rng.range(fx!(-2)..fx!(2)).to_int());
    assert_even(8, |rng| rng.angle().to_degrees().to_int() / 45);
    assert_even(3, |rng| rng.pick(&["a", "b", "c"]));
    assert_even(2, |rng| rng.chance(Fx::HALF));
    assert_even(6, |rng| {
        let mut cards = [1, 2, 3];
        rng.shuffle(&mut cards);
        cards
    });
}

#[test]
fn a_range_of_three_quarters_of_all_bits_is_unbiased() {
    // Without drawing again, one of these three remainders would come up twice as often.
    let range = Fx::from_bits(-(3 << 61))..Fx::from_bits(3 << 61);
    assert_even(3, |rng| rng.range(range.clone()).to_bits().rem_euclid(3));
}

#[test]
fn the_widest_and_narrowest_ranges_work() {
    assert_even(2, |rng| rng.range(Fx::MIN..=Fx::MAX) < 0);
    assert_even(2, |rng| rng.range(i32::MIN..=i32::MAX) < 0);
    assert_even(2, |rng| rng.range(0..=u32::MAX) < 1 << 31);
    let mut rng = Rng::new(12);
    assert!(
        (0..1000).all(|_| rng.range(5..6) == 5 && rng.chance(Fx::ONE) && !rng.chance(Fx::ZERO))
    );
    assert_eq!(Rng::new(0).try_pick::<u8>(&[]), None);
}

#[test]
#[should_panic(expected = "Rng::range of 3..3, which is empty")]
fn an_empty_range_panics() {
    Rng::new(0).range(3..3);
}
