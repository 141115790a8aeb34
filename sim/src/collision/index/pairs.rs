//! The pairs of bodies whose bounds overlap.

use super::Index;
use super::bounds::Bounds;
use super::found::{Found, Hits, ROOM, Run, Taker, Workspace};
use super::grid::{Cells, Grid, row_turn};
use super::group::Group;
use super::slots::{Slots, four_at};
use std::ops::{ControlFlow, Range};

/// Two grids whose bodies may meet, or the same one twice.
pub(crate) struct Neighbors<'a> {
    slots: &'a Slots,
    /// Each of its bodies is looked for in the other.
    seekers: &'a Grid,
    sought: &'a Grid,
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
    pub(crate) fn groups(&self) -> [Group; 2] {
        [self.seekers.group, self.sought.group]
    }

    /// Hands over the pairs whose bounds overlap, a few hundred at a time. One may come twice.
    pub(crate) fn candidates(&self, workspace: &mut Workspace, take: Taker) -> ControlFlow<()> {
        let mut found = Found::new(self.slots, self.sought.slots.end, workspace, take);
        let is_one_grid = self.seekers.slots == self.sought.slots;
        if !is_one_grid {
            self.seek_across(&mut found)?;
        } else if self.sought.drift > 0 || self.sought.is_single_cell() {
            self.seek::<true>(self.seekers.slots.clone(), &mut found)?;
        } else {
            self.sweep(&mut found)?;
        }
        found.finish()
    }

    /// Pairs within a grid whose bodies are all in their own cells. Each body looks at what follows
    /// it in its row and at the row below, so every pair is met from one side.
    fn sweep(&self, found: &mut Found) -> ControlFlow<()> {
        let Range { start, end } = self.sought.slots;
        let mut crowded = [0; ROOM];
        for first in (start..end).step_by(ROOM) {
            let slots = first..end.min(first + ROOM as u32);
            for &slot in self.sweep_nearest(slots, found.lists, &mut crowded) {
                self.sweep_rest(slot, found)?;
            }
            found.finish()?;
        }
        ControlFlow::Continue(())
    }

    /// Tests each body against the first four beside it and the first four beneath it, with no
    /// branch. Returns the bodies that have more to look at.
    #[inline(never)]
    fn sweep_nearest<'a>(
        &self,
        slots: Range<u32>,
        lists: &mut Workspace,
        crowded: &'a mut [u32; ROOM],
    ) -> &'a [u32] {
        let (all, sight) = (self.slots.bounds.as_slice(), Sight::of(self.sought));
        let starts = sight.cells.starts(&self.slots.starts);
        let (mut hit_count, mut crowded_count) = (0_usize, 0_usize);
        for (seeker, five) in slots.clone().zip(all[slots.start as usize..].array_windows::<5>()) {
            let [bounds, beside @ ..] = five;
            let [_, last_beside, first, last] = sight.cells_seen_by(bounds);
            let (first_beneath, probe) = (starts[first], bounds.probe());
            let beneath = four_at(all, first_beneath);
            let bits = probe.meets_four(beside) | probe.meets_four(beneath) << 4;
            lists.hits.items[hit_count % ROOM] = Hits { seeker, first: first_beneath, bits };
            hit_count = hit_count.wrapping_add(usize::from(bits != 0));

            let after = |cell: usize| starts[cell.wrapping_add(1)];
            // A run beside that passes the end of the ring ends before the seeker, and so is long.
            let beside_length = after(last_beside).wrapping_sub(seeker).wrapping_sub(1);
            let longer = beside_length.max(after(last).wrapping_sub(first_beneath));
            let is_crowded = (longer > 4) | (last < first);
            crowded[crowded_count % ROOM] = seeker;
            crowded_count = crowded_count.wrapping_add(usize::from(is_crowded));
        }
        lists.hits.len = hit_count;
        &crowded[..crowded_count]
    }

    /// Puts off what [`sweep_nearest`](Self::sweep_nearest) has left of a body's two runs.
    #[inline(always)]
    fn sweep_rest(&self, seeker: u32, found: &mut Found) -> ControlFlow<()> {
        let (bounds, sight) = (&self.slots.bounds[seeker as usize], Sight::of(self.sought));
        if bounds.is_empty() {
            return ControlFlow::Continue(());
        }
        let (slots, starts) = (&self.sought.slots, sight.cells.starts(&self.slots.starts));
        let [own, last_beside, first, last] = sight.cells_seen_by(bounds);
        for (start, first, last) in [(seeker + 1, own, last_beside), (starts[first], first, last)] {
            let mut start = start + 4;
            if last < first {
                found.put_off(seeker, start..slots.end)?;
                start = slots.start;
            }
            found.put_off(seeker, start..starts[last + 1])?;
        }
        ControlFlow::Continue(())
    }

    /// Pairs between two grids.
    fn seek_across(&self, found: &mut Found) -> ControlFlow<()> {
        const AT_ONCE: usize = ROOM / 4;
        let Range { start, end } = self.seekers.slots;
        if self.sought.is_single_cell() {
            return self.seek::<false>(start..end, found);
        }
        let mut awkward = [0; ROOM];
        for first in (start..end).step_by(AT_ONCE) {
            let slots = first..end.min(first + AT_ONCE as u32);
            found.make_room(3 * slots.len())?;
            let left_out = self.seek_in_three_rows(slots, found.lists, &mut awkward);
            self.seek::<false>(left_out.iter().copied(), found)?;
        }
        ControlFlow::Continue(())
    }

    /// Tests each seeker against the first four bodies in each of three rows, and puts off the rest
    /// of those rows. Returns the seekers that reach further, or past the end of the ring.
    #[inline(never)]
    fn seek_in_three_rows<'a>(
        &self,
        slots: Range<u32>,
        lists: &mut Workspace,
        awkward: &'a mut [u32; ROOM],
    ) -> &'a [u32] {
        let (all, sought) = (self.slots.bounds.as_slice(), self.sought.clone());
        let (cells, widest_run) = (sought.cells, sought.widest_run());
        let starts = cells.starts(&self.slots.starts);
        let (firsts, ends) = (&starts[..starts.len() - 1], &starts[1..]);
        let (mut hit_count, mut run_count, mut awkward_count) = (lists.hits.len, lists.runs.len, 0);
        for (seeker, bounds) in slots.clone().zip(&all[slots.start as usize..]) {
            let [[left, top], [right, bottom]] = sought.corners_near(bounds);
            let first_row = cells.row(top);
            let mut is_awkward = (cells.row(bottom).wrapping_sub(first_row) > 2)
                | (right.wrapping_sub(left) as u32 >= widest_run);
            if !is_awkward {
                let (probe, row) = (bounds.probe(), row_turn(first_row));
                let [left, right] = [left, right].map(|x| cells.turn_of(x).wrapping_add(row));
                for row in [0, 1, 2].map(row_turn) {
                    let (first, last) =
                        (cells.nth(left.wrapping_add(row)), cells.nth(right.wrapping_add(row)));
                    if last < first {
                        is_awkward = true;
                        break;
                    }
                    let (end, first) = (ends[last], firsts[first]);
                    let bits = probe.meets_four(four_at(all, first)) << 4;
                    lists.hits.items[hit_count % ROOM] = Hits { seeker, first, bits };
                    hit_count = hit_count.wrapping_add(usize::from(bits != 0));
                    let start = first.wrapping_add(4);
                    lists.runs.items[run_count % ROOM] = Run { seeker, start, end };
                    run_count = run_count.wrapping_add(usize::from(start < end));
                }
            }
            if is_awkward {
                awkward[awkward_count % ROOM] = seeker;
                awkward_count += 1;
            }
        }
        (lists.hits.len, lists.runs.len) = (hit_count, run_count);
        &awkward[..awkward_count]
    }

    /// Looks for each of these in the other grid. Within one grid, a pair is left to the earlier body.
    #[inline(never)]
    fn seek<const IS_ONE_GRID: bool>(
        &self,
        seekers: impl Iterator<Item = u32>,
        found: &mut Found,
    ) -> ControlFlow<()> {
        let (sought, starts) = (self.sought.clone(), self.slots.starts.as_slice());
        for slot in seekers {
            let bounds = &self.slots.bounds[slot as usize];
            if bounds.is_empty() {
                continue;
            }
            let probe = bounds.probe();
            let least = if IS_ONE_GRID { slot + 1 } else { 0 };
            sought.runs_near(
                starts,
                bounds,
                #[inline(always)]
                |run| found.test(slot, probe, run.start.max(least)..run.end.max(least)),
            )?;
        }
        ControlFlow::Continue(())
    }
}

/// Where the bodies of a grid look, in a sweep.
struct Sight {
    cells: Cells,
    /// From a body's corner to the leftmost in the row below that could reach it.
    turn_back: u64,
}

impl Sight {
    #[inline(always)]
    fn of(grid: &Grid) -> Self {
        let turn_back = row_turn(1).wrapping_sub(grid.cells.turn_of(grid.body_size[0] as i32));
        Self { cells: grid.cells, turn_back }
    }

    /// The first and last cell beside it, and the first and last beneath it.
    #[inline(always)]
    fn cells_seen_by(&self, bounds: &Bounds) -> [usize; 4] {
        let ([left, top], [right, _]) = (bounds.min(), bounds.max());
        let row = row_turn(self.cells.row(top));
        let [left, right] = [left, right].map(|x| self.cells.turn_of(x).wrapping_add(row));
        let turns =
            [left, right, left.wrapping_add(self.turn_back), right.wrapping_add(row_turn(1))];
        turns.map(|turn| self.cells.nth(turn))
    }
}
