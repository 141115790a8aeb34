//! Tiles as kinds.

use super::{
    Reader,
    properties::{self, check_spelling},
    shapes::Outline,
    tilesets::{FLIP_BITS, TileData, Tileset},
};
use crate::{
    Error, Rect, TileKind, Vec2,
    assets::{asset_error, maps::settings},
    tilemap::{Cell, SHAPES},
    vec2,
};

const TILE_SETTINGS: [&str; 5] = ["solid", "one_way", "collision_layer", "move_cost", "blocked"];

/// A kind, and why a layer could not hold it as the editor shows it. A tile that only objects use,
/// or nothing, must not keep its map from loading.
pub(super) struct Candidate {
    pub kind: TileKind,
    pub cannot_draw: Option<Error>,
    pub cannot_collide: Option<Error>,
    /// The flips that would move its picture one way, and its collision shapes another.
    pub false_flips: u32,
    /// To be given if a layer makes it collide.
    pub warning: Option<Error>,
}

impl Reader<'_, '_> {
    pub(super) fn kind(
        &mut self,
        tileset: &Tileset,
        id: u32,
        cell_size: Vec2,
    ) -> Result<Candidate, Error> {
        let (picture, animation) = tileset.animation(self.loader, id)?;
        let tile = tileset.tiles.get(&id);
        let place = tile.map_or(&tileset.place, |tile| &tile.place);
        let locate =
            |error: Error| place.mark(error.within(format!("tile {id} of {:?}", tileset.name)));

        let class = tile.map(|tile| tile.class.clone()).filter(|class| !class.is_empty());
        let name = class.unwrap_or_else(|| format!("{}:{id}", tileset.name));
        let mut kind = TileKind::new(name).sprite(picture.sprite).image_index(picture.frame);
        kind.animation = animation;
        let fills_its_cell = picture.size == cell_size && tileset.offset == Vec2::ZERO;
        if !fills_its_cell && !tileset.is_grid_sized {
            kind.anchor = Some(tileset.offset);
        }
        let is_stretched = picture.size.wide_cross(cell_size) != 0 && kind.anchor.is_none();
        let cannot_draw = (is_stretched && tileset.keeps_proportions).then(|| {
            asset_error("the fill mode preserve-aspect-fit is not supported in a tile layer")
                .with_help("set the tileset's fill mode to Stretch")
        });
        let mut candidate =
            Candidate { kind, cannot_draw, cannot_collide: None, false_flips: 0, warning: None };
        if let Some(tile) = tile {
            candidate.kind.properties = self.properties.defaults("tile", &tile.class);
            properties::add(&mut candidate.kind.properties, &tile.members);
            check_spelling(self.loader, &candidate.kind.properties, &TILE_SETTINGS, locate);
            if candidate.kind.properties.text(SHAPES).is_some() {
                return Err(locate(asset_error(format!(
                    "the name {SHAPES:?} is the engine's own"
                ))));
            }
            candidate.give_body(tile, picture.size, cell_size).map_err(locate)?;
        }
        for error in
            [&mut candidate.cannot_draw, &mut candidate.cannot_collide, &mut candidate.warning]
        {
            *error = error.take().map(locate);
        }
        Ok(candidate)
    }
}

impl Candidate {
    /// The tile's own `solid` or `one_way` decides, then its shapes, and then its class.
    fn give_body(&mut self, tile: &TileData, size: Vec2, cell_size: Vec2) -> Result<(), Error> {
        let mut properties = self.kind.properties.clone();
        let Some(first) = tile.shapes.first() else {
            return settings::apply(&mut self.kind, &properties);
        };
        let own = properties::flattened(&tile.members);
        let is_one_way = settings::flag(&own, "one_way")? == Some(true);
        if is_one_way || own.text("solid").is_some() {
            settings::apply(&mut self.kind, &properties)?;
            if self.kind.is_solid() && !tile.shapes.iter().any(|shape| shape.covers(size)) {
                self.warning = Some(overruled(is_one_way));
            }
            return Ok(());
        }

        properties.0.insert("solid".to_owned(), true.to_string());
        properties.0.extend(first.one_way.then(|| ("one_way".to_owned(), true.to_string())));
        settings::apply(&mut self.kind, &properties)?;
        let help = "draw boxes and polygons, or give the tile the bool property \"solid\": true \
                    for the whole cell, or false for none of it";
        let shaped = self.give_shapes(tile, size, cell_size);
        self.cannot_collide = shaped.err().map(|error| error.with_help(help));
        Ok(())
    }

    fn give_shapes(&mut self, tile: &TileData, size: Vec2, cell_size: Vec2) -> Result<(), Error> {
        let cell = Rect::new(Vec2::ZERO, cell_size);
        let area = self.kind.anchor.map_or(cell, |anchor| {
            Rect::new(Vec2::ZERO, size).translate(vec2(0, cell_size.y - size.y) + anchor)
        });
        let Outline { pieces, is_cut } = Outline::of(&tile.shapes, size, area, cell_size)?;
        self.kind = pieces.iter().try_fold(self.kind.clone(), |kind, it| kind.shape_polygon(it))?;
        self.warning = is_cut.then(|| {
            asset_error("its collision shapes are cut off at the edges of its cell")
                .with_help("keep them within the cell, and make larger solids from objects")
        });
        if area != cell {
            // A picture is flipped about its own middle, and shapes about that of the cell.
            let is_true = |flip, is_centred| if is_centred { flip } else { 0 };
            let (middle, cell_middle) = (area.center(), cell.center());
            self.false_flips = FLIP_BITS
                - is_true(Cell::FLIP_X, middle.x == cell_middle.x)
                - is_true(Cell::FLIP_Y, middle.y == cell_middle.y);
        }
        Ok(())
    }
}

fn overruled(is_one_way: bool) -> Error {
    let (property, help) = match is_one_way {
        true => ("one_way", "to use the shapes, move the property from the tile to each of them"),
        false => ("solid", "to use the shapes, remove the property"),
    };
    asset_error(format!("the whole cell is solid, as {property:?} overrules its collision shapes"))
        .with_help(help)
}
