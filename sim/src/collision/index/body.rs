//! What the index knows about a collider.

use super::bounds::Bounds;
use super::group::Group;
use crate::collision::collider::{Collider, Form};
use crate::collision::shape::{Pose, Shape};
use crate::fx;

#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub(super) bounds: Bounds,
    pub(super) group: Group,
    /// An upright box, which is its own bounds but for the rounding.
    pub(super) fills_bounds: bool,
}

/// The fraction bits of a [`SPREADS`] entry.
const SPREAD_BITS: u32 = 16;
/// A half turn is split into this many sectors.
const SECTORS: usize = 128;

/// For each sector, upper limits on the size of the cosine and the sine. They give bounds a few
/// percent too large, at a fraction of the cost of the true values. Then come the two upright cases.
static SPREADS: [[u32; 2]; SECTORS + 2] = {
    let (step_cos, step_sin) = (fx!(0.9996988187).to_bits(), fx!(0.0245412285).to_bits());
    let (step_cos, step_sin) = (step_cos as i128, step_sin as i128);
    const fn limit(start: i128, end: i128) -> u32 {
        let larger = if start.abs() > end.abs() { start.abs() } else { end.abs() };
        (larger >> (32 - SPREAD_BITS)) as u32 + 2
    }
    let mut spreads = [[1 << SPREAD_BITS, 0]; SECTORS + 2];
    spreads[SECTORS + 1] = [0, 1 << SPREAD_BITS];
    let (mut sector, mut cos, mut sin) = (0, 1 << 32, 0);
    while sector < SECTORS {
        let next_cos = (cos * step_cos - sin * step_sin) >> 32;
        let next_sin = (sin * step_cos + cos * step_sin) >> 32;
        spreads[sector] = [limit(cos, next_cos), limit(sin, next_sin)];
        (sector, cos, sin) = (sector + 1, next_cos, next_sin);
    }
    spreads
};

impl Body {
    /// `None` if the collider is past the limits there.
    ///
    /// Boxes and circles, turned or not, take one path: a branch here would be mispredicted often.
    #[inline(always)]
    pub(crate) fn of(collider: &Collider, pose: &Pose) -> Option<Self> {
        let group = Group::of(collider);
        if let Form::Polygon(..) = collider.form {
            return polygon_bounds(collider, *pose).map(|bounds| Self {
                bounds,
                group,
                fills_bounds: false,
            });
        }
        let (center, size) = pose.measure(collider)?;
        let is_rect = matches!(collider.form, Form::Rect(..));
        let turn = pose.rotation.to_bits() << 1;
        let is_upright = (turn << 1 == 0) | (!is_rect & (size.x == size.y));
        let (upright, sector) = (SECTORS + (turn >> 31) as usize, (turn >> 25) as usize);
        let spread = SPREADS[std::hint::select_unpredictable(is_upright, upright, sector)];
        let [cos, sin] = spread.map(i64::from);
        let half = |length: i64| length.wrapping_add((2 << SPREAD_BITS) - 1) >> (SPREAD_BITS + 1);
        let (wide, high) = (half(size.x.to_bits()), half(size.y.to_bits()));
        let reach = |a: i64, b: i64| wide.wrapping_mul(a).wrapping_add(high.wrapping_mul(b));
        let bounds = Bounds::around(center, [reach(cos, sin), reach(sin, cos)]);
        Some(Self { bounds, group, fills_bounds: is_rect & is_upright })
    }
}

#[inline(never)]
fn polygon_bounds(collider: &Collider, pose: Pose) -> Option<Bounds> {
    Shape::place(collider, &pose).map(|shape| Bounds::covering(shape.bounds()))
}

/// The index of a body's entity, with the number of its group and whether it fills its bounds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tag(u32);

impl Tag {
    #[inline(always)]
    pub(super) fn new(entity: u32, group: usize, fills_bounds: bool) -> Self {
        Self(entity << 8 | (group as u32) << 1 | u32::from(fills_bounds))
    }

    #[inline(always)]
    pub(super) fn entity(self) -> u32 {
        self.0 >> 8
    }

    #[inline(always)]
    pub(super) fn group(self) -> usize {
        (self.0 as u8 >> 1).into()
    }

    #[inline(always)]
    pub(super) fn fills_bounds(self) -> bool {
        self.0 & 1 != 0
    }
}
