//! Puts a mover out of the solids that it begins in: it was spawned there, it turned or grew, or
//! something was moved onto it.

use super::Hit;
use super::mover::Mover;
use super::nearby::Obstacle;
use super::walk::JOIN;
use crate::collision::{Direction, NOTCH, Shape};
use crate::{Fx, Vec2};
use std::cell::Cell;

thread_local! {
    /// An empty buffer, for the next mover that is inside something.
    static SPARE: Cell<Vec<u64>> = const { Cell::new(Vec::new()) };
}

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
    #[inline]
    pub(super) fn escape(&mut self, is_allowed: &dyn Fn(Direction) -> bool) -> Escape {
        if self.solids_around().next().is_none() {
            return Escape::Free;
        }
        // Each one's rank is above its place in the vicinity. The tiles are few, and rank last.
        let mut ranked = SPARE.try_with(Cell::take).unwrap_or_default();
        ranked.reserve(64);
        let rank = |hit: Hit| u64::from(hit.entity().map_or(u32::MAX, |id| id.index()));
        ranked.extend(self.solids_around().map(|(place, it)| rank(it.hit) << 32 | place as u64));
        ranked.sort_unstable();
        let obstacle = |ranked: &u64| self.vicinity.at(*ranked as u32 as usize);
        let first_tile = ranked.partition_point(|it| it >> 32 < u64::from(u32::MAX));
        ranked[first_tile..].sort_unstable_by_key(|it| (obstacle(it).hit, *it));
        ranked.dedup_by(|it, last| *it >> 32 == *last >> 32 && *it >> 32 < u64::from(u32::MAX));
        let found = self.way_out(|| ranked.iter().map(|it| &obstacle(it).shape), is_allowed);
        ranked.clear();
        let _ = SPARE.try_with(|spare| spare.set(ranked));
        let Some((exit, escape)) = found else { return Escape::Stuck };
        self.moved = exit;
        escape
    }

    #[inline]
    fn solids_around(&self) -> impl Iterator<Item = (usize, &Obstacle<'_>)> {
        let near = self.vicinity.near(self.shape.bounds());
        near.filter(|(_, solid)| solid.top.is_none() && self.shape.overlaps(&solid.shape))
    }

    /// `solids` are all that it is in, once each and in the order of their hits.
    #[inline(never)]
    fn way_out<'a, Solids: Iterator<Item = &'a Shape<'a>>>(
        &self,
        solids: impl Fn() -> Solids,
        is_allowed: &dyn Fn(Direction) -> bool,
    ) -> Option<(Vec2, Escape)> {
        let ways = || {
            // Bodies that were spawned at one point are often all alike.
            solids().scan(None, |last: &mut Option<(&Shape, _)>, solid| {
                let known = last.filter(|last| last.0 == solid);
                Some(last.insert(known.unwrap_or_else(|| (solid, self.shape.way_out_of(solid)))).1)
            })
        };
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
            let is_free = !self.is_taken(exit)
                && self.sweep(Vec2::ZERO, exit).is_none_or(|stop| stop.travel == exit);
            is_free.then_some((distance, exit))
        };
        let shortest = tried.fold(None, |best: Option<(Fx, Vec2)>, way| {
            exit_along(way, best.map_or(longest, |best| best.0 - Fx::EPSILON)).or(best)
        });
        let (distance, mut exit) = shortest?;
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
        Some((exit, if is_balanced { Escape::Balanced } else { Escape::Free }))
    }

    /// Whether something at the far end of a way plainly bars it. In a pile that is much quicker to
    /// see than what comes first.
    fn is_taken(&self, exit: Vec2) -> bool {
        let there = self.shape.translate(exit);
        self.is_any_near(there.bounds(), |other| {
            let impact = other.top.is_none().then(|| self.shape.cast(&other.shape, exit)).flatten();
            impact.is_some_and(|impact| !impact.time.along(exit).is_within(exit, JOIN))
        })
    }

    /// How far the body must go one way to leave all these solids, unless that is over `longest`.
    /// In a pile, few of them need measuring: the way out of those leaves the rest behind.
    fn distance_out<'a>(
        &self,
        mut solids: impl Iterator<Item = &'a Shape<'a>>,
        way: Direction,
        longest: Fx,
    ) -> Option<Fx> {
        let (mut distance, mut shift, mut measured) = (Fx::MIN, Vec2::ZERO, None);
        let is_short_enough = solids.all(|solid| {
            if !self.shape.is_freed_by(shift, solid) && measured.replace(solid) != Some(solid) {
                distance = distance.max(self.shape.distance_out_of(solid, way));
                shift = way.times(distance.max(0));
            }
            distance <= longest
        });
        is_short_enough.then_some(distance)
    }
}
