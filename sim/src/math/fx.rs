//! The fixed-point number.

use fixed::types::I32F32;

/// An [`Fx`] from a decimal literal, worked out at compile time.
///
/// ```
/// # use ratchet_sim::{Fx, fx};
/// const GRAVITY: Fx = fx!(0.25);
/// assert_eq!(GRAVITY * -6, fx!(-1.5));
/// ```
///
/// A number that does not fit is a compile error:
///
/// ```compile_fail
/// let too_large = ratchet_sim::fx!(3_000_000_000);
/// ```
#[macro_export]
macro_rules! fx {
    ($number:literal) => {
        const { $crate::Fx::from_literal(::core::stringify!($number)) }
    };
}

/// A number with 32 bits before the point and 32 after it. Games use it in place of floats.
///
/// - It saturates at [`Fx::MAX`] and [`Fx::MIN`], in debug and release alike.
/// - `*` and `/` round toward zero, so `(-a) * b == -(a * b)`.
/// - Integers mix in on either side of an operator or a comparison.
/// - As text it is the shortest decimal that reads back to the same bits.
///
/// ```
/// # use ratchet_sim::{Fx, fx};
/// let speed = fx!(1.5) * 2 + 1;
/// assert_eq!(speed, 4);
/// assert_eq!((speed / 10).to_string(), "0.4");
/// assert_eq!(Fx::MAX + 1, Fx::MAX);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct Fx(pub(super) I32F32);

const FRACTION_MASK: i64 = (1 << Fx::FRACTION_BITS) - 1;

impl Fx {
    /// How many of the bits are after the point.
    pub const FRACTION_BITS: u32 = 32;
    /// 0
    pub const ZERO: Self = Self::from_bits(0);
    /// 1
    pub const ONE: Self = Self::from_int(1);
    /// 0.5
    pub const HALF: Self = Self::ratio(1, 2);
    /// The smallest step, 2⁻³².
    pub const EPSILON: Self = Self::from_bits(1);
    /// The greatest number, one step below 2³¹.
    pub const MAX: Self = Self::from_bits(i64::MAX);
    /// The least number. It is exactly `-MAX`, so every number can be negated.
    pub const MIN: Self = Self::from_bits(-i64::MAX);

    /// A whole number. It is `From<i32>` for constants.
    #[inline]
    pub const fn from_int(number: i32) -> Self {
        Self::from_bits((number as i64) << Self::FRACTION_BITS)
    }

    /// The number nearest to a fraction, so that `ratio(1, 10) == fx!(0.1)`.
    ///
    /// # Panics
    /// If `denominator` is zero.
    #[inline]
    #[track_caller]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        assert!(denominator != 0, "Fx::ratio with a denominator of zero");
        let divisor = denominator.unsigned_abs() as u64;
        let dividend = (numerator.unsigned_abs() as u64) << Self::FRACTION_BITS;
        let size = (dividend + divisor / 2) / divisor;
        Self::from_size(size as u128, (numerator < 0) != (denominator < 0))
    }

    /// The number `bits` × 2⁻³². `i64::MIN` gives [`Fx::MIN`].
    #[inline]
    pub const fn from_bits(bits: i64) -> Self {
        Self::from_valid_bits(if bits == i64::MIN { -i64::MAX } else { bits })
    }

    /// The number × 2³².
    #[inline]
    pub const fn to_bits(self) -> i64 {
        self.0.to_bits()
    }

    /// The greatest integer that is not above the number. `fx!(0.7) * 10` is a hair under 7, so
    /// [`round`](Self::round) first where you mean the nearest.
    #[inline]
    pub const fn to_int(self) -> i32 {
        (self.to_bits() >> Self::FRACTION_BITS) as i32
    }

    /// What `fx!` expands to.
    #[doc(hidden)]
    pub const fn from_literal(text: &str) -> Self {
        Self::from_bits(I32F32::lit(text).to_bits())
    }

    /// For bits that are known not to be `i64::MIN`.
    #[inline(always)]
    pub(super) const fn from_valid_bits(bits: i64) -> Self {
        Self(I32F32::from_bits(bits))
    }

    /// Bits of any size, saturated.
    #[inline(always)]
    pub(crate) const fn from_wide_bits(bits: i128) -> Self {
        let narrow = bits as i64;
        if narrow as i128 == bits && narrow != i64::MIN {
            Self::from_valid_bits(narrow)
        } else {
            Self::saturated(bits < 0)
        }
    }

    /// A product of bits, or a sum of such products, rounded toward zero and saturated.
    #[inline(always)]
    pub(crate) const fn from_product(product: i128) -> Self {
        Self::from_wide_bits(drop_fraction(product))
    }

    /// Bits given as a size and a sign, saturated.
    #[inline(always)]
    pub(super) const fn from_size(size: u128, negative: bool) -> Self {
        let size = if size > i64::MAX as u128 { i64::MAX } else { size as i64 };
        Self::from_valid_bits(if negative { -size } else { size })
    }

    /// The bits, with room for a product.
    #[inline(always)]
    pub(crate) const fn to_wide_bits(self) -> i128 {
        self.to_bits() as i128
    }

    // Cold, so that the check in each operator is a branch that is never taken.
    #[cold]
    #[inline]
    pub(super) const fn saturated(negative: bool) -> Self {
        if negative { Self::MIN } else { Self::MAX }
    }

    /// Rounds down.
    #[inline]
    pub const fn floor(self) -> Self {
        Self::from_bits(self.to_bits() & !FRACTION_MASK)
    }

    /// Rounds up.
    #[inline]
    pub const fn ceil(self) -> Self {
        Self::from_valid_bits(-Self::from_valid_bits(-self.to_bits()).floor().to_bits())
    }

    /// Rounds to the nearest whole number, and halves away from zero.
    #[inline]
    pub const fn round(self) -> Self {
        let size = self.to_bits().unsigned_abs() + Self::HALF.to_bits() as u64;
        Self::from_size((size & !(FRACTION_MASK as u64)) as u128, self.to_bits() < 0)
    }

    /// The number without its sign.
    #[inline]
    pub const fn abs(self) -> Self {
        Self::from_valid_bits(self.to_bits().wrapping_abs())
    }

    /// -1, 0 or 1.
    #[inline]
    pub const fn signum(self) -> Self {
        Self::from_valid_bits(self.to_bits().signum() << Self::FRACTION_BITS)
    }

    /// The square root, rounded down.
    ///
    /// # Panics
    /// If the number is negative.
    #[inline]
    #[track_caller]
    pub fn sqrt(self) -> Self {
        assert!(self >= Self::ZERO, "the square root of {self}, which is negative");
        Self::from_size(((self.to_bits() as u128) << Self::FRACTION_BITS).isqrt(), false)
    }

    /// The lesser of two numbers.
    #[inline]
    pub fn min(self, other: impl Into<Self>) -> Self {
        Ord::min(self, other.into())
    }

    /// The greater of two numbers.
    #[inline]
    pub fn max(self, other: impl Into<Self>) -> Self {
        Ord::max(self, other.into())
    }

    /// The nearest number from `min` to `max`.
    ///
    /// # Panics
    /// If `min` is above `max`.
    #[inline]
    #[track_caller]
    pub fn clamp(self, min: impl Into<Self>, max: impl Into<Self>) -> Self {
        let (min, max) = (min.into(), max.into());
        assert!(min <= max, "clamp from {min} to {max}, which is less");
        self.max(min).min(max)
    }

    /// This number when `amount` is 0, `target` when it is 1, and the line through them.
    #[inline]
    pub fn lerp(self, target: impl Into<Self>, amount: impl Into<Self>) -> Self {
        let gap = target.into().to_wide_bits() - self.to_wide_bits();
        let moved = drop_fraction(gap * amount.into().to_wide_bits());
        Self::from_wide_bits(self.to_wide_bits() + moved)
    }

    /// Moves toward `target` by `step`, and stops there.
    #[inline]
    pub fn approach(self, target: impl Into<Self>, step: impl Into<Self>) -> Self {
        let (target, step) = (target.into(), step.into());
        if self < target { (self + step).min(target) } else { (self - step).max(target) }
    }

    /// The remainder that is never negative, for wrapping round a world.
    ///
    /// # Panics
    /// If `divisor` is zero.
    #[inline]
    #[track_caller]
    pub fn rem_euclid(self, divisor: impl Into<Self>) -> Self {
        let divisor = divisor.into();
        let remainder = self % divisor;
        if remainder < 0 { remainder + divisor.abs() } else { remainder }
    }
}

/// Divides by 2³², toward zero.
#[inline(always)]
const fn drop_fraction(bits: i128) -> i128 {
    bits.wrapping_add((bits >> 127) & FRACTION_MASK as i128) >> Fx::FRACTION_BITS
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Fx {
            #[inline]
            fn from(number: $integer) -> Self {
                Self::from_int(number.into())
            }
        }
    )*};
}
from_integers!(i8, i16, i32, u8, u16);

/// Saturates from 2³¹ up.
impl From<u32> for Fx {
    #[inline]
    fn from(number: u32) -> Self {
        i32::try_from(number).map_or(Self::MAX, Self::from_int)
    }
}
