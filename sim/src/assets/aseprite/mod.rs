//! Aseprite's own files, `.aseprite` and `.ase`, painted into PNGs as the editor shows them.
//!
//! The reader is our own, as a panic cannot be caught on wasm32. The crates that read this format
//! panic on damaged files, or allocate the sizes that those declare.

mod blend;
mod bytes;
mod document;
mod layers;
mod paint;
mod png;
mod read;

use super::{Image, Sprite, SpriteFrame, loader::Loader, slices::slices_of, tags::clips_of};
use crate::{Error, vec2};
use paint::Painter;

/// A PNG of the first frame, at the file's full size. It is what map editors show of a tileset.
pub(super) fn first_frame(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let document = read::document(bytes)?;
    Painter::new(&document, None)?.whole(&document.frames[0])
}

impl Loader<'_> {
    /// One sprite of these layers, or else of the visible ones. Each frame is an image of its own.
    pub fn load_aseprite(
        &mut self,
        name: &str,
        file: &str,
        layers: Option<&[String]>,
    ) -> Result<(), Error> {
        let document = read::document(&self.read(file)?)?;
        let mut painter = Painter::new(&document, layers)?;
        let mut frames = Vec::new();
        for frame in &document.frames {
            let ((offset_x, offset_y), png) = painter.trimmed(frame)?;
            self.library.images.push(Image::new(file, png, None)?);
            let whole = self.whole_frame(self.library.images.len() - 1);
            frames.push(SpriteFrame {
                offset_x,
                offset_y,
                duration_ms: frame.duration_ms,
                ..whole
            });
        }
        let numbers = Vec::from_iter(0..frames.len() as u32);
        document.tags.iter().try_for_each(|tag| tag.check(frames.len() as u32 - 1))?;
        let mut sprite = Sprite::new(name, vec2(document.width, document.height), frames);
        sprite.clips = clips_of(&document.tags, &sprite.frames, &numbers)?;
        sprite.slices = slices_of(document.slices, &numbers)?;
        self.add_sprite(sprite)
    }
}
