//! How a body with gravity meets floors, slopes, steps, walls and ceilings.

use super::mover::{MOST_SURFACES, Mover, Side, Stop};
use crate::collision::Direction;
use crate::{Fx, Vec2};

/// A body stands on a floor that is within this of it.
pub(super) const FOOTING: Vec2 = Vec2::new(Fx::ZERO, Fx::ratio(1, 1024));

/// What a walk is doing, which decides what the next surface does to it.
#[derive(Clone, Copy)]
enum Phase {
    /// Going the way that it was asked to.
    Free,
    /// Following a floor sideways, with nothing left of its fall.
    OnFloor,
    /// Sliding up or down a wall with this normal, with nothing left of its sideways motion.
    OnWall(Direction),
}

impl Mover<'_> {
    pub(super) fn walk(&mut self) {
        let is_rising = self.motion.velocity.y < 0;
        let first_floor = if is_rising { None } else { self.floor_underfoot() };
        let start = self.moved;
        let is_wedged = self.cross_surfaces(first_floor.is_some());
        let last_floor = self.slide.floor.or(first_floor.map(|floor| floor.touch()));
        if let Some(last_floor) = last_floor.filter(|_| !is_rising && !is_wedged) {
            self.keep_to_ground(self.moved - start, last_floor.normal);
        }
    }

    /// Makes the move. True if it ends held up by two steep walls.
    fn cross_surfaces(&mut self, began_on_floor: bool) -> bool {
        let (mut motion, mut phase) = (self.motion.velocity, Phase::Free);
        for _ in 0..MOST_SURFACES {
            let Some(stop) = self.advance(motion) else { break };
            let (rest, normal) = (motion - stop.travel, stop.normal);
            let is_pushing = normal.opposes(Vec2::new(rest.x, Fx::ZERO));
            let side = self.side_of(normal);
            let velocity = &mut self.slide.velocity;
            match (side, phase) {
                (Side::Floor, _) => {
                    self.slide.floor = Some(stop.touch());
                    velocity.y = velocity.y.min(Fx::ZERO);
                    if let Phase::OnWall(_) = phase {
                        break;
                    }
                    (motion, phase) = (normal.follow(rest.x), Phase::OnFloor);
                }
                (Side::Ceiling, _) => {
                    self.slide.ceiling = Some(stop.touch());
                    velocity.y = velocity.y.max(Fx::ZERO);
                    if !matches!(phase, Phase::Free) {
                        self.stop_sideways(normal);
                        break;
                    }
                    motion = normal.deflect(Vec2::new(rest.x, rest.y.max(Fx::ZERO)));
                }
                (Side::Wall, Phase::OnWall(other)) if face_each_other(other, normal) => {
                    velocity.y = Fx::ZERO;
                    let is_falling = rest.y > 0;
                    *if is_falling { &mut self.slide.floor } else { &mut self.slide.ceiling } =
                        Some(stop.touch());
                    return is_falling;
                }
                (Side::Wall, _) => {
                    let is_grounded = match phase {
                        Phase::Free => began_on_floor,
                        Phase::OnFloor => true,
                        Phase::OnWall(_) => false,
                    };
                    if is_grounded
                        && is_pushing
                        && let Some(across) = self.step_up(rest.x)
                    {
                        (motion, phase) = (Vec2::new(rest.x - across, Fx::ZERO), Phase::OnFloor);
                        continue;
                    }
                    self.slide.wall = Some(stop.touch());
                    self.stop_sideways(normal);
                    if let Phase::OnFloor = phase {
                        break;
                    }
                    let across = if is_pushing { Fx::ZERO } else { rest.x };
                    motion = normal.deflect(Vec2::new(across, rest.y));
                    phase = Phase::OnWall(normal);
                }
            }
        }
        false
    }

    fn stop_sideways(&mut self, normal: Direction) {
        if normal.opposes(Vec2::new(self.slide.velocity.x, Fx::ZERO)) {
            self.slide.velocity.x = Fx::ZERO;
        }
    }

    fn floor_underfoot(&self) -> Option<Stop> {
        self.sweep_for(Vec2::ZERO, FOOTING, |impact| self.side_of(impact.normal) == Side::Floor)
    }

    /// Goes up, across and down onto a low obstacle. Returns how far across that took it.
    fn step_up(&mut self, across: Fx) -> Option<Fx> {
        let travel = |offset, motion| self.sweep(offset, motion).map_or(motion, |stop| stop.travel);
        let up = travel(Vec2::ZERO, Vec2::UP * self.motion.step_height);
        let over = travel(up, Vec2::new(across, Fx::ZERO));
        if over.x.abs() < FOOTING.y.min(across.abs()) {
            return None;
        }
        let down = match self.sweep(up + over, -up) {
            Some(stop) if self.side_of(stop.normal) != Side::Floor => return None,
            Some(stop) => {
                self.slide.floor = Some(stop.touch());
                stop.travel
            }
            None => -up,
        };
        self.moved += up + over + down;
        Some(over.x)
    }

    /// Brings a body that was on a floor down to where the ground has gone: over a crest, down a
    /// slope or down a step. Off a ledge, it is left to fall.
    fn keep_to_ground(&mut self, walked: Vec2, last_normal: Vec2) {
        let climbed = (-walked.y).max(Fx::ZERO);
        let reach = |normal: Vec2| {
            let descent = walked.x.abs() * normal.x.abs() / normal.y.abs();
            climbed + descent + self.motion.step_height + FOOTING.y
        };
        let (sin, cos) = self.motion.max_slope.sin_cos();
        let below = self.sweep(Vec2::ZERO, Vec2::DOWN * reach(Vec2::new(sin, cos)));
        let ground = below.filter(|stop| {
            self.side_of(stop.normal) == Side::Floor
                && stop.travel.y <= reach(stop.normal.to_vec2()).max(reach(last_normal))
        });
        if let Some(ground) = ground {
            self.moved += ground.travel;
        }
        // At the foot of a steep wall, that may be met a hair before the floor.
        let floor = ground.or_else(|| below.and_then(|_| self.floor_underfoot()));
        self.slide.floor = floor.map(|floor| floor.touch());
        if floor.is_some() {
            self.slide.velocity.y = Fx::ZERO;
        }
    }
}

fn face_each_other(one: Direction, other: Direction) -> bool {
    one.opposes(Vec2::RIGHT) != other.opposes(Vec2::RIGHT)
}
