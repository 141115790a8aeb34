//! The objects of object layers.

use super::values;
use crate::{
    Angle, Error, Fx, MapObject, MapShape, TileLayer, Vec2,
    assets::{loader::Loader, map_file::ObjectTile},
    vec2,
};
use tiled::{ObjectAlignment, ObjectShape};

impl Loader<'_> {
    pub(super) fn object(
        &mut self,
        source: &tiled::Object<'_>,
        layer: &TileLayer,
    ) -> Result<MapObject, Error> {
        let (shape, size, corners) = match &source.shape {
            ObjectShape::Rect { width, height } => (MapShape::Rect, (*width, *height), &[][..]),
            ObjectShape::Ellipse { width, height } => {
                (MapShape::Ellipse, (*width, *height), &[][..])
            }
            ObjectShape::Capsule { width, height } => {
                (MapShape::Capsule, (*width, *height), &[][..])
            }
            ObjectShape::Text { width, height, .. } => (MapShape::Text, (*width, *height), &[][..]),
            ObjectShape::Point(..) => (MapShape::Point, (0.0, 0.0), &[][..]),
            ObjectShape::Polyline { points } => (MapShape::Polyline, (0.0, 0.0), &points[..]),
            ObjectShape::Polygon { points } => (MapShape::Polygon, (0.0, 0.0), &points[..]),
        };
        let position = layer.offset + values::vector(source.x, source.y)?;
        let rotation = Angle::degrees(values::number(source.rotation)?);
        let points =
            corners.iter().map(|&(x, y)| Ok(position + values::vector(x, y)?.rotate(rotation)));
        let mut object = MapObject {
            id: source.id().cast_signed(),
            name: source.name.clone(),
            class: source.user_type.clone(),
            layer: layer.name.clone(),
            shape,
            position,
            size: values::vector(size.0, size.1)?,
            rotation,
            visible: layer.visible && source.visible,
            points: points.collect::<Result<_, Error>>()?,
            text: String::new(),
            properties: layer.properties.clone(),
            tile: None,
        };
        if let ObjectShape::Text { text, .. } = &source.shape {
            object.text.clone_from(text);
        }
        if let Some(tile) = source.get_tile() {
            self.give_tile(&mut object, &tile)?;
        }
        values::add_properties(&mut object.properties, &source.properties);
        Ok(object)
    }

    fn give_tile(
        &mut self,
        object: &mut MapObject,
        tile: &tiled::ObjectTile<'_>,
    ) -> Result<(), Error> {
        let tileset = tile.get_tileset();
        let picture = self.tile_picture(tileset, tile.id())?;
        if let Some(data) = tile.get_tile() {
            values::add_properties(&mut object.properties, &data.properties);
            if object.class.is_empty() {
                object.class.clone_from(&data.user_type);
            }
        }
        if object.size == Vec2::ZERO {
            object.size = picture.size;
        }
        let scale = object.size / picture.size;
        let offset = Vec2::ints(tileset.offset_x, tileset.offset_y) * scale;
        let to_corner = offset - object.size * anchor(tileset.object_alignment);
        object.position += to_corner.rotate(object.rotation);
        object.shape = MapShape::Tile;
        let (sprite, frame) = (picture.sprite, picture.frame);
        object.tile =
            Some(ObjectTile { sprite, frame, flip_x: tile.flip_h, flip_y: tile.flip_v, scale });
        Ok(())
    }
}

/// The point of its box at which a tile object is placed, as shares of its size.
fn anchor(alignment: ObjectAlignment) -> Vec2 {
    match alignment {
        ObjectAlignment::TopLeft => vec2(0, 0),
        ObjectAlignment::Top => vec2(Fx::HALF, 0),
        ObjectAlignment::TopRight => vec2(1, 0),
        ObjectAlignment::Left => vec2(0, Fx::HALF),
        ObjectAlignment::Center => vec2(Fx::HALF, Fx::HALF),
        ObjectAlignment::Right => vec2(1, Fx::HALF),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => vec2(0, 1),
        ObjectAlignment::Bottom => vec2(Fx::HALF, 1),
        ObjectAlignment::BottomRight => vec2(1, 1),
    }
}
