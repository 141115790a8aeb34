//! Tile layers and auto layers.
//!
//! LDtk lists pictures, at any pixel and any number deep. A layer of the engine has one in a cell,
//! and is drawn row by row. So a picture that is off the grid gets a kind with an anchor, and one
//! that would come too early in its layer goes into another above it.

use super::{
    Reader,
    level::check_span,
    schema::{Layer, LayerDefinition, PlacedTile, TilesetDefinition},
};
use crate::{
    Color, Error, Fx, Rect, SpriteFrame, Tile, TileKind, TileLayer, Tilemap, Vec2,
    assets::{
        asset_error,
        maps::{
            builder::{MapBuilder, alpha, check_in_place},
            pictures::{Picture, Sheet},
        },
    },
    tilemap::Cell,
    vec2,
};
use std::collections::{BTreeMap, btree_map::Entry};

impl Reader<'_, '_> {
    pub(super) fn add_tiles(
        &mut self,
        map: &mut MapBuilder,
        source: &Layer,
        definition: &LayerDefinition,
        layer: &TileLayer,
    ) -> Result<(), Error> {
        let mut layers = vec![map.add_layer(layer.clone())?];
        let mut tiles = Vec::from_iter(source.auto_layer_tiles.iter().chain(&source.grid_tiles));
        if tiles.is_empty() {
            return Ok(());
        }
        let found = source.tileset_uid.map(|uid| self.tileset(uid)).transpose()?.flatten();
        let Some((tileset, image)) = found else {
            let message = format!("layer {:?} has tiles but no image file", source.identifier);
            self.loader.warn(asset_error(message).with_help("LDtk's own icons are not drawn"));
            return Ok(());
        };
        check_span(tileset.tile_grid_size.get(), map)?;
        // LDtk saves these in the order in which they were painted, which is not how it draws them.
        tiles[source.auto_layer_tiles.len()..].sort_by_key(|tile| (tile.px[1], tile.px[0]));

        let (mut kinds, mut stacks) = (BTreeMap::new(), Stacks::default());
        for tile in tiles {
            let at = |error: Error| error.within(format!("at ({}, {})", tile.px[0], tile.px[1]));
            let area = area_of(tile, source, definition, tileset);
            let Some((cell, height)) = stacks.place(map.tilemap(), area) else { continue };
            let corner = area.min - map.tilemap().tile_rect(cell).min;
            let opacity = tile.opacity.map_or(u8::MAX, alpha);
            let kind = match kinds.entry((tile.src, corner.x, corner.y, opacity)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let kind = self.tile_kind(tileset, image, tile).map_err(at)?;
                    let kind = fitted(kind, corner, opacity, map, layer).map_err(at)?;
                    *new.insert(map.add_kind(kind))
                }
            };
            if height == layers.len() {
                layers.push(map.add_layer(layer.clone()).map_err(at)?);
            }
            let flip = |bit, flip| if tile.flips & bit == 0 { 0 } else { flip };
            let flips = flip(1, Cell::FLIP_X) | flip(2, Cell::FLIP_Y);
            map.set_run(layers[height], cell, 1, Cell::new(kind, flips))?;
        }
        layers.into_iter().for_each(|layer| map.end_layer(layer));
        Ok(())
    }

    /// A kind, with the size of its picture.
    fn tile_kind(
        &mut self,
        tileset: &TilesetDefinition,
        image: usize,
        tile: &PlacedTile,
    ) -> Result<(TileKind, Vec2), Error> {
        let picture = self.tile_picture(tileset, image, tile)?;
        let tags = tileset.enum_tags.iter().filter(|tag| tag.tile_ids.contains(&tile.id));
        let tags = Vec::from_iter(tags.map(|tag| tag.enum_value_id.as_str()));
        let numbered = || format!("{}:{}", tileset.identifier, tile.id);
        let name = tags.first().map_or_else(numbered, |&tag| tag.to_owned());
        let mut kind = TileKind::new(name).sprite(picture.sprite).image_index(picture.frame);
        kind.properties = tags.iter().map(|&tag| (tag, "true")).collect();
        let data = tileset.custom_data.iter().find(|data| data.tile_id == tile.id);
        kind.properties.0.extend(data.map(|data| ("ldtk.data".to_owned(), data.data.clone())));
        self.apply_names(&mut kind, tags)?;
        Ok((kind, picture.size))
    }

    fn tile_picture(
        &mut self,
        tileset: &TilesetDefinition,
        image: usize,
        tile: &PlacedTile,
    ) -> Result<Picture, Error> {
        let side = u32::from(tileset.tile_grid_size.get());
        let (margin, spacing) = (tileset.padding.into(), tileset.spacing.into());
        let mut sheet =
            Sheet { image, tile_width: side, tile_height: side, margin, spacing, columns: 0 };
        let (columns, rows) = self.loader.room_in(&sheet);
        sheet.columns = columns;
        let [x, y] = tile.src.map(i32::cast_unsigned);
        let index = |at: u32, count: u32| {
            let past_margin = at.checked_sub(margin).filter(|it| it % (side + spacing) == 0)?;
            Some(past_margin / (side + spacing)).filter(|&index| index < count)
        };
        if let Some((column, row)) = index(x, columns).zip(index(y, rows))
            && let Some(picture) = self.loader.sheet_picture(&sheet, row * columns + column)?
        {
            return Ok(picture);
        }
        // LDtk also offers the tiles that the image's edge cuts short.
        let whole = self.loader.whole_frame(image);
        if x >= whole.width || y >= whole.height {
            let (image, [x, y]) = (&self.loader.library.images[image], tile.src);
            return Err(asset_error(format!("{image:?} has no tile at ({x}, {y})")));
        }
        let (width, height) = (side.min(whole.width - x), side.min(whole.height - y));
        self.loader.picture_of(vec![SpriteFrame { x, y, width, height, ..whole }])
    }
}

/// `corner` is from the top left of the cell to that of the picture.
fn fitted(
    (mut kind, size): (TileKind, Vec2),
    corner: Vec2,
    opacity: u8,
    map: &MapBuilder,
    layer: &TileLayer,
) -> Result<TileKind, Error> {
    let grid_size = map.tilemap().tile_size();
    if (corner, size) != (Vec2::ZERO, grid_size) {
        kind.anchor = Some(corner + vec2(0, size.y - grid_size.y));
    }
    kind.color = (opacity < u8::MAX).then(|| Color::WHITE.with_alpha(opacity));
    let help = "make an IntGrid value solid instead, or put the tile on the grid";
    if kind.anchor.is_some() && kind.is_solid() {
        let message = "a solid tile must fill one cell of the level's grid";
        return Err(asset_error(message).with_help(help));
    }
    check_in_place(&kind, layer).map(|()| kind).map_err(|error| error.with_help(help))
}

/// A picture of another size than its layer's grid lies about the layer's pivot.
fn area_of(
    tile: &PlacedTile,
    layer: &Layer,
    definition: &LayerDefinition,
    tileset: &TilesetDefinition,
) -> Rect {
    let side = i32::from(tileset.tile_grid_size.get());
    let pivot = |bit, pivot: Fx| if tile.flips & bit == 0 { pivot } else { Fx::ONE - pivot };
    let pivot = vec2(pivot(1, definition.tile_pivot_x), pivot(2, definition.tile_pivot_y));
    let min =
        Vec2::ints(tile.px[0], tile.px[1]) + pivot * (i32::from(layer.grid_size.get()) - side);
    Rect::new(min, min + Vec2::ints(side, side))
}

/// For each row and column, when the last picture over it is drawn: its height, row and column.
#[derive(Default)]
struct Stacks(BTreeMap<(i32, i32), (usize, i32, i32)>);

impl Stacks {
    /// The cell and the lowest height at which a picture is drawn after all that it may overlap.
    /// `None` if it is off the map.
    fn place(&mut self, map: &Tilemap, area: Rect) -> Option<(Tile, usize)> {
        let cell = map.tiles_over(area).next()?;
        let last = map.tiles_over(area).filter_map(|tile| self.0.get(&(tile.y, tile.x))).max();
        let height =
            last.map_or(0, |&(height, y, x)| height + usize::from((y, x) >= (cell.y, cell.x)));
        self.0
            .extend(map.tiles_over(area).map(|tile| ((tile.y, tile.x), (height, cell.y, cell.x))));
        Some((cell, height))
    }
}
