//! Between the floats of devices and the fixed point of the simulation.

use ratchet_sim::{Fx, Vec2};

const ONE: f64 = (1_u64 << 32) as f64;

/// The nearest `Fx`. What is not a number becomes zero.
pub(crate) fn to_fx(value: impl Into<f64>) -> Fx {
    Fx::from_bits((value.into() * ONE).round() as i64)
}

pub(crate) fn to_vec2([x, y]: [f32; 2]) -> Vec2 {
    Vec2::new(to_fx(x), to_fx(y))
}

pub(crate) fn to_f64(value: Fx) -> f64 {
    value.to_bits() as f64 / ONE
}
