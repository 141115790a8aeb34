use crate::float;
use ratchet_sim::{Color, Ease, Fx, fx, vec2};
use std::f64::consts::PI;

fn bounce(t: f64) -> f64 {
    let hops = [(1.0, 0.0, 0.0), (2.0, 1.5, 0.75), (2.5, 2.25, 0.9375), (9.0, 2.625, 0.984375)];
    let (_, middle, height) = hops.into_iter().find(|hop| t * 2.75 < hop.0).unwrap();
    (t * 2.75 - middle).powi(2) + height
}

#[test]
fn curves_agree_with_their_usual_formulas() {
    type Formula = fn(f64) -> f64;
    let curves: [(Ease, Formula); 11] = [
        (Ease::Linear, |t| t),
        (Ease::QuadIn, |t| t * t),
        (Ease::QuadOut, |t| t * (2.0 - t)),
        (Ease::CubicOut, |t| (t - 1.0).powi(3) + 1.0),
        (
            Ease::CubicInOut,
            |t| if t < 0.5 { 4.0 * t.powi(3) } else { 1.0 + 4.0 * (t - 1.0).powi(3) },
        ),
        (Ease::SineIn, |t| 1.0 - (t * PI / 2.0).cos()),
        (Ease::SineOut, |t| (t * PI / 2.0).sin()),
        (Ease::SineInOut, |t| (1.0 - (t * PI).cos()) / 2.0),
        (Ease::BackIn, |t| 2.70158 * t.powi(3) - 1.70158 * t * t),
        (Ease::ElasticOut, |t| 1.0 - (1.0 - t).powi(6) * (6.0 * PI * t).cos()),
        (Ease::BounceOut, bounce),
    ];
    for (ease, formula) in curves {
        for time in (0..=200).map(|step| Fx::ratio(step, 200)) {
            assert!(
                (float(ease.at(time)) - formula(float(time))).abs() < 1e-5,
                "{ease:?} at {time}"
            );
        }
        assert_eq!(
            [Fx::MIN, fx!(0), fx!(1), Fx::MAX].map(|time| ease.at(time).to_int()),
            [0, 0, 1, 1]
        );
    }
}

#[test]
fn colours_mix_to_the_nearest_and_stop_at_the_ends() {
    let (from, to) = (Color::rgb(10, 255, 0), Color::rgb(20, 0, 255).with_alpha(55));
    assert_eq!([from.lerp(to, 0), from.lerp(to, 1)], [from, to]);
    assert_eq!(from.lerp(to, fx!(0.25)), Color::rgb(13, 191, 64).with_alpha(205));
    assert_eq!(from.lerp(to, 2), Color::rgb(30, 0, 255).with_alpha(0));
}

#[test]
fn a_reflection_turns_only_the_part_along_the_normal() {
    assert_eq!(vec2(3, 4).reflect(vec2(0, -1)), vec2(3, -4));
    assert!(vec2(5, 0).reflect(vec2(-1, 1).normalize()).is_within(vec2(0, 5), fx!(0.000001)));
}
