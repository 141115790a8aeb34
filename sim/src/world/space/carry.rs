//! Moving platforms, lifts and doors.

use super::escape::Escape;
use super::mover::{MOST_SURFACES, Mover, Side};
use super::nearby::Obstacle;
use super::walk::FOOTING;
use super::{Filter, Hits, Motion};
use crate::collision::{Direction, Group, SKIN, Shape};
use crate::phase::Phase;
use crate::{Collider, Fx, Id, Layers, Vec2, World};
use std::ops::ControlFlow;

/// A body is pushed along a surface that turns it by up to 60°. This is the cosine of that, squared.
const LEAST_HEADWAY: Fx = Fx::ratio(1, 4);

impl World {
    /// Moves a platform, which nothing stops. It carries the bodies that stand on it and pushes
    /// those in its way, along any surface that turns them by up to 60°. Returns the ones that it
    /// crushed against something else.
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
        let _span = Phase::Movers.begin();
        let mut crushed = Hits::new();
        let mut moved = Hits::new();
        for id in self.bodies_in_reach(platform, by).entities() {
            let Some((travel, is_run_over)) = self.plan_push(id, platform, by) else { continue };
            self.translate(id, travel);
            if is_run_over { &mut crushed } else { &mut moved }.push(0, id.into());
        }
        self.translate(platform, by);
        for id in moved.entities() {
            if self.contact(id, platform).is_some() {
                match self.way_aside(id, platform, by) {
                    Some(exit) => self.translate(id, exit),
                    None => crushed.push(0, id.into()),
                }
            }
        }
        crushed.sorted()
    }

    /// The foremost comes first, so that it is out of the way of those behind.
    #[track_caller]
    fn bodies_in_reach(&self, platform: Id, by: Vec2) -> Hits {
        let mut bodies = Hits::new();
        let collider = self.fetch::<Collider>(platform);
        let Some(solid) = self.obstacle(platform).filter(|_| !collider.is_sensor()) else {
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

    /// How far a platform that is about to move takes a body, and whether it goes right through it.
    fn plan_push(&self, id: Id, platform: Id, by: Vec2) -> Option<(Vec2, bool)> {
        let solid = self.obstacle(platform)?;
        let others = Filter::new(self.fetch::<Collider>(id).mask).except(platform);
        let mut mover = self.mover(id, Motion::slide(by).mask(others))?;
        let footing = mover.meet(&solid, &mover.shape, FOOTING);
        let floor = footing.filter(|impact| mover.side_of(impact.normal) == Side::Floor);
        let (way, distance) = match floor {
            Some(floor) => (floor.normal, floor.normal.dot(by)),
            None => mover.push_of(&solid, &mover.shape, by)?,
        };
        if mover.escape(&|_| true) != Escape::Stuck {
            if floor.is_some() {
                mover.slide();
            }
            mover.give_way(way, distance);
        }
        let body = mover.shape.translate(mover.moved);
        let is_run_over = solid.top.is_none()
            && distance - way.dot(mover.moved) > FOOTING.y
            && mover.push_of(&solid, &body, by).is_some_and(|(_, depth)| depth > FOOTING.y)
            && !body.overlaps(&solid.shape.translate(by));
        Some((mover.moved, is_run_over))
    }

    /// The way out for a body that a platform has pressed into, unless it is crushed.
    fn way_aside(&self, id: Id, platform: Id, by: Vec2) -> Option<Vec2> {
        let mut mover = self.mover(id, Motion::slide(-by))?;
        let solid = self.obstacle(platform)?;
        let before = Obstacle { shape: solid.shape.translate(-by), ..solid };
        let push = mover.push_of(&before, &mover.shape, by);
        let pressure = push.map_or(by, |(way, _)| way.to_vec2());
        // Any other way would lead through the platform.
        let is_aside = |way: Direction| {
            !way.opposes(pressure) || (!way.opposes(by) && way.dot(pressure) >= -Fx::HALF)
        };
        // Pressed exactly in the middle, it has no side to go to.
        (mover.escape(&is_aside) == Escape::Free).then_some(mover.moved)
    }
}

impl Mover<'_> {
    /// Which way and how far a body must go to stay clear of a solid that moves.
    fn push_of(&self, solid: &Obstacle, body: &Shape, by: Vec2) -> Option<(Direction, Fx)> {
        // As the solid sees it, the body moves the other way.
        let impact = self.meet(solid, body, -by)?;
        Some((impact.normal, impact.normal.dot(by + impact.travel(-by))))
    }

    /// Gets `distance` along `way` from where it began, if it can. Unlike a slide, it makes up
    /// what a slanted surface takes, since the platform behind it does not slow down.
    fn give_way(&mut self, way: Direction, distance: Fx) {
        let mut motion = way.times((distance - way.dot(self.moved)).max(Fx::ZERO));
        for _ in 0..MOST_SURFACES {
            let Some(stop) = self.advance(motion) else { return };
            let (along, left) =
                (stop.normal.deflect(way.to_vec2()), distance - way.dot(self.moved));
            let headway = way.dot(along);
            if left <= 0 || headway < LEAST_HEADWAY - SKIN {
                return;
            }
            // A hair further, so that rounding never leaves it in the platform.
            motion = stop.normal.deflect(along * ((left + SKIN) / headway));
        }
    }
}
