//! Tiles as collision sees them.

use super::{Tile, TileKind, Tilemap, cells::Cell, shapes::TileShape};
use crate::{Layers, Rect, Vec2};

/// A convex solid in a tile: the whole tile, or one of its kind's shapes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileBody<'a> {
    pub bounds: Rect,
    /// Clockwise, from the top left of `bounds`. `None` if it is that box.
    pub polygon: Option<&'a [Vec2]>,
    pub one_way: bool,
}

impl<'a> TileBody<'a> {
    /// Where each side starts and ends, clockwise.
    pub fn sides(self) -> impl Iterator<Item = (Vec2, Vec2)> + use<'a> {
        let Rect { min, max } = self.bounds;
        let of_box = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        let count = self.polygon.map_or(of_box.len(), <[Vec2]>::len);
        let corner = move |index: usize| match self.polygon {
            Some(corners) => min + corners[index % count],
            None => of_box[index % count],
        };
        (0..count).map(move |index| (corner(index), corner(index + 1)))
    }

    /// It holds its left and top sides, as a `Rect` does, so a seam is in exactly one body.
    pub fn holds(&self, point: Vec2) -> bool {
        self.sides().all(|(start, end)| {
            let span = end - start;
            let is_held_side = span.y < 0 || (span.y == 0 && span.x > 0);
            span.wide_cross(point - start) >= i128::from(!is_held_side)
        })
    }
}

impl Tilemap {
    /// False if no tile can be solid, so that a query may skip the map.
    #[inline]
    pub(crate) fn has_bodies(&self) -> bool {
        *self.legend.has_bodies.get_or_init(|| {
            self.kinds().any(|kind| kind.solid.is_some())
                || self.layers().any(|layer| layer.solid.is_some())
        })
    }

    /// The solids of all layers here that `mask` lets through. Whole tiles count as one.
    #[inline]
    pub(crate) fn bodies_at(&self, tile: Tile, mask: Layers) -> impl Iterator<Item = TileBody<'_>> {
        let (mut whole, mut has_shapes) = (None, false);
        for (_, kind, one_way) in self.solids_at(tile, mask) {
            match kind.shapes.is_empty() {
                true => whole = Some(one_way && whole != Some(false)),
                false => has_shapes = true,
            }
        }
        // A solid whole tile covers any shapes.
        let shapes = (has_shapes && whole != Some(false)).then(|| self.shapes_at(tile, mask));
        let whole =
            whole.map(|one_way| TileBody { bounds: self.tile_rect(tile), polygon: None, one_way });
        whole.into_iter().chain(shapes.into_iter().flatten())
    }

    /// The solids that hold a point.
    pub(crate) fn bodies_under(
        &self,
        point: Vec2,
        mask: Layers,
    ) -> impl Iterator<Item = TileBody<'_>> {
        self.bodies_at(self.tile_at(point), mask).filter(move |body| body.holds(point))
    }

    fn shapes_at(&self, tile: Tile, mask: Layers) -> impl Iterator<Item = TileBody<'_>> {
        let origin = self.tile_rect(tile).min;
        self.solids_at(tile, mask).flat_map(move |(cell, _, one_way)| {
            self.shapes_of(cell).iter().map(move |TileShape { bounds, polygon }| TileBody {
                bounds: bounds.translate(origin),
                polygon: polygon.as_deref(),
                one_way,
            })
        })
    }

    /// For each layer whose tile is solid to `mask`, that tile and whether it is one-way.
    #[inline]
    fn solids_at(&self, tile: Tile, mask: Layers) -> impl Iterator<Item = (Cell, &TileKind, bool)> {
        let place = self.grid.locate(tile);
        self.layers().zip(self.cells.iter()).filter_map(move |(layer, cells)| {
            let (column, row) = place?;
            let cell = cells.get(column, row);
            let kind = self.kind_at(cell.kind()?);
            let (layers, one_way) = match kind.solid {
                Some(layers) => (layers, kind.one_way),
                None => (layer.solid?, layer.one_way),
            };
            let passes = mask == Layers::NONE || layers == Layers::NONE || mask.intersects(layers);
            passes.then_some((cell, kind, one_way))
        })
    }
}
