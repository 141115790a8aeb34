//! Quick answers about two circles, which is what crowds are made of. Each is given only where the
//! hull's rounding could not tip it.

use super::{
    hull::{ROUNDING, TOLERANCE},
    shape::Shape,
};
use crate::{Fx, Vec2};

pub(super) struct Discs {
    /// From the first centre to the second.
    offset: Vec2,
    radii: Fx,
}

impl Discs {
    #[inline(always)]
    pub(super) fn of(one: &Shape, other: &Shape) -> Option<Self> {
        match (*one, *other) {
            (Shape::Circle { center, radius }, Shape::Circle { center: other, radius: more }) => {
                Some(Self { offset: other - center, radii: radius + more })
            }
            _ => None,
        }
    }

    /// `None` if it is too close to call.
    #[inline(always)]
    pub(super) fn overlap(&self) -> Option<bool> {
        let reach = self.radii - TOLERANCE;
        let is_inside = self.offset.is_within(Vec2::ZERO, reach - ROUNDING);
        (is_inside || !self.offset.is_within(Vec2::ZERO, reach + ROUNDING)).then_some(is_inside)
    }

    /// Whether it is plain that the second does not stop the first: they overlap already, or they
    /// are apart and it does not head for it.
    #[inline(always)]
    pub(super) fn never_meet(&self, motion: Vec2) -> bool {
        match self.offset.is_within(Vec2::ZERO, self.radii) {
            true => self.overlap() == Some(true),
            false => self.offset.wide_dot(motion) <= 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn they_never_contradict_the_hull() {
        let (rng, mut spared) = (&mut Rng::new(1), 0);
        for _ in 0..20_000 {
            let [radius, more] =
                [(); 2].map(|()| rng.pick(&[Fx::ZERO, TOLERANCE, Fx::from_int(4)]));
            let depth = TOLERANCE * rng.range(-1..6) / 4 + ROUNDING * rng.range(-3..=3) / 2;
            let center = Vec2::from_angle(rng.angle()).with_length(radius + more - depth);
            let one = Shape::Circle { center: Vec2::ZERO, radius };
            let (other, motion) =
                (Shape::Circle { center, radius: more }, Vec2::from_angle(rng.angle()));
            let discs = Discs::of(&one, &other).unwrap();
            assert_ne!(discs.overlap(), Some(!one.hulls_overlap(&other)), "{one:?} {other:?}");
            if discs.never_meet(motion) {
                assert!(one.cast_hull(&other, motion).is_none(), "{one:?} {other:?} {motion}");
                spared += 1;
            }
        }
        assert!(spared > 2000);
    }
}
