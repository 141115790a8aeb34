//! Grids of tiles in named layers, and ways across them.

mod bargains;
mod bodies;
mod cells;
mod digest;
mod editing;
mod field;
mod flow;
mod grid;
mod kind;
mod landmarks;
mod layer;
mod map;
mod navigator;
mod path;
mod properties;
mod queue;
mod regions;
mod route;
mod search;
mod shapes;
mod sharing;
mod tile;
mod walker;
mod wire;

pub(crate) use bodies::TileBody;
pub(crate) use cells::Cell;
pub(crate) use digest::Digest;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(crate) use grid::Grid;
pub use kind::TileKind;
pub use layer::TileLayer;
pub(crate) use layer::{Backdrop, tinted};
pub use map::Tilemap;
pub use path::TilePath;
pub use properties::Properties;
pub use tile::{Moves, Tile};
pub use walker::Walker;
#[cfg(feature = "tiled")]
pub(crate) use {editing::MOST_TILES_IN_ALL, wire::SHAPES};
