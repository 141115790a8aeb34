//! Tilesets as sprites, and their tiles as kinds.

use super::{index_in, values};
use crate::{
    Error, Fx, Sprite, SpriteFrame, TileKind, Vec2,
    assets::{
        asset_error,
        loader::{Loader, check_count},
        name_hash,
    },
};
use std::num::NonZeroU8;
use tiled::{FillMode, ObjectShape, TileData, TileRenderSize, Tileset};

/// Where a tile's picture is.
pub(super) struct Picture {
    pub sprite: String,
    pub frame: u32,
    pub size: Vec2,
}

/// Sprites are named for their image and for how it is cut, so maps that agree on both share them.
impl Loader<'_> {
    pub(super) fn image_sprite(&mut self, image: &tiled::Image) -> Result<String, Error> {
        let index = self.index_of(image)?;
        let name = self.image_name(index);
        self.share_sprite(&name, |loader| Ok(vec![loader.whole_frame(index)])).map(|_| name)
    }

    pub(super) fn tile_picture(&mut self, tileset: &Tileset, id: u32) -> Result<Picture, Error> {
        let Some(image) = &tileset.image else { return self.collection_picture(tileset, &[id]) };
        let index = self.index_of(image)?;
        let Tileset { tile_width, tile_height, margin, spacing, .. } = *tileset;
        let (image_width, image_height) = self.library.images[index].size();
        let fitting = |side: u32, tile: u32| {
            let room = (u64::from(side) + u64::from(spacing)).saturating_sub(margin.into());
            (room / (u64::from(tile) + u64::from(spacing))) as u32
        };
        let (across, rows) = (fitting(image_width, tile_width), fitting(image_height, tile_height));
        // The numbers in the layers go by the columns as saved, even if the image has grown since.
        let columns = if tileset.columns == 0 { across } else { tileset.columns };
        if columns > across {
            let image = &self.library.images[index];
            return Err(asset_error(format!(
                "the tileset {:?} has {columns} columns, and {image:?} has room for {across}",
                tileset.name
            )));
        }
        if id >= columns * rows {
            return Err(no_such_tile(tileset, id));
        }
        let mut sprite = format!("{}#{tile_width}x{tile_height}", self.image_name(index));
        if (margin, spacing, columns) != (0, 0, across) {
            sprite += &format!(",{margin},{spacing},{columns}");
        }
        self.share_sprite(&sprite, |_| {
            check_count((columns * rows) as usize, "tiles")
                .map_err(|error| error.within(&sprite))?;
            let place = |index: u32, side: u32| margin + index * side + index * spacing;
            let frames = (0..columns * rows).map(|tile| SpriteFrame {
                image: index,
                x: place(tile % columns, tile_width),
                y: place(tile / columns, tile_height),
                width: tile_width,
                height: tile_height,
                ..SpriteFrame::default()
            });
            Ok(frames.collect())
        })
        .map(|size| Picture { sprite, frame: id, size })
    }

    /// A sprite with a frame for each of these tiles, which have images of their own.
    fn collection_picture(&mut self, tileset: &Tileset, ids: &[u32]) -> Result<Picture, Error> {
        let (mut names, mut frames) = (Vec::new(), Vec::new());
        for &id in ids {
            let tile = tileset.get_tile(id).ok_or_else(|| no_such_tile(tileset, id))?;
            let (Some(image), Some(rect)) = (&tile.image, tile.image_rect) else {
                return Err(no_such_tile(tileset, id));
            };
            let whole = self.whole_frame(self.index_of(image)?);
            let [x, y, width, height] =
                [rect.x, rect.y, rect.width, rect.height].map(i32::cast_unsigned);
            if width == 0 || height == 0 {
                return Err(no_such_tile(tileset, id));
            }
            let frame = SpriteFrame { x, y, width, height, ..whole };
            let part =
                if frame == whole { String::new() } else { format!("#{x},{y},{width}x{height}") };
            names.push(self.image_name(whole.image) + &part);
            frames.push(frame);
        }
        let sprite = names.join("+");
        self.share_sprite(&sprite, |_| Ok(frames)).map(|size| Picture { sprite, frame: 0, size })
    }

    pub(super) fn tile_kind(
        &mut self,
        tileset: &Tileset,
        id: u32,
        grid_size: Vec2,
    ) -> Result<TileKind, Error> {
        let tile = tileset.get_tile(id).map_or_else(TileData::default, |tile| (*tile).clone());
        let mut picture = self.tile_picture(tileset, id)?;
        let mut animation = Vec::new();
        let steps = tile.animation.as_deref().unwrap_or_default();
        if tileset.image.is_some() {
            for step in steps {
                animation.push((self.tile_picture(tileset, step.tile_id)?.frame, step.duration));
            }
        } else if !steps.is_empty() {
            let ids: Vec<u32> = steps.iter().map(|step| step.tile_id).collect();
            picture = self.collection_picture(tileset, &ids)?;
            animation.extend((0..).zip(steps.iter().map(|step| step.duration)));
        }

        let place = format!("tile {id} of {:?}", tileset.name);
        let name = match tile.user_type.as_str() {
            "" => format!("{}:{id}", tileset.name),
            class => class.to_owned(),
        };
        let mut kind = TileKind::new(name).sprite(picture.sprite).image_index(picture.frame);
        kind.animation = animation;
        let offset = Vec2::ints(tileset.offset_x, tileset.offset_y);
        let fills_its_tile = picture.size == grid_size && offset == Vec2::ZERO;
        if !fills_its_tile && tileset.tile_render_size == TileRenderSize::Tile {
            kind.anchor = Some(offset);
        }
        let is_stretched = picture.size.wide_cross(grid_size) != 0 && kind.anchor.is_none();
        if is_stretched && tileset.fill_mode != FillMode::Stretch {
            let error = asset_error("the fill mode preserve-aspect-fit is not supported");
            return Err(error.within(&place).with_help("set the tileset's fill mode to Stretch"));
        }
        kind.properties = values::properties(&tile.properties);
        // A picture that is not fitted to its tile takes its shapes off the tile with it.
        let outline = outline_covers(&tile, picture.size).map(|it| it && kind.anchor.is_none());
        read_settings(&mut kind, outline).map_err(|error| error.within(&place))?;
        Ok(kind)
    }

    fn index_of(&self, image: &tiled::Image) -> Result<usize, Error> {
        let index = index_in(&image.source).filter(|&index| index < self.library.images.len());
        index.ok_or_else(|| asset_error("an <image> is out of place"))
    }

    fn image_name(&self, index: usize) -> String {
        let image = &self.library.images[index];
        let key = image.transparent_color().map_or(String::new(), |color| color.to_string());
        format!("{}{key}", image.path())
    }

    /// Adds the sprite unless it is there, and gives its size.
    fn share_sprite(
        &mut self,
        name: &str,
        frames: impl FnOnce(&Self) -> Result<Vec<SpriteFrame>, Error>,
    ) -> Result<Vec2, Error> {
        if let Some(id) = self.library.sprites_by_hash.get(&name_hash(name)) {
            return Ok(self.library.sprites[id.index()].size);
        }
        let sprite = Sprite::fitting(name, frames(self)?);
        let size = sprite.size;
        self.add_sprite(sprite).map(|()| size)
    }
}

fn read_settings(kind: &mut TileKind, outline_covers: Option<bool>) -> Result<(), Error> {
    (kind.solid, kind.one_way) = values::solidity(&kind.properties, outline_covers == Some(true))?;
    let is_stated = kind.one_way || values::flag(&kind.properties, "solid")?.is_some();
    if outline_covers == Some(false) && !is_stated {
        let message = "collision shapes are not supported, other than one box over the whole tile";
        return Err(asset_error(message).with_help(
            "give the tile the bool property \"solid\": true for a whole box, or false for none",
        ));
    }
    let cost = values::setting(&kind.properties, "move_cost", "from 1 to 255")?;
    let blocked = values::flag(&kind.properties, "blocked")? == Some(true);
    kind.cost = if blocked { Some(0) } else { cost.map(NonZeroU8::get) };
    Ok(())
}

/// Whether what was drawn in Tiled's collision editor is a box over the whole tile, if anything was.
fn outline_covers(tile: &TileData, size: Vec2) -> Option<bool> {
    match tile.collision.as_ref()?.object_data() {
        [] => None,
        [only @ tiled::ObjectData { shape: ObjectShape::Rect { width, height }, .. }] => Some(
            values::vector(only.x, only.y) == Ok(Vec2::ZERO)
                && values::number(only.rotation) == Ok(Fx::ZERO)
                && values::vector(*width, *height) == Ok(size),
        ),
        _ => Some(false),
    }
}

fn no_such_tile(tileset: &Tileset, id: u32) -> Error {
    asset_error(format!("the tileset {:?} has no tile {id}", tileset.name))
}
