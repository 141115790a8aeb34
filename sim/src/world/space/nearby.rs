//! The entities and tiles around a place, as the one kind of thing that every query works on.

use super::{Filter, Hit, cache::parts_at};
use crate::collision::{Body, Fraction, Group, Impact, Shape, Sweep};
use crate::tilemap::TileBody;
use crate::{Collider, Fx, Id, Layers, Rect, Tile, Tilemap, Transform, Vec2, World};
use std::ops::ControlFlow;

#[derive(Clone, Copy)]
pub(super) struct Obstacle<'a> {
    pub(super) hit: Hit,
    pub(super) shape: Shape<'a>,
    /// For one that is one-way, the side that blocks.
    pub(super) top: Option<Vec2>,
}

impl<'a> Obstacle<'a> {
    #[inline(always)]
    fn entity(id: Id, collider: &'a Collider, transform: &Transform) -> Option<Self> {
        let top = collider.is_one_way().then(|| {
            let top = if transform.scale.y < 0 { Vec2::DOWN } else { Vec2::UP };
            top.rotate(transform.rotation)
        });
        Some(Self { hit: id.into(), shape: Shape::place(collider, &transform.pose())?, top })
    }

    /// One for each convex part of a tile.
    #[inline]
    fn tile(map: &'a Tilemap, tile: Tile, mask: Layers) -> impl Iterator<Item = Self> {
        map.bodies_at(tile, mask).map(move |body| Self::part(tile, body))
    }

    #[inline(always)]
    fn part(tile: Tile, TileBody { bounds, polygon, one_way }: TileBody<'a>) -> Self {
        let shape = polygon.map_or(Shape::Upright(bounds), |corners| Shape::Polygon {
            center: bounds.min,
            scale: Vec2::ONE,
            axis: Vec2::RIGHT,
            corners,
        });
        Self { hit: tile.into(), shape, top: one_way.then_some(Vec2::UP) }
    }
}

/// The earliest impact so far. Of impacts at one time, that on a face comes first, then the more
/// level, and then the lower id.
pub(super) struct First(pub(super) Option<(Hit, Impact)>);

impl First {
    #[inline]
    pub(super) fn consider(&mut self, hit: Hit, impact: Option<Impact>) {
        let key = |hit: Hit, it: &Impact| (it.time, it.is_on_corner, it.normal.tilt(), hit);
        if let Some(impact) = impact
            && self.0.as_ref().is_none_or(|first| key(hit, &impact) < key(first.0, &first.1))
        {
            self.0 = Some((hit, impact));
        }
    }
}

impl World {
    pub(super) fn solid_tiles(&self) -> Option<&Tilemap> {
        self.tilemap.as_ref().filter(|map| map.has_bodies())
    }

    /// `None` if there is nothing to collide with: it is gone or disabled.
    pub(super) fn obstacle(&self, id: Id) -> Option<Obstacle<'_>> {
        let collider = self.sets.colliders.get(id).filter(|own| !own.is_disabled())?;
        Obstacle::entity(id, collider, self.sets.transforms.get(id)?)
    }

    /// An entity as one obstacle, or the parts of a tile that `mask` lets through.
    pub(super) fn parts_of(&self, hit: Hit, mask: Layers) -> impl Iterator<Item = Obstacle<'_>> {
        let tile = self.solid_tiles().zip(hit.tile());
        let parts = tile.into_iter().flat_map(move |(map, tile)| Obstacle::tile(map, tile, mask));
        parts.chain(hit.entity().and_then(|id| self.obstacle(id)))
    }

    /// Reads the components themselves, so whatever the index has out of date does no harm.
    #[inline(never)]
    fn obstacle_at(&self, index: u32, filter: &Filter) -> Option<Obstacle<'_>> {
        if filter.asker.is_some_and(|asker| asker.index() == index) {
            return None;
        }
        let (id, collider) = self.sets.colliders.entry_at(index)?;
        let is_attached = |asker| self.follows(id, asker);
        if !filter.accepts(id, collider)
            || filter.skips_attached && filter.asker.is_some_and(is_attached)
        {
            return None;
        }
        Obstacle::entity(id, collider, self.sets.transforms.value_at(index)?)
    }

    /// Visits all that may overlap `area`, in no order and some perhaps twice.
    #[inline]
    pub(super) fn each_near<'a>(
        &'a self,
        area: Rect,
        filter: &Filter,
        mut visit: impl FnMut(&Obstacle<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (index, lent) = self.space.index(&self.sets);
        let mut visit_entity = |index| match self.obstacle_at(index, filter) {
            Some(obstacle) => visit(&obstacle),
            None => ControlFlow::Continue(()),
        };
        index.search(area, filter.mask, filter.asker.map(Id::index), &mut visit_entity)?;
        if let Some(id) = lent
            && let Some((collider, transform)) = parts_at(id.index(), &self.sets)
            && Group::of(collider).passes(filter.mask)
            && Body::of(collider, &transform.pose()).is_some_and(|body| body.may_overlap(area))
        {
            visit_entity(id.index())?;
        }
        let Some(map) = self.solid_tiles() else { return ControlFlow::Continue(()) };
        // Grown, so that an area with no width still has tiles.
        let visit_part = |tile, body| visit(&Obstacle::part(tile, body));
        map.each_body_over(area.grow(Fx::EPSILON), filter.mask, visit_part)
    }

    /// The [`First`] impact that `cast` finds on anything in the way of a box.
    pub(super) fn first_along(
        &self,
        start: Rect,
        motion: Vec2,
        filter: &Filter,
        cast: &dyn Fn(&Obstacle) -> Option<Impact>,
    ) -> Option<(Hit, Impact)> {
        let sweep = Sweep::new(start, motion);
        let mut first = First(None);
        let mut consider = |obstacle: Option<Obstacle>| {
            if let Some(obstacle) = obstacle {
                first.consider(obstacle.hit, cast(&obstacle));
            }
            first.0.as_ref().map_or(Fraction::ONE, |(_, impact)| impact.time)
        };
        let (index, lent) = self.space.index(&self.sets);
        let mut earliest = consider(lent.and_then(|id| self.obstacle_at(id.index(), filter)));
        if let Some(map) = self.solid_tiles() {
            let stride = map.tile_size().x.min(map.tile_size().y);
            sweep.march(map.bounds(), stride, u32::MAX, |piece| {
                let _ = map.each_body_over(piece, filter.mask, |tile, body| {
                    earliest = consider(Some(Obstacle::part(tile, body)));
                    ControlFlow::Continue(())
                });
                earliest
            });
        }
        let consider = |index| consider(self.obstacle_at(index, filter));
        index.search_along(&sweep, filter.mask, earliest, consider);
        first.0
    }
}
