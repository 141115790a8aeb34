//! The arrays that all grids keep their bodies in.

use super::body::{Body, Tag};
use super::bounds::{Bounds, Probe};
use super::profile::Profile;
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
    /// By entity, for the bodies that have one.
    pub(super) profiles: Vec<Profile>,
    pub(super) used: usize,
}

impl Slots {
    pub(super) fn make_room(&mut self, bodies: usize) {
        grow(&mut self.bounds, bodies + 5, Bounds::EMPTY);
        grow(&mut self.tags, bodies, Tag::default());
        grow(&mut self.starts, 2 * bodies, 0);
    }

    pub(super) fn cover_entities(&mut self, entities: usize) {
        grow(&mut self.by_entity, entities, u32::MAX);
        grow(&mut self.profiles, entities, Profile::default());
    }

    #[inline(always)]
    pub(super) fn put(&mut self, slot: usize, tag: Tag, body: Body) {
        (self.bounds[slot], self.tags[slot]) = (body.bounds, tag);
        if let Some(profile) = body.profile {
            self.profiles[tag.entity() as usize] = profile;
        }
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

    /// Whether each of these entities was last put in this slot or a later one.
    #[inline]
    pub(super) fn are_all_from(
        &self,
        first: usize,
        mut entities: impl Iterator<Item = u32>,
    ) -> bool {
        let (tags, by_entity) = (&self.tags[first..self.used], self.by_entity.as_slice());
        entities.all(|entity| {
            let slot = by_entity.get(entity as usize).map_or(usize::MAX, |&slot| slot as usize);
            tags.get(slot.wrapping_sub(first)).is_some_and(|tag| tag.entity() == entity)
        })
    }

    /// Of the four slots from `first` whose bounds overlap an area, drops those whose bodies are
    /// plainly clear of it.
    #[inline(never)]
    fn without_clear(&self, first: u32, hits: u32, area: &Bounds) -> u32 {
        let (mut unseen, mut kept) = (hits, hits);
        while unseen != 0 {
            let lane = unseen.trailing_zeros();
            let slot = first.wrapping_add(lane) as usize;
            let (tag, own) = (self.tags[slot], &self.bounds[slot]);
            let is_clear =
                !tag.fills_bounds() && self.profiles[tag.entity() as usize].is_clear_of(own, area);
            kept &= !(u32::from(is_clear) << lane);
            unseen &= unseen - 1;
        }
        kept
    }

    /// A bit for each of the first four slots of a run that the probe overlaps.
    #[inline(always)]
    pub(super) fn first_hits(&self, probe: Probe, run: Range<u32>) -> u32 {
        let within_run = !(u32::MAX << run.end.wrapping_sub(run.start).min(4));
        probe.meets_four(four_at(&self.bounds, run.start)) & within_run
    }

    /// Visits the slots of a run that may overlap an area, but for one. `is_roomy` is whether some of
    /// their bounds may be mostly empty.
    #[inline(always)]
    pub(super) fn each_hit(
        &self,
        area: &Bounds,
        mut run: Range<u32>,
        is_roomy: bool,
        skipped: u32,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let probe = area.probe();
        loop {
            let skipped_bit = 1 << skipped.wrapping_sub(run.start).min(4);
            let mut hits = self.first_hits(probe, run.clone()) & !skipped_bit;
            if is_roomy && hits != 0 {
                hits = self.without_clear(run.start, hits, area);
            }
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

/// The four bounds from a slot on.
#[inline(always)]
pub(super) fn four_at(bounds: &[Bounds], slot: u32) -> &[Bounds; 4] {
    bounds[slot as usize..slot as usize + 4].try_into().expect("the length is four")
}

pub(super) fn grow<T: Clone>(items: &mut Vec<T>, length: usize, filler: T) {
    if items.len() < length {
        items.reserve_exact(length - items.len());
        items.resize(length, filler);
    }
}
