use crate::{at, drawn};
use ratchet_sim::prelude::*;

#[test]
fn the_nearest_goal_is_the_one_with_the_cheapest_path() {
    let mut map = drawn(&["b...a#c", "......."]);
    let [from, far, near] = [4, 1, 6].map(|x| map.center_of(at(x, 0)));
    assert_eq!(map.flow_toward(from, &[near, far]), Vec2::LEFT);
    map.clear("ground", at(5, 0));
    assert_eq!(map.flow_toward(from, &[near, far]), Vec2::RIGHT);
}

#[test]
fn with_no_way_it_points_straight_at_the_nearest() {
    let map = drawn(&["a#b"]);
    assert_eq!(map.flow_toward(vec2(8, 8), &[vec2(8, 900), vec2(40, 8)]), Vec2::RIGHT);
    assert_eq!(map.flow_toward(vec2(8, -50), &[vec2(8, 8)]), Vec2::DOWN);
    assert_eq!(map.flow_toward(vec2(8, 8), &[vec2(8, 8)]), Vec2::ZERO);
    assert_eq!(map.flow_toward(vec2(8, 8), &[]), Vec2::ZERO);
}

#[test]
fn either_end_may_be_in_a_blocked_tile() {
    let map = drawn(&["###", ".##", "..."]);
    assert_eq!(map.flow_toward(vec2(8, 8), &[vec2(40, 24)]), Vec2::DOWN);
    assert_eq!(map.flow_toward(vec2(40, 40), &[vec2(40, 24)]), Vec2::UP);
}

#[test]
fn open_ground_is_crossed_nearly_straight() {
    let (map, goal) = (Tilemap::new(64, 64, 16), vec2(500, 500));
    for degrees in (0..360).step_by(7) {
        let way = Vec2::from_angle(Angle::degrees(degrees));
        assert!(map.flow_toward(goal - way * 300, &[goal]).dot(way) > fx!(0.96), "{degrees}°");
    }
}

#[test]
fn each_tile_entered_is_nearer_by_path_and_a_cold_cache_agrees() {
    let mut arrivals = 0;
    for seed in 0..40 {
        let rng = &mut Rng::new(seed);
        let blank = || drawn(&[".".repeat(14).as_str(); 10]);
        let (mut map, mut edits) = (blank(), Vec::new());
        let tiles = Vec::from_iter(map.tiles());
        for _ in 0..3 {
            for _ in 0..8 {
                let (tile, kind) = (rng.pick(&tiles), rng.pick(&["#", "#", "3", "255"]));
                map.set("ground", tile, kind);
                edits.push((tile, kind));
            }
            let open = Vec::from_iter(map.tiles().filter(|&tile| map.is_walkable(tile)));
            let goals = [(); 2].map(|()| map.center_of(rng.pick(&open)) + vec2(3, -5));
            let cost = |tile| {
                let path = |&goal| map.find_path(tile, map.tile_at(goal), Moves::Eight);
                goals.iter().filter_map(path).map(|path| path.cost()).min()
            };
            let mut place = map.center_of(rng.pick(&open)) + vec2(rng.range(-7..8), 6);
            let Some(mut left) = cost(map.tile_at(place)) else { continue };
            while !goals.iter().any(|goal| goal.is_within(place, 3)) {
                let tile = map.tile_at(place);
                place += map.flow_toward(place, &goals) * 3;
                if map.tile_at(place) != tile {
                    let next = cost(map.tile_at(place)).unwrap();
                    assert!(next < left && map.is_walkable(map.tile_at(place)), "seed {seed}");
                    left = next;
                }
            }
            arrivals += 1;
            let mut cold = blank();
            edits.iter().for_each(|&(tile, kind)| _ = cold.set("ground", tile, kind));
            let from = map.center_of(rng.pick(&tiles));
            assert_eq!(map.flow_toward(from, &goals), cold.flow_toward(from, &goals));
        }
    }
    assert!(arrivals > 100);
}

#[test]
fn a_body_that_is_shut_in_on_a_large_map_has_no_way_until_a_door_opens() {
    let mut map = drawn(&[".".repeat(200).as_str(); 200]);
    map.fill_area("ground", at(189, 189), at(191, 191), "#");
    map.clear("ground", at(190, 190));
    let (inside, goal) = (map.center_of(at(190, 190)), [map.center_of(at(0, 190))]);
    for _ in 0..2 {
        assert_eq!(map.flow_toward(inside, &goal), Vec2::LEFT);
    }
    let outside = map.flow_toward(map.center_of(at(192, 190)), &goal);
    assert_eq!(outside, Vec2::DOWN);
    map.clear("ground", at(191, 190));
    assert_eq!(map.flow_toward(inside, &goal), Vec2::RIGHT);
}
