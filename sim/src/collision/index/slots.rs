//! The arrays that all grids keep their bodies in.

use super::body::Tag;
use super::bounds::{Bounds, Probe};
use std::ops::{ControlFlow, Range};

#[derive(Default)]
pub(super) struct Slots {
    /// With spare ones at the end, so that four can be read from any slot.
    pub(super) bounds: Vec<Bounds>,
    pub(super) tags: Vec<Tag>,
    /// The first slot of each cell.
    pub(super) starts: Vec<u32>,
    /// The slot of each entity, by index. It is never cleared: [`find`](Self::find) checks it.
    pub(super) by_entity: Vec<u32>,
    pub(super) used: usize,
}

impl Slots {
    pub(super) fn make_room(&mut self, bodies: usize) {
        grow(&mut self.bounds, bodies + 4, Bounds::EMPTY);
        grow(&mut self.tags, bodies, Tag::default());
        grow(&mut self.starts, 2 * bodies, 0);
    }

    pub(super) fn cover_entities(&mut self, entities: usize) {
        grow(&mut self.by_entity, entities, u32::MAX);
    }

    pub(super) fn room(&self) -> usize {
        self.tags.len()
    }

    #[inline]
    pub(super) fn find(&self, entity: u32) -> Option<usize> {
        let slot = *self.by_entity.get(entity as usize)? as usize;
        let is_there = slot < self.used && self.tags[slot].entity() == entity;
        (is_there && !self.bounds[slot].is_empty()).then_some(slot)
    }

    /// A bit for each of the first four slots of a run that the probe overlaps.
    #[inline(always)]
    pub(super) fn first_hits(&self, probe: Probe, run: Range<u32>) -> u32 {
        let four = self.bounds[run.start as usize..].first_chunk().expect("spare slots follow");
        probe.meets_four(four) & !(u32::MAX << run.end.wrapping_sub(run.start).min(4))
    }

    /// Visits the slots of a run that the probe overlaps.
    #[inline(always)]
    pub(super) fn each_hit(
        &self,
        probe: Probe,
        mut run: Range<u32>,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        loop {
            let mut hits = self.first_hits(probe, run.clone());
            while hits != 0 {
                visit(run.start.wrapping_add(hits.trailing_zeros()) as usize)?;
                hits &= hits - 1;
            }
            run.start = run.start.wrapping_add(4);
            if run.start >= run.end {
                return ControlFlow::Continue(());
            }
        }
    }
}

fn grow<T: Clone>(items: &mut Vec<T>, length: usize, filler: T) {
    if items.len() < length {
        items.reserve_exact(length - items.len());
        items.resize(length, filler);
    }
}
