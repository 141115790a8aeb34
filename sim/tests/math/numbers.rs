use crate::{float, samples};
use ratchet_sim::{Fx, fx};

fn wide(number: Fx) -> i128 {
    number.to_bits().into()
}

fn saturate(bits: i128) -> Fx {
    Fx::from_bits(bits.clamp(-i128::from(i64::MAX), i64::MAX.into()) as i64)
}

#[test]
fn operators_round_toward_zero_and_saturate() {
    let numbers = samples(1, 400);
    for &a in &numbers {
        assert_eq!(-a, saturate(-wide(a)));
        for &b in &numbers {
            assert_eq!(a + b, saturate(wide(a) + wide(b)), "{a} + {b}");
            assert_eq!(a - b, saturate(wide(a) - wide(b)), "{a} - {b}");
            assert_eq!(a * b, saturate(wide(a) * wide(b) / (1 << 32)), "{a} * {b}");
            if b != 0 {
                assert_eq!(a / b, saturate(wide(a) * (1 << 32) / wide(b)), "{a} / {b}");
                assert_eq!(a % b, saturate(wide(a) % wide(b)), "{a} % {b}");
                assert_eq!(a.rem_euclid(b), saturate(wide(a).rem_euclid(wide(b))));
            }
        }
    }
}

#[test]
fn integers_mix_in_on_either_side() {
    for a in samples(2, 300) {
        for integer in [-i32::MAX, -1000, -2, -1, 1, 2, 3, 65_536, i32::MAX] {
            let b = Fx::from(integer);
            assert_eq!((a + integer, integer + a), (a + b, b + a));
            assert_eq!((a - integer, integer - a), (a - b, b - a));
            assert_eq!((a * integer, integer * a), (a * b, b * a));
            assert_eq!((a / integer, a % integer), (a / b, a % b));
            assert_eq!((a < integer, integer < a, a == integer), (a < b, b < a, a == b));
        }
    }
}

#[test]
fn no_way_in_gives_a_number_that_cannot_be_negated() {
    assert_eq!(-Fx::MIN, Fx::MAX);
    assert_eq!(Fx::from_bits(i64::MIN), Fx::MIN);
    assert_eq!(Fx::from(i32::MIN), Fx::MIN);
    assert_eq!(Fx::ratio(i32::MIN, 1), Fx::MIN);
    assert_eq!(Fx::ratio(i32::MIN, -1), Fx::MAX);
    assert_eq!(Fx::MIN.floor(), Fx::MIN);
    assert_eq!(Fx::MAX.ceil(), Fx::MAX);
    assert_eq!(Fx::from(u32::MAX), Fx::MAX);
}

#[test]
fn friction_stops_a_body_on_the_same_frame_in_both_directions() {
    let frames_to_stop = |speed: Fx| {
        std::iter::successors(Some(speed), |&speed| Some(speed * fx!(0.9)))
            .take(1000)
            .position(|speed| speed == 0)
    };
    assert!(frames_to_stop(Fx::ONE).is_some());
    assert_eq!(frames_to_stop(Fx::ONE), frames_to_stop(-Fx::ONE));
}

#[test]
fn rounding_agrees_with_floats() {
    // Only numbers that a float holds exactly.
    for number in samples(3, 3000).into_iter().filter(|number| number.abs() < 1 << 20) {
        let exact = float(number);
        assert_eq!(float(number.floor()), exact.floor());
        assert_eq!(float(number.ceil()), exact.ceil());
        assert_eq!(float(number.round()), exact.round());
        assert_eq!(f64::from(number.to_int()), exact.floor());
        assert_eq!(number.abs() * number.signum(), number);
    }
}

#[test]
fn a_root_is_the_greatest_number_whose_square_fits() {
    for number in samples(4, 3000).into_iter().map(Fx::abs) {
        let (root, square) = (wide(number.sqrt()), wide(number) << 32);
        assert!(root * root <= square && (root + 1) * (root + 1) > square, "{number}");
    }
}

#[test]
fn a_ratio_equals_its_literal() {
    assert_eq!(Fx::ratio(1, 10), fx!(0.1));
    assert_eq!(Fx::ratio(2, -3), fx!(-0.666666666666));
    assert_eq!(fx!(1_000.5), Fx::ratio(2001, 2));
}

#[test]
fn lerp_is_right_across_the_whole_range() {
    assert_eq!(Fx::MIN.lerp(Fx::MAX, Fx::HALF), 0);
    assert_eq!(Fx::MIN.lerp(Fx::MAX, 1), Fx::MAX);
    assert_eq!(Fx::MIN.lerp(Fx::MAX, Fx::MIN), Fx::MIN);
    assert_eq!(fx!(2).lerp(4, fx!(1.5)), 5);
}

#[test]
fn approach_never_overshoots() {
    assert_eq!(fx!(1).approach(5, 3), 4);
    assert_eq!(fx!(4).approach(5, 3), 5);
    assert_eq!(fx!(5).approach(5, 3), 5);
    assert_eq!(fx!(1).approach(-1, 3), -1);
}

#[test]
#[should_panic(expected = "1.5 was divided by zero")]
fn division_by_zero_panics() {
    let _ = fx!(1.5) / Fx::ZERO;
}

#[test]
#[should_panic(expected = "the square root of -4")]
fn the_root_of_a_negative_panics() {
    let _ = fx!(-4).sqrt();
}

#[test]
fn text_is_the_shortest_that_reads_back() {
    for number in samples(5, 3000) {
        let text = number.to_string();
        assert_eq!(text.parse(), Ok(number));
        if let Some((_, decimals)) = text.split_once('.') {
            let shorter = format!("{number:.*}", decimals.len() - 1);
            assert_ne!(shorter.parse(), Ok(number), "{text} could be {shorter}");
        }
    }
    assert_eq!([fx!(0.1), fx!(-2), Fx::ZERO].map(|n| n.to_string()), ["0.1", "-2", "0"]);
}

#[test]
fn bad_text_is_refused() {
    for text in ["", "-", ".", "1,5", "1.2.3", " 1", "NaN", "inf", "0x10", "٣"] {
        let error = text.parse::<Fx>().unwrap_err();
        assert!(error.message().contains("is not a number"), "{text}: {error}");
    }
    for text in ["2147483648", "-2147483648", "1e400", "99999999999999999999999999999999999999999"]
    {
        let error = text.parse::<Fx>().unwrap_err();
        assert!(error.message().contains("too large"), "{text}: {error}");
    }
}

#[test]
fn json_gives_exact_numbers_in_any_spelling() {
    let read: Vec<Fx> = serde_json::from_str(r#"[0.1, "0.1", 2, -3, 1e-3]"#).unwrap();
    assert_eq!(read, [fx!(0.1), fx!(0.1), fx!(2), fx!(-3), fx!(0.001)]);
    assert!(serde_json::from_str::<Fx>("3000000000").is_err());

    let numbers = samples(6, 300);
    let json = serde_json::to_string(&numbers).unwrap();
    assert_eq!(serde_json::from_str::<Vec<Fx>>(&json).unwrap(), numbers);
}
