//! The collision shapes of the kinds, laid out for each way that a tile can be flipped.

use super::{Tilemap, cells::Cell};
use crate::{Fx, Rect, Vec2, math::Polygon};
use std::sync::Arc;

/// A shape as it lies in a tile whose top left is the origin.
pub(super) struct TileShape {
    pub bounds: Rect,
    /// Clockwise, from the top left of `bounds`. `None` if it is that box.
    pub polygon: Option<Box<[Vec2]>>,
}

/// For each kind and each set of flips, its shapes. Empty if no kind has any.
pub(super) type ShapeTable = Arc<[[Box<[TileShape]>; Cell::FLIPS.len()]]>;

impl Tilemap {
    /// False if every solid tile is whole.
    pub(crate) fn has_shapes(&self) -> bool {
        !self.shape_table().is_empty()
    }

    pub(super) fn shapes_of(&self, cell: Cell) -> &[TileShape] {
        cell.kind().map_or(&[], |kind| &self.shape_table()[kind][cell.flips_index()])
    }

    fn shape_table(&self) -> &ShapeTable {
        self.legend.shapes.get_or_init(|| {
            if self.kinds().all(|kind| kind.shapes.is_empty()) {
                return ShapeTable::default();
            }
            let flipped = |shapes: &[Polygon], flips| {
                shapes.iter().map(|shape| TileShape::new(shape, flips, self.tile_size())).collect()
            };
            self.kinds().map(|kind| Cell::FLIPS.map(|flips| flipped(&kind.shapes, flips))).collect()
        })
    }
}

impl TileShape {
    fn new(shape: &Polygon, flips: u32, tile_size: Vec2) -> Self {
        let place = |corner| flip(corner, flips, tile_size);
        let bounds = Rect::between(place(shape.bounds.min), place(shape.bounds.max));
        let mut corners: Box<[Vec2]> =
            shape.corners.iter().map(|&corner| place(corner) - bounds.min).collect();
        // Each flip is a mirror, which turns an outline the other way round.
        if flips.count_ones() % 2 == 1 {
            corners.reverse();
        }
        let size = bounds.size();
        let is_outermost =
            |at: &Vec2| (at.x == 0 || at.x == size.x) && (at.y == 0 || at.y == size.y);
        let is_box = corners.len() == 4 && corners.iter().all(is_outermost);
        Self { bounds, polygon: (!is_box).then_some(corners) }
    }
}

/// Where a point of a tile goes. Transposed, a tile that is not square is stretched back to its size.
fn flip(mut point: Vec2, flips: u32, size: Vec2) -> Vec2 {
    if flips & Cell::TRANSPOSE != 0 {
        point = Vec2::new(point.y * size.x / size.y, point.x * size.y / size.x);
    }
    let mirror = |at: Fx, side: Fx, bit: u32| if flips & bit != 0 { side - at } else { at };
    Vec2::new(mirror(point.x, size.x, Cell::FLIP_X), mirror(point.y, size.y, Cell::FLIP_Y))
}
