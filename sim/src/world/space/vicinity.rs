//! What lies around a mover. One move asks about nearly the same place five times or more, so the
//! World is searched once, and each question then goes through a short list.

use super::nearby::Obstacle;
use super::{Filter, Hit};
use crate::collision::SKIN;
use crate::{Rect, World};
use std::{cell::Cell, mem, ops::ControlFlow};

thread_local! {
    /// Empty buffers, for the next move.
    static SPARE: Cell<Vec<(Rect, Obstacle<'static>)>> = const { Cell::new(Vec::new()) };
}

pub(super) struct Vicinity<'a> {
    area: Rect,
    /// All that may overlap `area`, each with its bounds. Some may be there twice.
    found: Vec<(Rect, Obstacle<'a>)>,
}

impl<'a> Vicinity<'a> {
    #[inline(never)]
    pub(super) fn of(world: &'a World, area: Rect, filter: &Filter) -> Self {
        let mut found: Vec<(Rect, Obstacle)> = SPARE.try_with(Cell::take).unwrap_or_default();
        found.reserve(64);
        let _ = world.each_near(
            area,
            filter,
            #[inline(always)]
            |obstacle| {
                // Grown, for the rounding in the bounds of a turned shape.
                found.push((obstacle.shape.bounds().grow(SKIN), *obstacle));
                ControlFlow::Continue(())
            },
        );
        Self { area, found }
    }

    /// Whether it holds all that may overlap `area`.
    #[inline]
    pub(super) fn covers(&self, area: Rect) -> bool {
        let (own, Rect { min, max }) = (self.area, area);
        (own.min.x <= min.x) & (own.min.y <= min.y) & (max.x <= own.max.x) & (max.y <= own.max.y)
    }

    /// Those that may overlap `area`, each with its place in the list.
    #[inline]
    pub(super) fn near(&self, area: Rect) -> impl Iterator<Item = (usize, &Obstacle<'a>)> {
        let Rect { min, max } = area;
        self.found.iter().enumerate().filter_map(move |(place, (own, obstacle))| {
            let meets_across = (own.min.x < max.x) & (min.x < own.max.x);
            (meets_across & (own.min.y < max.y) & (min.y < own.max.y)).then_some((place, obstacle))
        })
    }

    /// All of an entity or a tile, or else nothing.
    #[inline]
    pub(super) fn parts_of(&self, hit: Hit) -> impl Iterator<Item = &Obstacle<'a>> {
        self.found.iter().map(|(_, obstacle)| obstacle).filter(move |part| part.hit == hit)
    }

    #[inline]
    pub(super) fn at(&self, place: usize) -> &Obstacle<'a> {
        &self.found[place].1
    }
}

impl Drop for Vicinity<'_> {
    #[inline]
    fn drop(&mut self) {
        // Collecting nothing keeps the memory, and lets go of the World that it borrowed.
        self.found.clear();
        let empty = mem::take(&mut self.found).into_iter().map_while(|_| None).collect();
        // While the thread is ending there is nowhere to put it, and it is simply freed.
        let _ = SPARE.try_with(|spare| spare.set(empty));
    }
}
