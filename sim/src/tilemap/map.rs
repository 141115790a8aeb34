//! The tilemap, and reading its tiles.

use super::{
    Properties, Tile, TileKind, TileLayer,
    cells::{Cell, Cells},
    grid::Grid,
    navigator::Navigator,
    shapes::ShapeTable,
};
use crate::{Error, ErrorKind, Rect};
use std::{
    fmt,
    sync::{Arc, Mutex, OnceLock},
};

/// A grid of tiles in named layers, with a table of the kinds of tile.
///
/// Layers and kinds go by name, and an unknown name panics at the caller's line. A tile off the map
/// is no mistake: it reads as empty, and writing to it does nothing. A clone shares its tiles with
/// the original until one of them changes, so it costs the same at any size.
///
/// ```
/// # use ratchet_sim::{Color, Tile, TileKind, Tilemap, vec2};
/// let mut map = Tilemap::new(80, 60, 32)
///     .with_layer("ground")
///     .with_kind(TileKind::new("grass").color(Color::GREEN).cost(2))
///     .with_kind(TileKind::new("water").color(Color::BLUE).blocked());
/// map.fill("ground", "grass");
/// map.set("ground", map.tile_at(vec2(100, 40)), "water");
/// assert!(map.is("ground", Tile::new(3, 1), "water"));
/// assert_eq!(map.get("ground", Tile::new(-1, 0)), None);
/// ```
#[derive(Clone)]
pub struct Tilemap {
    pub(super) grid: Grid,
    pub(super) legend: Arc<Legend>,
    /// One for each of the legend's layers.
    pub(super) cells: Arc<Vec<Cells>>,
    pub(super) digest: OnceLock<u64>,
    /// Clones share it, so that a snapshot copies none of it and a restore finds it warm.
    pub(super) navigator: Arc<Mutex<Navigator>>,
}

/// All that a map holds but its tiles.
#[derive(Clone, Default)]
pub(super) struct Legend {
    pub kinds: Vec<TileKind>,
    pub layers: Vec<TileLayer>,
    pub properties: Properties,
    pub digest: OnceLock<u64>,
    pub has_bodies: OnceLock<bool>,
    pub shapes: OnceLock<ShapeTable>,
    pub sprites_checked: OnceLock<()>,
}

impl Tilemap {
    /// A map of `width` by `height` square tiles, with no layers or kinds yet.
    ///
    /// # Panics
    /// If a number is not from 1 to 4096.
    #[track_caller]
    pub fn new(width: i32, height: i32, tile_size_pixels: i32) -> Self {
        match Grid::new([0, 0], [width.into(), height.into()], [tile_size_pixels.into(); 2]) {
            Ok(grid) => Self::on(grid),
            Err(error) => panic!("{error}"),
        }
    }

    pub(crate) fn on(grid: Grid) -> Self {
        let (legend, cells, digest, navigator) = Default::default();
        Self { grid, legend, cells, digest, navigator }
    }

    /// The layers, from the bottom up.
    pub fn layers(&self) -> impl Iterator<Item = &TileLayer> {
        self.legend.layers.iter()
    }

    /// The kinds, in the order added. Tiles of one class in Tiled are kinds of one name.
    pub fn kinds(&self) -> impl Iterator<Item = &TileKind> {
        self.legend.kinds.iter()
    }

    /// The layer of this name.
    #[track_caller]
    pub fn layer(&self, name: &str) -> &TileLayer {
        &self.legend.layers[self.layer_index(name)]
    }

    /// The first kind of this name.
    #[track_caller]
    pub fn kind(&self, name: &str) -> &TileKind {
        &self.legend.kinds[self.kind_index(name)]
    }

    /// The map's custom properties, if it came from a map file.
    pub fn properties(&self) -> &Properties {
        &self.legend.properties
    }

    /// What is on a tile of a layer.
    #[track_caller]
    pub fn get(&self, layer: &str, tile: Tile) -> Option<&TileKind> {
        self.kind_on(self.layer_index(layer), tile)
    }

    /// Whether a tile of a layer is of this kind.
    #[track_caller]
    pub fn is(&self, layer: &str, tile: Tile, kind: &str) -> bool {
        self.kind_index(kind);
        self.get(layer, tile).is_some_and(|found| found.name == kind)
    }

    /// The tiles of a layer that are of this kind now, row by row. The map may change meanwhile.
    #[track_caller]
    pub fn tiles_of(&self, layer: &str, kind: &str) -> impl Iterator<Item = Tile> + use<> {
        let (map, layer, kind) = (self.clone(), self.layer_index(layer), self.kind_index(kind));
        self.tiles().filter(move |&tile| {
            map.kind_on(layer, tile).is_some_and(|found| found.name == map.legend.kinds[kind].name)
        })
    }

    /// How many tiles of a layer are set.
    #[track_caller]
    pub fn count(&self, layer: &str) -> u32 {
        self.cells[self.layer_index(layer)].set_count()
    }

    /// How many tiles are set, in all layers.
    pub(crate) fn set_count(&self) -> u64 {
        self.cells.iter().map(|cells| u64::from(cells.set_count())).sum()
    }

    /// The cells of a layer that lie over `area`, row by row. An empty layer gives none.
    pub(crate) fn cells_over(
        &self,
        layer: usize,
        area: Rect,
    ) -> impl Iterator<Item = (Tile, Cell)> {
        let cells = &self.cells[layer];
        let is_used = cells.set_count() > 0;
        self.tiles_over(area).take_while(move |_| is_used).filter_map(|tile| {
            let (column, row) = self.grid.locate(tile)?;
            Some((tile, cells.get(column, row)))
        })
    }

    /// Set once the sprites that it names have been found. A new kind or layer unsets it.
    pub(crate) fn sprites_checked(&self) -> &OnceLock<()> {
        &self.legend.sprites_checked
    }

    #[inline]
    pub(crate) fn kind_at(&self, index: usize) -> &TileKind {
        &self.legend.kinds[index]
    }

    #[inline]
    pub(super) fn kind_on(&self, layer: usize, tile: Tile) -> Option<&TileKind> {
        let (column, row) = self.grid.locate(tile)?;
        Some(self.kind_at(self.cells[layer].get(column, row).kind()?))
    }

    #[track_caller]
    pub(super) fn layer_index(&self, name: &str) -> usize {
        match self.layers().position(|layer| layer.name == name) {
            Some(index) => index,
            None => unknown("layer", name, self.layers().map(TileLayer::name)),
        }
    }

    #[track_caller]
    pub(super) fn kind_index(&self, name: &str) -> usize {
        match self.kinds().position(|kind| kind.name == name) {
            Some(index) => index,
            None => unknown("kind", name, self.kinds().map(TileKind::name)),
        }
    }
}

#[cold]
#[track_caller]
fn unknown<'a>(noun: &str, name: &str, names: impl Iterator<Item = &'a str>) -> ! {
    let error = Error::new(ErrorKind::Usage, format!("the tilemap has no {noun} {name:?}"));
    panic!("{}", error.with_choices(&format!("{noun}s"), names))
}

/// Compares digests, so it is quick at any size.
impl PartialEq for Tilemap {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl Eq for Tilemap {}

impl fmt::Debug for Tilemap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height, set) = (self.width(), self.height(), self.set_count());
        write!(f, "Tilemap({width}x{height}, {set} tiles set, digest {:016x})", self.digest())
    }
}
