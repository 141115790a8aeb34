//! Sprites, maps, sounds, fonts, shaders and tuning data: declared by a game, read from bytes.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(not(feature = "aseprite"))]
#[path = "aseprite/absent.rs"]
mod aseprite;
mod fonts;
mod image;
mod json;
mod library;
mod list;
mod loader;
mod lookalike;
mod manifest;
mod map_file;
mod maps;
mod path;
mod shader;
mod sheet;
mod slices;
mod sound;
mod source;
mod spelling;
mod sprite;
mod tags;
mod text;
mod tuning;

pub use image::Image;
pub use library::Assets;
pub use list::AssetList;
pub(crate) use map_file::Fitting;
pub use map_file::{MapFile, MapObject, MapShape};
pub use shader::Shader;
pub use slices::Slice;
pub use sound::Sound;
#[doc(hidden)]
pub use source::embedding as __embedding;
pub use source::{AssetFiles, AssetSource, EmbeddedAssets};
pub(crate) use sprite::name_hash;
pub use sprite::{Clip, ClipStep, Sprite, SpriteFrame, SpriteId};

use crate::{Error, ErrorKind};

fn asset_error(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Asset, message)
}

fn limit_error(message: String) -> Error {
    Error::new(ErrorKind::Limit, message)
}
