//! A closer estimate for maps whose roads or walls make the straight line a poor one.
//!
//! Each tile's distance from four landmarks is kept. A way between two tiles costs at least the
//! difference of their distances from any one of them (ALT: Goldberg and Harrelson, 2005).
//!
//! That takes five passes over the map, and an edit voids it. So the survey waits until hard searches
//! have looked at as many tiles as the map has, and then looks at only as many as they do.

use super::{
    Moves, Tile,
    navigator::Costs,
    queue::{Entry, Queue},
    search::{STRAIGHT, length},
    tile::Direction,
};
use std::ops::RangeInclusive;
use wide::i32x4;

/// A smaller map has no hard searches, and a larger one would take over 16 MB.
const TILE_COUNTS: RangeInclusive<usize> = 64 * 64..=1026 * 1026;
/// Distances are in 128ths of a step, with a diagonal rounded down.
const UNIT: u64 = STRAIGHT / 128;
/// Also stands for any that is further, which only weakens the estimate.
const UNREACHED: i32 = i32::MAX / 2;
/// Each landmark is the tile that lies furthest one of these ways.
const CORNERS: [[i32; 2]; 4] = [[-1, -1], [1, -1], [1, 1], [-1, 1]];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// With how many tiles hard searches have looked at.
    Waiting(usize),
    /// Finding the corners of the region that the searches are in.
    Scouting,
    Measuring(usize),
    Ready,
}

pub(super) struct Landmarks {
    moves: Moves,
    stage: Stage,
    distances: Vec<[i32; 4]>,
    /// How far each lies toward its corner, and its index.
    places: [(i32, usize); 4],
    queue: Option<Queue>,
}

/// The least that a way from one tile could cost.
#[derive(Clone, Copy)]
pub(super) struct Bearings<'a> {
    own: i32x4,
    distances: &'a [[i32; 4]],
}

impl Bearings<'_> {
    #[inline(always)]
    pub fn least_cost_to(self, index: usize) -> u64 {
        let [a, b, c, d] = (i32x4::from_array(self.distances[index]) - self.own).abs().to_array();
        u64::from(a.max(b).max(c.max(d)).cast_unsigned()) * UNIT
    }
}

impl Default for Landmarks {
    fn default() -> Self {
        let (distances, places, queue) = Default::default();
        Self { moves: Moves::Eight, stage: Stage::Waiting(0), distances, places, queue }
    }
}

impl Landmarks {
    /// Call it when a cost has changed.
    pub fn forget(&mut self) {
        self.stage = Stage::Waiting(0);
    }

    /// A survey for eight moves holds for four as well, but not the other way round.
    pub fn from(&self, costs: &Costs, start: usize, moves: Moves) -> Option<Bearings<'_>> {
        let holds = self.stage == Stage::Ready && [moves, Moves::Eight].contains(&self.moves);
        (holds && costs.cells[start] > 0).then(|| Bearings {
            own: i32x4::from_array(self.distances[start]),
            distances: &self.distances,
        })
    }

    /// Takes note of a hard search, which looked at `tiles`.
    pub fn note(&mut self, costs: &Costs, start: usize, moves: Moves, tiles: usize) {
        let tile_count = costs.cells.len();
        match self.stage {
            _ if !TILE_COUNTS.contains(&tile_count) || costs.cells[start] == 0 => {}
            Stage::Waiting(seen) if seen < tile_count => self.stage = Stage::Waiting(seen + tiles),
            Stage::Waiting(_) => {
                (self.moves, self.places) = (moves, [(0, start); 4]);
                self.begin(Stage::Scouting, tile_count);
            }
            Stage::Scouting | Stage::Measuring(_) => self.survey(costs, tiles),
            Stage::Ready => {}
        }
    }

    fn begin(&mut self, stage: Stage, tile_count: usize) {
        self.stage = stage;
        let Some(lane) = self.lane() else { return };
        if lane == 0 {
            self.distances.clear();
            self.distances.resize(tile_count, [UNREACHED; 4]);
        }
        let (index, queue) = (self.places[lane].1, self.queue.get_or_insert_default());
        self.distances[index][lane] = 0;
        queue.reset(0);
        queue.push(Entry { total: 0, index: index as u32, x: 0, y: 0 });
    }

    /// Which of a tile's distances is being worked out. The scout borrows the first.
    fn lane(&self) -> Option<usize> {
        match self.stage {
            Stage::Scouting => Some(0),
            Stage::Measuring(lane) => Some(lane),
            Stage::Waiting(_) | Stage::Ready => None,
        }
    }

    /// Dijkstra's search, where a step costs what the cheaper of its two tiles does. That is the same
    /// both ways, and never too much.
    fn survey(&mut self, costs: &Costs, most_tiles: usize) {
        for _ in 0..most_tiles {
            let (Some(lane), Some(queue)) = (self.lane(), &mut self.queue) else { return };
            let Some(Entry { total, index, x, y }) = queue.pop(u64::MAX) else {
                let next = match self.stage {
                    Stage::Scouting => Stage::Measuring(0),
                    _ if lane + 1 < CORNERS.len() => Stage::Measuring(lane + 1),
                    _ => Stage::Ready,
                };
                self.begin(next, costs.cells.len());
                continue;
            };
            let index = index as usize;
            if total / UNIT != self.distances[index][lane] as u64 {
                continue;
            }
            if self.stage == Stage::Scouting {
                for (place, [across, down]) in self.places.iter_mut().zip(CORNERS) {
                    *place = (*place).max((i32::from(x) * across + i32::from(y) * down, index));
                }
            }
            for direction in Direction::all(self.moves, None) {
                let Some(cost) = costs.step_cost(index, direction) else { continue };
                let step = u64::from(cost.min(costs.cells[index])) * (length(direction) / UNIT);
                let (offset @ Tile { x: across, y: down }, total) =
                    (direction.offset(), total + step * UNIT);
                let next = costs.beside(index, offset);
                if total / UNIT < self.distances[next][lane] as u64 {
                    self.distances[next][lane] = (total / UNIT) as i32;
                    let (x, y) = (x + across as i16, y + down as i16);
                    queue.push(Entry { total, index: next as u32, x, y });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, TileKind, Tilemap};

    /// Grass with roads, rocks and swamps, and a long wall whose two sides are far apart.
    fn country(rng: &mut Rng) -> Tilemap {
        let kinds = [("road", 1), ("grass", rng.pick(&[2, 9])), ("swamp", 255)];
        let map =
            Tilemap::new(64, 64, 8).with_layer("a").with_kind(TileKind::new("rock").blocked());
        let mut map =
            kinds.iter().fold(map, |map, it| map.with_kind(TileKind::new(it.0).cost(it.1)));
        for tile in map.tiles() {
            let other = ["rock", "swamp"].get(rng.range(0..20) as usize).unwrap_or(&"grass");
            map.set("a", tile, if tile.x % 24 == 5 || tile.y % 24 == 5 { "road" } else { other });
        }
        map.fill_area("a", Tile::new(32, 2), Tile::new(32, 63), "rock");
        map
    }

    #[test]
    fn landmarks_change_no_path_and_an_edit_voids_them() {
        for seed in 0..4 {
            let rng = &mut Rng::new(seed);
            let (mut map, mut guided) = (country(rng), 0);
            for trip in 0..160 {
                if trip == 130 {
                    map.fill_area("a", Tile::new(0, 60), Tile::new(63, 60), "road");
                }
                let [from, mut to] =
                    [(); 2].map(|()| Tile::new(rng.range(0..64), rng.range(0..64)));
                let moves = [Moves::Four, Moves::Eight][usize::from((trip % 5 == 0) == (seed < 2))];
                let find =
                    if trip % 3 == 0 { Tilemap::find_path_beside } else { Tilemap::find_path };
                to.x = if trip % 6 == 0 { 32 } else { to.x };
                let mut cold = map.clone();
                cold.detach();
                guided += u32::from(map.navigator().landmarks.stage == Stage::Ready);
                assert_eq!(
                    find(&map, from, to, moves),
                    find(&cold, from, to, moves),
                    "{seed} {trip}"
                );
            }
            assert!(guided > 60, "only {guided} searches had landmarks");
        }
    }
}
