//! A map's extent, and the arithmetic between tiles and pixels.

use super::{Tile, Tilemap};
use crate::{Error, ErrorKind, Fx, Rect, Vec2};

const MOST_TILES_A_SIDE: i64 = 4096;
const MOST_PIXELS_A_TILE: i64 = 4096;
/// Keeps every tile's position within the range of `Fx`.
const FARTHEST_FIRST_TILE: i64 = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub first: Tile,
    pub width: u32,
    pub height: u32,
    pub tile_width: i32,
    pub tile_height: i32,
}

impl Grid {
    pub fn new(first: [i64; 2], size: [i64; 2], tile_size: [i64; 2]) -> Result<Self, Error> {
        let refuse = |message| Err(Error::new(ErrorKind::Limit, message));
        let ([x, y], [width, height], [tile_width, tile_height]) = (first, size, tile_size);
        if !size.iter().all(|side| (1..=MOST_TILES_A_SIDE).contains(side)) {
            return refuse(format!(
                "the map is {width}x{height} tiles, and each side must be from 1 to {MOST_TILES_A_SIDE}"
            ));
        }
        if !tile_size.iter().all(|side| (1..=MOST_PIXELS_A_TILE).contains(side)) {
            return refuse(format!(
                "the tiles are {tile_width}x{tile_height} pixels, and each side must be from 1 to {MOST_PIXELS_A_TILE}"
            ));
        }
        if !first.iter().all(|at| (-FARTHEST_FIRST_TILE..=FARTHEST_FIRST_TILE).contains(at)) {
            return refuse(format!(
                "the map starts at tile ({x}, {y}), and the limit is {FARTHEST_FIRST_TILE} from the origin"
            ));
        }
        Ok(Self {
            first: Tile::new(x as i32, y as i32),
            width: width as u32,
            height: height as u32,
            tile_width: tile_width as i32,
            tile_height: tile_height as i32,
        })
    }

    pub fn last(&self) -> Tile {
        self.first + Tile::new(self.width as i32 - 1, self.height as i32 - 1)
    }

    /// The column and row counted from the first tile, if it is on the map.
    #[inline]
    pub fn locate(&self, tile: Tile) -> Option<(u32, u32)> {
        let Tile { x, y } = tile - self.first;
        let (column, row) = (x.cast_unsigned(), y.cast_unsigned());
        (column < self.width && row < self.height).then_some((column, row))
    }
}

/// # Size and place
impl Tilemap {
    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.grid.width as i32
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.grid.height as i32
    }

    /// The top left tile. It is (0, 0), except on one of Tiled's infinite maps.
    pub fn first_tile(&self) -> Tile {
        self.grid.first
    }

    /// The bottom right tile.
    pub fn last_tile(&self) -> Tile {
        self.grid.last()
    }

    /// The size of a tile in pixels.
    #[inline]
    pub fn tile_size(&self) -> Vec2 {
        Vec2::ints(self.grid.tile_width, self.grid.tile_height)
    }

    /// The whole map, in pixels.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.tile_rect(self.first_tile()).min, self.tile_rect(self.last_tile()).max)
    }

    /// Whether the tile is on the map.
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.grid.locate(tile).is_some()
    }

    /// The tile that holds a point. It rounds down, and may be off the map.
    #[inline]
    pub fn tile_at(&self, position: Vec2) -> Tile {
        Tile::new(
            position.x.to_int().div_euclid(self.grid.tile_width),
            position.y.to_int().div_euclid(self.grid.tile_height),
        )
    }

    /// The pixels that a tile covers.
    #[inline]
    pub fn tile_rect(&self, tile: Tile) -> Rect {
        let min = Vec2::new(
            Fx::from_int(tile.x.saturating_mul(self.grid.tile_width)),
            Fx::from_int(tile.y.saturating_mul(self.grid.tile_height)),
        );
        Rect::new(min, min + self.tile_size())
    }

    /// The middle of a tile.
    #[inline]
    pub fn center_of(&self, tile: Tile) -> Vec2 {
        self.tile_rect(tile).center()
    }

    /// Every tile of the map, row by row. The iterator does not borrow the map.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        Tile::rows(self.first_tile(), self.last_tile())
    }

    /// The tiles of the map that a box overlaps, row by row. Touching is not overlapping.
    pub fn tiles_over(&self, area: Rect) -> impl Iterator<Item = Tile> + use<> {
        let [first, last] = self.corners_over(area);
        Tile::rows(first, last)
    }

    /// The first and the last of [`tiles_over`](Self::tiles_over). If there are none, they cross.
    #[inline(always)]
    pub(super) fn corners_over(&self, area: Rect) -> [Tile; 2] {
        let inside = area.max - Vec2::new(Fx::EPSILON, Fx::EPSILON);
        let first = self.tile_at(area.min).greatest(self.first_tile());
        [first, self.tile_at(inside).least(self.last_tile())]
    }
}
