//! The deterministic core of Ratchet.

#![forbid(unsafe_code)]

mod assets;
mod codec;
mod collision;
mod color;
mod error;
mod input;
mod layers;
mod math;
mod particles;
pub mod prelude;
mod scene;
mod simulation;
mod snapshot;
mod storage;
mod tilemap;
mod timers;
mod world;

pub use assets::*;
pub use collision::*;
pub use color::Color;
pub use error::{Error, ErrorKind};
pub use input::*;
pub use layers::Layers;
pub use math::*;
pub use particles::*;
pub use scene::*;
pub use simulation::*;
pub use snapshot::*;
pub use storage::*;
pub use tilemap::*;
pub use timers::*;
pub use world::*;
