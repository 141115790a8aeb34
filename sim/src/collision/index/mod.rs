//! Finds the bodies near a place, and the pairs of bodies near each other.
//!
//! The index is a cache. It may offer a body twice and in any order, so nothing about it can show in
//! a result.
//!
//! All bodies lie in one array of slots, as a stack of batches:
//!
//! ```text
//!  slot 0                                                  first_unsorted    used
//!  |------------- bottom batch -------------|-- newer batch --|-- unsorted --|- free -|
//!  |   grid: walls   | grid: rocks | bosses |  grid: bullets  |  up to 16    |
//!                   /               \
//!                  | a b | | c | _ d |   sorted by cell; `_` is a gap that a body has left
//!                  ^     ^ ^   ^
//!                  starts: the first slot of each cell
//! ```
//!
//! A body that moves a little keeps its slot. One that is new, or has gone far, joins the unsorted
//! ones. When those are full they become a batch, which takes in the batches below that are not much
//! larger. So what stands still is left alone, and a search meets only a few batches.
//!
//! | Word | Means | File |
//! |---|---|---|
//! | body | what the index knows of a collider: its bounds, group and profile | `body.rs` |
//! | bounds | an upright box round it, in units of 1/64 px | `bounds.rs` |
//! | probe | bounds laid out to be tested against four others at once | `bounds.rs` |
//! | lane | the strip that a sweep covers | `lane.rs` |
//! | group | a layer and a mask | `group.rs` |
//! | profile | the size and angle of a turned box or a circle | `profile.rs` |
//! | tag | a slot's entity and group, in 32 bits | `body.rs` |
//! | slot, run | a place in the array; some slots side by side | `slots.rs` |
//! | grid | a spatial hash of a batch's bodies of one group and about one size | `grid.rs` |
//! | batch | bodies that were sorted into grids together | `filing.rs` |
//!
//! A search for pairs narrows in three stages, and leaves the exact test to its caller:
//!
//! ```text
//!    pairs.rs           collector.rs             screening.rs
//!  nearby cells --> bounds that overlap --> a rough test of shapes --> apart: dropped
//!                           |                       |        '-------> possible
//!                           '-- two upright boxes --'----------------> certain
//! ```

mod body;
mod bounds;
mod collector;
mod filing;
mod grid;
mod group;
mod lane;
mod pairs;
mod profile;
mod screening;
mod slots;

pub(crate) use body::Body;
pub(crate) use collector::Workspace;
pub(crate) use filing::Filer;
pub(crate) use group::Group;
pub(crate) use pairs::Neighbors;

use super::{Fraction, Sweep};
use crate::{Fx, Layers, Rect};
use body::Tag;
use bounds::Bounds;
use filing::Batch;
use grid::Grid;
use group::Groups;
use lane::Lane;
use slots::Slots;
use std::ops::{ControlFlow, Range};

/// Its fraction, times 2⁶⁴.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
const MOST_UNSORTED: usize = 16;
/// A new batch takes in the one below unless that is this many times larger.
const BATCH_GROWTH: usize = 4;

/// So much has changed that the index must be built anew.
pub(crate) struct Outgrown;

#[derive(Default)]
pub(crate) struct Index {
    slots: Slots,
    grids: Vec<Grid>,
    /// The first grid of each batch but the bottom one.
    batches: Vec<usize>,
    /// The slots from here on are in no grid.
    first_unsorted: usize,
    groups: Groups,
    waiting: Batch,
    least_cell: u32,
}

impl Index {
    /// Makes sure that nothing allocates while there are at most this many bodies, and entities.
    pub(crate) fn reserve(&mut self, bodies: usize, entities: usize) {
        if bodies + 2 * MOST_UNSORTED > self.waiting.room() {
            let bodies = bodies + bodies / 64 + 4 * MOST_UNSORTED;
            self.waiting.make_room(bodies);
            // The eighth is for those that leave their slots.
            self.slots.make_room(bodies + bodies / 8);
            self.grids.reserve(32);
            self.batches.reserve(16);
        }
        self.cover_entities(entities);
    }

    /// Makes room for the entities whose index is below this.
    #[inline]
    pub(crate) fn cover_entities(&mut self, entities: usize) {
        self.slots.cover_entities(entities);
    }

    /// Forgets all bodies, and files those that `fill` adds. Room must have been reserved.
    #[inline]
    pub(crate) fn rebuild(&mut self, least_cell: Fx, fill: impl FnOnce(&mut Filer)) {
        self.least_cell = bounds::to_units(least_cell);
        self.groups = Groups::default();
        self.grids.clear();
        self.batches.clear();
        self.slots.used = 0;
        self.waiting.fill(&mut self.groups, &mut self.slots.profiles, fill);
        self.file_waiting();
    }

    fn file_waiting(&mut self) {
        self.waiting.file(&self.groups, self.least_cell, &mut self.grids, &mut self.slots);
        self.first_unsorted = self.slots.used;
    }

    /// Takes note of what one entity is now.
    #[inline]
    pub(crate) fn refile(&mut self, entity: u32, body: Option<Body>) -> Result<(), Outgrown> {
        if let (Some(slot), Some(body)) = (self.slots.find(entity), body) {
            let tag = Tag::new(entity, self.groups.number(body.group), body.profile.is_none());
            let grid = self.grid_of(slot).map(|grid| &mut self.grids[grid]);
            let stays = grid.is_none_or(|grid| {
                grid.group_number == tag.group()
                    && grid.keeps(&self.slots.starts, slot as u32, &body.bounds)
            });
            if stays {
                self.slots.put(slot, tag, body);
                return Ok(());
            }
        }
        self.remove(entity);
        body.map_or(Ok(()), |body| self.add_unsorted(entity, body))
    }

    /// Hides an entity until it is filed again.
    #[inline(always)]
    pub(crate) fn remove(&mut self, entity: u32) {
        if let Some(slot) = self.slots.find(entity) {
            self.slots.bounds[slot] = Bounds::EMPTY;
            if let Some(grid) = self.grid_of(slot) {
                self.grids[grid].live -= 1;
            }
        }
    }

    fn add_unsorted(&mut self, entity: u32, body: Body) -> Result<(), Outgrown> {
        let slot = self.slots.used;
        if slot == self.slots.room() {
            return Err(Outgrown);
        }
        self.slots.by_entity[entity as usize] = slot as u32;
        let tag = Tag::new(entity, self.groups.number(body.group), body.profile.is_none());
        self.slots.put(slot, tag, body);
        self.slots.used += 1;
        if self.unsorted().len() > MOST_UNSORTED { self.settle() } else { Ok(()) }
    }

    /// Files a batch of bodies that have all changed, the work of one loop over them. No entity
    /// may be named twice.
    #[inline]
    pub(crate) fn refile_many(
        &mut self,
        entities: impl ExactSizeIterator<Item = u32> + Clone,
        fill: impl FnOnce(&mut Filer),
    ) -> Result<(), Outgrown> {
        if entities.len() > self.waiting.room() {
            return Err(Outgrown);
        }
        if !self.drop_top_batch_of(entities.clone()) {
            entities.for_each(|entity| self.remove(entity));
        }
        self.waiting.fill(&mut self.groups, &mut self.slots.profiles, fill);
        self.settle()
    }

    /// Drops the top batch if it is just these entities, as it is when one loop moves the same
    /// bodies in every frame.
    #[inline]
    fn drop_top_batch_of(&mut self, entities: impl ExactSizeIterator<Item = u32>) -> bool {
        let Some(&first_grid) = self.batches.last() else { return false };
        let Some(first_slot) = self.slots.used.checked_sub(entities.len()) else { return false };
        let is_top =
            self.grids.get(first_grid).is_some_and(|grid| grid.slots.start as usize == first_slot)
                && self.slots.are_all_from(first_slot, entities);
        if is_top {
            self.grids.truncate(first_grid);
            self.batches.pop();
            (self.slots.used, self.first_unsorted) = (first_slot, first_slot);
        }
        is_top
    }

    #[inline]
    fn grid_of(&self, slot: usize) -> Option<usize> {
        self.grids.iter().position(|grid| slot < grid.slots.end as usize)
    }

    /// Puts every body in a grid.
    pub(crate) fn settle(&mut self) -> Result<(), Outgrown> {
        let mut count = self.waiting.len() + self.unsorted().len();
        if count == 0 {
            return Ok(());
        }
        let mut first_slot = self.first_unsorted;
        while let Some(&first) = self.batches.last() {
            let live = self.grids[first..].iter().map(|grid| grid.live as usize).sum::<usize>();
            if live > BATCH_GROWTH * count {
                break;
            }
            count += live;
            first_slot = self.grids.get(first).map_or(first_slot, |grid| grid.slots.start as usize);
            self.grids.truncate(first);
            self.batches.pop();
        }
        if first_slot + count > self.slots.room() || count > self.waiting.room() {
            self.waiting.clear();
            return Err(Outgrown);
        }
        let Slots { bounds, tags, profiles, used, .. } = &mut self.slots;
        self.waiting.fill(&mut self.groups, profiles, |filer| {
            for slot in (first_slot..*used).filter(|&slot| !bounds[slot].is_empty()) {
                filer.add_tagged(bounds[slot], tags[slot]);
            }
        });
        *used = first_slot;
        self.batches.push(self.grids.len());
        self.file_waiting();
        Ok(())
    }

    /// Whether most slots have been left, so that a new index would be quicker to search.
    pub(crate) fn is_mostly_gaps(&self) -> bool {
        let live: u32 = self.grids.iter().map(|grid| grid.live).sum();
        self.first_unsorted > 2 * live as usize + 4 * MOST_UNSORTED
    }

    fn grids_for(&self, mask: Layers) -> impl Iterator<Item = &Grid> {
        self.grids.iter().filter(move |grid| (grid.live > 0) & grid.group.passes(mask))
    }

    fn unsorted(&self) -> Range<u32> {
        self.first_unsorted as u32..self.slots.used as u32
    }

    /// Visits the index of every entity that may overlap `area` and pass `mask`, but for `asker`.
    #[inline(always)]
    pub(crate) fn search(
        &self,
        area: Rect,
        mask: Layers,
        asker: Option<u32>,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let bounds = Bounds::covering(area);
        let own_slot = asker.and_then(|entity| self.slots.find(entity));
        let skipped = own_slot.map_or(u32::MAX, |slot| slot as u32);
        let mut visit_slot = |slot: usize| visit(self.slots.tags[slot].entity());
        for grid in self.grids_for(mask) {
            grid.runs_near(
                &self.slots.starts,
                &bounds,
                #[inline(always)]
                |run| self.slots.each_hit(&bounds, run, grid.is_roomy(), skipped, &mut visit_slot),
            )?;
        }
        if self.unsorted().is_empty() {
            return ControlFlow::Continue(());
        }
        self.slots.each_hit(&bounds, self.unsorted(), true, skipped, visit_slot)
    }

    /// Visits the index of every entity that may be in the way of a sweep and pass `mask`. `visit`
    /// returns the time of the earliest impact so far, and what comes later may be left out.
    pub(crate) fn search_along(
        &self,
        sweep: &Sweep,
        mask: Layers,
        mut earliest: Fraction,
        mut visit: impl FnMut(u32) -> Fraction,
    ) {
        let (lane, whole) = (Lane::of(sweep), Bounds::covering(sweep.bounds()));
        let mut search = |bounds: &Bounds, grid: Option<&Grid>, earliest: &mut Fraction| {
            // Up to the earliest impact.
            let mut open = bounds.probe();
            let is_roomy = grid.is_none_or(Grid::is_roomy);
            let mut visit_run = |run| {
                self.slots.each_hit(
                    bounds,
                    run,
                    is_roomy,
                    u32::MAX,
                    #[inline(always)]
                    |slot| {
                        let own = &self.slots.bounds[slot];
                        if open.meets(own) & lane.may_meet(own) {
                            let time = visit(self.slots.tags[slot].entity());
                            if std::mem::replace(earliest, time) != time {
                                open = Bounds::covering(sweep.bounds_until(time)).probe();
                            }
                        }
                        ControlFlow::Continue(())
                    },
                )
            };
            let _ = match grid {
                Some(grid) => grid.runs_near(&self.slots.starts, bounds, visit_run),
                None => visit_run(self.unsorted()),
            };
        };
        if !self.unsorted().is_empty() {
            search(&whole, None, &mut earliest);
        }
        for grid in self.grids_for(mask) {
            let cell = grid.cell_size[0].max(grid.cell_size[1]);
            let stride = bounds::to_pixels((cell + cell / 2) as i32);
            sweep.march(whole.to_rect(), stride, grid.live / 16, |piece| {
                search(&Bounds::covering(piece), Some(grid), &mut earliest);
                earliest
            });
        }
    }
}
