//! `find_path` beside the `pathfinding` crate's A*.

use crate::{Bench, race::Race};
use pathfinding::directed::astar::astar;
use ratchet_sim::{Moves, Rng, Tile, TileKind, TilePath, Tilemap};

const STRAIGHT: u64 = 1 << 24;
const DIAGONAL: u64 = 23_726_566;
const PROBLEMS: usize = 8;

pub fn run(bench: &mut Bench) {
    if !bench.wants("path/maze") {
        return;
    }
    let mut rng = Rng::new(1);
    let (rooms, corridor) = if bench.tiny { (4, 4) } else { (16, 31) };
    let map = maze(rooms, corridor, &mut rng);
    let open: Vec<Tile> = map.tiles().filter(|&tile| map.is_walkable(tile)).collect();
    let problems: Vec<(Tile, Tile)> =
        (0..PROBLEMS).map(|_| (rng.pick(&open), rng.pick(&open))).collect();

    let mut path = TilePath::default();
    let ours = || {
        let costs = problems.iter().map(|&(from, to)| {
            assert!(map.find_path_into(from, to, Moves::Eight, &mut path));
            path.cost().to_bits().cast_unsigned() >> 8
        });
        costs.sum()
    };
    let grid = PeerGrid::new(&map);
    let theirs = || problems.iter().map(|&(from, to)| grid.cost(from, to)).sum();
    let race = Race::ours(ours).peer("pathfinding", theirs).warm_up_frames(2).frames_a_round(1);
    bench.race("path/maze", 3.0, race);
}

/// Square rooms in a random tree, with walls one tile thick: 513 tiles a side at full size.
fn maze(rooms: i32, corridor: i32, rng: &mut Rng) -> Tilemap {
    let side = rooms * (corridor + 1) + 1;
    let mut map = Tilemap::new(side, side, 1)
        .with_layer("ground")
        .with_kind(TileKind::new("floor"))
        .with_kind(TileKind::new("wall").blocked());
    map.fill("ground", "wall");
    let corner = |room: Tile| Tile::new(room.x * (corridor + 1) + 1, room.y * (corridor + 1) + 1);
    let mut trail = vec![Tile::new(0, 0)];
    while let Some(&room) = trail.last() {
        let is_new =
            |next: &Tile| next.x.max(next.y) < rooms && map.is("ground", corner(*next), "wall");
        let choices: Vec<Tile> = room.neighbors(Moves::Four).filter(is_new).collect();
        let Some(next) = rng.try_pick(&choices) else {
            trail.pop();
            continue;
        };
        let far = corner(room.max(next)) + Tile::new(corridor - 1, corridor - 1);
        map.fill_area("ground", corner(room.min(next)), far, "floor");
        trail.push(next);
    }
    map
}

/// The quickest form for the peer: a node is an index, and its successors take no allocation.
struct PeerGrid {
    side: i32,
    open: Vec<bool>,
}

impl PeerGrid {
    fn new(map: &Tilemap) -> Self {
        Self { side: map.width(), open: map.tiles().map(|tile| map.is_walkable(tile)).collect() }
    }

    fn cost(&self, from: Tile, to: Tile) -> u64 {
        const STEPS: [(i32, i32); 8] =
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let side = self.side;
        let is_open = |node: i32| self.open[node as usize];
        let successors = |&node: &i32| {
            STEPS.iter().filter_map(move |&(x, y)| {
                let next = node + y * side + x;
                match x != 0 && y != 0 {
                    true => (is_open(next) && is_open(node + x) && is_open(next - x))
                        .then_some((next, DIAGONAL)),
                    false => is_open(next).then_some((next, STRAIGHT)),
                }
            })
        };
        let estimate = |node: &i32| {
            let (across, down) = ((node % side).abs_diff(to.x), (node / side).abs_diff(to.y));
            STRAIGHT * u64::from(across.max(down))
                + (DIAGONAL - STRAIGHT) * u64::from(across.min(down))
        };
        let goal = to.y * side + to.x;
        let found = astar(&(from.y * side + from.x), successors, estimate, |&node| node == goal);
        found.expect("every room of the maze is joined").1
    }
}
