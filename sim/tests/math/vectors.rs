use crate::{float, samples};
use ratchet_sim::{Angle, Fx, Rect, Rng, Vec2, fx, vec2};

fn vectors() -> Vec<Vec2> {
    let numbers = samples(9, 120);
    numbers.iter().flat_map(|&x| numbers.iter().map(move |&y| vec2(x, y))).collect()
}

#[test]
fn a_long_vector_does_not_overflow() {
    let far = vec2(300_000, 400_000);
    assert_eq!(far.length(), 500_000);
    assert_eq!(far.normalize(), vec2(fx!(0.6), fx!(0.8)));
    assert_eq!(vec2(Fx::MAX, Fx::MIN).length(), Fx::MAX);
    assert_eq!(far.cross(far + vec2(0, 1)), 300_000);
}

#[test]
fn a_tiny_vector_keeps_its_direction_and_zero_stays_zero() {
    let tiny = vec2(Fx::EPSILON * 3, Fx::EPSILON * -4);
    assert_eq!(tiny.length(), Fx::EPSILON * 5);
    assert_eq!(tiny.normalize(), vec2(fx!(0.6), fx!(-0.8)));
    assert_eq!(Vec2::ZERO.normalize(), Vec2::ZERO);
}

#[test]
fn length_and_direction_agree_with_floats_at_every_size() {
    for vector in vectors().into_iter().filter(|&vector| vector != Vec2::ZERO) {
        let (x, y) = (float(vector.x), float(vector.y));
        let length = x.hypot(y);
        let error = float(vector.length()) - length.min(float(Fx::MAX));
        assert!(error.abs() < 3e-10 + length * 1e-15, "{vector}");
        let unit = vector.normalize();
        assert!((float(unit.x) - x / length).abs() < 2e-10, "{vector}");
        assert!((float(unit.y) - y / length).abs() < 2e-10, "{vector}");
    }
}

#[test]
fn rotation_agrees_with_floats_and_a_mirror_stays_a_mirror() {
    let mirror = |vector: Vec2| vec2(-vector.x, vector.y);
    let mut rng = Rng::new(10);
    for vector in vectors().into_iter().filter(|vector| vector.length() < 1 << 30) {
        let angle = rng.angle();
        let turned = vector.rotate(angle);
        assert_eq!(mirror(vector).rotate(-angle), mirror(turned));
        let (sin, cos) = float(angle.to_degrees()).to_radians().sin_cos();
        let (x, y) = (float(vector.x), float(vector.y));
        let tolerance = 3e-10 + x.hypot(y) * 1e-6;
        assert!((float(turned.x) - (x * cos - y * sin)).abs() < tolerance);
        assert!((float(turned.y) - (x * sin + y * cos)).abs() < tolerance);
        assert_eq!(vector.rotate(Angle::QUARTER_TURN), vector.perpendicular());
    }
}

#[test]
fn approach_arrives_exactly() {
    assert_eq!(Vec2::ZERO.approach(vec2(30, 40), 5), vec2(3, 4));
    assert_eq!(vec2(29, 39).approach(vec2(30, 40), 5), vec2(30, 40));
    assert!(Vec2::ZERO.is_within(vec2(3, 4), 5));
    assert!(!Vec2::ZERO.is_within(vec2(3, 4), 5 - Fx::EPSILON));
    assert_eq!(vec2(30, 40).clamp_length(10), vec2(6, 8));
    assert_eq!(vec2(3, 4).clamp_length(10), vec2(3, 4));
}

#[test]
fn rectangles_side_by_side_share_no_point() {
    let (left, right) = (Rect::at(0, 0, 8, 8), Rect::at(8, 0, 8, 8));
    assert!(!left.intersects(right));
    assert!(left.intersects(right.translate(vec2(fx!(-0.01), 0))));
    assert!(!left.contains(vec2(8, 4)) && right.contains(vec2(8, 4)));
    assert_eq!(left.clamp(vec2(20, -3)), vec2(8, 0));
    assert_eq!(left.grow(1), Rect::around(vec2(4, 4), vec2(10, 10)));
    assert_eq!(Rect::between(vec2(8, 0), vec2(0, 8)), left);
}
