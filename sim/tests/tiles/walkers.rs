use crate::{at, counting::ALLOCATIONS, drawn};
use ratchet_sim::prelude::*;

/// A walker in the top left tile.
fn walker_on(rows: &[&str], speed: impl Into<Fx>) -> (World, Id) {
    let mut world = World::new();
    world.set_tilemap(drawn(rows));
    let id = world.spawn((Walker::new(at(0, 0), speed),));
    (world, id)
}

/// Runs until it stops, and gives the frames taken. It must never jump, or stand in a wall.
fn finish(world: &mut World, id: Id) -> u32 {
    let start = world.frame();
    while world.fetch::<Walker>(id).is_moving() {
        let before = world.position(id);
        world.update_world();
        let walker = world.fetch::<Walker>(id);
        assert!(before.distance(world.position(id)) <= walker.speed() + fx!(0.001));
        assert!(world.tilemap().is_walkable(walker.tile()) && world.frame() < 1000);
    }
    assert_eq!(world.position(id), world.tilemap().center_of(world.fetch::<Walker>(id).tile()));
    world.frame() - start
}

#[test]
fn a_walker_has_its_position_as_soon_as_it_is_spawned() {
    let (world, id) = walker_on(&["."], 1);
    assert_eq!(world.position(id), vec2(8, 8));
}

#[test]
fn a_step_takes_its_length_times_its_cost_over_the_speed() {
    let (mut world, id) = walker_on(&[".3.3"], 2);
    assert!(world.walk_to(id, at(3, 0)));
    assert_eq!(finish(&mut world, id), 16 * (3 + 1 + 3) / 2);
    assert_eq!(world.fetch::<Walker>(id).goal(), None);
}

#[test]
fn a_fast_walker_takes_several_steps_in_a_frame() {
    let (mut world, id) = walker_on(&["......"], 40);
    world.walk_to(id, at(5, 0));
    assert_eq!(finish(&mut world, id), 2);
}

#[test]
fn an_order_with_no_way_is_refused_and_the_last_one_stands() {
    let (mut world, id) = walker_on(&["..#."], 2);
    assert!(world.walk_to(id, at(1, 0)) && !world.walk_to(id, at(3, 0)));
    finish(&mut world, id);
    assert_eq!(world.fetch::<Walker>(id).tile(), at(1, 0));
}

#[test]
fn a_new_order_waits_for_the_step_to_end() {
    let (mut world, id) = walker_on(&["...", "..."], 2);
    world.walk_to(id, at(2, 0));
    world.update_world();
    world.walk_to(id, at(0, 0));
    assert_eq!(world.fetch::<Walker>(id).route().collect::<Vec<_>>(), [at(1, 0), at(0, 0)]);
    assert_eq!(finish(&mut world, id), 15);
}

#[test]
fn a_walker_goes_round_a_wall_that_goes_up_at_any_moment() {
    for frames in 0..24 {
        let (mut world, id) = walker_on(&["a...b", "....."], 2);
        world.walk_to(id, at(4, 0));
        (0..frames).for_each(|_| world.update_world());
        world.tilemap_mut().set("ground", at(3, 0), "#");
        finish(&mut world, id);
        assert_eq!(world.fetch::<Walker>(id).tile(), at(4, 0), "after {frames} frames");
    }
}

#[test]
fn a_walker_that_is_walled_off_turns_back_and_says_so() {
    let (mut world, id) = walker_on(&["a.b"], 2);
    world.walk_to(id, at(2, 0));
    (0..5).for_each(|_| world.update_world());
    world.tilemap_mut().set("ground", at(1, 0), "#");
    assert_eq!(finish(&mut world, id), 5);
    let walker = world.fetch::<Walker>(id);
    assert_eq!((walker.tile(), walker.is_blocked(), walker.goal()), (at(0, 0), true, None));
}

#[test]
fn walking_beside_a_tile_steps_off_it_if_need_be() {
    let (mut world, id) = walker_on(&["a.."], 2);
    assert!(world.walk_beside(id, at(0, 0)));
    finish(&mut world, id);
    assert_eq!(world.fetch::<Walker>(id).tile(), at(1, 0));
}

#[test]
fn a_walker_stored_in_mid_step_goes_on_alike() {
    let (mut world, id) = walker_on(&["a....", ".2.#.", "....b"], fx!(1.3));
    world.walk_to(id, at(4, 2));
    (0..17).for_each(|_| world.update_world());
    let stored = serde_json::to_string(world.fetch::<Walker>(id)).unwrap();
    let twin = world.spawn((serde_json::from_str::<Walker>(&stored).unwrap(),));
    for _ in 0..70 {
        world.update_world();
        assert_eq!(world.position(twin), world.position(id));
    }
    assert_eq!(world.fetch::<Walker>(twin).tile(), at(4, 2));
}

#[test]
fn a_walker_is_between_its_tiles_on_the_largest_and_dearest() {
    let mut world = World::new();
    let mut map = drawn(&[".."]).with_tile_size(4096, 4096);
    map.fill("ground", "255");
    world.set_tilemap(map);
    let id = world.spawn((Walker::new(at(0, 0), 255 * 3072),));
    world.walk_to(id, at(1, 0));
    world.update_world();
    assert_eq!(world.position(id), vec2(2048 + 3072, 2048));
}

/// In each frame a new walker takes the place of the last, and sets out on a long way.
#[derive(Clone, Serialize, Deserialize)]
struct Relay(Id);

impl Game for Relay {
    fn info() -> GameInfo {
        GameInfo::new("relay")
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        world.set_tilemap(Tilemap::new(700, 1, 16));
        Self(world.spawn((Walker::new(at(0, 0), 1),)))
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        world.queue_destroy(self.0);
        self.0 = world.spawn((Walker::new(at(0, 0), 1),));
        assert!(world.walk_to(self.0, at([699, 100, 5][world.frame() as usize % 3], 0)));
    }
}

#[test]
fn long_routes_allocate_nothing_once_warm() {
    let mut simulation = Simulation::<Relay>::new(&Setup::new()).unwrap();
    let mut run = || {
        for _ in 0..12 {
            simulation.step(&InputFrame::default()).unwrap();
            simulation.hash().unwrap();
        }
        ALLOCATIONS.get()
    };
    let warm = run();
    assert_eq!(run(), warm);
}
