//! Putting a map together, whichever editor it comes from.

use crate::{
    Color, Error, Fx, MapFile, MapObject, Properties, Tile, TileKind, TileLayer, Tilemap, Vec2,
    assets::{
        asset_error,
        loader::{DistinctNames, Loader},
    },
    tilemap::{Cell, Grid},
};

pub(super) struct MapBuilder {
    map: MapFile,
    layer_names: DistinctNames,
}

impl MapBuilder {
    pub fn new(grid: Grid, properties: Properties, background: Option<Color>) -> Self {
        let mut tilemap = Tilemap::on(grid);
        tilemap.set_properties(properties);
        let map = MapFile { tilemap, objects: Vec::new(), background };
        Self { map, layer_names: DistinctNames::default() }
    }

    pub fn tilemap(&self) -> &Tilemap {
        &self.map.tilemap
    }

    /// Gives the layer's index. A name that is taken gets a number.
    pub fn add_layer(&mut self, mut layer: TileLayer) -> Result<usize, Error> {
        layer.name = self.layer_names.claim(&layer.name);
        self.map.tilemap.push_layer(layer)
    }

    /// Gives the kind's index.
    pub fn add_kind(&mut self, kind: TileKind) -> usize {
        self.map.tilemap.push_kind(kind)
    }

    pub fn add_object(&mut self, object: MapObject) {
        self.map.objects.push(object);
    }

    /// Sets `length` tiles of a row.
    pub fn set_run(
        &mut self,
        layer: usize,
        start: Tile,
        length: u32,
        cell: Cell,
    ) -> Result<(), Error> {
        if self.map.tilemap.set_run(layer, start, length, cell) {
            return Ok(());
        }
        Err(asset_error(format!("it has tiles off the map, from {start}")))
    }

    /// To be called as each layer is done, so that a small file never takes much memory.
    pub fn end_layer(&mut self, layer: usize) {
        self.map.tilemap.share_equal_chunks(layer);
    }

    pub fn finish(self) -> MapFile {
        self.map
    }
}

/// Takes an opacity from 0 to 1.
pub(super) fn alpha(opacity: Fx) -> u8 {
    (opacity.clamp(0, 1) * 255).round().to_int() as u8
}

/// An offset and parallax move only a layer's picture, so its tiles would collide elsewhere.
pub(super) fn check_in_place(kind: &TileKind, layer: &TileLayer) -> Result<(), Error> {
    let is_displaced = layer.offset != Vec2::ZERO || layer.parallax != Vec2::ONE;
    if is_displaced && (kind.is_solid() || layer.solid.is_some()) {
        let message = "solid tiles are not supported in a layer with an offset or parallax";
        return Err(asset_error(message));
    }
    Ok(())
}

impl Loader<'_> {
    pub(super) fn add_map(&mut self, name: &str, map: MapFile) -> Result<(), Error> {
        if self.library.maps.contains_key(name) {
            return Err(asset_error(format!("two maps are named {name:?}")));
        }
        self.library.fingerprints.insert(format!("map {name}"), map.fingerprint());
        if let Some(fingerprint) = map.looks_fingerprint() {
            self.library.fingerprints.insert(format!("looks of map {name}"), fingerprint);
        }
        self.library.maps.insert(name.to_owned(), map);
        Ok(())
    }
}
