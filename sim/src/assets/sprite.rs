//! Sprites, their frames and their clips.

use super::{Slice, asset_error};
use crate::{Error, Vec2, vec2};
use twox_hash::XxHash3_64;

/// What stands for a name where a string would be too slow to keep.
pub(crate) fn name_hash(name: &str) -> u64 {
    XxHash3_64::oneshot(name.as_bytes())
}

/// A sprite's place in its [`Assets`](crate::Assets). It is never state: state keeps the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpriteId(pub(crate) u32);

impl SpriteId {
    /// The index into [`Assets::sprites`](crate::Assets::sprites).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A named run of pictures of one size, with the clips that animate them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    pub(crate) name: String,
    pub(crate) name_hash: u64,
    pub(crate) size: Vec2,
    pub(crate) frames: Vec<SpriteFrame>,
    pub(crate) clips: Vec<Clip>,
    pub(crate) slices: Vec<Slice>,
}

impl Sprite {
    /// A sprite with no clips.
    pub(super) fn new(name: &str, size: Vec2, frames: Vec<SpriteFrame>) -> Self {
        let (clips, slices) = Default::default();
        Self { name: name.to_owned(), name_hash: name_hash(name), size, frames, clips, slices }
    }

    /// A sprite with no clips, as large as its largest frame.
    pub(super) fn fitting(name: &str, frames: Vec<SpriteFrame>) -> Self {
        let sizes = frames.iter().map(|frame| vec2(frame.width, frame.height));
        Self::new(name, sizes.fold(Vec2::ZERO, Vec2::max), frames)
    }

    /// The name that game code uses.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size in pixels, before any trimming.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The pictures. There is at least one.
    pub fn frames(&self) -> &[SpriteFrame] {
        &self.frames
    }

    /// The clips, in the order of the sheet's tags. Their names differ.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The clip of this name.
    ///
    /// # Errors
    /// If there is none. The error lists those that there are.
    pub fn clip(&self, name: &str) -> Result<&Clip, Error> {
        self.clips.iter().find(|clip| clip.name == name).ok_or_else(|| {
            asset_error(format!("the sprite {:?} has no clip {name:?}", self.name))
                .with_choices("clips", self.clips.iter().map(Clip::name))
        })
    }

    /// The slices, in the order of the file. Their names differ.
    pub fn slices(&self) -> &[Slice] {
        &self.slices
    }

    /// The slice of this name.
    ///
    /// # Errors
    /// If there is none. The error lists those that there are.
    pub fn slice(&self, name: &str) -> Result<&Slice, Error> {
        self.slices.iter().find(|slice| slice.name() == name).ok_or_else(|| {
            asset_error(format!("the sprite {:?} has no slice {name:?}", self.name))
                .with_choices("slices", self.slices.iter().map(Slice::name))
        })
    }

    /// The sprite's own pivot in a frame: that of the slice `pivot`, or else of the first slice
    /// that has one there.
    pub fn pivot(&self, frame: u32) -> Option<Vec2> {
        let named = self.slices.iter().filter(|slice| slice.name().eq_ignore_ascii_case("pivot"));
        named.chain(&self.slices).find_map(|slice| slice.pivot(frame))
    }

    pub(crate) fn check_pivot(&self) -> Result<(), Error> {
        if self.slices.iter().any(Slice::has_pivot) {
            return Ok(());
        }
        Err(asset_error(format!("the sprite {:?} has no pivot", self.name))
            .with_help("give it a slice with a pivot in Aseprite; export a sheet with \"Slices\""))
    }
}

/// One picture of a sprite: a region of an image, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteFrame {
    /// The index into [`Assets::images`](crate::Assets::images).
    pub image: usize,
    /// The region's left edge in the image.
    pub x: u32,
    /// The region's top edge in the image.
    pub y: u32,
    /// The width as drawn.
    pub width: u32,
    /// The height as drawn.
    pub height: u32,
    /// How much was trimmed from the left.
    pub offset_x: u32,
    /// How much was trimmed from the top.
    pub offset_y: u32,
    /// The image holds it turned a quarter clockwise, in a region `height` wide and `width` high.
    pub rotated: bool,
    /// How long it is shown. It is 0 if the file does not say.
    pub duration_ms: u32,
}

/// A named animation: an Aseprite tag, or an entry of a sheet's `animations`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    pub(crate) name: String,
    pub(crate) name_hash: u64,
    pub(crate) steps: Vec<ClipStep>,
    pub(crate) repeat: Option<u32>,
}

impl Clip {
    /// The name that game code uses.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One cycle, with reversing and ping-pong written out. There is at least one step.
    pub fn steps(&self) -> &[ClipStep] {
        &self.steps
    }

    /// How many cycles play before it stops on the last step. `None` is for ever.
    pub fn repeat(&self) -> Option<u32> {
        self.repeat
    }
}

/// One step of a [`Clip`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClipStep {
    /// The index into [`Sprite::frames`].
    pub frame: u32,
    /// How long it is shown: at least 1.
    pub duration_ms: u32,
}
