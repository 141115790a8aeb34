//! Moves a body as far as solids let it.

use super::escape::Escape;
use super::motion::Manner;
use super::nearby::{First, Obstacle};
use super::queries::shape_at;
use super::vicinity::Vicinity;
use super::{Filter, Hit, Motion, Slide, Touch};
use crate::collision::{Direction, Impact, Shape, Sweep};
use crate::phase::Phase;
use crate::{Collider, Fx, Id, Layers, Transform, Vec2, World};

/// What is left of a move after this many surfaces is given up.
pub(super) const MOST_SURFACES: usize = 12;

impl World {
    /// Moves an entity by its velocity, sliding along the solids that its mask looks for.
    ///
    /// The whole way is swept, so no speed takes it into a solid or through one. If it begins inside
    /// one, it is first put out by the shortest free way. Sensors never stop it.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// let hero = world.spawn((Transform::at(0, 0), Collider::rect(2, 2)));
    /// world.spawn((Transform::at(11, 0), Collider::rect(2, 100)));
    /// let slide = world.move_and_slide(hero, vec2(20, 5));
    /// assert_eq!(world.position(hero), vec2(9, 5));
    /// assert_eq!((slide.on_wall, slide.velocity), (true, vec2(0, 5)));
    /// ```
    ///
    /// # Panics
    /// If the entity has no collider or no transform.
    #[track_caller]
    pub fn move_and_slide(&mut self, id: Id, motion: impl Into<Motion>) -> Slide {
        let _span = Phase::Movers.begin();
        let motion = motion.into();
        let (moved, slide) = match motion.pushes {
            Layers::NONE => self.plan_move(id, motion),
            _ => self.push_and_plan(id, &motion),
        };
        if moved != Vec2::ZERO {
            self.translate(id, moved);
        }
        slide
    }

    /// `None` if the entity's collider meets nothing.
    #[inline(always)]
    #[track_caller]
    pub(super) fn mover(&self, id: Id, mut motion: Motion) -> Option<Mover<'_>> {
        let (collider, transform) = (self.fetch::<Collider>(id), self.fetch::<Transform>(id));
        let shape = shape_at(collider, transform, transform.position)?;
        let filter = motion.filter.take().unwrap_or_else(|| Filter::new(collider.mask));
        let mut filter = filter.without_sensors().asked_by(id);
        filter.skips_attached = !self.sets.attachments.is_empty();
        let vicinity = Vicinity::of(self, motion.likely_reach(shape.bounds()), &filter);
        let slide = Slide { velocity: motion.velocity, ..Slide::default() };
        Some(Mover { world: self, filter, motion, shape, vicinity, moved: Vec2::ZERO, slide })
    }

    #[track_caller]
    pub(super) fn plan_move(&self, id: Id, motion: Motion) -> (Vec2, Slide) {
        let velocity = motion.velocity;
        let Some(mut mover) = self.mover(id, motion) else {
            return (velocity, Slide { velocity, ..Slide::default() });
        };
        if mover.escape(&|_| true) == Escape::Stuck {
            return (Vec2::ZERO, Slide { stuck: true, ..Slide::default() });
        }
        match mover.motion.manner {
            Manner::Slide => mover.slide(),
            Manner::Walk => mover.walk(),
            Manner::Bounce(bounciness) => mover.bounce(bounciness),
        }
        let slide = &mut mover.slide;
        for touch in [slide.wall, slide.ceiling, slide.floor].into_iter().flatten() {
            slide.add_touch(touch);
        }
        slide.on_floor = slide.floor.is_some();
        slide.on_wall = slide.wall.is_some();
        slide.on_ceiling = slide.ceiling.is_some();
        (mover.moved, mover.slide)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Floor,
    Wall,
    Ceiling,
}

/// Where a sweep ended.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) travel: Vec2,
    pub(super) normal: Direction,
    pub(super) hit: Hit,
}

impl Stop {
    pub(super) fn touch(&self) -> Touch {
        Touch { hit: self.hit, normal: self.normal.to_vec2() }
    }
}

/// A move in progress.
pub(super) struct Mover<'a> {
    pub(super) world: &'a World,
    pub(super) filter: Filter,
    pub(super) motion: Motion,
    /// Where it began.
    pub(super) shape: Shape<'a>,
    pub(super) vicinity: Vicinity<'a>,
    pub(super) moved: Vec2,
    pub(super) slide: Slide,
}

impl Mover<'_> {
    /// What stops a motion that starts at `offset` from where the body is now.
    pub(super) fn sweep(&self, offset: Vec2, motion: Vec2) -> Option<Stop> {
        self.sweep_for(offset, motion, |_| true)
    }

    pub(super) fn sweep_for(
        &self,
        offset: Vec2,
        motion: Vec2,
        counts: impl Fn(&Impact) -> bool,
    ) -> Option<Stop> {
        if motion == Vec2::ZERO {
            return None;
        }
        let shape = self.shape.translate(self.moved + offset);
        let cast = |obstacle: &Obstacle| {
            let is_passed = self.motion.drops_through && obstacle.top.is_some();
            self.meet(obstacle, &shape, motion).filter(|impact| !is_passed && counts(impact))
        };
        let start = shape.bounds();
        let (way, mut first) = (Sweep::new(start, motion).bounds(), First(None));
        if self.vicinity.covers(way) {
            self.vicinity.near(way).for_each(|(_, it)| first.consider(it.hit, cast(it)));
        } else {
            first.0 = self.world.first_along(start, motion, &self.filter, &cast);
        }
        let (hit, impact) = first.0.as_ref()?;
        Some(Stop { travel: impact.travel(motion), normal: impact.normal, hit: *hit })
    }

    /// How much of a motion that starts at `offset` is free.
    pub(super) fn travel(&self, offset: Vec2, motion: Vec2) -> Vec2 {
        self.sweep(offset, motion).map_or(motion, |stop| stop.travel)
    }

    /// Goes as far along `motion` as it can.
    pub(super) fn advance(&mut self, motion: Vec2) -> Option<Stop> {
        let stop = self.sweep(Vec2::ZERO, motion);
        self.moved += stop.map_or(motion, |stop| stop.travel);
        let stop = stop?;
        let rest = motion - stop.travel;
        let Some(shift) = self.way_past(stop.hit, rest) else { return Some(stop) };
        self.moved += shift;
        let next = self.sweep(Vec2::ZERO, rest);
        self.moved += next.map_or(rest, |next| next.travel);
        next.map(|next| Stop { travel: stop.travel + next.travel, ..next })
    }

    #[inline]
    pub(super) fn side_of(&self, normal: Direction) -> Side {
        // The most usual by far, whatever the limit.
        if normal == Direction::UP {
            return Side::Floor;
        }
        // With an allowance, so that a slope of exactly the limit is still a floor.
        let least = self.motion.max_slope.cos() - Fx::ratio(1, 1 << 16);
        match normal.to_vec2().y {
            down if down <= -least => Side::Floor,
            down if down >= least => Side::Ceiling,
            _ => Side::Wall,
        }
    }
}
