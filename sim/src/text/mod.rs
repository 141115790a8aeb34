//! Fonts, and text laid out in them. It is all here so that a game can measure with no window.

mod letter;
mod pixel_font;
mod ruler;
mod typeface;
mod wrapping;

pub(crate) use ruler::Ruler;
pub(crate) use typeface::{Face, Metrics};

pub use letter::{Curve, Letter, Outline};
pub use pixel_font::{Font, Glyph};
pub use typeface::Typeface;
