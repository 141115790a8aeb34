//! Changing a map's layers, kinds and tiles.

use super::{
    Properties, Tile, TileKind, TileLayer, Tilemap,
    cells::{Cell, Cells},
    grid::Grid,
    map::Legend,
};
use crate::{Error, ErrorKind};
use std::sync::Arc;

const MOST_LAYERS: usize = 256;
/// Sixteen layers of the largest map, which can take 1 GB.
pub(crate) const MOST_TILES_IN_ALL: usize = 1 << 28;

/// # Changing the map
impl Tilemap {
    /// Gives the tiles a width and a height that differ.
    ///
    /// # Panics
    /// If a number is not from 1 to 4096, or a kind's collision shape no longer fits.
    #[must_use]
    #[track_caller]
    pub fn with_tile_size(mut self, width_pixels: i32, height_pixels: i32) -> Self {
        let Grid { first, width, height, .. } = self.grid;
        let tile_size = [width_pixels.into(), height_pixels.into()];
        match Grid::new([first.x.into(), first.y.into()], [width.into(), height.into()], tile_size)
        {
            Ok(grid) => self.grid = grid,
            Err(error) => panic!("{error}"),
        }
        for kind in self.kinds() {
            self.assert_fits(kind);
        }
        // Flipped shapes depend on the size.
        self.legend_mut();
        self
    }

    /// [`set_layer`](Self::set_layer), for building a map in one expression.
    #[must_use]
    #[track_caller]
    pub fn with_layer(mut self, layer: impl Into<TileLayer>) -> Self {
        self.set_layer(layer);
        self
    }

    /// [`set_kind`](Self::set_kind), for building a map in one expression.
    #[must_use]
    #[track_caller]
    pub fn with_kind(mut self, kind: TileKind) -> Self {
        self.set_kind(kind);
        self
    }

    /// Adds an empty layer on top. If there is one of that name, it keeps its place and its tiles,
    /// and takes these settings.
    ///
    /// # Panics
    /// If that makes more than 256 layers, or more than 2²⁸ tiles in all.
    #[track_caller]
    pub fn set_layer(&mut self, layer: impl Into<TileLayer>) {
        let layer = layer.into();
        if let Some(index) = self.legend.layers.iter().position(|old| old.name == layer.name) {
            self.legend_mut().layers[index] = layer;
        } else if let Err(error) = self.push_layer(layer) {
            panic!("{error}");
        }
    }

    /// Adds a kind, or replaces the first of that name wherever it is used.
    ///
    /// # Panics
    /// If one of its collision shapes reaches outside the tile.
    #[track_caller]
    pub fn set_kind(&mut self, kind: TileKind) {
        self.assert_fits(&kind);
        match self.legend.kinds.iter().position(|old| old.name == kind.name) {
            Some(index) => self.legend_mut().kinds[index] = kind,
            None => _ = self.push_kind(kind),
        }
    }

    /// Puts a kind on a tile of a layer. False if the tile is off the map.
    #[track_caller]
    pub fn set(&mut self, layer: &str, tile: Tile, kind: &str) -> bool {
        self.set_run(self.layer_index(layer), tile, 1, Cell::new(self.kind_index(kind), 0))
    }

    /// Empties a tile of a layer. False if the tile is off the map.
    #[track_caller]
    pub fn clear(&mut self, layer: &str, tile: Tile) -> bool {
        self.set_run(self.layer_index(layer), tile, 1, Cell::EMPTY)
    }

    /// Mirrors the picture and the shapes on a tile of a layer, left to right. False if it is empty.
    #[track_caller]
    pub fn flip_x(&mut self, layer: &str, tile: Tile) -> bool {
        self.flip(layer, tile, Cell::FLIP_X)
    }

    /// As [`flip_x`](Self::flip_x), top to bottom.
    #[track_caller]
    pub fn flip_y(&mut self, layer: &str, tile: Tile) -> bool {
        self.flip(layer, tile, Cell::FLIP_Y)
    }

    /// As [`flip_x`](Self::flip_x), swapping x and y. This and then `flip_x` is a quarter turn
    /// clockwise.
    #[track_caller]
    pub fn transpose(&mut self, layer: &str, tile: Tile) -> bool {
        self.flip(layer, tile, Cell::TRANSPOSE)
    }

    /// Puts a kind on every tile of a layer.
    #[track_caller]
    pub fn fill(&mut self, layer: &str, kind: &str) {
        self.fill_area(layer, self.first_tile(), self.last_tile(), kind);
    }

    /// Puts a kind on the box with these opposite corners, both included, as far as it is on the map.
    #[track_caller]
    pub fn fill_area(&mut self, layer: &str, corner: Tile, opposite: Tile, kind: &str) {
        let (layer, cell) = (self.layer_index(layer), Cell::new(self.kind_index(kind), 0));
        let first = self.grid.locate(corner.least(opposite).greatest(self.first_tile()));
        let last = self.grid.locate(corner.greatest(opposite).least(self.last_tile()));
        if let Some((first, last)) = first.zip(last) {
            self.cells_mut(layer).fill(first, last, cell);
        }
    }

    #[track_caller]
    fn flip(&mut self, layer: &str, tile: Tile, flip: u32) -> bool {
        let layer = self.layer_index(layer);
        let Some((column, row)) = self.grid.locate(tile) else { return false };
        let cell = self.cells[layer].get(column, row);
        cell != Cell::EMPTY && self.set_run(layer, tile, 1, cell.flipped(flip))
    }

    #[track_caller]
    fn assert_fits(&self, kind: &TileKind) {
        if let Err(error) = kind.check_fits(self.tile_size()) {
            panic!("{error}");
        }
    }

    /// Sets `length` tiles of a row. False, with nothing set, if one is off the map.
    pub(crate) fn set_run(&mut self, layer: usize, start: Tile, length: u32, cell: Cell) -> bool {
        let fits = |&(column, _): &(u32, u32)| column + length <= self.grid.width;
        let Some((column, row)) = self.grid.locate(start).filter(fits) else { return false };
        self.cells_mut(layer).set_run(column, row, length, cell);
        true
    }

    /// For a layer that was read from a file, which may be small and still repeat a pattern widely.
    pub(crate) fn share_equal_chunks(&mut self, layer: usize) {
        self.cells_mut(layer).share_equal_chunks();
    }

    /// Gives the new layer's index.
    pub(crate) fn push_layer(&mut self, layer: TileLayer) -> Result<usize, Error> {
        let Grid { width, height, .. } = self.grid;
        let most = MOST_LAYERS.min(MOST_TILES_IN_ALL / (width * height) as usize);
        if self.cells.len() == most {
            let message = format!("a map of {width}x{height} can have no more than {most} layers");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.legend_mut().layers.push(layer);
        Arc::make_mut(&mut self.cells).push(Cells::new(self.grid.width, self.grid.height));
        Ok(self.cells.len() - 1)
    }

    /// Gives the new kind's index.
    pub(crate) fn push_kind(&mut self, kind: TileKind) -> usize {
        self.legend_mut().kinds.push(kind);
        self.legend.kinds.len() - 1
    }

    pub(crate) fn set_properties(&mut self, properties: Properties) {
        self.legend_mut().properties = properties;
    }

    pub(super) fn cells_mut(&mut self, layer: usize) -> &mut Cells {
        self.digest.take();
        &mut Arc::make_mut(&mut self.cells)[layer]
    }

    fn legend_mut(&mut self) -> &mut Legend {
        self.digest.take();
        let legend = Arc::make_mut(&mut self.legend);
        legend.digest.take();
        legend.has_bodies.take();
        legend.shapes.take();
        legend.sprites_checked.take();
        legend
    }
}
