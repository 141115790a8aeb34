//! A flat grid of move costs, and the regions that walls cut it into.
//!
//! It is a cache. It follows the map by comparing digests, so it needs no word of an edit or a
//! restore, and no answer depends on what it held before.

use super::{
    Tile, Tilemap,
    bargains::Bargains,
    cells::{CHUNK_SIDE, mix},
    field::Fields,
    grid::Grid,
    landmarks::Landmarks,
    regions::{Regions, TURNS},
    search::Search,
    sharing::Sharing,
    tile::Direction,
};

#[derive(Default)]
pub(crate) struct Navigator {
    pub(super) costs: Costs,
    pub(super) regions: Regions,
    pub(super) search: Search,
    pub(super) bargains: Bargains,
    pub(super) landmarks: Landmarks,
    pub(super) sharing: Sharing,
    /// Those that a game asks for.
    pub(super) fields: Fields,
    map_digest: Option<u64>,
    /// For each chunk, a digest of what its costs were worked out from.
    chunks: Vec<Option<u64>>,
}

/// Row by row, with a blocked border, so that a walkable tile's neighbours need no bounds check.
#[derive(Default)]
pub(super) struct Costs {
    grid: Option<Grid>,
    pub stride: usize,
    /// 0 is blocked.
    pub cells: Vec<u8>,
}

impl Costs {
    pub fn first_tile(&self) -> Tile {
        self.grid.map(|grid| grid.first).unwrap_or_default()
    }

    #[inline]
    pub fn index(&self, tile: Tile) -> Option<usize> {
        let (column, row) = self.grid?.locate(tile)?;
        Some((row as usize + 1) * self.stride + column as usize + 1)
    }

    #[inline]
    pub fn beside(&self, index: usize, offset: Tile) -> usize {
        index.wrapping_add_signed(offset.y as isize * self.stride as isize + offset.x as isize)
    }

    /// The walkable tiles that share a side with this one. Any way from it joins one of them.
    #[inline]
    pub fn exits(&self, index: usize) -> impl Iterator<Item = usize> {
        let sides = [index - self.stride, index - 1, index + 1, index + self.stride];
        sides.into_iter().filter(|&side| self.cells[side] > 0)
    }

    /// The cost of the tile stepped on, or `None` if the step cannot be taken.
    #[inline(always)]
    pub fn step_cost(&self, from: usize, direction: Direction) -> Option<u8> {
        let Tile { x, y } = direction.offset();
        let cost = |x, y| self.cells[self.beside(from, Tile::new(x, y))];
        let clears_corners = !direction.is_diagonal() || (cost(x, 0) > 0 && cost(0, y) > 0);
        Some(cost(x, y)).filter(|&cost| cost > 0 && clears_corners)
    }
}

impl Navigator {
    pub(super) fn refresh(&mut self, map: &Tilemap) {
        let digest = Some(map.digest());
        if self.map_digest == digest {
            return;
        }
        let [width, height, side] =
            [map.grid.width, map.grid.height, CHUNK_SIDE].map(|n| n as usize);
        let chunks_across = width.div_ceil(side);
        if self.costs.grid != Some(map.grid) {
            let (grid, cells) = (Some(map.grid), vec![0; (width + 2) * (height + 2)]);
            let costs = Costs { grid, stride: width + 2, cells };
            let chunks = vec![None; chunks_across * height.div_ceil(side)];
            let bargains = Bargains::new(chunks_across, height.div_ceil(side));
            *self = Self { costs, chunks, bargains, ..Self::default() };
        }
        let (mut costs, mut costs_source) = ([0; (CHUNK_SIDE * CHUNK_SIDE) as usize], None);
        for (index, known_source) in self.chunks.iter_mut().enumerate() {
            let digests = map.cells.iter().map(|cells| cells.chunks()[index].digest());
            let source = Some(digests.fold(map.legend.digest(), mix));
            if std::mem::replace(known_source, source) == source {
                continue;
            }
            // A huge map is mostly runs of equal chunks.
            if std::mem::replace(&mut costs_source, source) != source {
                chunk_costs(map, index, &mut costs);
            }
            let (left, top) = (index % chunks_across * side, index / chunks_across * side);
            let mut lowest = u8::MAX;
            for (row, new) in (top..height).zip(costs.chunks(side)) {
                let start = (row + 1) * self.costs.stride + left + 1;
                let old = &mut self.costs.cells[start..][..side.min(width - left)];
                if *old != new[..old.len()] {
                    self.fields.forget();
                    self.sharing.forget();
                    self.landmarks.forget();
                }
                for (old, &new) in old.iter_mut().zip(new) {
                    if (*old == 0) != (new == 0) {
                        self.regions.forget();
                    }
                    *old = new;
                    lowest = if new == 0 { lowest } else { new.min(lowest) };
                }
            }
            self.bargains.set_chunk(index, lowest);
        }
        self.bargains.refresh(&self.costs);
        self.map_digest = digest;
    }

    pub(super) fn is_reachable(&mut self, from: Tile, to: Tile) -> bool {
        let (Some(start), Some(end)) = (self.costs.index(from), self.costs.index(to)) else {
            return false;
        };
        if start == end || self.costs.cells[end] == 0 {
            return start == end;
        }
        let Self { regions, costs, .. } = self;
        TURNS.into_iter().find(|&most| {
            regions.label(costs, end, most) || regions.label_around(costs, start, most)
        });
        regions.may_join(costs, start, end)
    }

    /// The cost of the tile stepped on, or `None` if the step cannot be taken.
    pub(super) fn step_cost(&self, from: Tile, direction: Direction) -> Option<u8> {
        self.costs.step_cost(self.costs.index(from)?, direction)
    }

    /// Whether all these steps can be taken, from a tile of the map.
    pub(super) fn is_open(&self, from: Tile, mut steps: impl Iterator<Item = Direction>) -> bool {
        let Some(start) = self.costs.index(from) else { return false };
        let take = |index, step: Direction| {
            self.costs.step_cost(index, step).map(|_| self.costs.beside(index, step.offset()))
        };
        steps.try_fold(start, take).is_some()
    }
}

fn chunk_costs(map: &Tilemap, chunk: usize, costs: &mut [u8]) {
    costs.fill(1);
    for (layer, cells) in map.layers().zip(map.cells.iter()) {
        for (cost, cell) in costs.iter_mut().zip(cells.chunks()[chunk].cells()) {
            let stated = cell.kind().and_then(|kind| map.legend.kinds[kind].cost_on(layer));
            *cost = stated.unwrap_or(*cost);
        }
    }
}
