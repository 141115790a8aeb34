//! One layer's tiles, in chunks that clones share until one of them writes.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};
use twox_hash::XxHash3_64;

pub(super) const CHUNK_SIDE: u32 = 32;
const CHUNK_CELLS: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

/// A kind's index plus one, or 0 for no tile, under three flip bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell(u32);

impl Cell {
    pub const EMPTY: Self = Self(0);
    pub const FLIP_X: u32 = 1 << 31;
    pub const FLIP_Y: u32 = 1 << 30;
    pub const TRANSPOSE: u32 = 1 << 29;
    /// Every set of those three bits.
    pub const FLIPS: [u32; 8] = [0, 1 << 29, 2 << 29, 3 << 29, 4 << 29, 5 << 29, 6 << 29, 7 << 29];

    pub fn new(kind: usize, flips: u32) -> Self {
        Self((kind as u32 + 1) | flips)
    }

    #[inline]
    pub fn kind(self) -> Option<usize> {
        ((self.0 & (Self::TRANSPOSE - 1)) as usize).checked_sub(1)
    }

    pub fn has(self, flip: u32) -> bool {
        self.0 & flip != 0
    }

    /// The place of its flips in [`FLIPS`](Self::FLIPS).
    pub fn flips_index(self) -> usize {
        (self.0 / Self::TRANSPOSE) as usize
    }

    /// With one more flip, made after those that it has.
    pub fn flipped(self, flip: u32) -> Self {
        // A cell is transposed first, so transposing last swaps the axes of its other flips.
        let swaps = flip == Self::TRANSPOSE && self.has(Self::FLIP_X) != self.has(Self::FLIP_Y);
        Self(self.0 ^ flip ^ if swaps { Self::FLIP_X | Self::FLIP_Y } else { 0 })
    }
}

#[derive(Clone)]
pub(super) struct Chunk {
    cells: [Cell; CHUNK_CELLS],
    digest: OnceLock<u64>,
}

impl Chunk {
    fn filled(cell: Cell) -> Arc<Self> {
        Arc::new(Self { cells: [cell; CHUNK_CELLS], digest: OnceLock::new() })
    }

    /// Row by row. The cells past the map's edge are empty.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| {
            XxHash3_64::oneshot(self.cells.map(|cell| cell.0.to_le_bytes()).as_flattened())
        })
    }
}

/// Columns and rows count from the map's first tile, and callers keep them in range.
#[derive(Clone)]
pub(super) struct Cells {
    chunks_across: u32,
    chunks: Arc<[Arc<Chunk>]>,
    set_count: u32,
    digest: OnceLock<u64>,
}

impl Cells {
    pub fn new(width: u32, height: u32) -> Self {
        let chunks_across = width.div_ceil(CHUNK_SIDE);
        let count = (chunks_across * height.div_ceil(CHUNK_SIDE)) as usize;
        let chunks = vec![Chunk::filled(Cell::EMPTY); count].into();
        Self { chunks_across, chunks, set_count: 0, digest: OnceLock::new() }
    }

    #[inline]
    fn locate(&self, column: u32, row: u32) -> (usize, usize) {
        let chunk = row / CHUNK_SIDE * self.chunks_across + column / CHUNK_SIDE;
        (chunk as usize, (row % CHUNK_SIDE * CHUNK_SIDE + column % CHUNK_SIDE) as usize)
    }

    #[inline]
    pub fn get(&self, column: u32, row: u32) -> Cell {
        let (chunk, within) = self.locate(column, row);
        self.chunks[chunk].cells[within]
    }

    /// A row as counts of equal cells, from the left.
    pub fn runs(&self, row: u32, width: u32) -> Vec<(u32, Cell)> {
        let mut runs: Vec<(u32, Cell)> = Vec::new();
        for left in (0..width).step_by(CHUNK_SIDE as usize) {
            let (chunk, within) = self.locate(left, row);
            let cells =
                &self.chunks[chunk].cells[within..][..CHUNK_SIDE.min(width - left) as usize];
            for run in cells.chunk_by(|a, b| a == b) {
                match runs.last_mut() {
                    Some((count, cell)) if *cell == run[0] => *count += run.len() as u32,
                    _ => runs.push((run.len() as u32, run[0])),
                }
            }
        }
        runs
    }

    /// Sets `length` cells of a row, from `column` on.
    pub fn set_run(&mut self, mut column: u32, row: u32, length: u32, cell: Cell) {
        let end = column + length;
        while column < end {
            let (index, within) = self.locate(column, row);
            let length = (CHUNK_SIDE - column % CHUNK_SIDE).min(end - column);
            let run = within..within + length as usize;
            column += length;
            if self.chunks[index].cells[run.clone()].iter().all(|&old| old == cell) {
                continue;
            }
            let chunk = Arc::make_mut(&mut Arc::make_mut(&mut self.chunks)[index]);
            self.set_count -= count_set(&chunk.cells[run.clone()]);
            self.set_count += if cell == Cell::EMPTY { 0 } else { length };
            chunk.cells[run].fill(cell);
            chunk.digest.take();
            self.digest.take();
        }
    }

    /// Sets a box of cells, both corners included. The chunks wholly inside it share one copy.
    pub fn fill(&mut self, first: (u32, u32), last: (u32, u32), cell: Cell) {
        let mut whole = None;
        // Counting a chunk that is shared many times once keeps refilling a huge map quick.
        let mut counted: Option<(Arc<Chunk>, u32)> = None;
        for top in (first.1 / CHUNK_SIDE * CHUNK_SIDE..=last.1).step_by(CHUNK_SIDE as usize) {
            for left in (first.0 / CHUNK_SIDE * CHUNK_SIDE..=last.0).step_by(CHUNK_SIDE as usize) {
                let columns = left.max(first.0)..(left + CHUNK_SIDE).min(last.0 + 1);
                let rows = top.max(first.1)..(top + CHUNK_SIDE).min(last.1 + 1);
                if columns.len() * rows.len() < CHUNK_CELLS {
                    let length = columns.end - columns.start;
                    rows.for_each(|row| self.set_run(columns.start, row, length, cell));
                    continue;
                }
                let index = self.locate(left, top).0;
                let new = Arc::clone(whole.get_or_insert_with(|| Chunk::filled(cell)));
                let old = std::mem::replace(&mut Arc::make_mut(&mut self.chunks)[index], new);
                counted.take_if(|(chunk, _)| !Arc::ptr_eq(chunk, &old));
                self.set_count -=
                    counted.get_or_insert_with(|| (old.clone(), count_set(&old.cells))).1;
                self.set_count += if cell == Cell::EMPTY { 0 } else { CHUNK_CELLS as u32 };
                self.digest.take();
            }
        }
    }

    /// Makes equal chunks share one copy, as they did in the map that a file was saved from.
    pub fn share_equal_chunks(&mut self) {
        let mut by_digest = BTreeMap::new();
        for chunk in Arc::make_mut(&mut self.chunks) {
            let first = by_digest.entry(chunk.digest()).or_insert_with(|| Arc::clone(chunk));
            if !Arc::ptr_eq(first, chunk) && first.cells == chunk.cells {
                *chunk = Arc::clone(first);
            }
        }
    }

    pub fn set_count(&self) -> u32 {
        self.set_count
    }

    /// Row by row.
    pub fn chunks(&self) -> &[Arc<Chunk>] {
        &self.chunks
    }

    /// The wrapping sum of each chunk's digest hashed with its index. Only changed chunks are read.
    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| {
            let placed =
                self.chunks.iter().zip(0..).map(|(chunk, index)| mix(index, chunk.digest()));
            placed.fold(0, u64::wrapping_add)
        })
    }
}

fn count_set(cells: &[Cell]) -> u32 {
    cells.iter().filter(|&&cell| cell != Cell::EMPTY).count() as u32
}

/// XXH3-64 of two little-endian numbers.
#[inline]
pub(super) fn mix(first: u64, second: u64) -> u64 {
    XxHash3_64::oneshot([first.to_le_bytes(), second.to_le_bytes()].as_flattened())
}
