//! Sprites, maps, sounds and tuning data: declared by a game, read from bytes.

mod image;
mod library;
mod list;
mod sound;
mod source;
mod sprite;

pub use image::Image;
pub use library::Assets;
pub use list::AssetList;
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
