use crate::{float, samples};
use ratchet_sim::{Angle, Fx, Rng, fx};
use std::f64::consts::{PI, TAU};

const TOLERANCE: f64 = 4e-7;

fn radians(angle: Angle) -> f64 {
    f64::from(angle.to_bits()) / 4_294_967_296.0 * TAU
}

fn all_round() -> impl Iterator<Item = Angle> {
    (0..=u32::MAX).step_by(21_473).map(Angle::from_bits)
}

#[test]
fn sine_and_cosine_agree_with_floats() {
    for angle in all_round() {
        assert!((float(angle.sin()) - radians(angle).sin()).abs() < TOLERANCE, "{angle}");
        assert!((float(angle.cos()) - radians(angle).cos()).abs() < TOLERANCE, "{angle}");
    }
}

#[test]
fn sine_is_exactly_odd_and_cosine_exactly_even() {
    for angle in all_round() {
        assert_eq!((-angle).sin_cos(), (-angle.sin(), angle.cos()));
        assert_eq!((Angle::HALF_TURN - angle).sin_cos(), (angle.sin(), -angle.cos()));
    }
}

#[test]
fn quarter_turns_are_exact() {
    for (degrees, sin, cos) in [(0, 0, 1), (90, 1, 0), (180, 0, -1), (-90, -1, 0), (450, 1, 0)] {
        assert_eq!(Angle::degrees(degrees).sin_cos(), (sin.into(), cos.into()));
        assert_eq!(Angle::atan2(sin, cos), Angle::degrees(degrees));
    }
    assert_eq!(Angle::atan2(7, 7), Angle::degrees(45));
    assert_eq!(Angle::radians(fx!(3.14159265358979)), Angle::HALF_TURN);
}

#[test]
fn atan2_agrees_with_floats_at_every_size() {
    let numbers = samples(7, 400);
    for &y in &numbers {
        for &x in &numbers {
            let angle = Angle::atan2(y, x);
            let error = (radians(angle) - float(y).atan2(float(x)) + PI).rem_euclid(TAU) - PI;
            assert!(error.abs() < TOLERANCE, "atan2({y}, {x}) is {angle}");
            assert_eq!(Angle::atan2(-y, x), -angle);
        }
    }
}

#[test]
fn atan2_copes_beside_an_axis_and_at_the_origin() {
    assert_eq!(Angle::atan2(Fx::ratio(1, 3), -Fx::EPSILON), Angle::degrees(90));
    assert_eq!(Angle::atan2(0, 0), Angle::ZERO);
}

#[test]
fn degrees_radians_and_turns_agree() {
    for degrees in -800..800 {
        let angle = Angle::degrees(degrees);
        assert_eq!(angle, Angle::turns(degrees, 360));
        assert_eq!(angle.to_degrees(), degrees.rem_euclid(360));
        let in_radians: Fx = f64::from(degrees).to_radians().to_string().parse().unwrap();
        assert!((Angle::radians(in_radians) - angle).to_signed_degrees().abs() < fx!(0.0000001));
    }
}

#[test]
fn round_degrees_come_back_exactly() {
    for sixteenths in -180 * 16 + 1..=180 * 16 {
        let degrees = Fx::ratio(sixteenths, 16);
        assert_eq!(Angle::degrees(degrees).to_signed_degrees(), degrees);
        assert_eq!(Angle::degrees(degrees).to_degrees(), degrees.rem_euclid(360));
    }
}

#[test]
fn degrees_keep_the_order_of_angles_and_read_back_as_the_same_angle() {
    let mut rng = Rng::new(1);
    let round = (0..360).map(|degrees| Angle::degrees(degrees).to_bits());
    let middles = round.chain((0..5000).map(|_| rng.angle().to_bits()));
    for bits in middles.flat_map(|middle| (-2..=2).map(move |by| middle.wrapping_add_signed(by))) {
        let (angle, next) = (Angle::from_bits(bits), Angle::from_bits(bits.wrapping_add(1)));
        assert_eq!(Angle::degrees(angle.to_degrees()), angle);
        assert_eq!(Angle::degrees(angle.to_signed_degrees()), angle);
        assert!(angle.to_degrees() < if bits == u32::MAX { fx!(360) } else { next.to_degrees() });
    }
}

#[test]
fn turning_goes_the_short_way() {
    let degrees = |angle: Angle| angle.to_degrees().round();
    let (from, to) = (Angle::degrees(350), Angle::degrees(20));
    assert_eq!(degrees(from.lerp(to, Fx::HALF)), 5);
    assert_eq!(degrees(to.approach(from, Angle::degrees(25))), 355);
    assert_eq!(from.approach(to, Angle::degrees(90)), to);
    assert_eq!(Angle::degrees(270) / 2, Angle::degrees(-45));
    assert_eq!(Angle::HALF_TURN / 2, Angle::QUARTER_TURN);
}

#[test]
fn an_angle_reads_as_degrees_and_survives_json() {
    assert_eq!(Angle::degrees(10).to_string(), "10°");
    assert_eq!(Angle::degrees(fx!(-22.5)).to_string(), "337.5°");
    assert_eq!(serde_json::from_str::<Angle>("90").unwrap(), Angle::QUARTER_TURN);
    let mut rng = Rng::new(8);
    for angle in (0..1000).map(|_| rng.angle()).chain([Angle::from_bits(u32::MAX)]) {
        let json = serde_json::to_string(&angle).unwrap();
        assert_eq!(serde_json::from_str::<Angle>(&json).unwrap(), angle);
    }
}
