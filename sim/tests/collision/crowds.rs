//! Scenes in which work that grows as the square of the bodies would take many minutes.

use crate::support::*;
use ratchet_sim::prelude::*;

const CROWD: i32 = 40_000;

#[test]
fn stacked_bullets_that_ignore_each_other_meet_only_their_target() {
    let (mut simulation, target) = logged(|world| {
        for _ in 0..CROWD {
            put(world, 5, 5, Collider::rect(2, 2).layer(A).mask(B));
        }
        put(world, 5, 5, Collider::rect(8, 8).layer(B).mask(C))
    });
    let calls = step(&mut simulation);
    assert_eq!(calls.len(), CROWD as usize);
    for (_, bullet, hit) in calls {
        assert_eq!(hit, target);
        assert!(!simulation.world().place_meeting(bullet, vec2(0, 5)));
        assert!(!simulation.world().place_meeting_with(bullet, vec2(5, 5), C));
    }
}

#[test]
fn a_huge_body_meets_each_small_one_once() {
    let (mut simulation, (huge, small)) = logged(|world| {
        let huge = put(world, 64, 64, Collider::rect(20_000, 20_000).layer(A));
        let small = |n| put(world, n % 200 * 3, n / 200 * 3, Collider::rect(2, 2).layer(A));
        (huge, (0..CROWD).map(small).collect::<Vec<_>>())
    });
    assert!(step(&mut simulation).into_iter().eq(small.into_iter().map(|id| (1, huge, id))));
}

#[test]
fn bodies_that_each_query_and_then_jump_far_are_all_found() {
    let mut world = World::new();
    let place = |n: i32, top: i32| vec2(n % 200 * 4096, top + n / 200 * 4096);
    let mut ids = Vec::new();
    for n in 0..CROWD / 2 {
        assert!(world.query_point(place(n, 0), A).is_empty());
        ids.push(world.spawn((Transform::from(place(n, 0)), Collider::rect(8, 8))));
    }
    for (n, &id) in (0..).zip(&ids) {
        assert_eq!(world.place_meeting(id, place((n - 1).max(0), -9_000_000)), n > 0);
        world.set_position(id, place(n, -9_000_000));
    }
}
