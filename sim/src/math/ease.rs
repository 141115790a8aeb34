//! Curves that start or stop a change gently.

use super::{Angle, Fx};
use crate::fx;
use serde::{Deserialize, Serialize};

/// How a change is spread over its time. `In` starts slowly, `Out` ends slowly, and `InOut` does both.
///
/// ```
/// # use ratchet_sim::{Ease, Fx, fx};
/// let (age, life) = (15, 30);
/// let height = fx!(100).lerp(20, Ease::QuadOut.at(Fx::ratio(age, life)));
/// assert_eq!(height, 40);
/// ```
// A stored curve is known by its place here, so new ones go last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Speeds up evenly, as a fall does.
    QuadIn,
    /// Slows down evenly.
    QuadOut,
    /// Speeds up evenly, and then slows down.
    QuadInOut,
    /// A sharper `QuadIn`.
    CubicIn,
    /// A sharper `QuadOut`.
    CubicOut,
    /// A sharper `QuadInOut`.
    CubicInOut,
    /// A softer `QuadIn`.
    SineIn,
    /// A softer `QuadOut`.
    SineOut,
    /// Swings as a pendulum does.
    SineInOut,
    /// Draws back by a tenth before it goes.
    BackIn,
    /// Overshoots by a tenth, and comes back.
    BackOut,
    /// Draws back, and overshoots.
    BackInOut,
    /// Wobbles about the end, as on a spring.
    ElasticOut,
    /// Lands on the end, and bounces three times.
    BounceOut,
}

impl Ease {
    /// How much of the change is made when this much of its time has passed. It is exactly 0 up to
    /// a `time` of 0, and exactly 1 from 1 on.
    pub fn at(self, time: impl Into<Fx>) -> Fx {
        let time = time.into().clamp(0, 1);
        if time == 0 || time == 1 {
            return time;
        }
        let curve: fn(Fx) -> Fx = match self {
            Self::Linear => return time,
            Self::ElasticOut => return spring(time),
            Self::BounceOut => return bounce(time),
            Self::QuadIn | Self::QuadOut | Self::QuadInOut => |t| t * t,
            Self::CubicIn | Self::CubicOut | Self::CubicInOut => |t| t * t * t,
            Self::SineIn | Self::SineOut | Self::SineInOut => |t| 1 - Angle::degrees(t * 90).cos(),
            Self::BackIn | Self::BackOut | Self::BackInOut => |t| t * t * (t + BACK * (t - 1)),
        };
        match self {
            Self::QuadIn | Self::CubicIn | Self::SineIn | Self::BackIn => curve(time),
            Self::QuadOut | Self::CubicOut | Self::SineOut | Self::BackOut => 1 - curve(1 - time),
            _ if time < Fx::HALF => curve(time * 2) / 2,
            _ => 1 - curve(2 - time * 2) / 2,
        }
    }
}

/// Makes the dip a tenth deep.
const BACK: Fx = fx!(1.70158);

/// Three swings that die away.
fn spring(time: Fx) -> Fx {
    let left = (1 - time) * (1 - time);
    1 - left * left * left * Angle::degrees(time * 3 * 360).cos()
}

/// A fall of 4/11 of the time, and then hops that are each half as long as the last.
fn bounce(time: Fx) -> Fx {
    let elevenths = time * 11;
    let (top, half_length) = match elevenths.to_int() {
        ..4 => (fx!(0), fx!(4)),
        4..8 => (fx!(6), fx!(2)),
        8..10 => (fx!(9), fx!(1)),
        _ => (fx!(10.5), fx!(0.5)),
    };
    1 - (half_length * half_length - (elevenths - top) * (elevenths - top)) / 16
}
