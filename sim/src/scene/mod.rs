//! The world as things to draw.

mod contents;
mod draw;
mod font;
mod item;
mod style;
mod viewport;

pub use contents::{Scene, SceneOptions};
pub use draw::{Draw, Pen};
pub use font::{Font, Glyph};
pub use item::{Figure, Item, Plane, Stroke, TextAlign, Tracking};
pub use style::{ShapeStyle, SpriteStyle, TextStyle};
pub use viewport::Viewport;
