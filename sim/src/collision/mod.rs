//! Shapes and the geometry between them. Nothing here knows the World.

mod collider;
mod polygon;

pub use collider::Collider;
