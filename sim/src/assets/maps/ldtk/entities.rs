//! Entities, as objects.

use super::{
    Reader,
    schema::{Entity, Layer, TileRect},
};
use crate::{
    Error, MapObject, MapShape, SpriteFrame, Vec2,
    assets::{
        asset_error,
        map_file::{Fitting, ObjectTile},
        maps::pictures::Picture,
    },
    vec2,
};

impl Reader<'_, '_> {
    pub(super) fn object(
        &mut self,
        id: i32,
        layer: &Layer,
        entity: &Entity,
    ) -> Result<MapObject, Error> {
        let size = Vec2::ints(entity.width, entity.height);
        let pivot = vec2(entity.pivot[0], entity.pivot[1]);
        let at =
            Vec2::ints(layer.offset_x, layer.offset_y) + Vec2::ints(entity.px[0], entity.px[1]);
        let mut properties = self.fields(&entity.field_instances, Some(layer))?;
        properties.0.insert("ldtk.iid".to_owned(), entity.iid.clone());
        properties
            .0
            .extend(entity.tags.iter().map(|tag| (format!("ldtk.tags.{tag}"), true.to_string())));
        let tile = entity.tile.and_then(|rect| self.picture(rect)).map(|picture| {
            let definition = self.definitions.entities.iter().find(|it| it.uid == entity.def_uid);
            fit(picture, size, pivot, definition.map_or("", |it| &it.tile_render_mode))
        });
        Ok(MapObject {
            id,
            class: entity.identifier.clone(),
            shape: if tile.is_some() { MapShape::Tile } else { MapShape::Rect },
            size,
            visible: layer.visible,
            properties,
            tile,
            ..MapObject::on(&layer.identifier, at - size * pivot)
        })
    }

    /// It is often only an icon for the editor, so one that cannot be had is no error.
    pub(super) fn picture(&mut self, rect: TileRect) -> Option<Picture> {
        let picture = self.tileset(rect.tileset_uid).transpose()?.and_then(|(_, image)| {
            let [x, y, width @ (1..), height @ (1..)] = rect.area() else {
                return Err(asset_error("it has no size"));
            };
            let frame = SpriteFrame { x, y, width, height, ..self.loader.whole_frame(image) };
            self.loader.picture_of(vec![frame])
        });
        let warn = |error: Error| self.loader.warn(error.within("a picture is left out"));
        picture.map_err(warn).ok()
    }
}

/// The modes that crop, repeat or slice a picture have no like in a `Look`, and stretch it.
fn fit(picture: Picture, size: Vec2, pivot: Vec2, mode: &str) -> ObjectTile {
    let stretched = size / picture.size;
    let scale = match mode {
        "FitInside" => Vec2::ONE * stretched.x.min(stretched.y),
        "FullSizeCropped" | "FullSizeUncropped" => Vec2::ONE,
        _ => stretched,
    };
    let shift = (stretched - scale) * picture.size * (pivot - Vec2::ONE / 2);
    let mut tile = ObjectTile::stretched(picture.sprite, picture.frame, stretched);
    tile.fit(Fitting { animation: None, scale, shift });
    tile
}
