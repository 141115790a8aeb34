//! What a save, a restore and the reuse of ids must never change.

use crate::support::*;
use ratchet_sim::prelude::*;

fn spawn_three(simulation: &mut Simulation<Puppet>) -> [Id; 3] {
    act(simulation, |world| [(); 3].map(|()| world.spawn(())))
}

#[test]
fn a_loaded_world_hands_out_the_same_ids() {
    let mut original = puppet();
    let [first, _, third] = spawn_three(&mut original);
    act(&mut original, move |world| [third, first].map(|id| world.queue_destroy(id)));
    let (mut loaded, mut restored) = (reloaded(&original), restored(&original));
    let next = spawn_three(&mut original);
    assert_eq!(format!("{next:?}"), "[1v2, 3v2, 4]");
    assert_eq!(spawn_three(&mut loaded), next);
    assert_eq!(spawn_three(&mut restored), next);
}

#[test]
fn loop_order_survives_a_load() {
    let mut original = puppet();
    act(&mut original, |world| {
        let [_, second, _, _] = [1, 2, 3, 4].map(|number| world.spawn((Apple(number),)));
        world.remove::<Apple>(second);
    });
    for simulation in [&reloaded(&original), &restored(&original), &original] {
        let order: Vec<_> = simulation.world().all::<Apple>().map(|(_, apple)| apple.0).collect();
        assert_eq!(order, [1, 4, 3]);
    }
}

#[test]
fn a_rollback_leaves_no_trace() {
    let (mut straight, mut rolled) = (puppet(), puppet());
    idle(&mut straight, 20);
    idle(&mut rolled, 10);
    let snapshot = rolled.snapshot();
    idle(&mut rolled, 2);
    act(&mut rolled, |world| {
        let speed = world.rng().range(0..9);
        let id = world.spawn((Apple(speed), Transform::at(1, 1), Collider::circle(2)));
        world.add_timer(Timer::every(2, Ring(1)).owned_by(id));
        world.emit(Particle::at(Vec2::ZERO).scatter(1));
    });
    rolled.restore(&snapshot).unwrap();
    idle(&mut rolled, 10);
    assert_eq!(rolled.hash(), straight.hash());
    assert_eq!(rolled.dump(), straight.dump());
}

#[test]
fn restoring_at_any_frame_gives_the_same_future() {
    let mut straight = Simulation::<Swarm>::new(&Setup::new().seed(3)).unwrap();
    let mut snapshots = Vec::new();
    for _ in 0..=120 {
        snapshots.push(straight.snapshot());
        idle(&mut straight, 1);
    }
    idle(&mut straight, 360 - 121);
    assert!(straight.game().crashes > 100 && straight.game().rings > 100);
    // One simulation serves every restore, so its caches always hold some other frame.
    let mut resumed = Simulation::<Swarm>::new(&Setup::new()).unwrap();
    for snapshot in &snapshots {
        resumed.restore(snapshot).unwrap();
        idle(&mut resumed, 360 - snapshot.frame());
        assert_eq!(resumed.hash(), straight.hash(), "from frame {}", snapshot.frame());
    }
}

#[test]
fn an_id_stays_dead_however_often_its_slot_is_reused() {
    let mut world = orchard();
    let first = world.spawn((Apple(0),));
    let mut latest = first;
    for number in 1..=5000 {
        world.queue_destroy(latest);
        world.update_world();
        latest = world.spawn((Apple(number),));
        assert_eq!(latest.index(), first.index());
        assert!(!world.is_alive(first) && !world.has::<Apple>(first));
        assert!(!world.queue_destroy(first));
    }
}

#[test]
fn a_double_destroy_frees_its_slot_once() {
    let mut world = World::new();
    let id = world.spawn(());
    assert_eq!([world.queue_destroy(id), world.queue_destroy(id)], [true, false]);
    world.update_world();
    assert_ne!(world.spawn(()).index(), world.spawn(()).index());
}

#[test]
fn effects_change_neither_the_gameplay_draws_nor_the_hash() {
    let run = |particles| {
        let mut simulation = puppet();
        let draws = act(&mut simulation, move |world| {
            world.explode(particles, 1, Particle::at(Vec2::ZERO).vary_speed(1).vary_life(5));
            [(); 10].map(|()| world.rng().next_u64())
        });
        assert_eq!(simulation.particle_count(), particles as usize);
        (draws, simulation.hash())
    };
    assert_eq!(run(0), run(100));
}

#[test]
fn clearing_leaves_old_ids_and_timers_dead() {
    let mut world = orchard();
    let [old, doomed] = [1, 2].map(|number| world.spawn((Apple(number),)));
    let timer = world.add_timer(Timer::after(5, Ring(0)));
    world.queue_destroy(doomed);
    world.clear();
    let new = [3, 4].map(|number| world.spawn((Apple(number),)));
    world.add_timer(Timer::after(5, Ring(0)));
    world.update_world();
    assert_eq!(world.entities::<Apple>().collect::<Vec<_>>(), new);
    assert!(!world.is_alive(old) && !world.is_alive(doomed));
    assert_eq!(world.timer_frames_left(timer), None);
}

#[test]
fn a_snapshot_of_another_game_is_refused() {
    let mut snapshot = Simulation::<Swarm>::new(&Setup::new()).unwrap().snapshot();
    let mut simulation = puppet();
    let error = simulation.restore(&snapshot).unwrap_err();
    assert_eq!(error.to_string(), "a snapshot of swarm cannot be restored into puppet");

    let id = act(&mut simulation, |world| world.spawn((Berry(5),)));
    simulation.snapshot_into(&mut snapshot);
    let mut other = puppet();
    other.restore(&snapshot.clone()).unwrap();
    assert_eq!(other.world().fetch::<Berry>(id), &Berry(5));
}
