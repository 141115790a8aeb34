//! Tiles as kinds.

use super::{
    Reader,
    element::Element,
    objects::form_of,
    properties::{self, check_spelling},
    tilesets::{TileData, Tileset},
};
use crate::{
    Error, Fx, MapShape, TileKind, Vec2,
    assets::{asset_error, maps::settings},
};

/// Something drawn on a tile in the collision editor.
pub(super) struct Shape {
    form: MapShape,
    position: Vec2,
    size: Vec2,
    degrees: Fx,
}

impl Shape {
    pub fn read(object: &Element) -> Result<Self, Error> {
        if object.get("template").is_some() {
            return Err(object.place.error("a tileset cannot use a template"));
        }
        Ok(Self {
            form: form_of(object).map_or(MapShape::Rect, |(form, _)| form),
            position: object.vector("x", "y", Fx::ZERO)?,
            size: object.vector("width", "height", Fx::ZERO)?,
            degrees: object.number("rotation", Fx::ZERO)?,
        })
    }

    fn covers(&self, size: Vec2) -> bool {
        (self.form, self.position, self.size, self.degrees)
            == (MapShape::Rect, Vec2::ZERO, size, Fx::ZERO)
    }
}

/// A kind, and why a layer could not hold it as the editor shows it. A tile that only objects use,
/// or nothing, must not keep its map from loading.
pub(super) struct Candidate {
    pub kind: TileKind,
    pub cannot_draw: Option<Error>,
    pub cannot_collide: Option<Error>,
}

impl Reader<'_, '_> {
    pub(super) fn kind(
        &mut self,
        tileset: &Tileset,
        id: u32,
        grid_size: Vec2,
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
        let fills_its_tile = picture.size == grid_size && tileset.offset == Vec2::ZERO;
        if !fills_its_tile && !tileset.is_grid_sized {
            kind.anchor = Some(tileset.offset);
        }
        let is_stretched = picture.size.wide_cross(grid_size) != 0 && kind.anchor.is_none();
        let cannot_draw = (is_stretched && tileset.keeps_proportions).then(|| {
            asset_error("the fill mode preserve-aspect-fit is not supported in a tile layer")
                .with_help("set the tileset's fill mode to Stretch")
        });
        let mut cannot_collide = None;
        if let Some(tile) = tile {
            kind.properties = self.properties.defaults("tile", &tile.class);
            properties::add(&mut kind.properties, &tile.members);
            check_spelling(self.loader, &kind.properties, &settings::OF_KINDS, locate);
            cannot_collide = give_body(&mut kind, tile, picture.size).map_err(locate)?;
        }
        let (cannot_draw, cannot_collide) = (cannot_draw.map(locate), cannot_collide.map(locate));
        Ok(Candidate { kind, cannot_draw, cannot_collide })
    }
}

/// The tile's own `solid` or `one_way` decides, then its shapes, and then its class.
fn give_body(kind: &mut TileKind, tile: &TileData, size: Vec2) -> Result<Option<Error>, Error> {
    let own = properties::flattened(&tile.members);
    let is_stated =
        settings::flag(&own, "solid")?.is_some() || settings::flag(&own, "one_way")? == Some(true);
    let mut properties = kind.properties.clone();
    let mut objection = None;
    if !is_stated && !tile.shapes.is_empty() {
        properties.0.insert("solid".to_owned(), true.to_string());
        // A picture that is not fitted to its tile takes its shapes off the tile with it.
        if !matches!(&tile.shapes[..], [only] if only.covers(size) && kind.anchor.is_none()) {
            let message =
                "collision shapes are not supported, other than one box over the whole tile";
            objection = Some(asset_error(message).with_help(
                "give the tile the bool property \"solid\": true for a whole box, or false for none",
            ));
        }
    }
    settings::apply(kind, &properties).map(|()| objection)
}
