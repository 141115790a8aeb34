//! Paths beside the `pathfinding` crate.

mod gate;
mod peer;

use crate::{Bench, race::Race};
use peer::PeerGrid;
use ratchet_sim::{Moves, Rng, Tile, TileKind, TilePath, Tilemap};

const TRIPS_A_FRAME: usize = 8;

pub fn run(bench: &mut Bench) {
    if bench.wants("path/maze") {
        let (rooms, corridor) = if bench.tiny { (4, 4) } else { (16, 31) };
        beside_a_star(bench, "path/maze", 3.0, &maze(rooms, corridor, &mut Rng::new(1)));
    }
    if bench.wants("path/gate") {
        gate::gate(bench);
    }
    if bench.wants("path/field") {
        gate::field(bench);
    }
    if bench.wants("path/one_road") {
        let [mut with, without] = [(); 2].map(|()| grass(side(bench)));
        with.set("ground", Tile::new(0, 0), "road");
        let race = Race::ours(trips(&without, ours(&with)));
        let race = race.peer("no road", trips(&without, ours(&without)));
        // A trip may end on the road.
        bench.race("path/one_road", 0.2, race.tolerance(0.01).frames_a_round(32));
    }
    if bench.wants("path/roads") {
        beside_a_star(bench, "path/roads", 8.0, &roads(side(bench)));
    }
}

fn side(bench: &Bench) -> i32 {
    if bench.tiny { 40 } else { 512 }
}

fn beside_a_star(bench: &mut Bench, case: &str, target: f64, map: &Tilemap) {
    let grid = PeerGrid::new(map);
    let race = Race::ours(trips(map, ours(map)));
    let race = race.peer("pathfinding", trips(map, |from, to| grid.cost(from, to)));
    bench.race(case, target, race.warm_up_frames(2).frames_a_round(1));
}

fn ours(map: &Tilemap) -> impl FnMut(Tile, Tile) -> u64 {
    let mut path = TilePath::default();
    move |from, to| {
        assert!(map.find_path_into(from, to, Moves::Eight, &mut path));
        path.cost().to_bits().cast_unsigned() >> 8
    }
}

/// New trips in each frame, since a map remembers its way to a goal that is asked for again.
fn trips(map: &Tilemap, mut cost: impl FnMut(Tile, Tile) -> u64) -> impl FnMut() -> u64 {
    let hub = map.tiles().skip(map.tiles().count() / 2).find(|&tile| map.is_walkable(tile));
    let open = Vec::from_iter(map.tiles().filter(|&tile| map.is_walkable(tile)));
    let joined = open.into_iter().filter(|&tile| map.is_reachable(hub.unwrap(), tile));
    let (joined, mut rng) = (Vec::from_iter(joined), Rng::new(2));
    move || (0..TRIPS_A_FRAME).map(|_| cost(rng.pick(&joined), rng.pick(&joined))).sum()
}

fn open_ground(side: i32) -> Tilemap {
    Tilemap::new(side, side, 16).with_layer("ground").with_kind(TileKind::new("wall").blocked())
}

fn grass(side: i32) -> Tilemap {
    let mut map = open_ground(side)
        .with_kind(TileKind::new("grass").cost(2))
        .with_kind(TileKind::new("road").cost(1));
    map.fill("ground", "grass");
    map
}

/// A road every 64 tiles each way, and a tenth of the rest is walls.
fn roads(side: i32) -> Tilemap {
    let (mut map, mut rng) = (grass(side), Rng::new(1));
    for tile in map.tiles() {
        if tile.x % 64 == 20 || tile.y % 64 == 20 {
            map.set("ground", tile, "road");
        } else if rng.range(0..10) == 0 {
            map.set("ground", tile, "wall");
        }
    }
    map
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
