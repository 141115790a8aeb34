//! What entities look like.

mod animation;
mod appearance;
mod look;
mod slices;

pub use animation::SpriteData;
pub use appearance::{Align, Appearance, Primitive, PrimitiveShape};
pub use look::Look;
