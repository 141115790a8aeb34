//! Directions and turns.

use super::Fx;
use super::trigonometry::{HALF_TURN, PI, QUARTER_TURN, SERIES_BITS, arctangent, sine};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A direction or a turn, which wraps round. Zero points right, and positive turns clockwise on
/// screen, where y points down.
///
/// Quarter turns are exact. `sin` is exactly odd and `cos` exactly even, so a mirrored scene
/// stays mirrored. They and `atan2` are within 2e-6 of the truth.
///
/// ```
/// # use ratchet_sim::Angle;
/// let down = Angle::degrees(90);
/// assert_eq!(down.sin(), 1);
/// assert_eq!(down * 5, down);
/// assert_eq!(Angle::atan2(-3, 0), -down);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Angle(u32);

impl Angle {
    /// No turn. As a direction, right.
    pub const ZERO: Self = Self(0);
    /// 90°. As a direction, down.
    pub const QUARTER_TURN: Self = Self(QUARTER_TURN);
    /// 180°. As a direction, left.
    pub const HALF_TURN: Self = Self(HALF_TURN);

    /// The nearest angle to so many degrees.
    #[inline]
    pub fn degrees(degrees: impl Into<Fx>) -> Self {
        let bits = degrees.into().to_bits();
        Self::signed(((bits.unsigned_abs() + 180) / 360) as u32, bits < 0)
    }

    /// The nearest angle to so many radians.
    pub fn radians(radians: impl Into<Fx>) -> Self {
        let bits = radians.into().to_bits();
        let size = ((u128::from(bits.unsigned_abs()) << SERIES_BITS) + PI) / (2 * PI);
        Self::signed(size as u32, bits < 0)
    }

    /// The nearest angle to a fraction of a turn. It can make a constant: `turns(15, 360)` is 15°.
    ///
    /// # Panics
    /// If `denominator` is zero.
    #[inline]
    #[track_caller]
    pub const fn turns(numerator: i32, denominator: i32) -> Self {
        assert!(denominator != 0, "Angle::turns with a denominator of zero");
        Self(Fx::ratio(numerator.wrapping_rem(denominator), denominator).to_bits() as u32)
    }

    /// The angle of `bits` × 2⁻³² turns.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The angle in units of 2⁻³² of a turn.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// Degrees, from 0 up to but not including 360. A whole number of them, or a half, a quarter
    /// and so on, comes back exactly as it was given to [`Angle::degrees`].
    #[inline]
    pub const fn to_degrees(self) -> Fx {
        in_degrees(self.0 as i64)
    }

    /// Degrees the short way round: above -180, and up to 180.
    #[inline]
    pub const fn to_signed_degrees(self) -> Fx {
        in_degrees(self.short_way())
    }

    /// The direction of the point `(x, y)` from the origin. That of the origin itself is zero.
    #[inline]
    pub fn atan2(y: impl Into<Fx>, x: impl Into<Fx>) -> Self {
        Self(arctangent(y.into().to_bits(), x.into().to_bits()))
    }

    /// The sine.
    #[inline]
    pub fn sin(self) -> Fx {
        Fx::from_valid_bits(sine(self.0))
    }

    /// The cosine.
    #[inline]
    pub fn cos(self) -> Fx {
        (self + Self::QUARTER_TURN).sin()
    }

    /// The sine and the cosine.
    #[inline]
    pub fn sin_cos(self) -> (Fx, Fx) {
        (self.sin(), self.cos())
    }

    /// Turns toward `target` the short way by at most `step`, and stops there.
    pub fn approach(self, target: Self, step: Self) -> Self {
        let most = step.short_way().abs();
        self + Self((target - self).short_way().clamp(-most, most) as u32)
    }

    /// This angle when `amount` is 0, and `target` when it is 1, going the short way.
    pub fn lerp(self, target: Self, amount: impl Into<Fx>) -> Self {
        self + (target - self) * amount.into()
    }

    #[inline]
    const fn signed(size: u32, negative: bool) -> Self {
        Self(if negative { size.wrapping_neg() } else { size })
    }

    /// The bits as a turn of at most a half either way. The half turn is positive.
    #[inline]
    const fn short_way(self) -> i64 {
        if self.0 == HALF_TURN { HALF_TURN as i64 } else { self.0 as i32 as i64 }
    }

    /// The degrees with the fewest decimals that give this angle again.
    fn shortest_degrees(self) -> Fx {
        let exact = Fx::from_bits(i64::from(self.0) * 360);
        (0..=8)
            .filter_map(|decimals| format!("{exact:.decimals$}").parse().ok())
            .find(|&degrees| Self::degrees(degrees) == self)
            .unwrap_or(exact)
    }
}

/// An angle stands for 360 neighbouring values of `Fx`. This takes the round one, if there is one.
#[inline]
const fn in_degrees(bits: i64) -> Fx {
    const GRAIN: i64 = 1 << 16;
    let exact = bits * 360;
    let round = (exact + GRAIN / 2) & !(GRAIN - 1);
    Fx::from_bits(if (round - exact).abs() < 180 { round } else { exact })
}

impl Add for Angle {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl AddAssign for Angle {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<i32> for Angle {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul(times as u32))
    }
}

/// Scales the turn the short way round: half of 270° is -45°.
impl Mul<Fx> for Angle {
    type Output = Self;

    #[inline]
    fn mul(self, factor: Fx) -> Self {
        Self((Fx::from_valid_bits(self.short_way()) * factor).to_bits() as u32)
    }
}

/// Divides the turn the short way round: half of 270° is -45°. Panics on division by zero.
impl Div<i32> for Angle {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn div(self, parts: i32) -> Self {
        assert!(parts != 0, "{self} was divided by zero");
        Self((self.short_way() / i64::from(parts)) as u32)
    }
}

/// The shortest degrees that read back to the same bits, as in `22.5°`.
impl fmt::Display for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.shortest_degrees(), f)?;
        f.write_str("°")
    }
}

impl fmt::Debug for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The name tells the named tree to show these bits as degrees.
#[derive(Deserialize)]
#[serde(rename = "ratchet.Angle")]
struct Bits(u32);

/// In text formats it is a number of degrees.
impl Serialize for Angle {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.shortest_degrees().serialize(serializer)
        } else {
            serializer.serialize_newtype_struct("ratchet.Angle", &self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Angle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            Fx::deserialize(deserializer).map(Self::degrees)
        } else {
            Bits::deserialize(deserializer).map(|Bits(bits)| Self(bits))
        }
    }
}
