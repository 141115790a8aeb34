//! Crowds that chase round walls.

use crate::{counting::ALLOCATIONS, support::*};
use ratchet_sim::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
struct Bat;

const ROOMS: [&str; 9] = [
    "############",
    "#.....#....#",
    "#.....#....#",
    "#..#..#....#",
    "#..#.......#",
    "#..#.......#",
    "#..####....#",
    "#.....#....#",
    "############",
];

fn release(world: &mut World, count: usize, position: Vec2) -> Vec<Id> {
    world.register::<Bat>("bat");
    // With no mask they look for everything, each other too.
    (0..count).map(|_| world.spawn((Transform::from(position), Collider::circle(4), Bat))).collect()
}

fn least_distance(world: &World, ids: &[Id]) -> Fx {
    let pairs = (0..ids.len()).flat_map(|one| (0..one).map(move |other| [ids[one], ids[other]]));
    pairs.map(|[one, other]| world.position(one).distance(world.position(other))).min().unwrap()
}

#[test]
fn a_pile_opens_and_presses_on_a_point_without_stacking() {
    let mut world = World::new();
    let bats = release(&mut world, 200, Vec2::ZERO);
    for _ in 0..120 {
        world.move_crowd::<Bat>(|world, id, _| (-world.position(id)).clamp_length(1));
    }
    // No centre is inside another.
    assert!(least_distance(&world, &bats) > 4, "{}", least_distance(&world, &bats));
    // Discs that touch would fill a radius of 60.
    assert!(bats.iter().all(|&id| world.position(id).length() < 70));
}

#[test]
fn a_horde_finds_its_way_and_is_never_in_a_wall() {
    let mut world = tiled(16, &ROOMS);
    let bats = release(&mut world, 30, vec2(21, 21));
    for frame in 0..200 {
        let goal = [vec2(150, 30 + frame / 2)];
        world.move_crowd::<Bat>(|world, id, _| {
            world.tilemap().flow_toward(world.position(id), &goal) * 2
        });
        let is_in_a_wall = |&id| world.query_place(id, world.position(id)).tiles().next().is_some();
        assert!(!bats.iter().any(is_in_a_wall), "frame {frame}");
    }
    assert!(bats.iter().all(|&id| world.position(id).x > 112));
}

#[test]
fn a_warm_chase_allocates_nothing() {
    let mut world = tiled(16, &ROOMS);
    release(&mut world, 5, vec2(21, 21));
    let mut chase = |rows: std::ops::Range<i32>| {
        for (x, y) in rows.flat_map(|y| (7..11).map(move |x| (x, y))) {
            let goal = [vec2(x, y) * 16];
            world.move_crowd::<Bat>(|world, id, _| {
                world.tilemap().flow_toward(world.position(id), &goal)
            });
        }
    };
    chase(1..3);
    let before = ALLOCATIONS.get();
    chase(3..8);
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn a_large_member_wades_through_small_ones() {
    let mut world = World::new();
    let bats = release(&mut world, 40, vec2(60, 0));
    let boss = world.spawn((Transform::default(), Collider::circle(24), Bat));
    let ghost = world.spawn((Transform::default(), Collider::circle(4).disabled(), Bat));
    for _ in 0..120 {
        world.move_crowd::<Bat>(|_, id, _| vec2(i32::from(id >= boss), 0));
    }
    let place = world.position(boss);
    assert!(
        place.x > 90 && bats.iter().all(|&id| world.position(id).distance(place) > 20),
        "{place}"
    );
    assert_eq!(world.position(ghost), vec2(120, 0));
}

#[test]
fn a_body_nearly_a_tile_wide_snags_on_no_corner() {
    let rng = &mut Rng::new(5);
    for body in [Collider::circle(7), Collider::rect(12, 12)] {
        let mut world = tiled(16, &ROOMS);
        let map = world.tilemap().clone();
        let open = Vec::from_iter(map.tiles().filter(|&tile| map.is_walkable(tile)));
        let id = put(&mut world, 0, 0, body);
        for _ in 0..25 {
            let (from, to) = (rng.pick(&open), rng.pick(&open));
            let steps = map.find_path(from, to, Moves::Eight).unwrap().cost();
            world.set_position(id, map.center_of(from) + point_within(rng, 1));
            let goal = map.center_of(to);
            let arrives = (0..(steps * 10).to_int() + 2).any(|_| {
                world.move_and_slide(id, map.flow_toward(world.position(id), &[goal]) * 2);
                world.position(id).is_within(goal, 2)
            });
            assert!(arrives, "from {from} to {to}, it is at {}", world.position(id));
        }
    }
}
