//! Coarse boxes, laid out to be compared four at a time.

use crate::{Fx, Rect, Vec2};
use wide::{bytemuck::cast, i8x16, i16x8, i32x4};

/// The unit is 1/64 px, the finest at which the largest world fits an `i32`.
pub(super) const DROPPED_BITS: u32 = Fx::FRACTION_BITS - 6;
/// Past every collider, with room to add the size of one.
const FARTHEST: i64 = 3 << 29;

/// A box rounded outward to whole units, as `[min x, min y, -max x, -max y]`. With those signs,
/// one comparison tests all four sides.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(16))]
pub(crate) struct Bounds([i32; 4]);

/// Bounds turned about, `[max x, max y, -min x, -min y]`, for testing others against.
#[derive(Clone, Copy)]
pub(super) struct Probe(i32x4);

impl Bounds {
    /// Overlaps nothing.
    pub(super) const EMPTY: Self = Self([i32::MAX; 4]);

    /// Any box at all. It is cut down to where colliders can be.
    #[inline]
    pub(crate) fn covering(rect: Rect) -> Self {
        let coarse = |side: Fx| (side.to_bits() >> DROPPED_BITS).clamp(-FARTHEST, FARTHEST) as i32;
        Self([coarse(rect.min.x), coarse(rect.min.y), coarse(-rect.max.x), coarse(-rect.max.y)])
    }

    /// The box about a centre, both within the limits. `reach` is in the bits of an `Fx`.
    #[inline(always)]
    pub(super) fn around(center: Vec2, reach: [i64; 2]) -> Self {
        let (x, y) = (center.x.to_bits(), center.y.to_bits());
        let side = |center: i64, reach: i64| (center.wrapping_sub(reach) >> DROPPED_BITS) as i32;
        let [wide, high] = reach;
        let (right, bottom) = (side(x.wrapping_neg(), wide), side(y.wrapping_neg(), high));
        Self([side(x, wide), side(y, high), right, bottom])
    }

    pub(super) fn to_rect(self) -> Rect {
        let point = |[x, y]: [i32; 2]| Vec2::new(to_pixels(x), to_pixels(y));
        Rect::new(point(self.min()), point(self.max()))
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0[0] == i32::MAX
    }

    #[inline(always)]
    pub(super) fn min(&self) -> [i32; 2] {
        let [x, y, ..] = self.0;
        [x, y]
    }

    #[inline(always)]
    pub(super) fn max(&self) -> [i32; 2] {
        let [.., x, y] = self.0;
        [x.wrapping_neg(), y.wrapping_neg()]
    }

    #[inline(always)]
    pub(super) fn size(&self) -> [u32; 2] {
        let (min, max) = (self.min(), self.max());
        [max[0].wrapping_sub(min[0]) as u32, max[1].wrapping_sub(min[1]) as u32]
    }

    /// The first two lanes of both, and the last two of both.
    #[inline(always)]
    fn halves(one: &Self, other: &Self) -> [i32x4; 2] {
        let ([one_min, one_max], [other_min, other_max]): ([u64; 2], [u64; 2]) =
            (cast(one.0), cast(other.0));
        [cast([one_min, other_min]), cast([one_max, other_max])]
    }

    /// The x and y of each. They wrap round, which does not matter between neighbours.
    #[inline(always)]
    pub(super) fn doubled_centers(one: &Self, other: &Self) -> i32x4 {
        let [min, negated_max] = Self::halves(one, other);
        min - negated_max
    }

    /// Their greatest width and height, if none is far smaller and most are not much smaller.
    pub(super) fn common_size(all: &[Self]) -> Option<[u32; 2]> {
        // Two at a time, and negated.
        let sizes = |one: &Self, other: &Self| {
            let [min, negated_max] = Self::halves(one, other);
            min + negated_max
        };
        let last = all.last().map(|last| sizes(last, last))?;
        let (mut largest, mut smallest, mut sum) = (last, last, last);
        for [one, other] in all.as_chunks().0 {
            let sizes = sizes(one, other);
            (largest, smallest, sum) = (largest.min(sizes), smallest.max(sizes), sum + sizes);
        }
        let lengths = |lanes: i32x4| cast::<_, [u32; 4]>(i32x4::ZERO - lanes);
        let (largest, smallest, sum) = (lengths(largest), lengths(smallest), lengths(sum));
        let largest = [largest[0].max(largest[2]), largest[1].max(largest[3])];
        let longer = usize::from(largest[1] > largest[0]);
        // A sum that has overflowed is too small, and so only says no.
        let mean = sum[longer] as usize / (all.len() / 2 + 1);
        let is_even = smallest[longer].min(smallest[longer + 2]) >= largest[longer] / 8
            && mean >= largest[longer] as usize / 3;
        is_even.then_some(largest)
    }

    #[inline(always)]
    pub(super) fn probe(&self) -> Probe {
        let [left, top, right, bottom] = self.0;
        Probe(i32x4::ZERO - i32x4::from_array([right, bottom, left, top]))
    }

    /// Whether they overlap by more than the rounding could account for.
    #[inline(always)]
    pub(super) fn overlaps_beyond_doubt(&self, other: &Self) -> bool {
        Probe(self.probe().0 - i32x4::splat(2)).meets(other)
    }
}

impl Probe {
    #[inline(always)]
    pub(super) fn meets(self, other: &Bounds) -> bool {
        self.0.simd_gt(i32x4::from_array(other.0)).all()
    }

    /// A bit for each of four that it overlaps.
    #[inline(always)]
    pub(super) fn meets_four(self, others: &[Bounds; 4]) -> u32 {
        let sides = |index: usize| self.0.simd_gt(i32x4::from_array(others[index].0));
        let pair = |index| i16x8::from_i32x8_saturate(cast([sides(index), sides(index + 1)]));
        // A byte for each side, and so a lane for each box.
        let boxes: i32x4 = cast(i8x16::from_i16x16_saturate(cast([pair(0), pair(2)])));
        boxes.simd_eq(i32x4::splat(-1)).to_bitmask()
    }
}

pub(super) fn to_pixels(units: i32) -> Fx {
    Fx::from_bits(i64::from(units) << DROPPED_BITS)
}

/// A length in units, no longer than the largest collider.
pub(super) fn to_units(pixels: Fx) -> u32 {
    (pixels.to_bits() >> DROPPED_BITS).clamp(0, 1 << 26) as u32
}
