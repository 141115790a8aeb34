//! The report on a map.

use super::{MAP_NAME, counted, number};
use crate::files::AssetFolder;
use ratchet_sim::{
    AssetSource, Assets, Error, MapFile, MapObject, MapShape, Properties, TileKind, TileLayer,
    Tilemap,
};
use serde_json::{Value, json};
use std::{borrow::Cow, fmt, iter};

/// Whether JSON is a map, and not a sheet. The zeros are those of UTF-16.
pub(super) fn is_json_map(bytes: &[u8]) -> bool {
    let text = String::from_iter(bytes.iter().filter(|&&byte| byte != 0).map(|&it| char::from(it)));
    let has = |key: &str| text.contains(&format!("{key:?}"));
    has("jsonVersion") || has("tilewidth") && !has("meta")
}

/// A map's folder. Where the assets begin is not known, so it lists a Tiled project from above too.
pub(super) struct MapFolder(pub AssetFolder);

impl AssetSource for MapFolder {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        self.0.read(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let own = self.0.list(folder);
        let has = |paths: &[String], end: &str| paths.iter().any(|path| path.ends_with(end));
        if !folder.is_empty() || has(&own, ".tiled-project") || has(&own, "Cargo.toml") {
            return own;
        }
        let above = ["..", "../..", "../../.."].into_iter().map(|up| self.0.list(up));
        // A crate's own folder is above its assets, so the game would not see a project there.
        let mut above = above.take_while(|paths| !has(paths, "Cargo.toml"));
        iter::once(own).chain(above.find(|paths| has(paths, ".tiled-project"))).flatten().collect()
    }
}

/// The levels of an LDtk project, by their names within it.
fn levels(assets: &Assets) -> impl Iterator<Item = (&str, &MapFile)> {
    let names = assets.levels(MAP_NAME).iter();
    names.filter_map(|name| Some((name.split_once('/')?.1, assets.map(name).ok()?)))
}

/// `map` is the one that has the declared name.
pub(super) fn maps_json(assets: &Assets, map: &MapFile) -> Value {
    let mut report = json!({ "map": map_json(map) });
    if levels(assets).next().is_some() {
        let levels =
            levels(assets).map(|(name, map)| json!({ "name": name, "map": map_json(map) }));
        report["levels"] = levels.collect();
    }
    report
}

pub(super) fn write_maps(
    f: &mut fmt::Formatter<'_>,
    assets: &Assets,
    map: &MapFile,
) -> fmt::Result {
    if levels(assets).next().is_none() {
        return write_map(f, "map", map);
    }
    levels(assets).try_for_each(|(name, map)| write_map(f, &format!("level {name:?}"), map))
}

fn map_json(file: &MapFile) -> Value {
    let map = file.tilemap();
    let layers = map.layers().filter(|layer| layer.image().is_none()).map(|layer| {
        let properties = properties_json(layer.properties());
        json!({ "name": layer.name(), "tiles": map.count(layer.name()), "properties": properties })
    });
    let images = map
        .layers()
        .filter_map(|layer| Some(json!({ "name": layer.name(), "image": layer.image()? })));
    let solid_layers = map.layers().filter_map(|layer| {
        let count = Some(solid_count(map, layer)).filter(|&count| count > 0)?;
        Some(json!({ "name": layer.name(), "tiles": count }))
    });
    json!({
        "x": map.first_tile().x,
        "y": map.first_tile().y,
        "width": map.width(),
        "height": map.height(),
        "tile_width": number(map.tile_size().x),
        "tile_height": number(map.tile_size().y),
        "properties": properties_json(map.properties()),
        "layers": Value::from_iter(layers),
        "image_layers": Value::from_iter(images),
        "kinds": kind_names(map, |_| true),
        "solid": {
            "kinds": kind_names(map, TileKind::is_solid),
            "layers": Value::from_iter(solid_layers),
        },
        "objects": Value::from_iter(file.objects().iter().map(object_json)),
    })
}

fn object_json(object: &MapObject) -> Value {
    let points = object.points().iter().map(|point| json!([number(point.x), number(point.y)]));
    json!({
        "id": object.id(),
        "name": object.name(),
        "class": object.class(),
        "layer": object.layer(),
        "shape": shape_name(object.shape()),
        "x": number(object.position().x),
        "y": number(object.position().y),
        "width": number(object.size().x),
        "height": number(object.size().y),
        "rotation": number((object.rotation().to_degrees() * 1000).round() / 1000),
        "points": Value::from_iter(points),
        "text": object.text(),
        "properties": properties_json(object.properties()),
    })
}

fn properties_json(properties: &Properties) -> Value {
    properties.iter().collect()
}

fn shape_name(shape: MapShape) -> String {
    format!("{shape:?}").to_lowercase()
}

fn solid_count(map: &Tilemap, layer: &TileLayer) -> usize {
    if layer.is_solid() {
        return map.count(layer.name()) as usize;
    }
    if map.count(layer.name()) == 0 || !map.kinds().any(TileKind::is_solid) {
        return 0;
    }
    map.tiles().filter(|&tile| map.get(layer.name(), tile).is_some_and(TileKind::is_solid)).count()
}

fn kind_names(map: &Tilemap, is_wanted: fn(&TileKind) -> bool) -> Vec<&str> {
    let mut names = Vec::from_iter(map.kinds().filter(|kind| is_wanted(kind)).map(TileKind::name));
    names.sort_unstable();
    names.dedup();
    names
}

fn write_map(f: &mut fmt::Formatter<'_>, title: &str, file: &MapFile) -> fmt::Result {
    let (map, size) = (file.tilemap(), file.tilemap().tile_size());
    let (first, last) = (map.first_tile(), map.last_tile());
    write!(
        f,
        "{title}: {}x{} tiles of {}x{}, from {first} to {last}",
        map.width(),
        map.height(),
        size.x,
        size.y
    )?;
    writeln!(f, ", {}", counted(file.objects().len(), "object"))?;
    write_properties(f, map.properties())?;
    for layer in map.layers() {
        let name = layer.name();
        match layer.image() {
            Some(image) => writeln!(f, "image layer {name:?}: {image}")?,
            None => {
                let set = counted(map.count(name) as usize, "tile");
                writeln!(f, "layer {name:?}: {set} set, {} solid", solid_count(map, layer))?;
            }
        }
        write_properties(f, layer.properties())?;
    }
    if map.kinds().next().is_some() {
        writeln!(f, "kinds: {}", kind_names(map, |_| true).join(", "))?;
        let solid = kind_names(map, TileKind::is_solid).join(", ");
        writeln!(f, "solid kinds: {}", if solid.is_empty() { "none" } else { &solid })?;
    }
    for object in file.objects() {
        write!(f, "object {}", object.id())?;
        if !object.name().is_empty() {
            write!(f, " {:?}", object.name())?;
        }
        if !object.class().is_empty() {
            write!(f, " of class {:?}", object.class())?;
        }
        write!(f, ": {} at {}", shape_name(object.shape()), object.position())?;
        match object.points().len() {
            0 => writeln!(f, ", {}x{}", object.size().x, object.size().y)?,
            count => writeln!(f, ", {}", counted(count, "point"))?,
        }
        write_properties(f, object.properties())?;
    }
    Ok(())
}

fn write_properties(f: &mut fmt::Formatter<'_>, properties: &Properties) -> fmt::Result {
    properties.iter().try_for_each(|(name, value)| writeln!(f, "  {name} = {value:?}"))
}
