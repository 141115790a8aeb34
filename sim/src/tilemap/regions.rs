//! Labels for the sets of tiles that can reach each other, given out as they are needed.
//!
//! A diagonal step needs both tiles beside it, so regions are the same for four moves and eight.

use super::navigator::Costs;

/// How many tiles to try at a time. Working from both ends in growing turns keeps the cost near
/// that of the smaller region, however large the other. The last is more than any map has.
pub(super) const TURNS: [usize; 5] = [1 << 13, 1 << 16, 1 << 19, 1 << 22, usize::MAX];

#[derive(Default)]
pub(super) struct Regions {
    labels: Vec<u32>,
    /// Labels up to this one are from before a tile last opened or closed.
    last_stale: u32,
    last_given: u32,
    found: Vec<u32>,
}

impl Regions {
    pub fn forget(&mut self) {
        self.last_stale = self.last_given;
    }

    /// Two walkable tiles with different answers cannot reach each other.
    pub fn known(&self, index: usize) -> Option<u32> {
        self.labels.get(index).copied().filter(|&label| label > self.last_stale)
    }

    /// Labels the region of a walkable tile, unless it has more than `most_tiles`. True if it is known.
    pub fn label(&mut self, costs: &Costs, index: usize, most_tiles: usize) -> bool {
        if self.known(index).is_some() {
            return true;
        }
        if self.labels.len() != costs.cells.len() || self.last_given == u32::MAX {
            *self = Self { labels: vec![0; costs.cells.len()], ..Self::default() };
        }
        self.last_given += 1;
        self.labels[index] = self.last_given;
        self.found.clear();
        self.found.push(index as u32);
        for place in 0..most_tiles {
            let Some(&index) = self.found.get(place) else { return true };
            for next in costs.exits(index as usize) {
                if self.labels[next] != self.last_given {
                    self.labels[next] = self.last_given;
                    self.found.push(next as u32);
                }
            }
        }
        self.found.iter().for_each(|&index| self.labels[index as usize] = 0);
        false
    }

    /// Labels every region that a way from `start` could lie in. True if they are all known.
    pub fn label_around(&mut self, costs: &Costs, start: usize, most_tiles: usize) -> bool {
        costs.exits(start).all(|exit| self.label(costs, exit, most_tiles))
    }

    /// False only if there is no way. It is exact once the regions of either end are known.
    pub fn may_join(&self, costs: &Costs, start: usize, end: usize) -> bool {
        costs.exits(start).any(|exit| self.known(exit) == self.known(end))
    }
}
