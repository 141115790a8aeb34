//! What an Aseprite file holds, with its pixels unpacked.

use super::blend::{Mode, Rgba};
use crate::assets::{slices::Key, tags::Tag};
use std::{collections::BTreeMap, rc::Rc};

pub struct Document {
    pub width: u32,
    pub height: u32,
    pub colors: Colors,
    /// A group is painted by itself, and then blended with its own mode and opacity.
    pub composes_groups: bool,
    /// From the back, each group before what it holds.
    pub layers: Vec<Layer>,
    /// There is at least one.
    pub frames: Vec<Frame>,
    pub tilesets: BTreeMap<u32, Tileset>,
    pub tags: Vec<Tag>,
    pub slices: Vec<(String, Vec<Key>)>,
}

#[derive(Clone, Copy)]
pub enum Colors {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

impl Colors {
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

pub struct Layer {
    pub name: String,
    pub kind: LayerKind,
    /// The indices of the groups that hold it, from the outermost, and then its own.
    pub path: Vec<usize>,
    /// How many layers of the same group lie behind it.
    pub place_in_group: usize,
    pub is_visible: bool,
    pub is_background: bool,
    /// A picture to draw from, which is never part of the sprite.
    pub is_reference: bool,
    pub mode: Mode,
    pub opacity: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LayerKind {
    Pixels,
    Group,
    Tiles { tileset: u32 },
}

pub type Palette = [Rgba; 256];

pub struct Frame {
    pub duration_ms: u32,
    pub palette: Rc<Palette>,
    /// By the index of their layer.
    pub cels: BTreeMap<usize, Cel>,
}

/// What one layer has in one frame.
pub struct Cel {
    pub x: i32,
    pub y: i32,
    pub opacity: u8,
    /// By how many layers it moves to the front.
    pub z_index: i32,
    /// Linked cels share it.
    pub grid: Rc<Grid>,
}

/// Rows of pixels, or of tiles.
pub struct Grid {
    pub width: u16,
    pub height: u16,
    pub bytes: Vec<u8>,
    pub tile_bits: Option<TileBits>,
}

/// The masks that take a tile's four bytes apart.
#[derive(Clone, Copy)]
pub struct TileBits {
    pub index: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub transpose: u32,
}

pub struct Tileset {
    /// Of one tile. Neither is 0.
    pub width: u16,
    pub height: u16,
    /// The tiles, each below the last.
    pub bytes: Vec<u8>,
}
