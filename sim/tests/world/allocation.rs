//! Below its earlier peak size, a step allocates nothing.

use crate::{counting::ALLOCATIONS, support::*};
use ratchet_sim::prelude::*;

fn allocations(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn a_warm_step_allocates_nothing() {
    for seed in 0..5 {
        let mut simulation = Simulation::<Swarm>::new(&Setup::new().seed(seed)).unwrap();
        assert!(allocations(|| idle(&mut simulation, 60)) > 0, "the counter should see a cold run");
        let crashes = simulation.game().crashes;
        assert_eq!(allocations(|| idle(&mut simulation, 1000)), 0, "seed {seed}");
        assert!(simulation.game().crashes > crashes + 100);
    }
}

#[test]
fn a_warm_rollback_and_hash_allocate_nothing() {
    let mut simulation = Simulation::<Swarm>::new(&Setup::new()).unwrap();
    let mut snapshot = simulation.snapshot();
    let mut roll_back = |times| {
        for _ in 0..times {
            simulation.snapshot_into(&mut snapshot);
            idle(&mut simulation, 3);
            simulation.restore(&snapshot).unwrap();
            idle(&mut simulation, 1);
            simulation.hash().unwrap();
        }
    };
    roll_back(60);
    assert_eq!(allocations(|| roll_back(200)), 0);
}

#[test]
fn restarting_a_long_timer_in_every_frame_allocates_nothing() {
    let mut world = orchard();
    let mut timer = world.add_timer(Timer::after(100_000, Ring(0)));
    let mut restart = |times| {
        for _ in 0..times {
            world.cancel_timer(timer);
            timer = world.add_timer(Timer::after(100_000, Ring(0)));
            world.update_world();
        }
    };
    restart(1);
    assert_eq!(allocations(|| restart(1000)), 0);
}

#[test]
fn a_rare_component_can_go_to_any_entity_without_allocating() {
    let mut world = orchard();
    let first = world.spawn((Berry(1),));
    let last = (0..1000).map(|_| world.spawn(())).fold(first, Id::max);
    world.remove::<Berry>(first);
    assert_eq!(allocations(|| world.add(last, Berry(1))), 0);
}
