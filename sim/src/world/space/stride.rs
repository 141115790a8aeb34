//! A walk on the ground gets where a slow one would.
//!
//! A walk goes straight on and then looks down. That is quick, but it can pass over several stairs,
//! or run into something that the ground leads under. Where it may have, the way is taken again in
//! short strides along the ground.

use super::Slide;
use super::mover::{MOST_SURFACES, Mover, Side, Stop};
use super::walk::{FOOTING, JOIN, Phase};
use crate::collision::Direction;
use crate::{Fx, Vec2};

/// Stairs with shorter treads than this are a cliff.
const STRIDE: Fx = Fx::HALF;
/// A longer way is taken in longer strides.
const MOST_STRIDES: i32 = 64;

impl Mover<'_> {
    /// For a walk from `start` that has left the floor, though short strides may not.
    pub(super) fn regain_ground(&mut self, start: Vec2, first_floor: Stop) {
        let across = self.motion.velocity.x;
        let (sin, cos) = self.motion.max_slope.sin_cos();
        let steps = (across.abs() / stride_for(across)).ceil();
        let climbed = (start.y - self.moved.y).max(Fx::ZERO);
        let deepest = climbed + across.abs() * sin / cos + self.motion.step_height * steps;
        if across == 0 || self.sweep(Vec2::ZERO, Vec2::DOWN * deepest + FOOTING).is_none() {
            return;
        }
        let straight = (self.moved, self.slide);
        self.moved = start;
        let mut is_grounded = self.follow_ground(start.x + across, first_floor.normal);
        if is_grounded && climbed > FOOTING.y && self.slide.velocity.x == 0 {
            // If its speed took it over something that stops a stride, it stays over.
            let strided = (self.moved, self.slide);
            (self.moved, self.slide) = straight;
            is_grounded = self.settle_against_wall(start);
            // But a round body that comes off a corner is thrown up, at what stops it anyway.
            let lead = (strided.0.x - self.moved.x) * across.signum();
            if lead > if is_grounded { FOOTING.y } else { -FOOTING.y } {
                (self.moved, self.slide, is_grounded) = (strided.0, strided.1, true);
            }
        }
        if !is_grounded {
            (self.moved, self.slide) = straight;
        }
    }

    /// For a walk from `start` that is on a floor, and was stopped short.
    pub(super) fn finish_run(&mut self, start: Vec2) {
        let goal = start.x + self.motion.velocity.x;
        let heading = self.motion.velocity.x.signum();
        let Some(floor) = self.slide.floor.filter(|_| (goal - self.moved.x) * heading > FOOTING.y)
        else {
            return;
        };
        // The usual case: a wall on level ground, which strides would get no further past.
        let is_level = floor.normal == Vec2::UP && self.moved.y == start.y;
        let is_at_a_wall = self.slide.wall.is_some_and(|wall| wall.normal.y == 0);
        if is_level && is_at_a_wall && self.motion.step_height <= JOIN {
            return;
        }
        let Some(floor) = self.floor_underfoot() else { return };
        let straight = (self.moved, self.slide);
        if !self.follow_ground(goal, floor.normal) && self.slide.velocity.x != 0 {
            self.cross_surfaces(Vec2::new(goal - self.moved.x, Fx::ZERO), Phase::Free, false);
        }
        if (self.moved.x - straight.0.x) * heading <= FOOTING.y {
            (self.moved, self.slide) = straight;
        }
    }

    /// Strides until it has moved to `goal` in x, or is stopped. False if the ground ends first.
    fn follow_ground(&mut self, goal: Fx, mut floor: Direction) -> bool {
        let longest = stride_for(goal - self.moved.x);
        // Twice as many, since a stride that meets something is cut short.
        for _ in 0..MOST_STRIDES * 2 {
            let (from, across) = (self.moved, (goal - self.moved.x).clamp(-longest, longest));
            self.slide = Slide { velocity: self.motion.velocity, ..Slide::default() };
            self.cross_surfaces(floor.follow(across), Phase::OnFloor, true);
            self.pass_under(from.x + across);
            let ground = self.keep_to_ground(self.moved - from, floor.to_vec2());
            floor = ground.map_or(floor, |ground| ground.normal);
            if self.slide.floor.is_none() {
                return self.settle_against_wall(from);
            }
            if self.moved.x == goal || (self.moved.x - from.x) * across.signum() < FOOTING.y / 4 {
                break;
            }
        }
        true
    }

    /// In a passage that it just fits, only the ceiling shows that the floor turns downward.
    fn pass_under(&mut self, goal: Fx) {
        if self.slide.ceiling.is_none() {
            return;
        }
        let rest = Vec2::new(goal - self.moved.x, Fx::ZERO);
        let ahead = self.sweep(Vec2::ZERO, rest);
        let Some(ceiling) = ahead.filter(|stop| self.side_of(stop.normal) == Side::Ceiling) else {
            return;
        };
        let along = (-ceiling.normal).follow(rest.x);
        if self.sweep(Vec2::ZERO, along).is_none() {
            self.moved += along;
            (self.slide.ceiling, self.slide.velocity) = (None, self.motion.velocity);
        }
    }

    /// A stride from `from` that ends over the foot of a leaning wall comes down it to the floor.
    fn settle_against_wall(&mut self, from: Vec2) -> bool {
        let walked = self.moved - from;
        let (sin, cos) = self.motion.max_slope.sin_cos();
        let lowest = from.y + walked.x.abs() * sin / cos + self.motion.step_height + FOOTING.y;
        let down = |mover: &Self| Vec2::DOWN * (lowest - mover.moved.y).max(Fx::ZERO);
        let heading = Vec2::new(self.motion.velocity.x, Fx::ZERO);
        let Some(wall) = self.advance(down(self)).filter(|wall| wall.normal.opposes(heading))
        else {
            return false;
        };
        let mut last = wall;
        // A round body comes down round a corner, which takes several tangents.
        for _ in 0..MOST_SURFACES {
            let along = last.normal.deflect(down(self));
            if self.side_of(last.normal) != Side::Wall || along.y <= 0 {
                break;
            }
            match self.advance(along * (down(self).y / along.y)) {
                Some(next) => last = next,
                None => return false,
            }
        }
        let Some(floor) = self.floor_underfoot() else { return false };
        (self.slide.floor, self.slide.wall) = (Some(floor.touch()), Some(wall.touch()));
        self.slide.velocity = Vec2::ZERO;
        true
    }
}

fn stride_for(across: Fx) -> Fx {
    STRIDE.max(across.abs() / MOST_STRIDES)
}
