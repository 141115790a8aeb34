//! The pictures of tiles, as sprites.
//!
//! A sprite is named for its image and for how that is cut, so maps that agree on both share it.

use crate::{
    Color, Error, Sprite, SpriteFrame, Vec2,
    assets::{
        asset_error,
        loader::{Loader, check_count},
        name_hash, path,
    },
};

/// Where a tile's picture is.
pub(super) struct Picture {
    pub sprite: String,
    pub frame: u32,
    pub size: Vec2,
}

/// An image that is cut into equal tiles, which are numbered row by row.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub image: usize,
    pub tile_width: u32,
    pub tile_height: u32,
    pub margin: u32,
    pub spacing: u32,
    pub columns: u32,
}

impl Loader<'_> {
    /// The index of the image that `file` names.
    pub(super) fn image_named_in(
        &mut self,
        file: &str,
        written: &str,
        transparent: Option<Color>,
    ) -> Result<usize, Error> {
        self.find(&path::candidates(file, written))
            .and_then(|path| self.image(path, transparent))
            .map_err(|error| error.within(format!("an image of {file}")))
    }

    /// What to say if the image is not of the size that the editor last saw.
    pub(super) fn size_warning(&self, image: usize, stated: (u32, u32)) -> Option<Error> {
        let image = &self.library.images[image];
        let (path, (width, height)) = (image.path(), image.size());
        (stated != (width, height)).then(|| {
            let (stated_width, stated_height) = stated;
            asset_error(format!(
                "{path} is {width}x{height}, and the tileset was saved for {stated_width}x{stated_height}"
            ))
            .with_help(
                "if the image was scaled, export it at its old size; if tiles were added or \
                 removed, open the tileset in the editor and save it",
            )
        })
    }

    /// How many whole tiles the image has room for, across and down.
    pub(super) fn room_in(&self, sheet: &Sheet) -> (u32, u32) {
        let (width, height) = self.library.images[sheet.image].size();
        let spacing = u64::from(sheet.spacing);
        let fitting = |side: u32, tile: u32| {
            let room = (u64::from(side) + spacing).saturating_sub(sheet.margin.into());
            (room / (u64::from(tile) + spacing)) as u32
        };
        (fitting(width, sheet.tile_width), fitting(height, sheet.tile_height))
    }

    /// `None` if the sheet has no such tile. Its image must have room for its columns.
    pub(super) fn sheet_picture(
        &mut self,
        sheet: &Sheet,
        id: u32,
    ) -> Result<Option<Picture>, Error> {
        let Sheet { image, tile_width, tile_height, margin, spacing, columns } = *sheet;
        let (across, rows) = self.room_in(sheet);
        if id >= columns * rows {
            return Ok(None);
        }
        let mut sprite = format!("{}#{tile_width}x{tile_height}", self.image_name(image));
        if (margin, spacing, columns) != (0, 0, across) {
            sprite += &format!(",{margin},{spacing},{columns}");
        }
        let size = self.share_sprite(&sprite, || {
            check_count((columns * rows) as usize, "tiles")
                .map_err(|error| error.within(&sprite))?;
            let place = |index: u32, side: u32| margin + index * side + index * spacing;
            let frames = (0..columns * rows).map(|tile| SpriteFrame {
                image,
                x: place(tile % columns, tile_width),
                y: place(tile / columns, tile_height),
                width: tile_width,
                height: tile_height,
                ..SpriteFrame::default()
            });
            Ok(Sprite::fitting(&sprite, frames.collect()))
        })?;
        Ok(Some(Picture { sprite, frame: id, size }))
    }

    /// The first frame of a sprite that has just these.
    pub(super) fn picture_of(&mut self, frames: Vec<SpriteFrame>) -> Result<Picture, Error> {
        let names = frames.iter().map(|frame| {
            let (SpriteFrame { x, y, width, height, .. }, name) =
                (*frame, self.image_name(frame.image));
            let is_whole = *frame == self.whole_frame(frame.image);
            if is_whole { name } else { format!("{name}#{x},{y},{width}x{height}") }
        });
        let sprite = Vec::from_iter(names).join("+");
        let size = self.share_sprite(&sprite, || Ok(Sprite::fitting(&sprite, frames)))?;
        Ok(Picture { sprite, frame: 0, size })
    }

    fn image_name(&self, index: usize) -> String {
        let image = &self.library.images[index];
        let key = image.transparent_color().map_or(String::new(), |color| color.to_string());
        format!("{}{key}", image.path())
    }

    /// Adds the sprite unless it is there, and gives its size.
    pub(super) fn share_sprite(
        &mut self,
        name: &str,
        sprite: impl FnOnce() -> Result<Sprite, Error>,
    ) -> Result<Vec2, Error> {
        if let Some(id) = self.library.sprites_by_hash.get(&name_hash(name)) {
            return Ok(self.library.sprites[id.index()].size);
        }
        let sprite = sprite()?;
        let size = sprite.size;
        self.add_sprite(sprite).map(|()| size)
    }
}
