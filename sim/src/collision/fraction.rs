//! How far along a motion something happens.

use crate::{Fx, Vec2};

const BITS: u32 = 60;

/// A number from 0 to 1, fine enough to name every step of an `Fx` along the longest motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fraction(u64);

impl Fraction {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(1 << BITS);

    /// `part / whole`, rounded down and kept between 0 and 1.
    pub(crate) fn of(part: i128, whole: i128) -> Self {
        if part <= 0 {
            return Self::ZERO;
        }
        if part >= whole {
            return Self::ONE;
        }
        let excess = 64_u32.saturating_sub(whole.leading_zeros());
        let (part, whole) = ((part >> excess) as u128, (whole >> excess) as u128);
        Self(((part << BITS) / whole) as u64)
    }

    /// About the point `step` of `steps` of the way from here to `end`.
    pub(crate) fn toward(self, end: Self, step: u32, steps: u32) -> Self {
        Self(end.0 - (end.0 - self.0) / u64::from(steps) * u64::from(steps - step))
    }

    /// This much of a motion.
    pub(crate) fn along(self, motion: Vec2) -> Vec2 {
        let part = |of: Fx| round_off(of.to_wide_bits() * i128::from(self.0), BITS);
        Vec2::new(part(motion.x), part(motion.y))
    }
}

/// Drops `bits` bits, to the nearest and alike for both signs, so that mirror images agree.
#[inline]
pub(super) fn round_off(wide: i128, bits: u32) -> Fx {
    Fx::from_wide_bits((wide + (1 << (bits - 1)) - i128::from(wide < 0)) >> bits)
}
