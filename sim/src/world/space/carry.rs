//! Moving platforms, lifts and doors.

use super::walk::FOOTING;
use super::{Filter, Hits, Motion};
use crate::collision::Group;
use crate::{Collider, Id, Layers, Vec2, World};
use std::ops::ControlFlow;

impl World {
    /// Moves a platform, which nothing stops. It carries the bodies that stand on it and pushes
    /// those in its way, each as by [`move_and_slide`](Self::move_and_slide). Returns the ones that
    /// it crushed against something else.
    ///
    /// It moves only bodies that have a mask which looks for it, so walls stay where they are.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// const GROUND: Layers = Layers::bit(0);
    /// let lift = world.spawn((Transform::at(0, 0), Collider::rect(32, 4).layer(GROUND)));
    /// let hero = world.spawn((Transform::at(0, -6), Collider::rect(8, 8).mask(GROUND)));
    /// assert!(world.move_and_carry(lift, vec2(3, -1)).is_empty());
    /// assert_eq!(world.position(hero), vec2(3, -7));
    /// ```
    ///
    /// # Panics
    /// If the entity has no collider or no transform.
    #[track_caller]
    pub fn move_and_carry(&mut self, platform: Id, by: Vec2) -> Hits {
        let mut crushed = Hits::new();
        let mut moved = Hits::new();
        for id in self.bodies_in_reach(platform, by).entities() {
            if let Some(push) = self.push_on(id, platform, by) {
                let others = Filter::new(self.fetch::<Collider>(id).mask).except(platform);
                self.move_and_slide(id, Motion::slide(push).mask(others));
                moved.push(0, id.into());
            }
        }
        self.translate(platform, by);
        for id in moved.entities() {
            let is_caught = self.contact(id, platform).is_some();
            if is_caught && self.move_and_slide(id, Vec2::ZERO).stuck {
                crushed.push(0, id.into());
            }
        }
        crushed.sorted()
    }

    /// The foremost comes first, so that it is out of the way of those behind.
    #[track_caller]
    fn bodies_in_reach(&self, platform: Id, by: Vec2) -> Hits {
        let mut bodies = Hits::new();
        let collider = self.fetch::<Collider>(platform);
        let Some(solid) = self.obstacle(platform.into()).filter(|_| !collider.is_sensor()) else {
            return bodies;
        };
        let mut area = solid.shape.bounds().grow(FOOTING.y * 2);
        (area.min, area.max) = (area.min + by.min(Vec2::ZERO), area.max + by.max(Vec2::ZERO));
        let filter = Filter::new(collider.mask).without_sensors().asked_by(platform);
        let _ = self.each_near(area, &filter, |body| {
            let mask = body.hit.entity().map_or(Layers::NONE, |id| self.fetch::<Collider>(id).mask);
            if mask != Layers::NONE && Group::of(collider).passes(mask) {
                bodies.push(-body.shape.center().wide_dot(by), body.hit);
            }
            ControlFlow::Continue(())
        });
        bodies.sorted()
    }

    /// How far a platform that is about to move takes a body.
    fn push_on(&self, id: Id, platform: Id, by: Vec2) -> Option<Vec2> {
        let (body, solid) = (self.obstacle(id.into())?.shape, self.obstacle(platform.into())?);
        let steepest = Motion::slide(by).max_slope.cos();
        let footing = solid.stops(&body, FOOTING);
        if footing.is_some_and(|impact| impact.normal.dot(Vec2::UP) >= steepest) {
            return Some(by);
        }
        // As the platform sees it, the body moves the other way.
        let impact = solid.stops(&body, -by)?;
        Some(impact.normal.times(impact.normal.dot(by + impact.travel(-by))))
    }
}
