//! The tiles that are cheaper than most of the map, such as a short road through grass.
//!
//! A search is quick when its estimate is close, but the estimate may not be too high, so one cheap
//! tile would halve it everywhere. Instead a search first assumes the usual cost. Its answer stands
//! if it is below the least that any path by way of a bargain could cost.

use super::{
    Tile,
    cells::CHUNK_SIDE,
    navigator::Costs,
    search::{DIAGONAL, Estimate},
};

/// The bargains of one chunk.
#[derive(Clone, Copy)]
struct Patch {
    corners: [Tile; 2],
    /// The most that a path could save by stepping on all of them.
    saving: u64,
}

#[derive(Clone, Copy)]
struct Chunk {
    lowest: u8,
    /// Worked out when it is first needed.
    patch: Option<Patch>,
}

#[derive(Default)]
pub(super) struct Bargains {
    chunks: Vec<Chunk>,
    chunks_across: usize,
    /// The least cost of any tile, and the least in the median chunk.
    pub lowest: u8,
    pub usual: u8,
    /// The corners of each patch, and what all of them save.
    patches: Vec<[Tile; 2]>,
    saving: u64,
}

impl Bargains {
    pub fn new(chunks_across: usize, chunks_down: usize) -> Self {
        let chunks = vec![Chunk { lowest: 1, patch: None }; chunks_across * chunks_down];
        let patches = Vec::with_capacity(chunks.len() / 2);
        Self { chunks, chunks_across, patches, ..Self::default() }
    }

    /// Takes note of a chunk that has changed. `lowest` is 255 if it is all blocked.
    pub fn set_chunk(&mut self, index: usize, lowest: u8) {
        self.chunks[index] = Chunk { lowest, patch: None };
    }

    /// Call it after the chunks have been set.
    pub fn refresh(&mut self, costs: &Costs) {
        let mut counts = [0; 256];
        self.chunks.iter().for_each(|chunk| counts[usize::from(chunk.lowest)] += 1);
        let (open_chunks, mut passed) = (self.chunks.len() - counts[255], 0);
        let is_median = |&cost: &u8| {
            passed += counts[usize::from(cost)];
            passed * 2 > open_chunks
        };
        let usual = (1..=u8::MAX).find(is_median).unwrap_or(u8::MAX);
        if std::mem::replace(&mut self.usual, usual) != usual {
            self.chunks.iter_mut().for_each(|chunk| chunk.patch = None);
        }
        (self.lowest, self.saving) = (usual, 0);
        self.patches.clear();
        for (index, chunk) in self.chunks.iter_mut().enumerate().filter(|it| it.1.lowest < usual) {
            let (column, row) = (index % self.chunks_across, index / self.chunks_across);
            let patch = chunk.patch.get_or_insert_with(|| Patch::of(costs, column, row, usual));
            self.patches.push(patch.corners);
            self.lowest = self.lowest.min(chunk.lowest);
            self.saving += patch.saving;
        }
    }

    /// No path between two tiles that steps on a bargain costs less. `estimate` is of the usual cost.
    pub fn least_total(&self, from: Tile, to: Tile, estimate: Estimate) -> Option<u64> {
        let by_way_of = |&[first, last]: &[Tile; 2]| {
            let leg = |end: Tile| {
                let Tile { x, y } = end - end.greatest(first).least(last);
                estimate.of(x, y)
            };
            (leg(from) + leg(to)).saturating_sub(self.saving)
        };
        self.patches.iter().map(by_way_of).min()
    }
}

impl Patch {
    /// The chunk must have a tile that is cheaper than `usual`.
    fn of(costs: &Costs, column: usize, row: usize, usual: u8) -> Self {
        let side = CHUNK_SIDE as i32;
        let first = costs.first_tile() + Tile::new(column as i32 * side, row as i32 * side);
        let last = first + Tile::new(side - 1, side - 1);
        let mut patch = Self { corners: [last, first], saving: 0 };
        for tile in Tile::rows(first, last) {
            let cost = costs.index(tile).map_or(0, |index| costs.cells[index]);
            if (1..usual).contains(&cost) {
                patch.corners = [patch.corners[0].least(tile), patch.corners[1].greatest(tile)];
                patch.saving += u64::from(usual - cost) * DIAGONAL;
            }
        }
        patch
    }
}
