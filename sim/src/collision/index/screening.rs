//! The [rough](crate::collision::rough) overlap test for many pairs at once, in 16-bit lanes.
//!
//! It reads only the index, which is far more likely to be in the processor's cache than the
//! components are. Like the rough test, it declines where its error could matter.

use super::bounds::Bounds;
use super::profile::Profile;
use crate::collision::rough::{AXES, AXIS_BITS, SECTORS};
use std::array;
use wide::{bytemuck::cast, i16x8, i32x4};

/// The fraction bits of an axis here.
const UNIT_BITS: u32 = 14;
/// Lengths start in 1/128 px, and are scaled until every half size has at most this many bits. The
/// offset between two bodies whose bounds overlap is under three half sizes, and so fits 16.
const SIZE_BITS: u32 = 13;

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
    bounds: [Bounds; Screening::MOST_PAIRS],
    /// As in a [`Profile`], with the width in the low half.
    half_size: Column,
    /// The table's nearest axis.
    axis: Column,
    /// As in a [`Profile`].
    angle: Column,
}

/// Pairs of bodies whose bounds overlap.
pub(super) struct Screening {
    sides: [Side; 2],
}

/// A bit for each pair. One that is in neither set is too close to call, or cannot be screened.
pub(super) struct Verdicts {
    pub(super) overlapping: u64,
    pub(super) apart: u64,
}

impl Screening {
    pub(super) const MOST_PAIRS: usize = 64;

    pub(super) fn new() -> Self {
        let zeros = [0; Self::MOST_PAIRS];
        let bounds = [Bounds::EMPTY; Self::MOST_PAIRS];
        let side = |_| Side { bounds, half_size: zeros, axis: zeros, angle: zeros };
        Self { sides: array::from_fn(side) }
    }

    /// Judges up to [`MOST_PAIRS`](Self::MOST_PAIRS) pairs, whose bodies `body_at` looks up.
    #[inline(always)]
    pub(super) fn judge<'a>(
        &mut self,
        pairs: &[[u32; 2]],
        body_at: impl Fn(u32) -> (&'a Bounds, Profile),
    ) -> Verdicts {
        let mut sizes = 0;
        for (lane, pair) in (0..Self::MOST_PAIRS).zip(pairs) {
            for (side, &body) in self.sides.iter_mut().zip(pair) {
                let (bounds, Profile { half_size: [width, height], angle }) = body_at(body);
                let half_size = u32::from(width) | u32::from(height) << 16;
                side.bounds[lane] = *bounds;
                side.half_size[lane] = half_size as i32;
                side.axis[lane] = PACKED_AXES[Profile::sector(angle)];
                side.angle[lane] = angle.into();
                sizes |= half_size;
            }
        }
        let size_bits = 16 - ((sizes | sizes >> 16) as u16).leading_zeros();
        self.verdicts(pairs.len(), size_bits.saturating_sub(SIZE_BITS))
    }

    #[inline(never)]
    fn verdicts(&self, count: usize, shift: u32) -> Verdicts {
        let (mut overlapping, mut apart) = (0, 0);
        for first in (0..count.min(Self::MOST_PAIRS)).step_by(4) {
            let one = FourBodies::load(&self.sides[0], first, shift);
            let other = FourBodies::load(&self.sides[1], first, shift);
            let (is_inside, is_outside) = one.compare(&other, self.offsets(first, shift));
            let is_plain = !(one.is_unknown | other.is_unknown).to_bitmask();
            overlapping |= u64::from(is_inside.to_bitmask() & is_plain) << first;
            apart |= u64::from(is_outside.to_bitmask() & is_plain) << first;
        }
        Verdicts { overlapping, apart }
    }

    /// From one centre to the other, in four pairs.
    #[inline(always)]
    fn offsets(&self, first: usize, shift: u32) -> i16x8 {
        let [one, other] =
            [0, 1].map(|side| &self.sides[side].bounds.as_chunks::<4>().0[first / 4]);
        let two = |lane: usize| {
            let centers =
                |four: &[Bounds; 4]| Bounds::doubled_centers(&four[lane], &four[lane + 1]);
            (centers(other) - centers(one)) >> shift
        };
        i16x8::from_i32x8_saturate(cast([two(0), two(2)]))
    }
}

/// Four bodies. A vector is a lane of two halves, so one instruction makes four dot products.
struct FourBodies {
    half_width: i32x4,
    half_height: i32x4,
    radius: i32x4,
    axis: i16x8,
    is_unknown: i32x4,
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

impl FourBodies {
    #[inline(always)]
    fn load(side: &Side, first: usize, shift: u32) -> Self {
        /// A sector in radians, with 16 fraction bits.
        const SECTOR: i16 = 1608;
        let four = |column: &Column| i32x4::from_array(column.as_chunks().0[first / 4]);
        let angle = four(&side.angle);
        let [width, height] =
            [0_u32, 16].map(|bit| four(&side.half_size) >> bit & i32x4::splat(0xffff));
        let is_unknown = width.simd_eq(i32x4::ZERO);
        let (width, height) = (width >> shift, height >> shift);
        // A circle is a box of no size with a radius. The angle's lowest bit marks one, and the two
        // shifts copy that bit into all 32.
        let circle_mask = angle << 31_u32 >> 31_u32;
        let radius = width & circle_mask;

        // The angle's low 9 bits, read as signed, say how far it is past the table's nearest axis.
        // That axis is moved so far along its tangent, which leaves it within 2⁻¹².
        let (nearest, past) = (cast(four(&side.axis)), angle << 7_u32);
        let radians = vectors(past, past).mul_keep_high(i16x8::splat(SECTOR));
        let axis = nearest + perpendicular(nearest).mul_keep_high(radians);
        let (half_width, half_height) = (width - radius, height - radius);
        Self { half_width, half_height, radius, axis, is_unknown }
    }

    /// The lanes that surely overlap, and those that surely do not.
    #[inline(always)]
    fn compare(&self, other: &Self, offset: i16x8) -> (i32x4, i32x4) {
        let cos = self.axis.dot(other.axis).abs() >> UNIT_BITS;
        let sin = perpendicular(self.axis).dot(other.axis).abs() >> UNIT_BITS;
        let cos_and_sin = [vectors(cos, sin), vectors(sin, cos)];
        let (own_gaps, other_gaps) =
            (self.gaps(other, offset, cos_and_sin), other.gaps(self, offset, cos_and_sin));

        let radius = self.radius + other.radius;
        let size = self.half_width + self.half_height + other.half_width + other.half_height;
        // The axes are off by a part of the size, and rounding by at most ten units.
        let doubt = ((size + radius) >> 10_u32) + ((size + radius) >> 12_u32) + i32x4::splat(11);
        let is_deep = vectors(-doubt, -doubt).simd_gt(own_gaps.max(other_gaps));
        let is_deep = cast::<_, i32x4>(is_deep).simd_eq(i32x4::splat(-1));

        let (own_gaps, other_gaps) = (own_gaps.max(i16x8::ZERO), other_gaps.max(i16x8::ZERO));
        let squared = own_gaps.dot(own_gaps).max(other_gaps.dot(other_gaps));
        let is_near = square((radius - doubt).max(i32x4::ZERO)).simd_gt(squared);
        (is_deep | is_near, squared.simd_gt(square(radius + doubt)))
    }

    /// The gaps between the two boxes, along the axes of this one.
    #[inline(always)]
    fn gaps(&self, other: &Self, offset: i16x8, cos_and_sin: [i16x8; 2]) -> i16x8 {
        let half_size = vectors(other.half_width, other.half_height);
        let along = self.axis.dot(offset).abs() - half_size.dot(cos_and_sin[0]);
        let across = perpendicular(self.axis).dot(offset).abs() - half_size.dot(cos_and_sin[1]);
        vectors((along >> UNIT_BITS) - self.half_width, (across >> UNIT_BITS) - self.half_height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collision::{Body, Collider, Pose, Shape, rough::Rough};
    use crate::{Angle, Fx, Rng, Vec2, fx, vec2};

    fn random_body(rng: &mut Rng, largest: Fx) -> (Collider, Pose) {
        let [width, height, x, y] = [(); 4].map(|()| rng.range(largest / 64..largest));
        let shapes = [Collider::rect(width, height), Collider::rect(largest, largest)];
        let collider =
            if rng.chance(fx!(0.4)) { Collider::circle(width / 2) } else { rng.pick(&shapes) };
        let rotation =
            if rng.chance(fx!(0.2)) { Angle::turns(rng.range(0..8), 8) } else { rng.angle() };
        let position = vec2(x, y) - vec2(largest, largest) / 2 + vec2((1 << 24) - 200_000, 0);
        (collider, Pose { position, rotation, scale: Vec2::ONE })
    }

    #[test]
    fn the_rough_tests_never_contradict_the_hulls_and_seldom_decline() {
        let (rng, mut screening) = (&mut Rng::new(1), Screening::new());
        let (mut clear, mut declined) = (0, 0);
        for _ in 0..3000 {
            let largest = rng.pick(&[fx!(1), fx!(16), fx!(127.9), fx!(1000), fx!(65000)]);
            let (mut one, other) = (random_body(rng, largest), random_body(rng, largest));
            let fixed = Shape::place(&other.0, &other.1).unwrap();
            let (normal, depth) = Shape::place(&one.0, &one.1).unwrap().way_out_of(&fixed);
            let touching = one.1.position + normal.times(depth);
            for step in [-12, -3, -2, -1, 0, 1, 2, 3, 12, 20] {
                one.1.position = touching + normal.times(largest * step * step * step / 16384);
                let shape = Shape::place(&one.0, &one.1).unwrap();
                let bodies = [&one, &other].map(|(own, pose)| Body::of(own, pose).unwrap());
                if !bodies[0].bounds.probe().meets(&bodies[1].bounds) {
                    continue;
                }
                let verdicts = screening.judge(&[[0, 1]], |index| {
                    let body = &bodies[index as usize];
                    (&body.bounds, body.profile.unwrap_or_else(|| Profile::filling(&body.bounds)))
                });
                let is_judged = (verdicts.overlapping | verdicts.apart) & 1 == 1;
                let screened = is_judged.then_some(verdicts.overlapping & 1 == 1);
                let answers = [screened, Rough::compare(&shape, &fixed)];
                let wrong = Some(!shape.hulls_overlap(&fixed));
                assert!(!answers.contains(&wrong), "{answers:?} for {shape:?} and {fixed:?}");
                let is_clear = step.abs() > 3 && largest > 1 && largest <= 1000;
                clear += u32::from(is_clear);
                declined += u32::from(is_clear && answers.contains(&None));
            }
        }
        assert!(declined * 50 < clear, "{declined} of {clear}");
    }
}
