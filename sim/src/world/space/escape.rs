//! Puts a mover out of the solids that it begins in: it was spawned there, it turned or grew, or
//! something was moved onto it.

use super::Hits;
use super::mover::Mover;
use super::nearby::Obstacle;
use crate::collision::Direction;
use crate::{Fx, Vec2};
use std::ops::ControlFlow;

/// The ways out of only this many solids are tried, so that a pile costs linear time.
const MOST_WAYS: usize = 8;

impl Mover<'_> {
    /// False if no short, straight way that `is_allowed` leaves them all without entering another.
    pub(super) fn escape(&mut self, is_allowed: &dyn Fn(Direction) -> bool) -> bool {
        let is_around = |solid: &Obstacle| solid.top.is_none() && self.shape.overlaps(&solid.shape);
        let mut inside = Hits::new();
        let _ = self.world.each_near(self.shape.bounds(), &self.filter, |obstacle| {
            if is_around(obstacle) {
                inside.push(0, obstacle.hit);
            }
            ControlFlow::Continue(())
        });
        if inside.is_empty() {
            return true;
        }
        let inside = inside.sorted();
        let solids = || {
            let parts = inside.iter().flat_map(|hit| self.world.parts_of(hit, self.filter.mask));
            parts.filter(is_around).map(|part| part.shape)
        };
        let ways = || solids().map(|solid| self.shape.way_out_of(&solid));
        let (deepest, sum) = ways().fold((Fx::ZERO, Vec2::ZERO), |(deepest, sum), (way, depth)| {
            (deepest.max(depth), sum + way.times(depth))
        });
        // Any further, and a body that is crushed would jump out from under what crushes it.
        let size = self.shape.bounds().size();
        let longest = deepest + size.x.max(size.y) / 2;

        // The way out of one tile may lead into the next, so the four axes are tried as well.
        let own_ways =
            ways().take(MOST_WAYS).map(|(way, _)| way).filter(|way| !way.is_on_an_axis());
        let tried = Direction::AXES.into_iter().chain(own_ways).chain([Direction::of(sum)]);
        let exits = tried.filter(|&way| is_allowed(way)).filter_map(|way| {
            let distance = solids().map(|solid| self.shape.distance_out_of(&solid, way)).max()?;
            let exit = way.times(distance);
            let is_free = || self.sweep(Vec2::ZERO, exit).is_none_or(|stop| stop.travel == exit);
            (distance <= longest && is_free()).then_some((distance, exit))
        });
        let Some((_, exit)) = exits.min_by_key(|&(distance, _)| distance) else { return false };
        self.moved = exit;
        true
    }
}
