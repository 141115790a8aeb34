//! Rays, to which joined tiles are one solid.

use super::nearby::Obstacle;
use super::rim::{OpenSide, rim_at};
use super::{Filter, Hit};
use crate::collision::{Direction, Fraction, Impact, SKIN};
use crate::phase::Phase;
use crate::{Fx, Layers, Rect, Tilemap, Vec2, World};
use std::cmp::Ordering;

/// Where a ray ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// What it met.
    pub hit: Hit,
    /// Where.
    pub point: Vec2,
    /// The unit vector out of the surface there. From inside a collider, it points back along the
    /// ray.
    pub normal: Vec2,
    /// How far that is from the ray's start.
    pub distance: Fx,
}

impl World {
    /// The first thing on the straight way from one point to another.
    ///
    /// Grazing counts, so no ray slips between two tiles. A ray that starts inside a collider meets
    /// it at once. So does one that starts on its surface, unless it heads away. Joined
    /// tiles are one solid: a seam is not a surface.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// let wall = world.spawn((Transform::at(20, 0), Collider::rect(8, 32)));
    /// let ray = world.raycast(vec2(0, 0), vec2(100, 0), Layers::ALL).unwrap();
    /// assert_eq!((ray.hit, ray.point, ray.normal), (Hit::Entity(wall), vec2(16, 0), Vec2::LEFT));
    /// ```
    pub fn raycast(&self, from: Vec2, to: Vec2, filter: impl Into<Filter>) -> Option<RayHit> {
        let _span = Phase::Queries.begin();
        let (filter, motion) = (filter.into(), to - from);
        let tiles = self.solid_tiles().map(|map| TileRay { map, mask: filter.mask, from, motion });
        let rim = tiles.and_then(|ray| rim_at(ray.map, from, ray.mask));
        let cast = |obstacle: &Obstacle| match (obstacle.hit, tiles, &rim) {
            (Hit::Tile(_), Some(ray), Some(rim)) => ray.cast_from_rim(obstacle, rim),
            _ => obstacle.shape.cast_ray(from, motion),
        };
        let (hit, impact) = self.first_along(Rect::new(from, from), motion, &filter, &cast)?;
        let travel = impact.reach(motion);
        let point = from + travel;
        let normal = match (hit, tiles) {
            (Hit::Tile(_), Some(ray)) if impact.time > Fraction::ZERO && ray.map.has_shapes() => {
                ray.open_normal(point, impact.normal)
            }
            _ => impact.normal,
        };
        Some(RayHit { hit, point, normal: normal.to_vec2(), distance: travel.length() })
    }
}

#[derive(Clone, Copy)]
struct TileRay<'a> {
    map: &'a Tilemap,
    mask: Layers,
    from: Vec2,
    motion: Vec2,
}

impl TileRay<'_> {
    /// For a ray that starts in or on the tiles, where one part alone cannot tell a seam from a face.
    fn cast_from_rim(&self, part: &Obstacle, rim: &[OpenSide]) -> Option<Impact> {
        let Self { from, motion, .. } = *self;
        let alone = part.shape.cast_ray(from, motion);
        let (normal, is_hit) = match *rim {
            [] => (Direction::of(-motion), true),
            [OpenSide { normal, depth: Ordering::Greater }] => (normal, normal.opposes(motion)),
            [OpenSide { normal, depth: Ordering::Equal }] => {
                (normal, motion != Vec2::ZERO && normal.wide_dot(motion) <= 0)
            }
            _ => return alone,
        };
        if !part.shape.reaches(from) {
            // From a hair under a face, it may cross a seam before it is out.
            let is_sunk = rim.iter().all(|side| side.depth.is_gt());
            return alone.filter(|impact| !is_sunk || !self.is_on_a_seam(impact, normal));
        }
        // Of the tiles that meet here, it names the one that it heads into, or else is in.
        let is_named = match motion == Vec2::ZERO {
            true => part.hit == self.map.tile_at(from).into(),
            false => alone.is_some(),
        };
        is_hit.then(|| Impact::at_once(normal).on_corner(!is_named))
    }

    fn is_on_a_seam(&self, impact: &Impact, face: Direction) -> bool {
        let back_and_under = Direction::of(-self.motion).times(SKIN) - face.times(SKIN / 256);
        let before = self.from + impact.reach(self.motion) + back_and_under;
        self.map.bodies_under(before, self.mask).next().is_some()
    }

    /// The corner of a tile under a slope reaches the surface, and must not lend it a normal.
    fn open_normal(&self, point: Vec2, found: Direction) -> Direction {
        let rim = rim_at(self.map, point, self.mask).unwrap_or_default();
        let facing =
            rim.iter().map(|side| side.normal).filter(|normal| normal.opposes(self.motion));
        facing.min_by_key(|normal| normal.tilt()).unwrap_or(found)
    }
}
