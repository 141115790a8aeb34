//! A tilemap as it is stored.
//!
//! A row is text, so that a dump shows it and a diff names it: runs such as `12*3 0 4h`. A run is
//! an optional count and `*`, a kind's number from 1 or 0 for none, and the flips `d`, `h` and `v`.
//! A kind's shapes are text too, such as `0,16 16,0 16,16; 0,0 4,0 0,4`.

use super::{
    Properties, Tile, TileKind, TileLayer, Tilemap,
    cells::{Cell, Cells},
    grid::Grid,
    layer::Backdrop,
};
use crate::{Color, Error, ErrorKind, Layers, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt::Write;

const FLIPS: [(char, u32); 3] = [('d', Cell::TRANSPOSE), ('h', Cell::FLIP_X), ('v', Cell::FLIP_Y)];

/// The property that a kind's shapes are stored as. A new field would change the hash of a map that
/// a game keeps in its own state, and a format with no field names could not read its older files.
pub(crate) const SHAPES: &str = "ratchet.shapes";

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tilemap")]
struct MapWire {
    first: Tile,
    width: u32,
    height: u32,
    tile_width: i32,
    tile_height: i32,
    properties: Properties,
    kinds: Vec<KindWire>,
    layers: Vec<LayerWire>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileKind")]
struct KindWire {
    name: String,
    color: Option<Color>,
    sprite: Option<String>,
    frame: u32,
    animation: Vec<(u32, u32)>,
    anchor: Option<Vec2>,
    solid: Option<Layers>,
    one_way: bool,
    cost: Option<u8>,
    properties: Properties,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileLayer")]
struct LayerWire {
    name: String,
    depth: i16,
    visible: bool,
    tint: Color,
    offset: Vec2,
    parallax: Vec2,
    solid: Option<Layers>,
    one_way: bool,
    image: Option<String>,
    repeat_x: bool,
    repeat_y: bool,
    properties: Properties,
    rows: Vec<String>,
}

impl Serialize for Tilemap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Grid { first, width, height, tile_width, tile_height } = self.grid;
        let layers = self.layers().zip(self.cells.iter()).map(|(layer, cells)| {
            let rows = (0..height).map(|row| write_row(cells, row, width));
            LayerWire::new(layer.clone(), rows.collect())
        });
        MapWire {
            first,
            width,
            height,
            tile_width,
            tile_height,
            properties: self.properties().clone(),
            kinds: self.kinds().cloned().map(KindWire::from).collect(),
            layers: layers.collect(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tilemap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        MapWire::deserialize(deserializer)?.into_map().map_err(de::Error::custom)
    }
}

impl MapWire {
    fn into_map(self) -> Result<Tilemap, Error> {
        let mut map = Tilemap::on(Grid::new(
            [self.first.x.into(), self.first.y.into()],
            [self.width.into(), self.height.into()],
            [self.tile_width.into(), self.tile_height.into()],
        )?);
        map.set_properties(self.properties);
        let kind_count = self.kinds.len();
        for kind in self.kinds {
            let kind = TileKind::try_from(kind)?;
            kind.check_fits(map.tile_size())?;
            map.push_kind(kind);
        }
        for layer in self.layers {
            let (layer, rows) = layer.split();
            let name = layer.name.clone();
            let refuse = |cause| Error::new(ErrorKind::Snapshot, format!("layer {name:?} {cause}"));
            if rows.len() != self.height as usize {
                return Err(refuse(format!("has {} rows, not {}", rows.len(), self.height)));
            }
            let index = map.push_layer(layer)?;
            read_rows(map.cells_mut(index), &rows, self.width, kind_count).map_err(|row| {
                refuse(format!("does not have {} tiles of known kinds in row {row}", self.width))
            })?;
            map.share_equal_chunks(index);
        }
        Ok(map)
    }
}

fn write_row(cells: &Cells, row: u32, width: u32) -> String {
    let mut text = String::new();
    for (count, cell) in cells.runs(row, width) {
        if !text.is_empty() {
            text.push(' ');
        }
        if count > 1 {
            _ = write!(text, "{count}*");
        }
        _ = write!(text, "{}", cell.kind().map_or(0, |kind| kind + 1));
        text.extend(FLIPS.iter().filter(|(_, bit)| cell.has(*bit)).map(|(letter, _)| letter));
    }
    text
}

/// Gives the number of the first bad row. Equal rows are filled together, so that they share chunks.
fn read_rows(cells: &mut Cells, rows: &[String], width: u32, kind_count: usize) -> Result<(), u32> {
    let mut top = 0;
    for equal_rows in rows.chunk_by(|above, below| above == below) {
        let bottom = top + equal_rows.len() as u32 - 1;
        let mut column = 0;
        for run in equal_rows[0].split(' ') {
            let run = read_run(run, kind_count).filter(|run| (1..=width - column).contains(&run.0));
            let (count, cell) = run.ok_or(top)?;
            if cell != Cell::EMPTY {
                cells.fill((column, top), (column + count - 1, bottom), cell);
            }
            column += count;
        }
        if column != width {
            return Err(top);
        }
        top = bottom + 1;
    }
    Ok(())
}

fn read_run(run: &str, kind_count: usize) -> Option<(u32, Cell)> {
    let (count, mut tile) = match run.split_once('*') {
        Some((count, tile)) => (count.parse().ok()?, tile),
        None => (1, run),
    };
    let mut flips = 0;
    for (letter, bit) in FLIPS.into_iter().rev() {
        if let Some(rest) = tile.strip_suffix(letter) {
            (tile, flips) = (rest, flips | bit);
        }
    }
    match tile.parse::<usize>().ok()? {
        0 => (flips == 0).then_some((count, Cell::EMPTY)),
        number => (number <= kind_count).then(|| (count, Cell::new(number - 1, flips))),
    }
}

fn write_shapes(kind: &TileKind) -> String {
    let write = |corners: &[Vec2]| {
        corners.iter().map(|Vec2 { x, y }| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
    };
    kind.shapes().map(write).collect::<Vec<_>>().join("; ")
}

fn read_shape(kind: TileKind, shape: &str) -> Result<TileKind, Error> {
    let read = |corner: &str| {
        let (x, y) = corner.split_once(',')?;
        Some(Vec2::new(x.parse().ok()?, y.parse().ok()?))
    };
    let Some(corners) = shape.split(' ').map(read).collect::<Option<Vec<_>>>() else {
        let message = format!("tile kind {:?}: {shape:?} is not a list of corners", kind.name);
        return Err(Error::new(ErrorKind::Snapshot, message));
    };
    kind.shape_polygon(&corners)
}

impl From<TileKind> for KindWire {
    fn from(mut kind: TileKind) -> Self {
        if !kind.shapes.is_empty() {
            kind.properties.0.insert(SHAPES.into(), write_shapes(&kind));
        }
        let TileKind { name, color, sprite, frame, animation, anchor, .. } = kind;
        let TileKind { solid, one_way, cost, properties, .. } = kind;
        Self { name, color, sprite, frame, animation, anchor, solid, one_way, cost, properties }
    }
}

impl TryFrom<KindWire> for TileKind {
    type Error = Error;

    fn try_from(wire: KindWire) -> Result<Self, Error> {
        let KindWire { name, color, sprite, frame, animation, anchor, .. } = wire;
        let KindWire { solid, one_way, cost, mut properties, .. } = wire;
        let shapes = properties.0.remove(SHAPES);
        let kind = Self { color, sprite, frame, animation, anchor, ..Self::new(name) };
        let kind = Self { solid, one_way, cost, properties, ..kind };
        shapes.iter().flat_map(|shapes| shapes.split("; ")).try_fold(kind, read_shape)
    }
}

impl LayerWire {
    fn new(layer: TileLayer, rows: Vec<String>) -> Self {
        Self {
            name: layer.name,
            depth: layer.depth,
            visible: layer.visible,
            tint: layer.tint,
            offset: layer.offset,
            parallax: layer.parallax,
            solid: layer.solid,
            one_way: layer.one_way,
            repeat_x: layer.backdrop.as_ref().is_some_and(|backdrop| backdrop.repeat_x),
            repeat_y: layer.backdrop.as_ref().is_some_and(|backdrop| backdrop.repeat_y),
            image: layer.backdrop.map(|backdrop| backdrop.sprite),
            properties: layer.properties,
            rows,
        }
    }

    fn split(self) -> (TileLayer, Vec<String>) {
        let Self { repeat_x, repeat_y, .. } = self;
        let layer = TileLayer {
            name: self.name,
            depth: self.depth,
            visible: self.visible,
            tint: self.tint,
            offset: self.offset,
            parallax: self.parallax,
            solid: self.solid,
            one_way: self.one_way,
            backdrop: self.image.map(|sprite| Backdrop { sprite, repeat_x, repeat_y }),
            properties: self.properties,
        };
        (layer, self.rows)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Tile, TileKind, Tilemap};
    use std::{collections::BTreeSet, sync::Arc};

    #[test]
    fn a_loaded_pattern_takes_the_memory_of_one_chunk() {
        let mut map =
            Tilemap::new(256, 256, 8).with_layer("ground").with_kind(TileKind::new("row"));
        for y in (0..256).step_by(2) {
            map.fill_area("ground", Tile::new(0, y), Tile::new(255, y), "row");
        }
        let mut loaded: Tilemap =
            serde_json::from_str(&serde_json::to_string(&map).unwrap()).unwrap();
        let copies: BTreeSet<_> = loaded.cells[0].chunks().iter().map(Arc::as_ptr).collect();
        assert_eq!(copies.len(), 1);
        assert!(
            map.clear("ground", Tile::new(40, 40)) && loaded.clear("ground", Tile::new(40, 40))
        );
        assert_eq!(loaded, map);
    }
}
