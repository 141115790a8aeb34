//! A uniform grid over bodies of one group and about one size.
//!
//! A body is in the one cell that holds its top left corner, and a search looks far enough up and
//! left to make up for that:
//!
//! ```text
//!   row 4  |   |   | . | . | . |   |     #  the area that is searched
//!   row 5  |   |   | . | # | # |   |     .  cells whose bodies may reach into it
//!   row 6  |   |   | . | # | # |   |
//! ```
//!
//! The world has no edges, so it is hashed into a table of two cells for each body. A hash is a
//! fraction of the table's length, in 2⁻⁶⁴, and so wraps round at its end as a `u64` does:
//!
//! ```text
//!   hash = row × golden ratio + x / (cell width × cells in the table)
//!
//!   table  | 6 6 |     | 5 5 5 |        | 4 4 4 |     | 6 |
//!            ^ the rest of row 6 wraps round from here ---^
//! ```
//!
//! The golden ratio spreads the rows of any world evenly, however large, sparse or far from the
//! origin. Within a row, cells stay side by side, so a search reads one run of slots for each row.

use super::GOLDEN_RATIO;
use super::bounds::Bounds;
use super::group::Group;
use std::ops::{ControlFlow, Range};

/// So few bodies are quicker to test than to look up, and share a single cell.
pub(super) const FEW_BODIES: u32 = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cells {
    /// Where they start in the table of all grids' cells.
    first: u32,
    count: u32,
    /// What one unit of x adds to a hash.
    hash_per_unit: u64,
    /// In units of 2⁻³².
    rows_per_unit: u64,
}

impl Cells {
    #[inline(always)]
    pub(super) fn row(&self, y: i32) -> u32 {
        (u64::from((y ^ i32::MIN) as u32).wrapping_mul(self.rows_per_unit) >> 32) as u32
    }

    #[inline(always)]
    pub(super) fn at(&self, x: i32, row: u32) -> usize {
        self.first as usize + self.at_hash(self.hash_of_x(x).wrapping_add(hash_of_row(row)))
    }

    /// What a place or a length along a row adds to a hash.
    #[inline(always)]
    pub(super) fn hash_of_x(&self, x: i32) -> u64 {
        (x as u64).wrapping_mul(self.hash_per_unit)
    }

    /// Which of its own cells a hash falls in.
    #[inline(always)]
    pub(super) fn at_hash(&self, hash: u64) -> usize {
        ((u128::from(hash) * u128::from(self.count)) >> 64) as usize
    }

    /// The first slot of each of its own cells, and the slot after the last.
    #[inline(always)]
    pub(super) fn starts<'a>(&self, all: &'a [u32]) -> &'a [u32] {
        &all[self.first as usize..][..=self.count as usize]
    }

    #[inline(always)]
    pub(super) fn of(&self, bounds: &Bounds) -> usize {
        let [x, y] = bounds.min();
        self.at(x, self.row(y))
    }
}

/// The hash of the point of a row where x is 0.
#[inline(always)]
pub(super) fn hash_of_row(row: u32) -> u64 {
    u64::from(row).wrapping_mul(GOLDEN_RATIO)
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub(super) group: Group,
    pub(super) group_number: usize,
    /// Where its bodies are, sorted by cell. Those that have left are empty bounds.
    pub(super) slots: Range<u32>,
    pub(super) live: u32,
    pub(super) cells: Cells,
    pub(super) cell_size: [u32; 2],
    /// The greatest width and height of its bodies.
    pub(super) body_size: [u32; 2],
    /// How far outside its cell a body's corner may have moved.
    pub(super) drift: u32,
}

impl Grid {
    pub(super) fn new(
        (group, group_number): (Group, usize),
        slots: Range<u32>,
        body_size: [u32; 2],
        least_cell: u32,
    ) -> Self {
        let live = slots.end - slots.start;
        // As high as a body, so that one reaches only the next row. A little narrower is tighter.
        let cell_size =
            [body_size[0] / 4 * 3, body_size[1]].map(|size| size.max(least_cell).max(4));
        // The cell left over holds the end of the last.
        let count = if live <= FEW_BODIES { 1 } else { 2 * live - 1 };
        let cells = Cells {
            first: 2 * slots.start,
            count,
            hash_per_unit: u64::MAX / (u64::from(count) * u64::from(cell_size[0])),
            rows_per_unit: (1 << 32) / u64::from(cell_size[1]),
        };
        Self { group, group_number, slots, live, cells, cell_size, body_size, drift: 0 }
    }

    #[inline(always)]
    pub(super) fn is_single_cell(&self) -> bool {
        self.cells.count == 1
    }

    /// Whether the bounds of its bodies may have room to spare, as those of a long slanted wall do.
    #[inline(always)]
    pub(super) fn is_roomy(&self) -> bool {
        /// 32 px.
        const LEAST_SIDE: u32 = 1 << 11;
        // The bodies of a single cell may have grown since.
        self.is_single_cell() | (self.body_size[0].min(self.body_size[1]) >= LEAST_SIDE)
    }

    /// Visits runs of slots that hold every body that may overlap `bounds`, some perhaps twice.
    #[inline(always)]
    pub(super) fn runs_near(
        &self,
        starts: &[u32],
        bounds: &Bounds,
        visit: impl FnMut(Range<u32>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [first, last] = self.corners_near(bounds);
        self.runs_between(starts, first, last, visit)
    }

    /// Between these two points was filed every body that may overlap `bounds`.
    #[inline(always)]
    pub(super) fn corners_near(&self, bounds: &Bounds) -> [[i32; 2]; 2] {
        let (min, max) = (bounds.min(), bounds.max());
        let back = |axis: usize| self.body_size[axis].wrapping_add(self.drift) as i32;
        let first = [min[0].wrapping_sub(back(0)), min[1].wrapping_sub(back(1))];
        [first, max.map(|max| max.wrapping_add(self.drift as i32))]
    }

    /// A row's cells between two points that are nearer than this do not fill the whole table.
    pub(super) fn widest_run(&self) -> u32 {
        self.cells.count.saturating_sub(2).saturating_mul(self.cell_size[0])
    }

    /// Visits the slots of every cell from one point to another.
    #[inline(always)]
    fn runs_between(
        &self,
        starts: &[u32],
        [left, top]: [i32; 2],
        [right, bottom]: [i32; 2],
        mut visit: impl FnMut(Range<u32>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (cells, first_row) = (self.cells, self.cells.row(top));
        // A small box needs two rows or three. Always taking three spares a mispredicted branch.
        let rows = cells.row(bottom).wrapping_sub(first_row).max(2).wrapping_add(1);
        let cell_width = u64::from(self.cell_size[0]);
        let width = u64::from(right.wrapping_sub(left) as u32).wrapping_add(2 * cell_width);
        // The whole table or more: all the bodies are fewer than those cells.
        if width.saturating_mul(rows.into()) >= u64::from(cells.count) * cell_width {
            return visit(self.slots.clone());
        }
        let starts = cells.starts(starts);
        let (left, right) = (cells.hash_of_x(left), cells.hash_of_x(right));
        let mut row = hash_of_row(first_row);
        for _ in 0..rows {
            let first = cells.at_hash(row.wrapping_add(left));
            let last = cells.at_hash(row.wrapping_add(right));
            // A run that passes the end of the table is rare, and is cut in two.
            let mut start = starts[first];
            if last < first {
                visit(start..self.slots.end)?;
                start = self.slots.start;
            }
            visit(start..starts[last.wrapping_add(1)])?;
            row = row.wrapping_add(GOLDEN_RATIO);
        }
        ControlFlow::Continue(())
    }

    /// Whether searches would still find a body in this slot if it had these bounds. It lets the
    /// grid's bodies drift, if that is what it takes.
    #[inline]
    pub(super) fn keeps(&mut self, starts: &[u32], slot: u32, bounds: &Bounds) -> bool {
        if self.is_single_cell() {
            return true;
        }
        let size = bounds.size();
        if size[0] > self.body_size[0] || size[1] > self.body_size[1] {
            return false;
        }
        let cell = self.cells.of(bounds);
        if self.drift == 0 && (starts[cell]..starts[cell + 1]).contains(&slot) {
            return true;
        }
        let drift = self.cell_size[0].min(self.cell_size[1]) / 4;
        let [x, y] = bounds.min();
        let is_in_row = |y: i32| {
            let cell = |x: i32| self.cells.at(x, self.cells.row(y));
            let (first, last) = (cell(x - drift as i32), cell(x + drift as i32));
            let (is_after, is_before) = (starts[first] <= slot, slot < starts[last + 1]);
            if first <= last { is_after & is_before } else { is_after | is_before }
        };
        let is_near = is_in_row(y - drift as i32) | is_in_row(y + drift as i32);
        if is_near {
            self.drift = drift;
        }
        is_near
    }
}
