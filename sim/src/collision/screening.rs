//! The [rough](super::rough) overlap test for many pairs at once, in 16-bit lanes.
//!
//! The bodies are first copied out in a loop so short that the processor waits for several of
//! them at a time. Like the rough test, it declines where its error could matter.

use super::collider::Collider;
use super::rough::{AXES, AXIS_BITS, LENGTH_SHIFT, SECTORS};
use super::shape::Pose;
use std::array;
use wide::{bytemuck::cast, i16x8, i32x4};

/// The fraction bits of an axis here.
const UNIT_BITS: u32 = 14;
/// Lengths are scaled until every half size has at most this many bits. The offset between two
/// bodies whose bounds overlap is under three half sizes, and so fits 16.
const SIZE_BITS: u32 = 13;

const CIRCLE: u32 = 1;
const NOT_PLAIN: u32 = 2;

/// [`AXES`], each as two 16-bit halves.
static PACKED_AXES: [i32; SECTORS] = {
    const fn narrow(part: i32) -> i32 {
        (part + (1 << (AXIS_BITS - UNIT_BITS - 1))) >> (AXIS_BITS - UNIT_BITS)
    }
    let (mut axes, mut sector) = ([0; SECTORS], 0);
    while sector < SECTORS {
        axes[sector] = narrow(AXES[sector][0]) & 0xffff | narrow(AXES[sector][1]) << 16;
        sector += 1;
    }
    axes
};

type Column = [i32; Screening::MOST_PAIRS];

/// One body of each pair.
struct Side {
    /// The low bits alone, which is enough to subtract neighbours.
    x: Column,
    y: Column,
    half_width: Column,
    half_height: Column,
    /// The table's nearest axis.
    axis: Column,
    /// The rotation, with two flags in its low bits.
    angle: Column,
}

/// Pairs of bodies whose bounds overlap.
pub(crate) struct Screening {
    sides: [Side; 2],
}

/// A bit for each pair. One that is in neither set is too close to call, or is not plain.
pub(crate) struct Verdicts {
    pub(crate) overlapping: u64,
    pub(crate) apart: u64,
}

impl Screening {
    pub(crate) const MOST_PAIRS: usize = 64;

    pub(crate) fn new() -> Self {
        let zeros = [0; Self::MOST_PAIRS];
        let side = |_| Side {
            x: zeros,
            y: zeros,
            half_width: zeros,
            half_height: zeros,
            axis: zeros,
            angle: zeros,
        };
        Self { sides: array::from_fn(side) }
    }

    /// Judges up to [`MOST_PAIRS`](Self::MOST_PAIRS) pairs, whose bodies `body_at` looks up.
    #[inline(always)]
    pub(crate) fn judge<'a>(
        &mut self,
        pairs: &[[u32; 2]],
        body_at: impl Fn(u32) -> Option<(&'a Collider, Pose)>,
    ) -> Verdicts {
        let pairs = &pairs[..pairs.len().min(Self::MOST_PAIRS)];
        let mut sizes = 0;
        for (which, side) in self.sides.iter_mut().enumerate() {
            for (lane, pair) in pairs.iter().enumerate() {
                let body = body_at(pair[which]);
                let Some((plain, pose)) =
                    body.and_then(|(own, pose)| Some((own.plain(&pose)?, pose)))
                else {
                    side.angle[lane] = NOT_PLAIN as i32;
                    continue;
                };
                let ([width, height], angle) = (plain.coarse_size, pose.rotation.to_bits());
                side.x[lane] = (pose.position.x.to_bits() >> LENGTH_SHIFT) as i32;
                side.y[lane] = (pose.position.y.to_bits() >> LENGTH_SHIFT) as i32;
                (side.half_width[lane], side.half_height[lane]) = (width, height);
                side.axis[lane] = PACKED_AXES[(angle.wrapping_add(1 << 23) >> 24) as usize];
                side.angle[lane] =
                    (angle & !(CIRCLE | NOT_PLAIN) | u32::from(plain.is_circle)) as i32;
                sizes |= width | height;
            }
        }
        self.verdicts(pairs.len(), (32 - sizes.leading_zeros()).saturating_sub(SIZE_BITS))
    }

    #[inline(never)]
    fn verdicts(&self, count: usize, shift: u32) -> Verdicts {
        let (mut overlapping, mut apart) = (0, 0);
        for first in (0..count.min(Self::MOST_PAIRS)).step_by(4) {
            let one = Four::load(&self.sides[0], first, shift);
            let other = Four::load(&self.sides[1], first, shift);
            let (is_inside, is_outside) = one.compare(&other, shift);
            let is_plain = !((one.angle | other.angle) << 30_u32).to_bitmask();
            overlapping |= u64::from(is_inside.to_bitmask() & is_plain) << first;
            apart |= u64::from(is_outside.to_bitmask() & is_plain) << first;
        }
        Verdicts { overlapping, apart }
    }
}

/// Four bodies. A vector is a lane of two halves, so one instruction makes four dot products.
struct Four {
    x: i32x4,
    y: i32x4,
    half_width: i32x4,
    half_height: i32x4,
    radius: i32x4,
    axis: i16x8,
    angle: i32x4,
}

#[inline(always)]
fn vectors(x: i32x4, y: i32x4) -> i16x8 {
    cast(x & i32x4::splat(0xffff) | y << 16_u32)
}

#[inline(always)]
fn perpendicular(vectors: i16x8) -> i16x8 {
    let lanes: i32x4 = cast(vectors);
    self::vectors(i32x4::ZERO - (lanes >> 16_u32), lanes)
}

/// Of numbers from 0 to 2¹⁵.
#[inline(always)]
fn square(lengths: i32x4) -> i32x4 {
    cast::<_, i16x8>(lengths).dot(cast(lengths))
}

impl Four {
    #[inline(always)]
    fn load(side: &Side, first: usize, shift: u32) -> Self {
        /// A sector in radians, with 16 fraction bits.
        const SECTOR: i16 = 1608;
        let four = |column: &Column| i32x4::from_array(column.as_chunks().0[first / 4]);
        let angle = four(&side.angle);
        let (width, height) = (four(&side.half_width) >> shift, four(&side.half_height) >> shift);
        let radius = width & (angle << 31_u32 >> 31_u32);

        // The table's axis is moved along its tangent, which leaves it within 2⁻¹².
        let (nearest, past) = (cast(four(&side.axis)), angle >> 8_u32);
        let radians = vectors(past, past).mul_keep_high(i16x8::splat(SECTOR));
        let axis = nearest + perpendicular(nearest).mul_keep_high(radians);
        let (half_width, half_height) = (width - radius, height - radius);
        Self { x: four(&side.x), y: four(&side.y), half_width, half_height, radius, axis, angle }
    }

    /// The lanes that surely overlap, and those that surely do not.
    #[inline(always)]
    fn compare(&self, other: &Self, shift: u32) -> (i32x4, i32x4) {
        let offset = vectors((other.x - self.x) >> shift, (other.y - self.y) >> shift);
        let cos = self.axis.dot(other.axis).abs() >> UNIT_BITS;
        let sin = perpendicular(self.axis).dot(other.axis).abs() >> UNIT_BITS;
        let turns = [vectors(cos, sin), vectors(sin, cos)];
        let (own_gaps, other_gaps) =
            (self.gaps(other, offset, turns), other.gaps(self, offset, turns));

        let radius = self.radius + other.radius;
        let size = self.half_width + self.half_height + other.half_width + other.half_height;
        let doubt = ((size + radius) >> 10_u32) + i32x4::splat(12);
        let is_deep = vectors(-doubt, -doubt).simd_gt(own_gaps.max(other_gaps));
        let is_deep = cast::<_, i32x4>(is_deep).simd_eq(i32x4::splat(-1));

        let (own_gaps, other_gaps) = (own_gaps.max(i16x8::ZERO), other_gaps.max(i16x8::ZERO));
        let squared = own_gaps.dot(own_gaps).max(other_gaps.dot(other_gaps));
        let is_near = square((radius - doubt).max(i32x4::ZERO)).simd_gt(squared);
        (is_deep | is_near, squared.simd_gt(square(radius + doubt)))
    }

    /// The gaps between the two boxes, along the axes of this one.
    #[inline(always)]
    fn gaps(&self, other: &Self, offset: i16x8, turns: [i16x8; 2]) -> i16x8 {
        let half_size = vectors(other.half_width, other.half_height);
        let along = self.axis.dot(offset).abs() - half_size.dot(turns[0]);
        let across = perpendicular(self.axis).dot(offset).abs() - half_size.dot(turns[1]);
        vectors((along >> UNIT_BITS) - self.half_width, (across >> UNIT_BITS) - self.half_height)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{index::Body, rough::Rough, shape::Shape};
    use super::*;
    use crate::{Angle, Fx, Rng, Vec2, fx, vec2};

    fn random_body(rng: &mut Rng, largest: Fx) -> (Collider, Pose) {
        let [width, height, x, y] = [(); 4].map(|()| rng.range(largest / 64..largest));
        let shapes = [Collider::rect(width, height), Collider::rect(largest, largest)];
        let collider =
            if rng.chance(fx!(0.4)) { Collider::circle(width / 2) } else { rng.pick(&shapes) };
        let rotation =
            if rng.chance(fx!(0.2)) { Angle::turns(rng.range(0..8), 8) } else { rng.angle() };
        // Where the low bits of a position wrap round.
        let position = vec2(x, y) - vec2(largest, largest) / 2 + vec2(1 << 20, -(1 << 21));
        (collider, Pose { position, rotation, scale: Vec2::ONE })
    }

    #[test]
    fn the_rough_tests_never_contradict_the_hulls_and_seldom_decline() {
        let (rng, mut screening) = (&mut Rng::new(1), Screening::new());
        let (mut clear, mut declined) = (0, 0);
        for _ in 0..4000 {
            let largest = rng.pick(&[fx!(1), fx!(15.99), fx!(16), fx!(500), fx!(65000)]);
            let (mut one, other) = (random_body(rng, largest), random_body(rng, largest));
            let fixed = Shape::place(&other.0, &other.1).unwrap();
            let (normal, depth) = Shape::place(&one.0, &one.1).unwrap().way_out_of(&fixed);
            let touching = one.1.position + normal.times(depth);
            for step in [-12, -3, -2, -1, 0, 1, 2, 3, 12, 20] {
                one.1.position = touching + normal.times(largest * step * step * step / 16384);
                let shape = Shape::place(&one.0, &one.1).unwrap();
                if !Body::of(&one.0, &one.1).unwrap().may_overlap(fixed.bounds()) {
                    continue;
                }
                let bodies = [(&one.0, one.1), (&other.0, other.1)];
                let verdicts = screening.judge(&[[0, 1]], |index| Some(bodies[index as usize]));
                let is_judged = (verdicts.overlapping | verdicts.apart) & 1 == 1;
                let screened = is_judged.then_some(verdicts.overlapping & 1 == 1);
                let answers = [screened, Rough::compare(&shape, &fixed)];
                let wrong = Some(!shape.hulls_overlap(&fixed));
                assert!(!answers.contains(&wrong), "{answers:?} for {shape:?} and {fixed:?}");
                clear += u32::from(step.abs() > 3);
                declined += u32::from(step.abs() > 3 && answers.contains(&None));
            }
        }
        assert!(declined * 50 < clear, "{declined} of {clear}");
    }
}
