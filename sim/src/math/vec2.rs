//! Points and vectors.

use super::{Angle, Fx};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A point, a size or a velocity, in pixels. Y points down.
///
/// Lengths and products use wide intermediates, so they are right for tiny and huge vectors.
///
/// ```
/// # use ratchet_sim::{Angle, fx, vec2};
/// let far = vec2(300_000, 400_000);
/// assert_eq!(far.length(), 500_000);
/// assert_eq!(far.normalize(), vec2(fx!(0.6), fx!(0.8)));
/// assert_eq!(vec2(2, 0).rotate(Angle::degrees(90)), vec2(0, 2));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "ratchet.Vec2")]
#[must_use]
pub struct Vec2 {
    /// To the right.
    pub x: Fx,
    /// Down.
    pub y: Fx,
}

/// A [`Vec2`] from any mix of integers and [`Fx`].
#[inline]
pub fn vec2(x: impl Into<Fx>, y: impl Into<Fx>) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

impl Vec2 {
    /// (0, 0)
    pub const ZERO: Self = Self::ints(0, 0);
    /// (1, 1)
    pub const ONE: Self = Self::ints(1, 1);
    /// (-1, 0)
    pub const LEFT: Self = Self::ints(-1, 0);
    /// (1, 0)
    pub const RIGHT: Self = Self::ints(1, 0);
    /// (0, -1)
    pub const UP: Self = Self::ints(0, -1);
    /// (0, 1)
    pub const DOWN: Self = Self::ints(0, 1);

    /// It is [`vec2`] for constants.
    #[inline]
    pub const fn new(x: Fx, y: Fx) -> Self {
        Self { x, y }
    }

    /// It is [`vec2`] for constants in whole pixels.
    #[inline]
    pub const fn ints(x: i32, y: i32) -> Self {
        Self::new(Fx::from_int(x), Fx::from_int(y))
    }

    /// The vector of length 1 in a direction.
    #[inline]
    pub fn from_angle(angle: Angle) -> Self {
        Self::new(angle.cos(), angle.sin())
    }

    /// The direction. That of the zero vector is zero.
    #[inline]
    pub fn angle(self) -> Angle {
        Angle::atan2(self.y, self.x)
    }

    /// The length, rounded down.
    #[inline]
    pub fn length(self) -> Fx {
        Fx::from_size(self.wide_dot(self).unsigned_abs().isqrt(), false)
    }

    /// The distance to another point, rounded down.
    #[inline]
    pub fn distance(self, other: Self) -> Fx {
        (other - self).length()
    }

    /// Whether `other` is at most `distance` away. It is exact, and takes no square root.
    #[inline]
    pub fn is_within(self, other: Self, distance: impl Into<Fx>) -> bool {
        let (gap, reach) = (other - self, distance.into().to_wide_bits());
        reach >= 0 && gap.wide_dot(gap) <= reach * reach
    }

    /// The vector of length 1 in the same direction. Zero stays zero.
    pub fn normalize(self) -> Self {
        self.with_length(Fx::ONE)
    }

    /// The vector of this length in the same direction. Zero stays zero.
    pub fn with_length(self, length: impl Into<Fx>) -> Self {
        let length = length.into().to_bits();
        let (x, y) = (self.x.to_bits().unsigned_abs(), self.y.to_bits().unsigned_abs());
        if x | y == 0 {
            return Self::ZERO;
        }
        // Scaled up first, so that the root of a tiny vector keeps all its digits.
        let shift = (x | y).leading_zeros() - 1;
        let (x, y) = (u128::from(x << shift), u128::from(y << shift));
        let own_length = (x * x + y * y).isqrt();
        let part = |size: u128, of: Fx| {
            let scaled = (size * u128::from(length.unsigned_abs()) + own_length / 2) / own_length;
            Fx::from_size(scaled, (of < 0) != (length < 0))
        };
        Self::new(part(x, self.x), part(y, self.y))
    }

    /// The same vector, shortened to `most` if it is longer.
    pub fn clamp_length(self, most: impl Into<Fx>) -> Self {
        let most = most.into().max(0);
        if self.is_within(Self::ZERO, most) { self } else { self.with_length(most) }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> Fx {
        Fx::from_product(self.wide_dot(other))
    }

    /// The cross product: positive when `other` is clockwise of this vector on screen.
    #[inline]
    pub fn cross(self, other: Self) -> Fx {
        Fx::from_product(self.wide_cross(other))
    }

    /// The exact dot product, × 2⁶⁴. No two vectors can overflow it.
    #[inline(always)]
    pub(crate) fn wide_dot(self, other: Self) -> i128 {
        product(self.x, other.x).wrapping_add(product(self.y, other.y))
    }

    /// The exact cross product, × 2⁶⁴. No two vectors can overflow it.
    #[inline(always)]
    pub(crate) fn wide_cross(self, other: Self) -> i128 {
        product(self.x, other.y).wrapping_sub(product(self.y, other.x))
    }

    /// Turned clockwise on screen.
    #[inline]
    pub fn rotate(self, angle: Angle) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(self.dot(Self::new(cos, -sin)), self.dot(Self::new(sin, cos)))
    }

    /// Turned a quarter clockwise on screen.
    #[inline]
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Mirrored in a surface with this unit normal, as the velocity of a ball that bounces off it.
    #[inline]
    pub fn reflect(self, normal: Self) -> Self {
        self - normal * (self.dot(normal) * 2)
    }

    /// This point when `amount` is 0, `target` when it is 1, and the line through them.
    #[inline]
    pub fn lerp(self, target: Self, amount: impl Into<Fx>) -> Self {
        let amount = amount.into();
        Self::new(self.x.lerp(target.x, amount), self.y.lerp(target.y, amount))
    }

    /// Moves straight toward `target` by `step`, and stops exactly there.
    pub fn approach(self, target: Self, step: impl Into<Fx>) -> Self {
        let step = step.into();
        if self.is_within(target, step) { target } else { self + (target - self).with_length(step) }
    }

    /// Each part without its sign.
    #[inline]
    pub const fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    /// Each part rounded down.
    #[inline]
    pub const fn floor(self) -> Self {
        Self::new(self.x.floor(), self.y.floor())
    }

    /// Each part rounded to the nearest whole number.
    #[inline]
    pub const fn round(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }

    /// The lesser of each part.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The greater of each part.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }
}

#[inline(always)]
fn product(a: Fx, b: Fx) -> i128 {
    a.to_wide_bits().wrapping_mul(b.to_wide_bits())
}

/// An operator and its assigning form, part by part. `$x` and `$y` are the right side's parts.
macro_rules! operator {
    ($Trait:ident $method:ident, $Assign:ident $assign:ident, $other:ident: $right:ty => $x:expr, $y:expr) => {
        impl $Trait<$right> for Vec2 {
            type Output = Self;

            #[inline(always)]
            #[track_caller]
            fn $method(self, $other: $right) -> Self {
                Self::new(self.x.$method($x), self.y.$method($y))
            }
        }

        impl $Assign<$right> for Vec2 {
            #[inline(always)]
            #[track_caller]
            fn $assign(&mut self, other: $right) {
                *self = self.$method(other);
            }
        }
    };
}
operator!(Add add, AddAssign add_assign, other: Vec2 => other.x, other.y);
operator!(Sub sub, SubAssign sub_assign, other: Vec2 => other.x, other.y);
operator!(Mul mul, MulAssign mul_assign, other: Vec2 => other.x, other.y);
operator!(Mul mul, MulAssign mul_assign, factor: Fx => factor, factor);
operator!(Mul mul, MulAssign mul_assign, factor: i32 => factor, factor);
operator!(Div div, DivAssign div_assign, other: Vec2 => other.x, other.y);
operator!(Div div, DivAssign div_assign, divisor: Fx => divisor, divisor);
operator!(Div div, DivAssign div_assign, divisor: i32 => divisor, divisor);

impl Mul<Vec2> for Fx {
    type Output = Vec2;

    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Mul<Vec2> for i32 {
    type Output = Vec2;

    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Sum for Vec2 {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}

/// As in `(1.5, -2)`.
impl fmt::Display for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(")?;
        fmt::Display::fmt(&self.x, f)?;
        f.write_str(", ")?;
        fmt::Display::fmt(&self.y, f)?;
        f.write_str(")")
    }
}

impl fmt::Debug for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
