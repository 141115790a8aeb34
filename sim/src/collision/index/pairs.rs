//! The pairs of bodies whose bounds overlap.
//!
//! Between two grids, each body of one is the *asker* in hash, and is looked up in the other.
//! Within one grid, an asker looks only forward, so that a pair is met from one side:
//!
//! ```text
//!   its row    |   |   | A | > | > |     A  the asker's cell: the slots after its own
//!   row below  |   | v | v | v | v |     >  beside it       v  beneath it
//! ```
//!
//! Most runs have four slots or fewer. So a first pass tests four of each with no branch, and
//! what is left is put off to a second pass.

use super::Index;
use super::bounds::Bounds;
use super::collector::{Collector, Hits, ROOM, Run, Taker, Workspace};
use super::grid::{Cells, Grid, hash_of_row};
use super::group::Group;
use super::slots::{Slots, four_at};
use std::ops::{ControlFlow, Range};

/// Two grids whose bodies may meet, or the same one twice.
pub(crate) struct Neighbors<'a> {
    slots: &'a Slots,
    /// Each of its bodies is looked for in the other.
    asking: &'a Grid,
    searched: &'a Grid,
}

impl Index {
    /// Every two grids. The index must be settled.
    pub(crate) fn neighbors(&self) -> impl Iterator<Item = Neighbors<'_>> {
        let live = |first: usize| self.grids[first..].iter().filter(|grid| grid.live > 0);
        let grids = self.grids.iter().enumerate().filter(|(_, grid)| grid.live > 0);
        grids.flat_map(move |(number, one)| {
            live(number).map(move |other| {
                let is_cheaper = cost_of_looking_up(one, other) <= cost_of_looking_up(other, one);
                let (asking, searched) = if is_cheaper { (one, other) } else { (other, one) };
                Neighbors { slots: &self.slots, asking, searched }
            })
        })
    }
}

/// About how many times four bounds would be tested.
fn cost_of_looking_up(asking: &Grid, searched: &Grid) -> u64 {
    let cells = |axis: usize| u64::from(asking.body_size[axis] / searched.cell_size[axis]) + 3;
    let by_cell = cells(1) * (2 + cells(0) / 8);
    u64::from(asking.live) * by_cell.min(searched.slots.len() as u64 / 4 + 1)
}

impl Neighbors<'_> {
    pub(crate) fn groups(&self) -> [Group; 2] {
        [self.asking.group, self.searched.group]
    }

    /// Hands over the pairs whose bounds overlap, a few hundred at a time. One may come twice.
    pub(crate) fn candidates(&self, workspace: &mut Workspace, take: Taker) -> ControlFlow<()> {
        let mut collector = Collector::new(self.slots, self.searched.slots.end, workspace, take);
        let is_one_grid = self.asking.slots == self.searched.slots;
        if !is_one_grid {
            self.pair_across_grids(&mut collector)?;
        } else if self.searched.drift > 0 || self.searched.is_single_cell() {
            self.look_up_each::<true>(self.asking.slots.clone(), &mut collector)?;
        } else {
            self.pair_within_grid(&mut collector)?;
        }
        collector.finish()
    }

    /// Pairs within a grid whose bodies are all in their own cells. Each body looks at what follows
    /// it in its row and at the row below, so every pair is met from one side.
    fn pair_within_grid(&self, collector: &mut Collector) -> ControlFlow<()> {
        let Range { start, end } = self.searched.slots;
        let mut crowded = [0; ROOM];
        for first in (start..end).step_by(ROOM) {
            let slots = first..end.min(first + ROOM as u32);
            for &slot in self.test_nearest(slots, collector.lists, &mut crowded) {
                self.put_off_rest(slot, collector)?;
            }
            collector.finish()?;
        }
        ControlFlow::Continue(())
    }

    /// Tests each body against the first four beside it and the first four beneath it, with no
    /// branch. Returns the bodies that have more to look at.
    #[inline(never)]
    fn test_nearest<'a>(
        &self,
        slots: Range<u32>,
        lists: &mut Workspace,
        crowded: &'a mut [u32; ROOM],
    ) -> &'a [u32] {
        let (all, forward) = (self.slots.bounds.as_slice(), ForwardCells::of(self.searched));
        let starts = forward.cells.starts(&self.slots.starts);
        let (mut hit_count, mut crowded_count) = (0_usize, 0_usize);
        for (asker, five) in slots.clone().zip(all[slots.start as usize..].array_windows::<5>()) {
            let [bounds, beside @ ..] = five;
            let [_, last_beside, first, last] = forward.of_asker(bounds);
            let (first_beneath, probe) = (starts[first], bounds.probe());
            let beneath = four_at(all, first_beneath);
            let bits = probe.meets_four(beside) | probe.meets_four(beneath) << 4;
            lists.hits.items[hit_count % ROOM] = Hits { asker, first: first_beneath, bits };
            hit_count = hit_count.wrapping_add(usize::from(bits != 0));

            let after = |cell: usize| starts[cell.wrapping_add(1)];
            // A run beside that passes the end of the table ends before the asker, and so is long.
            let beside_length = after(last_beside).wrapping_sub(asker).wrapping_sub(1);
            let longer = beside_length.max(after(last).wrapping_sub(first_beneath));
            let is_crowded = (longer > 4) | (last < first);
            crowded[crowded_count % ROOM] = asker;
            crowded_count = crowded_count.wrapping_add(usize::from(is_crowded));
        }
        lists.hits.len = hit_count;
        &crowded[..crowded_count]
    }

    /// Puts off what [`test_nearest`](Self::test_nearest) has left of a body's two runs.
    #[inline(always)]
    fn put_off_rest(&self, asker: u32, collector: &mut Collector) -> ControlFlow<()> {
        let (bounds, forward) =
            (&self.slots.bounds[asker as usize], ForwardCells::of(self.searched));
        if bounds.is_empty() {
            return ControlFlow::Continue(());
        }
        let (slots, starts) = (&self.searched.slots, forward.cells.starts(&self.slots.starts));
        let [own, last_beside, first, last] = forward.of_asker(bounds);
        for (start, first, last) in [(asker + 1, own, last_beside), (starts[first], first, last)] {
            let mut start = start + 4;
            if last < first {
                collector.put_off(asker, start..slots.end)?;
                start = slots.start;
            }
            collector.put_off(asker, start..starts[last + 1])?;
        }
        ControlFlow::Continue(())
    }

    /// Pairs between two grids.
    fn pair_across_grids(&self, collector: &mut Collector) -> ControlFlow<()> {
        const AT_ONCE: usize = ROOM / 4;
        let Range { start, end } = self.asking.slots;
        if self.searched.is_single_cell() {
            return self.look_up_each::<false>(start..end, collector);
        }
        let mut left_out = [0; ROOM];
        for first in (start..end).step_by(AT_ONCE) {
            let slots = first..end.min(first + AT_ONCE as u32);
            collector.make_room(3 * slots.len())?;
            let askers = self.look_up_in_three_rows(slots, collector.lists, &mut left_out);
            self.look_up_each::<false>(askers.iter().copied(), collector)?;
        }
        ControlFlow::Continue(())
    }

    /// Tests each asker against the first four bodies in each of three rows, and puts off the rest
    /// of those rows. Leaves out, and returns, the askers that reach further or past the end of the table.
    #[inline(never)]
    fn look_up_in_three_rows<'a>(
        &self,
        slots: Range<u32>,
        lists: &mut Workspace,
        left_out: &'a mut [u32; ROOM],
    ) -> &'a [u32] {
        let (all, searched) = (self.slots.bounds.as_slice(), self.searched.clone());
        let (cells, widest_run) = (searched.cells, searched.widest_run());
        let starts = cells.starts(&self.slots.starts);
        let (firsts, ends) = (&starts[..starts.len() - 1], &starts[1..]);
        let (mut hit_count, mut run_count, mut left_out_count) =
            (lists.hits.len, lists.runs.len, 0);
        for (asker, bounds) in slots.clone().zip(&all[slots.start as usize..]) {
            let [[left, top], [right, bottom]] = searched.corners_near(bounds);
            let first_row = cells.row(top);
            let mut is_left_out = (cells.row(bottom).wrapping_sub(first_row) > 2)
                | (right.wrapping_sub(left) as u32 >= widest_run);
            if !is_left_out {
                let (probe, row) = (bounds.probe(), hash_of_row(first_row));
                let [left, right] = [left, right].map(|x| cells.hash_of_x(x).wrapping_add(row));
                for row in [0, 1, 2].map(hash_of_row) {
                    let (first, last) = (
                        cells.at_hash(left.wrapping_add(row)),
                        cells.at_hash(right.wrapping_add(row)),
                    );
                    if last < first {
                        is_left_out = true;
                        break;
                    }
                    let (end, first) = (ends[last], firsts[first]);
                    let bits = probe.meets_four(four_at(all, first)) << 4;
                    lists.hits.items[hit_count % ROOM] = Hits { asker, first, bits };
                    hit_count = hit_count.wrapping_add(usize::from(bits != 0));
                    let start = first.wrapping_add(4);
                    lists.runs.items[run_count % ROOM] = Run { asker, start, end };
                    run_count = run_count.wrapping_add(usize::from(start < end));
                }
            }
            if is_left_out {
                left_out[left_out_count % ROOM] = asker;
                left_out_count += 1;
            }
        }
        (lists.hits.len, lists.runs.len) = (hit_count, run_count);
        &left_out[..left_out_count]
    }

    /// Looks for each of these in the other grid. Within one grid, a pair is left to the earlier body.
    #[inline(never)]
    fn look_up_each<const IS_ONE_GRID: bool>(
        &self,
        askers: impl Iterator<Item = u32>,
        collector: &mut Collector,
    ) -> ControlFlow<()> {
        let (searched, starts) = (self.searched.clone(), self.slots.starts.as_slice());
        for slot in askers {
            let bounds = &self.slots.bounds[slot as usize];
            if bounds.is_empty() {
                continue;
            }
            let probe = bounds.probe();
            let least = if IS_ONE_GRID { slot + 1 } else { 0 };
            searched.runs_near(
                starts,
                bounds,
                #[inline(always)]
                |run| collector.test(slot, probe, run.start.max(least)..run.end.max(least)),
            )?;
        }
        ControlFlow::Continue(())
    }
}

/// The cells that an asker looks at within its own grid.
struct ForwardCells {
    cells: Cells,
    /// What takes a hash from a body's corner to the leftmost in the row below that could reach it.
    hash_to_below_left: u64,
}

impl ForwardCells {
    #[inline(always)]
    fn of(grid: &Grid) -> Self {
        let hash_to_below_left =
            hash_of_row(1).wrapping_sub(grid.cells.hash_of_x(grid.body_size[0] as i32));
        Self { cells: grid.cells, hash_to_below_left }
    }

    /// The first and last cell beside it, and the first and last beneath it.
    #[inline(always)]
    fn of_asker(&self, bounds: &Bounds) -> [usize; 4] {
        let ([left, top], [right, _]) = (bounds.min(), bounds.max());
        let row = hash_of_row(self.cells.row(top));
        let [left, right] = [left, right].map(|x| self.cells.hash_of_x(x).wrapping_add(row));
        let hashes = [
            left,
            right,
            left.wrapping_add(self.hash_to_below_left),
            right.wrapping_add(hash_of_row(1)),
        ];
        hashes.map(|hash| self.cells.at_hash(hash))
    }
}
