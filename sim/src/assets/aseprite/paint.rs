//! Flattening the layers of a frame. It goes row by row, so a vast canvas takes no memory.

use super::{
    blend::{self, Rgba},
    document::{Cel, Colors, Document, Frame, Layer, LayerKind, Palette, TileBits, Tileset},
    layers, png,
};
use crate::{
    Error,
    assets::{asset_error, limit_error},
};
use std::ops::Range;

/// In all frames and layers together. It bounds the time that a small file can ask for.
const MOST_PAINTED_PIXELS: u64 = 1 << 28;

pub struct Painter<'a> {
    document: &'a Document,
    shown: Vec<bool>,
    painted_pixels: u64,
}

/// Part of the canvas.
#[derive(Clone)]
struct Area {
    columns: Range<i32>,
    rows: Range<i32>,
}

/// A cel that shows.
struct Picture<'a> {
    cel: &'a Cel,
    layer: &'a Layer,
    tiles: Option<(&'a Tileset, TileBits)>,
    palette: &'a Palette,
    area: Area,
}

enum Stroke<'a> {
    Picture(&'a Picture<'a>),
    Group(&'a Layer, Vec<Stroke<'a>>),
}

impl<'a> Painter<'a> {
    pub fn new(document: &'a Document, layers: Option<&[String]>) -> Result<Self, Error> {
        Ok(Self { document, shown: layers::shown(&document.layers, layers)?, painted_pixels: 0 })
    }

    /// A PNG of the whole canvas.
    pub fn whole(&mut self, frame: &'a Frame) -> Result<Vec<u8>, Error> {
        let (width, height) = (self.document.width as i32, self.document.height as i32);
        self.paint(&self.pictures(frame)?, &Area { columns: 0..width, rows: 0..height })
    }

    /// A PNG of the part that has cels, and its top left corner.
    pub fn trimmed(&mut self, frame: &'a Frame) -> Result<((u32, u32), Vec<u8>), Error> {
        let pictures = self.pictures(frame)?;
        let area = pictures.iter().map(|picture| picture.area.clone()).reduce(Area::around);
        let area = area.unwrap_or(Area { columns: 0..1, rows: 0..1 });
        Ok(((area.columns.start as u32, area.rows.start as u32), self.paint(&pictures, &area)?))
    }

    fn pictures(&self, frame: &'a Frame) -> Result<Vec<Picture<'a>>, Error> {
        let Document { width, height, ref layers, ref tilesets, .. } = *self.document;
        let mut pictures = Vec::new();
        for (&index, cel) in frame.cels.iter().filter(|(index, _)| self.shown[**index]) {
            let layer = &layers[index];
            let tiles = match layer.kind {
                LayerKind::Tiles { tileset } => Some(tilesets.get(&tileset).ok_or_else(|| {
                    asset_error(format!("the tiles of layer {:?} are not in the file", layer.name))
                })?),
                _ => None,
            };
            let (across, down) = tiles.map_or((1, 1), |tileset| (tileset.width, tileset.height));
            let span = |start: i32, count: u16, each: u16, canvas: u32| {
                start.max(0)..(start + i32::from(count) * i32::from(each)).min(canvas as i32)
            };
            let columns = span(cel.x, cel.grid.width, across, width);
            let rows = span(cel.y, cel.grid.height, down, height);
            if !columns.is_empty() && !rows.is_empty() {
                let (tiles, area) = (tiles.zip(cel.grid.tile_bits), Area { columns, rows });
                pictures.push(Picture { cel, layer, tiles, palette: &frame.palette, area });
            }
        }
        Ok(pictures)
    }

    fn paint(&mut self, pictures: &[Picture<'a>], area: &Area) -> Result<Vec<u8>, Error> {
        let strokes = self.strokes(pictures, 0);
        self.painted_pixels += area.pixels() + cost(&strokes, area);
        if self.painted_pixels > MOST_PAINTED_PIXELS {
            return Err(limit_error(format!(
                "its frames and layers pass the limit of {MOST_PAINTED_PIXELS} pixels in all"
            )));
        }
        Ok(png::encode(area.columns.len() as u32, area.rows.len() as u32, |y, row| {
            self.paint_row(&strokes, area.columns.start, area.rows.start + y as i32, row);
        }))
    }

    /// Puts the pictures of one group, `depth` groups down, in order from the back.
    fn strokes<'p>(&self, pictures: &'p [Picture<'a>], depth: usize) -> Vec<Stroke<'p>> {
        let Document { composes_groups, ref layers, .. } = *self.document;
        let member = |picture: &Picture<'_>| {
            let path = &picture.layer.path;
            path[if composes_groups { depth } else { path.len() - 1 }]
        };
        let members = pictures.chunk_by(|a, b| member(a) == member(b)).map(|pictures| {
            let index = member(&pictures[0]);
            let layer = &layers[index];
            let (z_index, stroke) = match layer.kind {
                LayerKind::Group => (0, Stroke::Group(layer, self.strokes(pictures, depth + 1))),
                _ => (pictures[0].cel.z_index, Stroke::Picture(&pictures[0])),
            };
            let place = if composes_groups { layer.place_in_group } else { index };
            ((!layer.is_background, place as i32 + z_index, z_index), stroke)
        });
        let mut members = Vec::from_iter(members);
        members.sort_by_key(|&(order, _)| order);
        members.into_iter().map(|(_, stroke)| stroke).collect()
    }

    fn paint_row(&self, strokes: &[Stroke<'_>], left: i32, y: i32, row: &mut [Rgba]) {
        for stroke in strokes {
            match stroke {
                Stroke::Picture(picture) if picture.area.rows.contains(&y) => {
                    let Picture { cel, layer, area, .. } = picture;
                    let opacity = blend::scale(cel.opacity, layer.opacity);
                    for x in area.columns.clone() {
                        let (across, down) = ((x - cel.x) as usize, (y - cel.y) as usize);
                        if let Some(color) = picture.color(self.document.colors, across, down) {
                            layer.mode.paint(&mut row[(x - left) as usize], color, opacity);
                        }
                    }
                }
                Stroke::Picture(_) => {}
                Stroke::Group(group, strokes) => {
                    let mut own = vec![[0; 4]; row.len()];
                    self.paint_row(strokes, left, y, &mut own);
                    for (behind, color) in row.iter_mut().zip(own) {
                        group.mode.paint(behind, color, group.opacity);
                    }
                }
            }
        }
    }
}

impl Picture<'_> {
    /// At a pixel of the cel.
    fn color(&self, colors: Colors, x: usize, y: usize) -> Option<Rgba> {
        let grid = &*self.cel.grid;
        let (bytes, index) = match self.tiles {
            None => (&grid.bytes, y * usize::from(grid.width) + x),
            Some((tileset, bits)) => {
                let (width, height) = (usize::from(tileset.width), usize::from(tileset.height));
                let tile =
                    grid.bytes.as_chunks().0[y / height * usize::from(grid.width) + x / width];
                (&tileset.bytes, bits.pixel(u32::from_le_bytes(tile), x, y, width, height)?)
            }
        };
        match colors {
            Colors::Rgba => bytes.as_chunks().0.get(index).copied(),
            Colors::Grey => {
                bytes.as_chunks().0.get(index).map(|&[grey, alpha]| [grey, grey, grey, alpha])
            }
            Colors::Indexed { transparent } => {
                let entry = *bytes.get(index)?;
                (entry != transparent || self.layer.is_background)
                    .then(|| self.palette[usize::from(entry)])
            }
        }
    }
}

impl TileBits {
    /// The index of the tileset's pixel that shows at a pixel of the cel, in a tile of this size.
    fn pixel(self, tile: u32, x: usize, y: usize, width: usize, height: usize) -> Option<usize> {
        let x = if tile & self.flip_x == 0 { x % width } else { width - 1 - x % width };
        let y = if tile & self.flip_y == 0 { y % height } else { height - 1 - y % height };
        let (x, y) = if tile & self.transpose == 0 { (x, y) } else { (y, x) };
        let index = (tile & self.index).checked_shr(self.index.trailing_zeros())? as usize;
        let first = index.checked_mul(width * height).filter(|_| x < width && y < height)?;
        first.checked_add(y * width + x)
    }
}

impl Area {
    fn around(self, other: Self) -> Self {
        let both = |a: Range<i32>, b: Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        Self { columns: both(self.columns, other.columns), rows: both(self.rows, other.rows) }
    }

    fn pixels(&self) -> u64 {
        self.columns.len() as u64 * self.rows.len() as u64
    }
}

/// The pixels that these strokes visit, counting one for each row that a picture misses.
fn cost(strokes: &[Stroke<'_>], area: &Area) -> u64 {
    let each = strokes.iter().map(|stroke| match stroke {
        Stroke::Picture(picture) => picture.area.pixels() + area.rows.len() as u64,
        Stroke::Group(_, strokes) => area.pixels() + cost(strokes, area),
    });
    each.sum()
}
