//! What entities look like.

mod animation;
mod appearance;
mod finish;
mod look;
mod slices;

pub use animation::SpriteData;
pub use appearance::{Align, Appearance, Primitive, PrimitiveShape};
pub use finish::Blend;
pub(crate) use finish::Finish;
pub use look::Look;
