//! The strip that a moving box covers. Most of what is in the bounds of a slanted way is beside it.

use super::bounds::{Bounds, DROPPED_BITS};
use crate::{Fx, Rect, collision::Sweep};
use std::num::Wrapping;

/// The bits of the longer part of a way. Its products with any length then fit an `i64`.
const WAY_BITS: u32 = 22;

/// Lengths are in the units of [`Bounds`]. Nothing here can overflow, and a check would cost as much
/// as the sum.
pub(super) struct Lane {
    doubled_center: [Wrapping<i64>; 2],
    size: [Wrapping<i64>; 2],
    way: [Wrapping<i64>; 2],
}

impl Lane {
    pub(super) fn of(sweep: &Sweep) -> Self {
        let units = |at: Fx| Wrapping(at.to_bits() >> DROPPED_BITS);
        let Rect { min, max } = sweep.start;
        let (across, down) = (sweep.motion.x.to_bits(), sweep.motion.y.to_bits());
        let bits = 64 - (across.unsigned_abs() | down.unsigned_abs()).leading_zeros();
        let shift = bits.saturating_sub(WAY_BITS);
        // With room for the rounding of both ends.
        let size = |min: Fx, max: Fx| units(max) - units(min) + Wrapping(2);
        Self {
            doubled_center: [units(min.x) + units(max.x), units(min.y) + units(max.y)],
            size: [size(min.x, max.x), size(min.y, max.y)],
            way: [Wrapping(across >> shift), Wrapping(down >> shift)],
        }
    }

    /// False only if `body` lies wholly to one side.
    #[inline(always)]
    pub(super) fn may_meet(&self, body: &Bounds) -> bool {
        let wide = |number: i32| Wrapping(i64::from(number));
        let abs = |number: Wrapping<i64>| Wrapping(number.0.wrapping_abs());
        let along = |axis: usize| {
            let (min, max) = (wide(body.min()[axis]), wide(body.max()[axis]));
            (min + max - self.doubled_center[axis], max - min + self.size[axis])
        };
        let ((x, width), (y, height)) = (along(0), along(1));
        // Each part of the way was rounded by less than 1.
        let doubt = abs(x) + abs(y) + width + height;
        let [across, down] = self.way;
        abs(across * y - down * x) <= abs(across) * height + abs(down) * width + doubt
    }
}
