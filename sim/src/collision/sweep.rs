//! The ground that a moving box covers, taken a piece at a time.

use super::{cast::SKIN, fraction::Fraction};
use crate::{Fx, Rect, Vec2};

#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub(super) start: Rect,
    pub(super) motion: Vec2,
}

impl Sweep {
    pub(crate) fn new(start: Rect, motion: Vec2) -> Self {
        // Grown, so that what it only touches is found too.
        Self { start: start.grow(SKIN), motion }
    }

    /// All the ground that it covers.
    pub(crate) fn bounds(&self) -> Rect {
        self.between(Vec2::ZERO, self.motion)
    }

    /// The ground that it covers up to a time.
    pub(crate) fn bounds_until(&self, time: Fraction) -> Rect {
        self.between(Vec2::ZERO, time.along(self.motion))
    }

    fn between(&self, from: Vec2, to: Vec2) -> Rect {
        Rect::new(self.start.min + from.min(to), self.start.max + from.max(to))
    }

    /// Visits boxes that cover its way through `area`, nearest first and about `stride` apart.
    /// `visit` returns the time of the earliest impact so far, and nothing later is visited.
    pub(crate) fn march(
        &self,
        area: Rect,
        stride: Fx,
        most_pieces: u32,
        mut visit: impl FnMut(Rect) -> Fraction,
    ) {
        let longer = |vector: Vec2| vector.x.abs().max(vector.y.abs());
        let stride = stride.max(longer(self.start.size()));
        if longer(self.motion) <= stride {
            visit(self.bounds());
            return;
        }
        let (min, max) = (area.min - self.start.max, area.max - self.start.min);
        let (enter_x, leave_x) = times_within(min.x, max.x, self.motion.x);
        let (enter_y, leave_y) = times_within(min.y, max.y, self.motion.y);
        let (enter, leave) = (enter_x.max(enter_y), leave_x.min(leave_y));
        if enter > leave {
            return;
        }
        let mut from = enter.along(self.motion);
        let strides = longer(leave.along(self.motion) - from).to_bits() / stride.to_bits();
        let pieces = strides.clamp(1, most_pieces.max(1).into()) as u32;
        for piece in 1..=pieces {
            let time = enter.toward(leave, piece, pieces);
            let to = time.along(self.motion);
            if visit(self.between(from, to)) < time {
                return;
            }
            from = to;
        }
    }
}

/// When a point that starts at 0 is between `min` and `max`.
fn times_within(min: Fx, max: Fx, motion: Fx) -> (Fraction, Fraction) {
    let (near, far) = if motion < 0 { (-max, -min) } else { (min, max) };
    let time = |distance: Fx| Fraction::of(distance.to_wide_bits(), motion.abs().to_wide_bits());
    (time(near), time(far))
}
