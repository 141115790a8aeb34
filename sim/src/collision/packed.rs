//! A collider's shape and offset in few bytes. Every entity's are read in every frame.

use crate::{Fx, Vec2, math::Polygon};
use std::sync::Arc;

/// A coarse length is in 1/1024 px.
pub(super) const COARSE_SHIFT: u32 = Fx::FRACTION_BITS - 10;

/// The flags are in both variants, where they take the room beside the tag.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Form {
    /// A box or an ellipse. Its size is rounded up, and `excess` is by how much.
    Sized {
        flags: Flags,
        excess: [[u8; 3]; 2],
        coarse: [i32; 2],
    },
    Polygon {
        flags: Flags,
        polygon: Arc<Polygon>,
    },
}

/// A [`Form`] unpacked.
#[derive(Debug)]
pub(super) enum Outline<'a> {
    Rect(Vec2),
    Ellipse(Vec2),
    Polygon(&'a Polygon),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Flags(u8);

impl Flags {
    pub(super) const NONE: Self = Self(0);
    pub(super) const SENSOR: Self = Self(1);
    pub(super) const ONE_WAY: Self = Self(2);
    pub(super) const DISABLED: Self = Self(4);
    pub(super) const CIRCLE: Self = Self(8);
    /// An ellipse that is not a circle.
    pub(super) const OVAL: Self = Self(16);

    #[inline(always)]
    pub(super) fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    pub(super) fn set(&mut self, flag: Self, is_set: bool) {
        self.0 = if is_set { self.0 | flag.0 } else { self.0 & !flag.0 };
    }
}

impl Form {
    /// Exact up to twice the largest size that a collider may have.
    #[inline]
    pub(super) fn sized(flags: Flags, size: Vec2) -> Self {
        let most = i64::from(i32::MAX) << COARSE_SHIFT;
        let [width, height] = [size.x, size.y].map(|length| {
            let bits = length.to_bits().clamp(-most, most);
            let rounded_up = -(-bits >> COARSE_SHIFT);
            let coarse = if bits < 0 { rounded_up.min(-1) } else { rounded_up };
            let [low, middle, high, ..] = ((coarse << COARSE_SHIFT) - bits).to_le_bytes();
            ([low, middle, high], coarse as i32)
        });
        Self::Sized { flags, excess: [width.0, height.0], coarse: [width.1, height.1] }
    }

    #[inline(always)]
    pub(super) fn outline(&self) -> Outline<'_> {
        match self {
            Self::Polygon { polygon, .. } => Outline::Polygon(polygon),
            Self::Sized { flags, excess, coarse } => {
                let length = |axis: usize| {
                    let [low, middle, high] = excess[axis];
                    let excess = i64::from(i32::from_le_bytes([0, low, middle, high]) >> 8);
                    Fx::from_bits((i64::from(coarse[axis]) << COARSE_SHIFT).wrapping_sub(excess))
                };
                let size = Vec2::new(length(0), length(1));
                let is_ellipse = flags.has(Flags::CIRCLE) | flags.has(Flags::OVAL);
                if is_ellipse { Outline::Ellipse(size) } else { Outline::Rect(size) }
            }
        }
    }

    #[inline(always)]
    pub(super) fn flags(&self) -> Flags {
        let (Self::Sized { flags, .. } | Self::Polygon { flags, .. }) = self;
        *flags
    }

    pub(super) fn flags_mut(&mut self) -> &mut Flags {
        let (Self::Sized { flags, .. } | Self::Polygon { flags, .. }) = self;
        flags
    }
}

/// A vector whose parts keep their 25 leading bits. Each has its shift in its low 6 bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Offset([i32; 2]);

impl Offset {
    pub(super) const ZERO: Self = Self([0; 2]);

    pub(super) fn new(offset: Vec2) -> Self {
        Self([offset.x, offset.y].map(|part| {
            let size = part.to_bits().unsigned_abs();
            let shift = (64 - size.leading_zeros()).saturating_sub(25);
            let digits = (size >> shift) as i32 * part.to_bits().signum() as i32;
            digits << 6 | shift as i32
        }))
    }

    #[inline(always)]
    pub(super) fn get(self) -> Vec2 {
        let [x, y] = self.0.map(|part| Fx::from_bits(i64::from(part >> 6) << (part & 63)));
        Vec2::new(x, y)
    }
}
