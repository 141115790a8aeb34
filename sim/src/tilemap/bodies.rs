//! Tiles as collision sees them.

use super::{Tile, TileKind, Tilemap, cells::Cell, shapes::TileShape};
use crate::{Layers, Rect, Vec2};
use std::ops::ControlFlow;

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
        let (whole, has_shapes) = self.filling_of(tile, mask);
        whole
            .into_iter()
            .chain(has_shapes.then(|| self.shapes_at(tile, mask)).into_iter().flatten())
    }

    /// Visits the [bodies](Self::bodies_at) of each tile that a box overlaps. Every move does this, and
    /// the compiler inlines plain loops, but not those iterators.
    #[inline]
    pub(crate) fn each_body_over<'a>(
        &'a self,
        area: Rect,
        mask: Layers,
        mut visit: impl FnMut(Tile, TileBody<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [first, last] = self.corners_over(area);
        for y in first.y..last.y.saturating_add(1) {
            for x in first.x..last.x.saturating_add(1) {
                let tile = Tile::new(x, y);
                let (whole, has_shapes) = self.filling_of(tile, mask);
                if let Some(whole) = whole {
                    visit(tile, whole)?;
                }
                if has_shapes {
                    self.shapes_at(tile, mask).try_for_each(|body| visit(tile, body))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The tile as one body if some layer fills it, and whether shapes count besides.
    #[inline(always)]
    fn filling_of(&self, tile: Tile, mask: Layers) -> (Option<TileBody<'static>>, bool) {
        let (mut whole, mut has_shapes) = (None, false);
        for (_, kind, one_way) in self.solids_at(tile, mask) {
            match kind.shapes.is_empty() {
                true => whole = Some(one_way && whole != Some(false)),
                false => has_shapes = true,
            }
        }
        let body = |one_way| TileBody { bounds: self.tile_rect(tile), polygon: None, one_way };
        // A solid whole tile covers any shapes.
        (whole.map(body), has_shapes && whole != Some(false))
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
    #[inline(always)]
    fn solids_at(&self, tile: Tile, mask: Layers) -> impl Iterator<Item = (Cell, &TileKind, bool)> {
        let place = self.grid.locate(tile);
        let mut layers = self.layers().zip(self.cells.iter());
        // Not `filter_map`, which the compiler leaves as a call for every tile.
        std::iter::from_fn(
            #[inline(always)]
            move || loop {
                let ((column, row), (layer, cells)) = (place?, layers.next()?);
                let cell = cells.get(column, row);
                let Some(kind) = cell.kind().map(|kind| self.kind_at(kind)) else { continue };
                let (layers, one_way) = match (kind.solid, layer.solid) {
                    (Some(layers), _) => (layers, kind.one_way),
                    (None, Some(layers)) => (layers, layer.one_way),
                    (None, None) => continue,
                };
                if mask == Layers::NONE || layers == Layers::NONE || mask.intersects(layers) {
                    return Some((cell, kind, one_way));
                }
            },
        )
    }
}
