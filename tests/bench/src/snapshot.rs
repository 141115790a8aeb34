//! Snapshots, the hash and rollback, in a world of moving bodies.

use crate::Bench;
use crate::bench::Goal;
use crate::race::Race;
use ratchet_sim::SavedState;
use ratchet_sim::prelude::*;
use std::hint::black_box;

const BODY: Layers = Layers::bit(0);
const WALL: Layers = Layers::bit(1);
const SIDE_PIXELS: i32 = 2200;
const ROLLBACK_FRAMES: usize = 8;

/// One body's state in the canonical encoding, which has no padding and no cache: its generation,
/// and an id before each of its transform, collider and velocity. A peer copies no more than this.
const BYTES_A_BODY: usize = 4 + (8 + 36) + (8 + 47) + (8 + 16);

#[derive(Clone, Serialize, Deserialize)]
struct Velocity(Vec2);

#[derive(Clone, Serialize, Deserialize)]
struct Bodies {
    overlaps: u64,
}

impl Game for Bodies {
    fn info() -> GameInfo {
        let count = GameOption::integer("count", 1, 1..=1_000_000);
        let still = GameOption::integer("still", 0, 0..=1_000_000);
        GameInfo::new("bodies").world_size(SIDE_PIXELS, SIDE_PIXELS).option(count).option(still)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Velocity>("velocity");
        rules.on_collision(BODY, BODY, |game, _, _, _| game.overlaps += 1);
        rules.on_collision(BODY, WALL, |game, _, _, _| game.overlaps += 1);
    }

    fn start(world: &mut World, setup: &Setup) -> Self {
        for index in 0..setup.integer("count") {
            let mut pair = |least: i32, most: i32| {
                let mut draw = || world.rng().range(Fx::from(least)..Fx::from(most));
                vec2(draw(), draw())
            };
            let (position, size, velocity) = (pair(0, SIDE_PIXELS), pair(4, 16), pair(-1, 1));
            let (transform, collider) = (Transform::from(position), Collider::rect(size.x, size.y));
            if index < setup.integer("still") {
                world.spawn((transform, collider.layer(WALL).mask(BODY)));
            } else {
                world.spawn((
                    transform,
                    collider.layer(BODY).mask(BODY | WALL),
                    Velocity(velocity),
                ));
            }
        }
        Self { overlaps: 0 }
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        world.each::<(&Velocity, &mut Transform)>(|_, (velocity, transform), _| {
            transform.position += velocity.0;
        });
    }
}

fn bodies(count: usize) -> Simulation<Bodies> {
    let mut simulation = Simulation::new(&Setup::new().set("count", count)).unwrap();
    simulation.step(&InputFrame::default()).unwrap();
    simulation
}

fn copy(to: &mut [u8], from: &[u8]) {
    black_box(to).copy_from_slice(black_box(from));
}

pub fn run(bench: &mut Bench) {
    let count = bench.size(10_000);
    save_and_restore(bench, count);
    hash(bench, count);
    roll_back(bench, count);
    roll_back_online(bench, count);
    through_bytes(bench, count);
}

fn save_and_restore(bench: &mut Bench, count: usize) {
    const CASE: &str = "snapshot/save_restore/10k";
    if !bench.wants(CASE) {
        return;
    }
    let mut simulation = bodies(count);
    let (mut snapshot, hash) = (simulation.snapshot(), simulation.hash());
    let [mut state, mut saved] = [1, 2].map(|byte| vec![byte; count * BYTES_A_BODY]);
    // A copy skips each set that has not changed, so every one is written to first.
    let change = |_: &mut Bodies, world: &mut World| {
        let (id, velocity) = world.all::<Velocity>().next().map(|it| (it.0, it.1.clone())).unwrap();
        world.add(id, velocity);
        world.add(id, *world.fetch::<Transform>(id));
        world.add(id, world.fetch::<Collider>(id).clone());
    };
    let race = Race::ours(|| {
        simulation.edit(change);
        simulation.snapshot_into(&mut snapshot);
        simulation.edit(change);
        simulation.restore(black_box(&snapshot)).unwrap();
        simulation.world().entity_count() as u64
    });
    let race = race.peer("memcpy", || {
        copy(&mut saved, &state);
        copy(&mut state, &saved);
        (state.len() / BYTES_A_BODY) as u64
    });
    bench.race(CASE, 0.6, race.frames_a_round(2));
    assert_eq!(simulation.hash(), hash);
}

fn hash(bench: &mut Bench, count: usize) {
    const CASE: &str = "snapshot/hash/10k";
    if !bench.wants(CASE) {
        return;
    }
    let simulation = bodies(count);
    let expected = simulation.save().unwrap().hash();
    let [state, mut saved] = [1, 2].map(|byte| vec![byte; count * BYTES_A_BODY]);
    let race = Race::ours(|| u64::from(black_box(&simulation).hash() == Ok(expected)));
    let race = race.peer("memcpy", || {
        copy(&mut saved, &state);
        u64::from(saved[0] == state[0])
    });
    bench.race(CASE, 0.2, race.frames_a_round(2));
}

fn roll_back(bench: &mut Bench, count: usize) {
    const CASE: &str = "snapshot/rollback_8/10k";
    if !bench.wants(CASE) {
        return;
    }
    let mut simulation = bodies(count);
    let past = simulation.snapshot();
    let step_again = |simulation: &mut Simulation<Bodies>| {
        (0..ROLLBACK_FRAMES).for_each(|_| simulation.step(&InputFrame::default()).unwrap());
        simulation.game().overlaps
    };
    step_again(&mut simulation);
    let hash = simulation.hash();
    let race = Race::ours(|| {
        simulation.restore(&past).unwrap();
        step_again(&mut simulation)
    });
    let nanoseconds = bench.time(CASE, race.warm_up_frames(15));
    assert_eq!(simulation.hash(), hash);
    bench.report(CASE, nanoseconds / 1e6, "ms", Goal::None);
}

/// What a guest does whose every guess is wrong, beside just stepping those frames.
fn roll_back_online(bench: &mut Bench, count: usize) {
    const CASE: &str = "rollback/10k";
    if !bench.wants(CASE) {
        return;
    }
    let setup = Setup::new().set("count", count).set("still", count / 10 * 9);
    let [mut ours, mut straight] = [(); 2].map(|()| Simulation::<Bodies>::new(&setup).unwrap());
    let mut snapshots = Vec::from_iter((0..=ROLLBACK_FRAMES).map(|_| ours.snapshot()));
    let race = Race::ours(|| {
        ours.restore(&snapshots[0]).unwrap();
        for snapshot in &mut snapshots[1..] {
            ours.step(&InputFrame::default()).unwrap();
            ours.snapshot_into(snapshot);
        }
        ours.world().entity_count() as u64
    });
    let race = race.peer("no rollback", || {
        // They turn back, so that both sides keep to the same few frames of the scene.
        straight.edit(|_, world| world.each::<&mut Velocity>(|_, it, _| it.0 = -it.0));
        (0..ROLLBACK_FRAMES).for_each(|_| straight.step(&InputFrame::default()).unwrap());
        straight.world().entity_count() as u64
    });
    bench.race(CASE, 0.7, race.warm_up_frames(15));
}

/// What `verify --sync` does on every frame.
fn through_bytes(bench: &mut Bench, count: usize) {
    const CASE: &str = "snapshot/through_bytes/10k";
    if !bench.wants(CASE) {
        return;
    }
    let mut simulation = bodies(count);
    let hash = simulation.hash();
    let race = Race::ours(|| {
        let saved = SavedState::from_bytes(simulation.save().unwrap().as_bytes()).unwrap();
        simulation.load(&saved).unwrap();
        saved.as_bytes().len() as u64
    });
    let nanoseconds = bench.time(CASE, race.warm_up_frames(15));
    assert_eq!(simulation.hash(), hash);
    bench.report(CASE, nanoseconds / 1e6, "ms", Goal::None);
}
