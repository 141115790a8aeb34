//! The pairs of bodies whose bounds overlap.

use super::Index;
use super::bounds::Probe;
use super::grid::Grid;
use super::group::Group;
use super::slots::Slots;
use std::ops::{ControlFlow, Range};

/// Two grids whose bodies may meet, or the same one twice.
pub(crate) struct Neighbors<'a> {
    slots: &'a Slots,
    /// Each of its bodies is looked for in the other.
    seekers: &'a Grid,
    sought: &'a Grid,
}

/// Two bodies whose bounds overlap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Candidate {
    /// By index, in the order of [`Neighbors::groups`].
    pub(crate) entities: [u32; 2],
    /// Their shapes overlap too, so there is no need to fetch them.
    pub(crate) is_certain: bool,
}

impl Index {
    /// Every two grids. The index must be settled.
    pub(crate) fn neighbors(&self) -> impl Iterator<Item = Neighbors<'_>> {
        let live = |first: usize| self.grids[first..].iter().filter(|grid| grid.live > 0);
        let grids = self.grids.iter().enumerate().filter(|(_, grid)| grid.live > 0);
        grids.flat_map(move |(number, one)| {
            live(number).map(move |other| {
                let is_cheaper = cost_of_seeking(one, other) <= cost_of_seeking(other, one);
                let (seekers, sought) = if is_cheaper { (one, other) } else { (other, one) };
                Neighbors { slots: &self.slots, seekers, sought }
            })
        })
    }
}

/// About how many times four bounds would be tested.
fn cost_of_seeking(seekers: &Grid, sought: &Grid) -> u64 {
    let cells = |axis: usize| u64::from(seekers.body_size[axis] / sought.cell_size[axis]) + 3;
    let by_cell = cells(1) * (2 + cells(0) / 8);
    u64::from(seekers.live) * by_cell.min(sought.slots.len() as u64 / 4 + 1)
}

impl Neighbors<'_> {
    /// How many candidates are handed over together, at most.
    pub(crate) const MOST_AT_ONCE: usize = ROOM;

    pub(crate) fn groups(&self) -> [Group; 2] {
        [self.seekers.group, self.sought.group]
    }

    /// Hands over the candidates a few hundred at a time. A pair may come twice.
    pub(crate) fn candidates(
        &self,
        take: &mut dyn FnMut(&[Candidate]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut found = Found { slots: self.slots, hits: [Hits::default(); ROOM], count: 0, take };
        let is_one_grid = self.seekers.slots == self.sought.slots;
        if is_one_grid && self.sought.drift == 0 && !self.sought.is_single_cell() {
            self.sweep(&mut found)?;
        } else {
            self.seek(is_one_grid, &mut found)?;
        }
        found.hand_over()
    }

    /// Pairs within a grid whose bodies are all in their own cells. Each body looks at what follows
    /// it in its row and at the row below, so every pair is met from one side.
    fn sweep(&self, found: &mut Found) -> ControlFlow<()> {
        let (grid, starts) = (self.sought, self.slots.starts.as_slice());
        let (cells, reach) = (grid.cells, grid.body_size[0] as i32);
        let bodies = &self.slots.bounds[grid.slots.start as usize..grid.slots.end as usize];
        for (slot, bounds) in grid.slots.clone().zip(bodies) {
            if bounds.is_empty() {
                continue;
            }
            let ([left, top], [right, _]) = (bounds.min(), bounds.max());
            let row = cells.row(top);
            let below = row.wrapping_add(1);
            let (own, beside) = (cells.at(left, row), cells.at(right, row));
            let (first, last) = (cells.at(left.wrapping_sub(reach), below), cells.at(right, below));
            let probe = bounds.probe();
            if (beside < own) | (last < first) {
                self.sweep_round_ring(slot, probe, [own, beside, first, last], found)?;
                continue;
            }
            found.test(slot, probe, slot.wrapping_add(1)..starts[beside + 1])?;
            found.test(slot, probe, starts[first]..starts[last + 1])?;
        }
        ControlFlow::Continue(())
    }

    /// The step of [`sweep`](Self::sweep) for a body whose runs pass the end of the ring.
    #[cold]
    fn sweep_round_ring(
        &self,
        slot: u32,
        probe: Probe,
        [own, beside, first, last]: [usize; 4],
        found: &mut Found,
    ) -> ControlFlow<()> {
        let (slots, starts) = (&self.sought.slots, &self.slots.starts);
        for (mut start, first, last) in [(slot + 1, own, beside), (starts[first], first, last)] {
            if last < first {
                found.test(slot, probe, start..slots.end)?;
                start = slots.start;
            }
            found.test(slot, probe, start..starts[last + 1])?;
        }
        ControlFlow::Continue(())
    }

    fn seek(&self, is_one_grid: bool, found: &mut Found) -> ControlFlow<()> {
        for slot in self.seekers.slots.clone() {
            let bounds = &self.slots.bounds[slot as usize];
            if bounds.is_empty() {
                continue;
            }
            let probe = bounds.probe();
            // Within one grid, a pair is left to the earlier body.
            let least = if is_one_grid { slot + 1 } else { 0 };
            self.sought.runs_near(&self.slots.starts, bounds, |run| {
                found.test(slot, probe, run.start.max(least)..run.end.max(least))
            })?;
        }
        ControlFlow::Continue(())
    }
}

const ROOM: usize = 128;

/// Which of the four slots from `first` the body in `seeker` overlaps.
#[derive(Clone, Copy, Default)]
struct Hits {
    seeker: u32,
    first: u32,
    bits: u32,
}

/// Gathers hits with no branch on whether there are any, which could not be predicted.
struct Found<'a> {
    slots: &'a Slots,
    hits: [Hits; ROOM],
    count: usize,
    take: &'a mut dyn FnMut(&[Candidate]) -> ControlFlow<()>,
}

impl Found<'_> {
    #[inline(always)]
    fn test(&mut self, seeker: u32, probe: Probe, mut run: Range<u32>) -> ControlFlow<()> {
        loop {
            let bits = self.slots.first_hits(probe, run.clone());
            self.hits[self.count % ROOM] = Hits { seeker, first: run.start, bits };
            self.count = self.count.wrapping_add(usize::from(bits != 0));
            if self.count == ROOM {
                self.hand_over()?;
            }
            run.start = run.start.wrapping_add(4);
            if run.start >= run.end {
                return ControlFlow::Continue(());
            }
        }
    }

    #[inline(never)]
    fn hand_over(&mut self) -> ControlFlow<()> {
        let Slots { bounds, tags, .. } = self.slots;
        let mut candidates = [Candidate::default(); ROOM];
        // Each round takes one hit from every entry, and keeps the entries that have more.
        while self.count > 0 {
            let count = std::mem::take(&mut self.count);
            for (index, candidate) in candidates[..count].iter_mut().enumerate() {
                let Hits { seeker, first, bits } = self.hits[index];
                let (one, other) = (seeker as usize, (first + bits.trailing_zeros()) as usize);
                let are_boxes = tags[one].fills_bounds() & tags[other].fills_bounds();
                *candidate = Candidate {
                    entities: [tags[one].entity(), tags[other].entity()],
                    is_certain: are_boxes & bounds[one].overlaps_beyond_doubt(&bounds[other]),
                };
                let bits = bits & bits.wrapping_sub(1);
                self.hits[self.count % ROOM] = Hits { seeker, first, bits };
                self.count += usize::from(bits != 0);
            }
            (self.take)(&candidates[..count])?;
        }
        ControlFlow::Continue(())
    }
}
