//! Unit vectors with more digits than an `Fx` has.

use super::fraction::round_off;
use crate::{Fx, Vec2};
use std::ops::Neg;

const BITS: u32 = 60;
const ONE: i64 = 1 << BITS;

/// A unit vector. A `Vec2` would be off by 1/256 px over the width of the largest world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction {
    x: i64,
    y: i64,
}

impl Direction {
    pub(crate) const UP: Self = Self { x: 0, y: -ONE };
    pub(crate) const DOWN: Self = Self { x: 0, y: ONE };
    pub(crate) const LEFT: Self = Self { x: -ONE, y: 0 };
    pub(crate) const RIGHT: Self = Self { x: ONE, y: 0 };
    pub(crate) const AXES: [Self; 4] = [Self::UP, Self::LEFT, Self::RIGHT, Self::DOWN];

    /// The way that a vector points. Zero points up.
    pub(crate) fn of(vector: Vec2) -> Self {
        let (x, y) = (vector.x.to_bits(), vector.y.to_bits());
        if x == 0 {
            return if y > 0 { Self::DOWN } else { Self::UP };
        }
        if y == 0 {
            return if x > 0 { Self::RIGHT } else { Self::LEFT };
        }
        // Scaled up first, so that the root of a tiny vector keeps all its digits.
        let shift = (x.unsigned_abs() | y.unsigned_abs()).leading_zeros() - 1;
        let scaled = |part: i64| u128::from(part.unsigned_abs() << shift);
        let length = (scaled(x).pow(2) + scaled(y).pow(2)).isqrt();
        let unit = |part: i64| ((scaled(part) << BITS) / length) as i64 * part.signum();
        Self { x: unit(x), y: unit(y) }
    }

    /// The outward normal of an edge of an outline that goes clockwise on screen.
    pub(crate) fn out_of(edge: Vec2) -> Self {
        Self::of(Vec2::new(edge.y, -edge.x))
    }

    pub(crate) fn is_on_an_axis(self) -> bool {
        self.x == 0 || self.y == 0
    }

    /// Whether they differ by no more than the rounding of two sides in one line.
    pub(crate) fn is_nearly(self, other: Self) -> bool {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)) < 1 << (BITS - 24)
    }

    /// With left and right swapped.
    pub(crate) fn mirrored(self) -> Self {
        Self { x: -self.x, ..self }
    }

    /// Orders surfaces with these normals, the most level first.
    pub(crate) fn tilt(self) -> u64 {
        self.x.unsigned_abs()
    }

    /// How far `vector` goes this way.
    pub(crate) fn dot(self, vector: Vec2) -> Fx {
        round_off(self.wide_dot(vector), BITS)
    }

    /// How far `vector` goes to the clockwise side of this way.
    pub(crate) fn cross(self, vector: Vec2) -> Fx {
        Self { x: -self.y, y: self.x }.dot(vector)
    }

    /// [`dot`](Self::dot) before rounding, on the scale of [`widen`](Self::widen).
    pub(crate) fn wide_dot(self, vector: Vec2) -> i128 {
        i128::from(self.x) * vector.x.to_wide_bits() + i128::from(self.y) * vector.y.to_wide_bits()
    }

    pub(crate) fn widen(length: Fx) -> i128 {
        length.to_wide_bits() << BITS
    }

    pub(crate) fn opposes(self, motion: Vec2) -> bool {
        self.wide_dot(motion) < 0
    }

    pub(crate) fn times(self, length: Fx) -> Vec2 {
        let part = |unit: i64| round_off(i128::from(unit) * length.to_wide_bits(), BITS);
        Vec2::new(part(self.x), part(self.y))
    }

    pub(crate) fn to_vec2(self) -> Vec2 {
        self.times(Fx::ONE)
    }

    /// What is left of `motion` along a surface with this normal. Rounding never leaves it heading
    /// into the surface.
    pub(crate) fn deflect(self, motion: Vec2) -> Vec2 {
        if !self.opposes(motion) {
            return motion;
        }
        motion + self.times(self.rounding_allowance() - self.dot(motion))
    }

    /// The motion along a surface with this normal, not an upright one, that goes `across` in x.
    pub(crate) fn follow(self, across: Fx) -> Vec2 {
        let down = -i128::from(self.x) * across.to_wide_bits() / i128::from(self.y);
        Vec2::new(across, Fx::from_wide_bits(down) - self.rounding_allowance())
    }

    fn rounding_allowance(self) -> Fx {
        if self.is_on_an_axis() { Fx::ZERO } else { Fx::from_bits(4) }
    }
}

impl Neg for Direction {
    type Output = Self;

    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}
