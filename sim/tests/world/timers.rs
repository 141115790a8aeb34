//! When timers fire, and in what order.

use crate::support::*;
use ratchet_sim::prelude::*;

/// The log of the step that adds the timers, and of the next few.
fn logs(frames: usize, add: impl FnOnce(&mut World) + 'static) -> Vec<Vec<i32>> {
    let mut simulation = puppet();
    plan(|_, world, _| add(world));
    let next_log = |_| {
        idle(&mut simulation, 1);
        simulation.game().log.clone()
    };
    (0..frames).map(next_log).collect()
}

#[test]
fn a_timer_of_n_frames_fires_in_the_nth_step_and_zero_acts_as_one() {
    let found = logs(4, |world| {
        for frames in [3, 1, 0] {
            world.add_timer(Timer::after(frames, Ring(frames as i32)));
        }
    });
    assert_eq!(found, [vec![1, 0], vec![], vec![3], vec![]]);
}

#[test]
fn timers_due_together_fire_in_the_order_added_whatever_their_type() {
    let found = logs(2, |world| {
        world.add_timer(Timer::every(1, Ring(1)));
        world.add_timer(Timer::after(2, Relay(2)));
        world.add_timer(Timer::after(2, Ring(3)));
    });
    assert_eq!(found, [vec![1], vec![1, 2, 3]]);
}

#[test]
fn a_timer_added_by_a_handler_waits_for_the_next_pass() {
    let found = logs(3, |world| _ = world.add_timer(Timer::after(1, Relay(7))));
    assert_eq!(found, [vec![7], vec![8], vec![]]);
}

#[test]
fn a_repeating_timer_can_have_its_own_first_wait() {
    let found = logs(5, |world| _ = world.add_timer(Timer::every(3, Ring(1)).first_after(1)));
    assert_eq!(found, [vec![1], vec![], vec![], vec![1], vec![]]);
}

#[test]
fn a_timer_dies_with_its_owner_even_in_the_step_that_it_is_due() {
    let found = logs(2, |world| {
        let [doomed, spared] = [(); 2].map(|()| world.spawn(()));
        world.add_timer(Timer::after(1, Ring(1)).owned_by(doomed));
        world.add_timer(Timer::after(1, Ring(2)).owned_by(spared));
        world.add_timer(Timer::every(2, Ring(3)).owned_by(doomed));
        world.queue_destroy(doomed);
    });
    assert_eq!(found, [vec![2], vec![]]);
}

#[test]
fn timers_wait_out_a_pause() {
    let mut simulation = puppet();
    let timer = act(&mut simulation, |world| world.add_timer(Timer::after(2, Ring(1))));
    act(&mut simulation, |world| world.set_paused(true));
    idle(&mut simulation, 10);
    assert_eq!(simulation.world().timer_frames_left(timer), Some(1));
    act(&mut simulation, |world| world.set_paused(false));
    assert_eq!(simulation.game().log, [1]);
}

#[test]
fn a_world_with_no_game_takes_any_payload() {
    let mut world = World::new();
    let timer = world.add_timer(Timer::every(2, Ring(0)));
    let next = |_| {
        world.update_world();
        world.timer_frames_left(timer)
    };
    assert_eq!([(); 3].map(next), [Some(1), Some(2), Some(1)]);
}
