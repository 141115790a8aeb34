//! The deterministic core of Ratchet.

#![forbid(unsafe_code)]

mod assets;
mod codec;
mod collision;
mod color;
mod error;
mod layers;
mod math;
mod scene;
mod snapshot;
mod storage;
mod tilemap;
mod world;

pub use assets::*;
pub use collision::*;
pub use color::Color;
pub use error::{Error, ErrorKind};
pub use layers::Layers;
pub use math::*;
pub use scene::*;
pub use snapshot::*;
pub use storage::*;
pub use tilemap::*;
pub use world::*;
