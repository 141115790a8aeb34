//! A map as the `pathfinding` crate is given it.

use pathfinding::directed::{astar::astar, dijkstra::dijkstra_all};
use ratchet_sim::{Moves, Tile, Tilemap};

const STRAIGHT: u64 = 1 << 24;
const DIAGONAL: u64 = 23_726_566;

pub fn step_length(step: Tile) -> u64 {
    if step.x != 0 && step.y != 0 { DIAGONAL } else { STRAIGHT }
}

/// The quickest form for the peer: a node is an index, and its successors take no allocation.
pub struct PeerGrid {
    stride: i32,
    /// With a blocked border. 0 is blocked.
    costs: Vec<u8>,
    lowest: u64,
    steps: [Tile; 8],
}

impl PeerGrid {
    pub fn new(map: &Tilemap) -> Self {
        let tiles = Tile::area(Tile::new(-1, -1), Tile::new(map.width(), map.height()));
        let costs = Vec::from_iter(tiles.map(|tile| map.move_cost(tile).unwrap_or(0)));
        let lowest = costs.iter().copied().filter(|&cost| cost > 0).min().unwrap().into();
        let steps = Vec::from_iter(Tile::default().neighbors(Moves::Eight)).try_into().unwrap();
        Self { stride: map.width() + 2, costs, lowest, steps }
    }

    fn node(&self, tile: Tile) -> i32 {
        (tile.y + 1) * self.stride + tile.x + 1
    }

    fn tile(&self, node: i32) -> Tile {
        Tile::new(node % self.stride - 1, node / self.stride - 1)
    }

    #[inline]
    fn successors(&self, node: i32) -> impl Iterator<Item = (i32, u64)> {
        let cost = |node: i32| u64::from(self.costs[node as usize]);
        self.steps.iter().filter_map(move |&step| {
            let next = node + step.y * self.stride + step.x;
            let is_straight = step.x == 0 || step.y == 0;
            (cost(next) > 0 && (is_straight || cost(node + step.x) > 0 && cost(next - step.x) > 0))
                .then(|| (next, cost(next) * step_length(step)))
        })
    }

    pub fn cost(&self, from: Tile, to: Tile) -> u64 {
        let estimate = |&node: &i32| {
            let Tile { x, y } = self.tile(node) - to;
            let (across, down) = (u64::from(x.unsigned_abs()), u64::from(y.unsigned_abs()));
            self.lowest * (STRAIGHT * across.max(down) + (DIAGONAL - STRAIGHT) * across.min(down))
        };
        let goal = self.node(to);
        let found =
            astar(&self.node(from), |&node| self.successors(node), estimate, |&node| node == goal);
        found.expect("a trip has a way").1
    }

    /// Searches the whole map, whose costs must all be alike. The answer gives each tile's next
    /// tile toward the goal, and its cost.
    pub fn field(&self, goal: Tile) -> impl Fn(Tile) -> (Tile, u64) {
        let ways = dijkstra_all(&self.node(goal), |&node| self.successors(node));
        move |tile| ways.get(&self.node(tile)).map_or((goal, 0), |way| (self.tile(way.0), way.1))
    }
}
