//! Arithmetic on [`Fx`].
//!
//! It works on the bits because the operators of `fixed` floor, and wrap in release builds.

use super::Fx;
use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

impl Add for Fx {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (sum, overflowed) = self.to_bits().overflowing_add(other.to_bits());
        if overflowed || sum == i64::MIN {
            return Self::saturated(self.to_bits() < 0);
        }
        Self::from_valid_bits(sum)
    }
}

impl Sub for Fx {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let (difference, overflowed) = self.to_bits().overflowing_sub(other.to_bits());
        if overflowed || difference == i64::MIN {
            return Self::saturated(self.to_bits() < 0);
        }
        Self::from_valid_bits(difference)
    }
}

impl Neg for Fx {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::from_valid_bits(self.to_bits().wrapping_neg())
    }
}

impl Mul for Fx {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::from_product(self.to_wide_bits().wrapping_mul(other.to_wide_bits()))
    }
}

/// Panics on division by zero.
impl Div for Fx {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn div(self, other: Self) -> Self {
        check_divisor(self, other.to_bits());
        let dividend = u128::from(self.to_bits().unsigned_abs()) << Self::FRACTION_BITS;
        let size = dividend / u128::from(other.to_bits().unsigned_abs());
        Self::from_size(size, (self.to_bits() ^ other.to_bits()) < 0)
    }
}

/// Has the sign of the left side, as with integers. Panics on division by zero.
impl Rem for Fx {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn rem(self, other: Self) -> Self {
        check_divisor(self, other.to_bits());
        Self::from_valid_bits(self.to_bits().wrapping_rem(other.to_bits()))
    }
}

impl Mul<i32> for Fx {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: i32) -> Self {
        match self.to_bits().checked_mul(other.into()) {
            Some(product) if product != i64::MIN => Self::from_valid_bits(product),
            _ => Self::saturated((self.to_bits() < 0) != (other < 0)),
        }
    }
}

/// Panics on division by zero.
impl Div<i32> for Fx {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn div(self, other: i32) -> Self {
        check_divisor(self, other.into());
        Self::from_valid_bits(self.to_bits().wrapping_div(other.into()))
    }
}

#[inline(always)]
#[track_caller]
fn check_divisor(dividend: Fx, divisor: i64) {
    #[cold]
    #[track_caller]
    fn refuse(dividend: Fx) -> ! {
        panic!("{dividend} was divided by zero")
    }
    if divisor == 0 {
        refuse(dividend);
    }
}

/// Operators that turn their integer side into an `Fx` first.
macro_rules! mixed_operators {
    ($($left:ty, $Trait:ident $method:ident, $right:ty;)*) => {$(
        impl $Trait<$right> for $left {
            type Output = Fx;

            #[inline]
            #[track_caller]
            fn $method(self, other: $right) -> Fx {
                Fx::from(self).$method(Fx::from(other))
            }
        }
    )*};
}
mixed_operators! {
    Fx, Add add, i32;
    Fx, Sub sub, i32;
    Fx, Rem rem, i32;
    i32, Add add, Fx;
    i32, Sub sub, Fx;
    i32, Div div, Fx;
    i32, Rem rem, Fx;
}

impl Mul<Fx> for i32 {
    type Output = Fx;

    #[inline]
    fn mul(self, other: Fx) -> Fx {
        other * self
    }
}

macro_rules! assigning_operators {
    ($($Trait:ident $method:ident $operator:tt),*) => {$(
        assigning_operators!(@one $Trait $method $operator Fx);
        assigning_operators!(@one $Trait $method $operator i32);
    )*};
    (@one $Trait:ident $method:ident $operator:tt $right:ty) => {
        impl $Trait<$right> for Fx {
            #[inline(always)]
            #[track_caller]
            fn $method(&mut self, other: $right) {
                *self = *self $operator other;
            }
        }
    };
}
assigning_operators!(
    AddAssign add_assign +, SubAssign sub_assign -, MulAssign mul_assign *,
    DivAssign div_assign /, RemAssign rem_assign %
);

impl Sum for Fx {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ZERO, Add::add)
    }
}

impl PartialEq<i32> for Fx {
    #[inline]
    fn eq(&self, other: &i32) -> bool {
        self.to_bits() == i64::from(*other) << Self::FRACTION_BITS
    }
}

impl PartialOrd<i32> for Fx {
    #[inline]
    fn partial_cmp(&self, other: &i32) -> Option<Ordering> {
        Some(self.to_bits().cmp(&(i64::from(*other) << Self::FRACTION_BITS)))
    }
}

impl PartialEq<Fx> for i32 {
    #[inline]
    fn eq(&self, other: &Fx) -> bool {
        other == self
    }
}

impl PartialOrd<Fx> for i32 {
    #[inline]
    fn partial_cmp(&self, other: &Fx) -> Option<Ordering> {
        other.partial_cmp(self).map(Ordering::reverse)
    }
}
