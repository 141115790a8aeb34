//! The objects of object layers, and their templates.

use super::{
    Reader,
    element::Element,
    properties::{self, Members},
    tilesets::{GID_BITS, Steps, Tileset, Tilesets},
};
use crate::{
    Angle, Clip, ClipStep, Error, Fx, MapObject, MapShape, Sprite, TileLayer, Vec2,
    assets::{
        map_file::{Fitting, ObjectTile},
        maps::pictures::Picture,
        name_hash,
    },
    tilemap::Cell,
    vec2,
};
use std::rc::Rc;

pub(super) struct Template {
    object: Element,
    members: Members,
    tilesets: Tilesets,
}

impl Reader<'_, '_> {
    fn template(&mut self, object: &Element) -> Result<Option<Rc<Template>>, Error> {
        let Some(written) = object.get("template") else { return Ok(None) };
        let file = self.find(object, written, "template")?;
        if !self.templates.contains_key(&file) {
            let root = self.parse_file(&file, "template")?;
            let tilesets = self.tilesets_of(&root)?;
            let object = root.children.into_iter().rfind(|child| child.name == "object");
            let object = object.ok_or_else(|| root.place.error("the template has no object"))?;
            if object.get("template").is_some() {
                return Err(object.place.error("a template cannot use a template"));
            }
            let members = self.properties.read(&object)?;
            self.templates.insert(file.clone(), Rc::new(Template { object, members, tilesets }));
        }
        Ok(self.templates.get(&file).cloned())
    }

    pub(super) fn object(
        &mut self,
        own: &Element,
        layer: &TileLayer,
        tilesets: &Tilesets,
    ) -> Result<MapObject, Error> {
        let template = self.template(own)?;
        let base = template.as_ref().map_or(own, |template| &template.object);
        let mut object = untiled(own, base, layer)?;
        let tile = match (gid_of(own)?, &template) {
            (None, Some(template)) => gid_of(base)?.map(|gid| (gid, &template.tilesets)),
            (gid, _) => gid.map(|gid| (gid, tilesets)),
        };
        let mut tile_data = None;
        if let Some((bits, tilesets)) = tile {
            let (tileset, id) = tilesets.find(bits & GID_BITS)?;
            self.give_tile(&mut object, tileset, id, bits)?;
            tile_data = tileset.tiles.get(&id);
        }
        if let Some(tile) = tile_data.filter(|_| object.class.is_empty()) {
            object.class.clone_from(&tile.class);
        }

        object.properties = self.properties.defaults("object", &object.class);
        object.properties.0.extend(layer.properties.0.clone());
        tile_data.iter().for_each(|tile| properties::add(&mut object.properties, &tile.members));
        let mut members = template.as_ref().map(|it| it.members.clone()).unwrap_or_default();
        members.extend(self.properties.read(own)?);
        properties::add(&mut object.properties, &members);
        Ok(object)
    }

    fn give_tile(
        &mut self,
        object: &mut MapObject,
        tileset: &Tileset,
        id: u32,
        bits: u32,
    ) -> Result<(), Error> {
        let picture = tileset.picture(self.loader, id)?;
        if object.size == Vec2::ZERO {
            object.size = picture.size;
        }
        let scale = object.size / picture.size;
        let to_corner = tileset.offset * scale - object.size * tileset.alignment;
        object.position += to_corner.rotate(object.rotation);
        object.shape = MapShape::Tile;

        let mut tile = ObjectTile::stretched(picture.sprite, picture.frame, scale);
        (tile.flip_x, tile.flip_y) = (bits & Cell::FLIP_X != 0, bits & Cell::FLIP_Y != 0);
        let mut fitting = Fitting { animation: None, scale, shift: Vec2::ZERO };
        match tileset.animation(self.loader, id) {
            Ok((frames, steps)) if !steps.is_empty() => {
                fitting.scale = object.size / frames.size;
                fitting.animation = Some(self.animated_sprite(&frames, &steps)?);
            }
            Ok(_) => {}
            Err(error) => {
                let error = error.within(format!("the animation of tile {id} is left out"));
                self.loader.warn(tileset.place.mark(error));
            }
        }
        if tileset.keeps_proportions {
            let least = fitting.scale.x.min(fitting.scale.y);
            fitting.scale = vec2(least, least);
            fitting.shift = tileset.offset * (fitting.scale - scale);
        }
        tile.fit(fitting);
        object.tile = Some(tile);
        Ok(())
    }

    /// A sprite of its own, since a clip added to the tileset's would change that one's fingerprint.
    fn animated_sprite(&mut self, picture: &Picture, steps: &Steps) -> Result<String, Error> {
        let words = steps.iter().map(|(frame, duration_ms)| format!("{frame}:{duration_ms}"));
        let name = format!("{}@{}", picture.sprite, Vec::from_iter(words).join(","));
        // Tiled stops for good at a frame with no duration.
        let stop = steps.iter().position(|&(_, duration_ms)| duration_ms == 0);
        let steps = &steps[..stop.map_or(steps.len(), |stop| stop + 1)];
        let library = &self.loader.library;
        let source = &library.sprites[library.sprites_by_hash[&name_hash(&picture.sprite)].index()];
        let frames = steps.iter().map(|&(frame, _)| source.frames[frame as usize]);
        let mut sprite = Sprite::fitting(&name, frames.collect());
        sprite.size = picture.size;
        let steps =
            (0..).zip(steps).map(|(frame, step)| ClipStep { frame, duration_ms: step.1.max(1) });
        sprite.clips.push(Clip {
            name: Fitting::CLIP.to_owned(),
            name_hash: name_hash(Fitting::CLIP),
            steps: steps.collect(),
            repeat: stop.map(|_| 1),
        });
        self.loader.share_sprite(&name, || Ok(sprite)).map(|_| name)
    }
}

/// The object without its tile and its properties. What it does not say, `base` may.
fn untiled(own: &Element, base: &Element, layer: &TileLayer) -> Result<MapObject, Error> {
    let holder = |key| if own.get(key).is_some() { own } else { base };
    let number = |key| holder(key).number(key, Fx::ZERO);
    let position = layer.offset + own.vector("x", "y", Fx::ZERO)?;
    let rotation = Angle::degrees(number("rotation")?);
    let mut object = MapObject {
        id: own.optional_whole::<u32>("id")?.unwrap_or(0).cast_signed(),
        name: holder("name").string("name").to_owned(),
        class: own.class().or(base.class()).unwrap_or_default().to_owned(),
        size: Vec2::new(number("width")?, number("height")?),
        rotation,
        visible: holder("visible").switch("visible", true)? && layer.visible,
        ..MapObject::on(&layer.name, position)
    };
    let Some((shape, details)) = form_of(own).or(form_of(base)) else { return Ok(object) };
    object.shape = shape;
    match shape {
        MapShape::Text => object.text.clone_from(&details.text),
        MapShape::Point => object.size = Vec2::ZERO,
        MapShape::Polygon | MapShape::Polyline => {
            let points = details.points()?.into_iter();
            object.points = points.map(|point| position + point.rotate(rotation)).collect();
            object.size = Vec2::ZERO;
        }
        _ => {}
    }
    Ok(object)
}

/// The element that makes an object something other than a box.
pub(super) fn form_of(object: &Element) -> Option<(MapShape, &Element)> {
    object.children.iter().rev().find_map(|child| {
        let shape = match child.name.as_str() {
            "ellipse" => MapShape::Ellipse,
            "capsule" => MapShape::Capsule,
            "point" => MapShape::Point,
            "polyline" => MapShape::Polyline,
            "polygon" => MapShape::Polygon,
            "text" => MapShape::Text,
            _ => return None,
        };
        Some((shape, child))
    })
}

fn gid_of(object: &Element) -> Result<Option<u32>, Error> {
    Ok(object.optional_whole("gid")?.filter(|&gid| gid != 0))
}
