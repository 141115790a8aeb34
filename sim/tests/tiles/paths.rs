use crate::{at, drawn};
use ratchet_sim::prelude::*;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

#[test]
fn a_path_takes_the_cheap_way_round() {
    let map = drawn(&["a9b", "..."]);
    let path = map.find_path(at(0, 0), at(2, 0), Moves::Four).unwrap();
    assert_eq!(
        (path.tiles(), path.cost()),
        (&[at(0, 1), at(1, 1), at(2, 1), at(2, 0)][..], fx!(4))
    );
}

#[test]
fn a_diagonal_cannot_squeeze_between_walls() {
    assert_eq!(drawn(&["a#", "#b"]).find_path(at(0, 0), at(1, 1), Moves::Eight), None);
}

#[test]
fn ties_go_right_then_down_and_straight_before_diagonal() {
    let map = drawn(&["a..", "..b"]);
    let tiles = |moves| map.find_path(at(0, 0), at(2, 1), moves).unwrap().tiles().to_vec();
    assert_eq!(tiles(Moves::Four), [at(1, 0), at(2, 0), at(2, 1)]);
    assert_eq!(tiles(Moves::Eight), [at(1, 0), at(2, 1)]);
}

#[test]
fn a_path_may_leave_a_wall_but_not_end_in_one() {
    let map = drawn(&["#.#"]);
    assert_eq!(map.find_path(at(0, 0), at(1, 0), Moves::Four).unwrap().tiles(), [at(1, 0)]);
    assert_eq!(map.find_path(at(1, 0), at(2, 0), Moves::Four), None);
    assert_eq!(map.find_path(at(1, 0), at(9, 0), Moves::Four), None);
    assert_eq!(map.find_path_beside(at(0, 0), at(2, 0), Moves::Four).unwrap().tiles(), [at(1, 0)]);
}

#[test]
fn a_path_crosses_a_huge_open_map_without_searching_it() {
    let map = Tilemap::new(2048, 2048, 8);
    let path = map.find_path(at(0, 0), at(2047, 2047), Moves::Four).unwrap();
    assert_eq!(path.cost(), 2 * 2047);
}

#[test]
fn clones_that_differ_each_get_their_own_answer() {
    let open = drawn(&["a.b"]);
    let mut closed = open.clone();
    closed.set("ground", at(1, 0), "#");
    for _ in 0..2 {
        assert!(!closed.is_reachable(at(0, 0), at(2, 0)) && open.is_reachable(at(0, 0), at(2, 0)));
    }
}

/// In 2⁻²⁴ of a straight step.
fn step_cost(map: &Tilemap, from: Tile, to: Tile) -> Option<u64> {
    let cost = u64::from(map.move_cost(to)?);
    if from.x == to.x || from.y == to.y {
        return Some(cost << 24);
    }
    let is_clear = map.is_walkable(at(from.x, to.y)) && map.is_walkable(at(to.x, from.y));
    is_clear.then_some(cost * (2f64.sqrt() * f64::from(1 << 24)) as u64)
}

/// Dijkstra over the whole map, and then the stated tie-break, word for word.
fn plain_paths(
    map: &Tilemap,
    ends: &[Tile],
    moves: Moves,
) -> impl Fn(Tile) -> Option<(u64, Vec<Tile>)> {
    let mut remaining = BTreeMap::new();
    let mut queue: BinaryHeap<_> = ends.iter().map(|&end| Reverse((0, end))).collect();
    while let Some(Reverse((cost, tile))) = queue.pop() {
        if map.contains(tile) && !remaining.contains_key(&tile) {
            remaining.insert(tile, cost);
            let before = tile.neighbors(moves);
            queue.extend(
                before.filter_map(|from| Some(Reverse((cost + step_cost(map, from, tile)?, from)))),
            );
        }
    }
    move |from| {
        let total = *remaining.get(&from)?;
        let tiles = std::iter::successors(Some(from), |&tile| {
            let cost_by = |next| Some(step_cost(map, tile, next)? + remaining.get(&next)?);
            tile.neighbors(moves).find(|&next| cost_by(next) == Some(remaining[&tile]))
        });
        Some((total, tiles.skip(1).collect()))
    }
}

#[test]
fn paths_equal_those_of_a_plain_search_while_the_map_changes() {
    let (mut found, mut refused) = (0, 0);
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let (width, height) = (rng.range(1..36), rng.range(1..12));
        let mut map = drawn(&vec![".".repeat(width as usize).as_str(); height as usize]);
        let kinds = rng.pick(&[
            &["#"][..],
            &["#", "1"],
            &["#", "2", "3", "9"],
            &["#", "1", "255"],
            &["#", "255", "254"],
        ]);
        map.fill("ground", kinds.get(1).unwrap_or(&"1"));
        for _ in 0..16 {
            let tiles: Vec<Tile> = map.tiles().collect();
            for _ in 0..=tiles.len() / 30 {
                map.set("ground", rng.pick(&tiles), rng.pick(kinds));
            }
            let (from, to) = (rng.pick(&tiles), rng.pick(&tiles));
            let moves = rng.pick(&[Moves::Four, Moves::Eight]);
            let (path, expected) = if rng.chance(Fx::HALF) {
                let expected = plain_paths(&map, &[to], moves)(from);
                let path = map.find_path(from, to, moves);
                assert_eq!(map.is_reachable(from, to), expected.is_some(), "seed {seed}");
                (path, expected)
            } else {
                let ends: Vec<Tile> = to.neighbors(moves).collect();
                (map.find_path_beside(from, to, moves), plain_paths(&map, &ends, moves)(from))
            };
            let path = path.map(|path| (path.cost().to_bits() as u64 >> 8, path.tiles().to_vec()));
            assert_eq!(path, expected, "seed {seed}, from {from} to {to}, {moves:?}");
            *if path.is_some() { &mut found } else { &mut refused } += 1;
        }
    }
    assert!(found > 400 && refused > 100, "{found} found, {refused} refused");
}

#[test]
fn large_regions_are_told_apart_and_joined_again() {
    let mut map =
        Tilemap::new(400, 200, 8).with_layer("ground").with_kind(TileKind::new("#").blocked());
    let (left, right) = (at(0, 0), at(399, 0));
    for wall_x in [3, 50] {
        map.fill_area("ground", at(wall_x, 0), at(wall_x, 199), "#");
        assert_eq!(map.find_path(left, right, Moves::Four), None);
        assert!(!map.is_reachable(right, left));
        map.clear("ground", at(wall_x, 199));
        assert_eq!(map.find_path(left, right, Moves::Four).unwrap().cost(), 399 + 2 * 199);
        assert!(map.is_reachable(right, left));
    }
}

/// Maps of several chunks, where a few tiles are cheaper than the rest, and goals come again.
#[test]
fn short_roads_and_shared_goals_change_no_path() {
    for seed in 0..6 {
        let mut rng = Rng::new(seed);
        let mut map = drawn(&["3".repeat(100).as_str(); 20]);
        let tiles: Vec<Tile> = map.tiles().collect();
        let (goal, moves) = (rng.pick(&tiles), [Moves::Four, Moves::Eight][seed as usize % 2]);
        for kind in ["1", "#"] {
            let (corner, size) = (rng.pick(&tiles), if kind == "#" { at(0, 16) } else { at(3, 0) });
            map.fill_area("ground", corner, corner + size, kind);
            let beside = rng.chance(Fx::HALF);
            let ends = if beside { goal.neighbors(moves).collect() } else { vec![goal] };
            let plain = plain_paths(&map, &ends, moves);
            for from in (0..60).map(|_| rng.pick(&tiles)) {
                let find = if beside { Tilemap::find_path_beside } else { Tilemap::find_path };
                let path = find(&map, from, goal, moves);
                let path = path.map(|it| (it.cost().to_bits() as u64 >> 8, it.tiles().to_vec()));
                assert_eq!(path, plain(from), "seed {seed}, from {from}");
            }
        }
    }
}
