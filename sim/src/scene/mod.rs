//! The world as things to draw.

mod build;
mod contents;
mod draw;
mod effects;
mod item;
mod lettering;
mod looks;
mod online;
mod overlay;
mod sounding;
mod style;
mod tiles;
mod viewport;

pub(crate) use build::{Presentation, camera_viewport};
pub(crate) use looks::looks_at;

pub use contents::{Scene, SceneOptions};
pub use draw::{Draw, Pen};
pub use effects::ShaderStyle;
pub use item::{Figure, Item, Plane, Stroke, TextAlign, Tracking};
pub use lettering::Lettering;
pub use online::{Online, OnlineStage};
pub use style::{ShapeStyle, SpriteStyle, TextStyle};
pub use viewport::Viewport;
