//! A quick overlap test for boxes and circles, in small integers and without a branch.
//!
//! It answers only where its own error cannot matter, and leaves the rest to the hulls. So it makes
//! overlap faster and can never change a result.

use super::shape::Shape;
use crate::{Fx, Vec2, fx};

/// Lengths are in 1/2048 px.
const LENGTH_SHIFT: u32 = Fx::FRACTION_BITS - 11;
/// Keeps every product below within an `i64`.
const LONGEST: i64 = 1 << 28;
pub(super) const AXIS_BITS: u32 = 28;

pub(super) const SECTORS: usize = 256;

/// The cosine and sine at each 256th of a turn, with [`AXIS_BITS`] fraction bits.
pub(super) static AXES: [[i32; 2]; SECTORS] = {
    let (step_cos, step_sin) = (fx!(0.9996988187).to_bits(), fx!(0.0245412285).to_bits());
    let (step_cos, step_sin) = (step_cos as i128, step_sin as i128);
    let mut axes = [[0; 2]; SECTORS];
    let (mut sector, mut cos, mut sin) = (0, 1 << 32, 0);
    while sector < SECTORS {
        axes[sector] = [(cos >> (32 - AXIS_BITS)) as i32, (sin >> (32 - AXIS_BITS)) as i32];
        let next_cos = (cos * step_cos - sin * step_sin) >> 32;
        (sector, cos, sin) = (sector + 1, next_cos, (sin * step_cos + cos * step_sin) >> 32);
    }
    axes
};

/// A box, with no radius, or a circle, with no size.
#[derive(Clone, Copy)]
pub(super) struct Rough {
    center: [i64; 2],
    half_size: [i64; 2],
    axis: [i64; 2],
    radius: i64,
}

// Nothing here can overflow. These say so, where a check would cost as much as the sum itself.
#[inline(always)]
fn dot(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0].wrapping_mul(b[0]).wrapping_add(a[1].wrapping_mul(b[1]))
}

#[inline(always)]
fn cross(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0].wrapping_mul(b[1]).wrapping_sub(a[1].wrapping_mul(b[0]))
}

#[inline(always)]
fn lengths(vector: Vec2) -> [i64; 2] {
    [vector.x.to_bits() >> LENGTH_SHIFT, vector.y.to_bits() >> LENGTH_SHIFT]
}

impl Rough {
    #[inline(always)]
    fn of(shape: &Shape) -> Option<Self> {
        let (center, half_size, axis, radius) = match *shape {
            Shape::Upright(rect) => (rect.center(), rect.size() / 2, Vec2::RIGHT, Fx::ZERO),
            Shape::Turned { center, half_size, axis } => (center, half_size, axis, Fx::ZERO),
            Shape::Circle { center, radius } => (center, Vec2::ZERO, Vec2::RIGHT, radius),
            Shape::Polygon { .. } => return None,
        };
        let (half_size, radius) = (lengths(half_size), radius.to_bits() >> LENGTH_SHIFT);
        let axis = [axis.x, axis.y].map(|part| part.to_bits() >> (32 - AXIS_BITS));
        ((half_size[0] | half_size[1] | radius) < LONGEST).then_some(Self {
            center: lengths(center),
            half_size,
            axis,
            radius,
        })
    }

    /// Whether two shapes of any size and place overlap, if that is plain to see.
    #[inline]
    pub(super) fn compare(one: &Shape, other: &Shape) -> Option<bool> {
        let (one, other) = (Self::of(one)?, Self::of(other)?);
        let is_far = |axis: usize| one.center[axis].abs_diff(other.center[axis]) > 1 << 30;
        if is_far(0) | is_far(1) { Some(false) } else { one.overlaps(&other) }
    }

    /// `None` if it is too close to call. Their centres must be within 2¹⁹ px.
    #[inline(always)]
    fn overlaps(&self, other: &Self) -> Option<bool> {
        let offset = [other.center[0] - self.center[0], other.center[1] - self.center[1]];
        let cos = dot(self.axis, other.axis).wrapping_abs() >> AXIS_BITS;
        let sin = cross(self.axis, other.axis).wrapping_abs() >> AXIS_BITS;
        // The gaps between the two boxes, along the axes of one.
        let gaps = |own: &Self, other: &Self| {
            let along = dot(own.axis, offset).wrapping_abs();
            let across = cross(own.axis, offset).wrapping_abs();
            let along = along.wrapping_sub(dot(other.half_size, [cos, sin])) >> AXIS_BITS;
            let across = across.wrapping_sub(dot(other.half_size, [sin, cos])) >> AXIS_BITS;
            [along.wrapping_sub(own.half_size[0]), across.wrapping_sub(own.half_size[1])]
        };
        let (own_gaps, other_gaps) = (gaps(self, other), gaps(other, self));
        let widest = own_gaps[0].max(own_gaps[1]).max(other_gaps[0].max(other_gaps[1]));
        // On a box's axes this is the distance to a circle's centre. On the circle's it is less.
        let squared = |gaps: [i64; 2]| dot([gaps[0].max(0), gaps[1].max(0)], gaps);
        let squared = squared(own_gaps).max(squared(other_gaps));

        let radius = self.radius.wrapping_add(other.radius);
        let size = dot(self.half_size, [1, 1]).wrapping_add(dot(other.half_size, [1, 1]));
        let doubt = (size.wrapping_add(radius) >> 16).wrapping_add(12);
        let (inner, outer) = (radius.wrapping_sub(doubt).max(0), radius.wrapping_add(doubt));
        let is_inside = (widest.wrapping_add(doubt) < 0) | (squared < inner.wrapping_mul(inner));
        (is_inside | (squared > outer.wrapping_mul(outer))).then_some(is_inside)
    }
}
