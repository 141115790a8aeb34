//! Questions about what is where.

use super::{Filter, Hit, Hits, nearby::Obstacle};
use crate::collision::{Pose, Shape};
use crate::phase::Phase;
use crate::{Collider, Contact, Fx, Id, Layers, Rect, Transform, Vec2, World};
use std::ops::ControlFlow;

/// Far beyond every collider, and still far from where an `Fx` saturates.
const HORIZON: Rect = Rect::ints(-(1 << 28), -(1 << 28), 1 << 29, 1 << 29);

/// Queries see the World as it is now, solid tiles included. Touching is not overlapping.
impl World {
    /// Whether an entity would overlap anything that its mask looks for, if it were at `position`.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// let hero = world.spawn((Transform::at(0, 0), Collider::rect(8, 8)));
    /// world.spawn((Transform::at(16, 0), Collider::rect(8, 8)));
    /// assert!(!world.place_meeting(hero, vec2(8, 0)));
    /// assert!(world.place_meeting(hero, vec2(9, 0)));
    /// ```
    ///
    /// # Panics
    /// If the entity has no collider or no transform. So do the other queries that take a place.
    #[track_caller]
    pub fn place_meeting(&self, id: Id, position: Vec2) -> bool {
        let collider = self.fetch::<Collider>(id);
        self.is_meeting(id, collider, position, Filter::new(collider.mask))
    }

    /// [`place_meeting`](Self::place_meeting), with a filter in place of the entity's mask.
    #[track_caller]
    pub fn place_meeting_with(&self, id: Id, position: Vec2, filter: impl Into<Filter>) -> bool {
        self.is_meeting(id, self.fetch(id), position, filter.into())
    }

    #[track_caller]
    fn is_meeting(&self, id: Id, collider: &Collider, position: Vec2, filter: Filter) -> bool {
        let _span = Phase::Queries.begin();
        let Some(shape) = shape_at(collider, self.fetch(id), position) else { return false };
        let search = self.each_near(shape.bounds(), &filter.asked_by(id), |obstacle| {
            match shape.overlaps(&obstacle.shape) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        search.is_break()
    }

    /// What an entity would overlap at `position`, of the things that its mask looks for.
    #[track_caller]
    pub fn query_place(&self, id: Id, position: Vec2) -> Hits {
        self.query_place_with(id, position, self.fetch::<Collider>(id).mask)
    }

    /// [`query_place`](Self::query_place), with a filter in place of the entity's mask.
    #[track_caller]
    pub fn query_place_with(&self, id: Id, position: Vec2, filter: impl Into<Filter>) -> Hits {
        match shape_at(self.fetch(id), self.fetch(id), position) {
            Some(shape) => self.query_shape(shape, shape.center(), &filter.into().asked_by(id)),
            None => Hits::new(),
        }
    }

    /// What is under a point. An upright box or a tile holds its left and top sides, so a point on
    /// a seam is in exactly one.
    pub fn query_point(&self, point: Vec2, filter: impl Into<Filter>) -> Hits {
        let area = Rect::new(point, point).grow(Fx::EPSILON);
        let filter = filter.into();
        self.query(area, point, &filter, &|obstacle| match obstacle.hit {
            Hit::Entity(_) => obstacle.shape.contains(point),
            Hit::Tile(tile) => {
                let map = self.tilemap();
                tile == map.tile_at(point) && map.bodies_under(point, filter.mask).next().is_some()
            }
        })
    }

    /// What overlaps a box. Its corners may come in either order, as those of a dragged box do.
    pub fn query_rect(&self, rect: Rect, filter: impl Into<Filter>) -> Hits {
        let within = Rect::between(HORIZON.clamp(rect.min), HORIZON.clamp(rect.max));
        self.query_shape(Shape::Upright(within), rect.center(), &filter.into())
    }

    /// What overlaps a circle. A negative radius finds nothing.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// const ENEMY: Layers = Layers::bit(1);
    /// let mut enemy = |x| world.spawn((Transform::at(x, 0), Collider::circle(4).layer(ENEMY)));
    /// let (_far, near) = (enemy(40), enemy(-25));
    /// assert_eq!(world.query_circle(vec2(0, 0), 50, ENEMY).entities().next(), Some(near));
    /// ```
    pub fn query_circle(
        &self,
        center: Vec2,
        radius: impl Into<Fx>,
        filter: impl Into<Filter>,
    ) -> Hits {
        match radius.into() {
            radius if radius < 0 => Hits::new(),
            radius => self.query_shape(Shape::Circle { center, radius }, center, &filter.into()),
        }
    }

    fn query_shape(&self, shape: Shape, center: Vec2, filter: &Filter) -> Hits {
        self.query(shape.bounds(), center, filter, &|other| shape.overlaps(&other.shape))
    }

    fn query(
        &self,
        area: Rect,
        center: Vec2,
        filter: &Filter,
        is_hit: &dyn Fn(&Obstacle) -> bool,
    ) -> Hits {
        let _span = Phase::Queries.begin();
        let mut hits = Hits::new();
        let _ = self.each_near(area, filter, |obstacle| {
            if is_hit(obstacle) {
                // All the parts of a tile rank alike, so that it comes once.
                let offset = match obstacle.hit {
                    Hit::Entity(_) => obstacle.shape.center() - center,
                    Hit::Tile(tile) => self.tilemap().center_of(tile) - center,
                };
                hits.push(offset.wide_dot(offset), obstacle.hit);
            }
            ControlFlow::Continue(())
        });
        hits.sorted()
    }

    /// How an entity overlaps another, or a tile, whatever their masks. `None` if they do not
    /// overlap, or if either is gone or disabled.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// let ball = world.spawn((Transform::at(0, -5), Collider::circle(4)));
    /// let floor = world.spawn((Transform::at(0, 0), Collider::rect(100, 4)));
    /// let contact = world.contact(ball, floor).unwrap();
    /// assert_eq!(contact.normal * contact.depth, vec2(0, -1));
    /// ```
    pub fn contact(&self, id: Id, other: impl Into<Hit>) -> Option<Contact> {
        let own = self.obstacle(id)?;
        let other = match other.into() {
            Hit::Entity(other) => self.obstacle(other)?,
            tile => {
                let parts = || self.parts_of(tile, Layers::ALL).map(|part| part.shape);
                return own.shape.contact_with_all(parts);
            }
        };
        // Asked in one order, so that even two that coincide are sent opposite ways.
        match own.hit.cmp(&other.hit) {
            std::cmp::Ordering::Less => own.shape.contact(&other.shape),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => {
                let reverse = other.shape.contact(&own.shape)?;
                Some(Contact { normal: -reverse.normal, ..reverse })
            }
        }
    }

    /// Appends the corners of an entity's collider, as collision sees them, even if it is disabled.
    pub(crate) fn collider_outline(&self, id: Id, points: &mut Vec<Vec2>) {
        if let Some(collider) = self.sets.colliders.get(id)
            && let Some(transform) = self.sets.transforms.get(id)
            && let Some(shape) = Shape::place(collider, &transform.pose())
        {
            shape.outline(points);
        }
    }

    /// The cell size that the overlay draws. Grids size their own cells, to at least the game's.
    pub(crate) fn cell_size(&self) -> Fx {
        self.settings.cell_size.unwrap_or(Fx::from_int(16))
    }
}

#[inline(always)]
pub(super) fn shape_at<'a>(
    collider: &'a Collider,
    transform: &Transform,
    position: Vec2,
) -> Option<Shape<'a>> {
    if collider.is_disabled() {
        return None;
    }
    Shape::place(collider, &Pose { position, ..transform.pose() })
}
