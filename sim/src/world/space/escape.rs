//! Puts a mover out of the solids that it begins in: it was spawned there, it turned or grew, or
//! something was moved onto it.

use super::Hits;
use super::mover::Mover;
use super::nearby::Obstacle;
use crate::collision::{Direction, NOTCH, Shape};
use crate::{Fx, Vec2};
use std::ops::ControlFlow;

/// The ways out of only this many solids are tried, so that a pile costs linear time.
const MOST_WAYS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Escape {
    Free,
    /// It is out, but the ways to the two sides of its heading were alike.
    Balanced,
    Stuck,
}

impl Mover<'_> {
    /// Takes a short, straight way that `is_allowed`, and leaves them all without entering another.
    pub(super) fn escape(&mut self, is_allowed: &dyn Fn(Direction) -> bool) -> Escape {
        let is_around = |solid: &Obstacle| solid.top.is_none() && self.shape.overlaps(&solid.shape);
        let mut inside = Hits::new();
        let _ = self.world.each_near(self.shape.bounds(), &self.filter, |obstacle| {
            if is_around(obstacle) {
                inside.push(0, obstacle.hit);
            }
            ControlFlow::Continue(())
        });
        if inside.is_empty() {
            return Escape::Free;
        }
        let inside = inside.sorted();
        let solids = || {
            let entities = inside.iter().filter_map(|hit| self.world.obstacle(hit.entity()?));
            let tiles = inside.iter().filter(|hit| hit.tile().is_some());
            let parts = tiles.flat_map(|hit| self.world.parts_of(hit, self.filter.mask));
            entities.chain(parts.filter(is_around)).map(|part| part.shape)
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
        let exit_along = |way: Direction, longest: Fx| {
            let distance = is_allowed(way).then(|| self.distance_out(solids(), way, longest))??;
            let exit = way.times(distance);
            let is_free = self.sweep(Vec2::ZERO, exit).is_none_or(|stop| stop.travel == exit);
            is_free.then_some((distance, exit))
        };
        let shortest = tried.fold(None, |best: Option<(Fx, Vec2)>, way| {
            exit_along(way, best.map_or(longest, |best| best.0 - Fx::EPSILON)).or(best)
        });
        let Some((distance, mut exit)) = shortest else { return Escape::Stuck };
        // The mirror image of the way out about an axis, if that is another way and as short.
        let twin_about = |axis: Direction| {
            let image = axis.times(axis.dot(exit) * 2) - exit;
            let twin = (!image.is_within(exit, NOTCH))
                .then(|| exit_along(Direction::of(image), longest))??;
            ((twin.0 - distance).abs() <= NOTCH).then_some(twin.1)
        };
        let heading = self.motion.velocity;
        let is_balanced = heading != Vec2::ZERO && twin_about(Direction::of(heading)).is_some();
        // Of left and right, it takes the way back, so that a mirrored scene stays mirrored.
        if exit.x.signum() * heading.x.signum() > 0 {
            exit = twin_about(Direction::UP).unwrap_or(exit);
        }
        self.moved = exit;
        if is_balanced { Escape::Balanced } else { Escape::Free }
    }

    /// How far the body must go one way to leave all these solids, unless that is over `longest`.
    /// In a pile, few of them need measuring: the way out of those leaves the rest behind.
    fn distance_out<'a>(
        &self,
        mut solids: impl Iterator<Item = Shape<'a>>,
        way: Direction,
        longest: Fx,
    ) -> Option<Fx> {
        let (mut distance, mut shift) = (Fx::MIN, Vec2::ZERO);
        let is_short_enough = solids.all(|solid| {
            if !self.shape.is_freed_by(shift, &solid) {
                distance = distance.max(self.shape.distance_out_of(&solid, way));
                shift = way.times(distance.max(0));
            }
            distance <= longest
        });
        is_short_enough.then_some(distance)
    }
}
