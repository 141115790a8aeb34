//! How a body with gravity meets floors, slopes, steps, walls and ceilings.

use super::Touch;
use super::mover::{MOST_SURFACES, Mover, Side, Stop};
use crate::collision::{Direction, SKIN};
use crate::{Fx, Vec2};

/// A body stands on a floor that is within this of it.
pub(super) const FOOTING: Vec2 = Vec2::new(Fx::ZERO, Fx::ratio(1, 1024));

/// Floors that differ in height by no more than this are meant to be one.
pub(super) const JOIN: Fx = Fx::ratio(1, 16);

/// What a walk is doing, which decides what the next surface does to it.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    /// Going the way that it was asked to.
    Free,
    /// Following a floor sideways, with nothing left of its fall.
    OnFloor,
    /// Sliding up or down a wall, with nothing left of its sideways motion.
    OnWall(Stop),
}

/// How a move across surfaces ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Loose,
    AlongFloor,
    /// Held up by two steep walls, or by one and a floor.
    Wedged,
}

impl Ending {
    fn wedged_if(is_held_up: bool) -> Self {
        if is_held_up { Self::Wedged } else { Self::Loose }
    }
}

impl Mover<'_> {
    pub(super) fn walk(&mut self) {
        let is_rising = self.motion.velocity.y < 0;
        let first_floor = if is_rising { None } else { self.floor_underfoot() };
        let start = self.moved;
        let ending = self.cross_surfaces(self.motion.velocity, Phase::Free, first_floor.is_some());
        let last_floor = self.slide.floor.or(first_floor.map(|floor| floor.touch()));
        if ending == Ending::Wedged {
            self.step_out_of_wedge(start);
        } else if let Some(last_floor) = last_floor.filter(|_| !is_rising) {
            self.keep_to_ground(self.moved - start, last_floor.normal);
        } else if last_floor.is_some() {
            // A jump that met a slope may have gone on past its top.
            self.slide.floor = self.floor_underfoot().map(|floor| floor.touch());
        }
        match (first_floor, self.slide.floor) {
            (Some(first_floor), None) => self.regain_ground(start, first_floor),
            (Some(_), Some(_)) => self.finish_run(start),
            (None, Some(_)) if ending == Ending::AlongFloor && !is_rising => self.finish_run(start),
            (None, _) => {}
        }
    }

    /// Makes a move.
    pub(super) fn cross_surfaces(
        &mut self,
        mut motion: Vec2,
        mut phase: Phase,
        began_on_floor: bool,
    ) -> Ending {
        for _ in 0..MOST_SURFACES {
            let Some(stop) = self.advance(motion) else { break };
            let (rest, normal) = (motion - stop.travel, stop.normal);
            let is_pushing = normal.opposes(Vec2::new(rest.x, Fx::ZERO));
            let side = self.side_of(normal);
            if matches!(phase, Phase::OnFloor)
                && side != Side::Floor
                && motion.y < 0
                && let Some(across) = self.duck(-stop.travel.y, rest.x)
            {
                motion = Vec2::new(rest.x - across, Fx::ZERO);
                continue;
            }
            let velocity = &mut self.slide.velocity;
            match (side, phase) {
                (Side::Floor, _) => {
                    self.slide.floor = Some(stop.touch());
                    velocity.y = velocity.y.min(Fx::ZERO);
                    if let Phase::OnWall(_) = phase {
                        return Ending::wedged_if(self.motion.velocity.y > 0);
                    }
                    (motion, phase) = (normal.follow(rest.x), Phase::OnFloor);
                }
                (Side::Ceiling, _) => {
                    self.slide.ceiling = Some(stop.touch());
                    velocity.y = velocity.y.max(Fx::ZERO);
                    match phase {
                        Phase::Free => {}
                        // The floor has led it here, so even a level ceiling bars the way.
                        Phase::OnFloor => {
                            velocity.x = Fx::ZERO;
                            break;
                        }
                        Phase::OnWall(_) => {
                            self.stop_sideways(normal);
                            break;
                        }
                    }
                    motion = normal.deflect(Vec2::new(rest.x, rest.y.max(Fx::ZERO)));
                }
                (Side::Wall, Phase::OnWall(other)) if is_wedge(&other, &stop, rest.y) => {
                    return Ending::wedged_if(self.end_in_wedge([other, stop], rest.y));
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
                    phase = Phase::OnWall(stop);
                }
            }
        }
        if let Phase::OnFloor = phase { Ending::AlongFloor } else { Ending::Loose }
    }

    /// True if the walls hold the body up.
    fn end_in_wedge(&mut self, [one, other]: [Stop; 2], down: Fx) -> bool {
        // The mouth of a gap that a round body just fits narrows too.
        if self.advance(Vec2::new(Fx::ZERO, down)).is_none() {
            return false;
        }
        let is_falling = down > 0;
        let hold = |wall: &Stop| -wall.normal.to_vec2().y * down.signum();
        let holder = if hold(&one) > hold(&other) { one } else { other };
        *if is_falling { &mut self.slide.floor } else { &mut self.slide.ceiling } =
            Some(holder.touch());
        self.slide.velocity.y = Fx::ZERO;
        is_falling
    }

    /// The side of a shallow crack is a step like any other.
    fn step_out_of_wedge(&mut self, start: Vec2) {
        let across = self.motion.velocity.x;
        let rest = across - (self.moved.x - start.x);
        if rest.signum() * across.signum() > 0
            && let Some(made) = self.step_up(rest)
        {
            if made == rest {
                (self.slide.wall, self.slide.velocity.x) = (None, across);
            }
            self.keep_to_ground(self.moved - start, Vec2::UP);
        }
    }

    fn stop_sideways(&mut self, normal: Direction) {
        if normal.opposes(Vec2::new(self.slide.velocity.x, Fx::ZERO)) {
            self.slide.velocity.x = Fx::ZERO;
        }
    }

    pub(super) fn floor_underfoot(&self) -> Option<Stop> {
        self.sweep_for(Vec2::ZERO, FOOTING, |impact| self.side_of(impact.normal) == Side::Floor)
    }

    /// Goes up, across and down onto a low obstacle. Returns how far across that took it.
    fn step_up(&mut self, across: Fx) -> Option<Fx> {
        let up = self.travel(Vec2::ZERO, Vec2::UP * self.motion.step_height);
        let over = self.headway(up, across)?;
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

    /// Following a slope takes a body on past the crest, into what it would have walked under. This
    /// goes back down and across. Returns how far across.
    fn duck(&mut self, climbed: Fx, across: Fx) -> Option<Fx> {
        let below = self.sweep(Vec2::ZERO, Vec2::DOWN * climbed + FOOTING);
        let floor = below.filter(|stop| self.side_of(stop.normal) == Side::Floor)?;
        let over = self.headway(floor.travel, across)?;
        self.moved += floor.travel + over;
        Some(over.x)
    }

    /// How far the body can go sideways from `offset`, unless that is next to nothing.
    fn headway(&self, offset: Vec2, across: Fx) -> Option<Vec2> {
        let over = self.travel(offset, Vec2::new(across, Fx::ZERO));
        (over.x.abs() >= FOOTING.y.min(across.abs())).then_some(over)
    }

    /// Brings a body that was on a floor down to where the ground has gone: over a crest, down a
    /// slope or down a step. Off a ledge, it is left to fall. Gives the floor, unless
    /// there is none or it is a wedge.
    pub(super) fn keep_to_ground(&mut self, walked: Vec2, last_normal: Vec2) -> Option<Stop> {
        let climbed = (-walked.y).max(Fx::ZERO);
        let reach = |normal: Vec2| {
            let descent = walked.x.abs() * normal.x.abs() / normal.y.abs();
            climbed + descent + self.motion.step_height + FOOTING.y
        };
        let (sin, cos) = self.motion.max_slope.sin_cos();
        let below = self.sweep(Vec2::ZERO, Vec2::DOWN * reach(Vec2::new(sin, cos)));
        let ground = below.filter(|stop| {
            self.side_of(stop.normal) == Side::Floor
                && (stop.travel.y <= FOOTING.y
                    || stop.travel.y <= reach(stop.normal.to_vec2()).max(reach(last_normal))
                    || self.slopes_back_up(stop.travel, -walked))
        });
        let is_level = ground.is_some_and(|ground| ground.travel == Vec2::ZERO);
        let ground = if is_level { ground } else { self.floor_just_above().or(ground) };
        if let Some(ground) = ground {
            self.moved += ground.travel;
        }
        // At the foot of a steep wall, that may be met a hair before the floor.
        let floor = ground.or_else(|| below.and_then(|_| self.floor_underfoot()));
        let floor = floor.filter(|floor| !self.is_over_a_gap(floor));
        self.slide.floor = floor.map(|floor| floor.touch());
        if floor.is_none() && below.is_some_and(|below| below.travel.y <= FOOTING.y) {
            self.slide.floor = self.wedge_underfoot();
        }
        if self.slide.floor.is_some() {
            self.slide.velocity.y = Fx::ZERO;
        }
        floor
    }

    /// Whether the body is on a floor by only a hair, over a gap that it just fits and will fall into.
    fn is_over_a_gap(&self, floor: &Stop) -> bool {
        self.way_past(floor.hit, Vec2::DOWN).is_some_and(|shift| {
            let across = Vec2::RIGHT * shift.x.signum() * FOOTING.y;
            self.sweep(shift + Vec2::DOWN * JOIN, across).is_some()
        })
    }

    /// What holds the body up where it has no floor, if steep walls do.
    fn wedge_underfoot(&mut self) -> Option<Touch> {
        let (place, slide) = (self.moved, self.slide);
        self.cross_surfaces(Vec2::DOWN * JOIN, Phase::Free, false);
        let holder = self.slide.floor.filter(|_| self.moved.is_within(place, FOOTING.y));
        (self.moved, self.slide) = (place, slide);
        holder
    }

    /// A one-way floor has no side to step up, so one a hair higher than the last is walked into.
    fn floor_just_above(&self) -> Option<Stop> {
        let up = self.travel(Vec2::ZERO, Vec2::UP * self.motion.step_height.min(JOIN));
        let stop = self.sweep(up, -up)?;
        let travel = up + stop.travel;
        (self.side_of(stop.normal) == Side::Floor).then_some(Stop { travel, ..stop })
    }

    /// Whether floors lead from `ground` back up to the height of `start`. One move may pass over the
    /// whole of a short slope, which its two ends do not tell from a ledge.
    fn slopes_back_up(&self, ground: Vec2, start: Vec2) -> bool {
        let (mut place, mut slope) = (ground, Direction::UP);
        for _ in 0..MOST_SURFACES {
            let motion = slope.follow(start.x - place.x);
            let stop = self.sweep(place, motion);
            place += stop.map_or(motion, |stop| stop.travel);
            match stop {
                Some(stop) if self.side_of(stop.normal) == Side::Floor => slope = stop.normal,
                _ => break,
            }
        }
        place.y <= start.y + self.motion.step_height + FOOTING.y
    }
}

/// Whether the body touches two walls at once, which close in on the way that it goes.
fn is_wedge(last: &Stop, next: &Stop, down: Fx) -> bool {
    let along = next.normal.deflect(Vec2::DOWN * down.signum());
    let face_each_other = last.normal.opposes(Vec2::RIGHT) != next.normal.opposes(Vec2::RIGHT);
    face_each_other
        && next.travel.is_within(Vec2::ZERO, FOOTING.y)
        && last.normal.dot(along) < -SKIN
}
