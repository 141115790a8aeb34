//! How deep two shapes overlap, and which way is out.

use super::{direction::Direction, hull::Corners, shape::Shape};
use crate::{Fx, Vec2};

/// How one collider overlaps another. Moving the first by `normal * depth` leaves them touching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// The shortest way out for the first collider, as a unit vector.
    pub normal: Vec2,
    /// How far that is, in pixels. It is above zero.
    pub depth: Fx,
}

impl Shape<'_> {
    pub(crate) fn contact(&self, other: &Shape) -> Option<Contact> {
        self.overlaps(other).then(|| {
            let (normal, depth) = self.way_out_of(other);
            Contact { normal: normal.to_vec2(), depth }
        })
    }

    /// The contact with a solid of several convex parts: the shortest way that leaves them all, of
    /// the axes and the ways out of each.
    pub(crate) fn contact_with_all<'a, Parts: Iterator<Item = Shape<'a>>>(
        &self,
        parts: impl Fn() -> Parts,
    ) -> Option<Contact> {
        let entered = || parts().filter(|part| self.overlaps(part));
        let first = entered().next()?;
        if parts().nth(1).is_none() {
            return self.contact(&first);
        }
        let depth_along = |way: Direction| {
            // Leaving one part may lead into another, but never back into one that was left.
            parts().fold(Fx::ZERO, |depth, _| {
                let moved = self.translate(way.times(depth));
                let part = parts().find(|part| moved.overlaps(part));
                depth + part.map_or(Fx::ZERO, |part| moved.distance_out_of(&part, way))
            })
        };
        let ways =
            Direction::AXES.into_iter().chain(entered().map(|part| self.way_out_of(&part).0));
        let (way, depth) =
            ways.map(|way| (way, depth_along(way))).min_by_key(|&(_, depth)| depth)?;
        Some(Contact { normal: way.to_vec2(), depth })
    }

    /// The shortest way out of a shape that this overlaps. Of equal ways, up comes first.
    pub(crate) fn way_out_of(&self, other: &Shape) -> (Direction, Fx) {
        let (Shape::Upright(own), Shape::Upright(other)) = (self, other) else {
            return other.less(self, &mut Corners::new()).way_out();
        };
        let (back, on) = (own.max - other.min, other.max - own.min);
        let others = [(Direction::DOWN, on.y), (Direction::LEFT, back.x), (Direction::RIGHT, on.x)];
        let shorter = |best: (Direction, Fx), way: (Direction, Fx)| {
            if way.1 < best.1 { way } else { best }
        };
        others.into_iter().fold((Direction::UP, back.y), shorter)
    }

    /// Whether it is plain that [`distance_out_of`](Self::distance_out_of) is less than the length
    /// of `shift`, in its direction. With other pairs of shapes, a way that grazes a side can
    /// measure longer than it is.
    #[inline]
    pub(crate) fn is_freed_by(&self, shift: Vec2, other: &Shape) -> bool {
        const MARGIN: Fx = Fx::ratio(1, 256);
        match (*self, *other) {
            (Shape::Circle { center, radius }, Shape::Circle { center: other, radius: more }) => {
                !(center + shift).is_within(other, radius + more + MARGIN)
            }
            (Shape::Upright(own), Shape::Upright(other)) => {
                !own.translate(shift).grow(MARGIN).intersects(other)
            }
            _ => false,
        }
    }

    /// How far this must go in one direction to leave a shape that it overlaps.
    pub(crate) fn distance_out_of(&self, other: &Shape, direction: Direction) -> Fx {
        // It goes well clear, and sweeps back.
        let clear = other.less(self, &mut Corners::new()).reach(direction) + 1;
        let away = direction.times(clear);
        match self.translate(away).cast(other, -away) {
            Some(impact) => clear + direction.dot(impact.travel(-away)),
            None => clear,
        }
    }
}
