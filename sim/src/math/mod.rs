//! Numbers that are the same on every machine.

mod angle;
mod ease;
mod fx;
mod fx_operators;
mod fx_text;
mod polygon;
mod rect;
mod rng;
mod trigonometry;
mod vec2;

pub use angle::Angle;
pub use ease::Ease;
pub use fx::Fx;
pub(crate) use polygon::Polygon;
pub use rect::Rect;
pub use rng::{RandomRange, Rng};
pub use vec2::{Vec2, vec2};
