//! Scenes in which plain ways of working would be slow, and the short cuts that are taken there.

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

#[test]
fn what_is_near_long_slanted_walls_is_found_as_a_contact_finds_it() {
    let (rng, mut found) = (&mut Rng::new(8), 0);
    for _ in 0..150 {
        let mut world = World::new();
        let (length, width) = (rng.pick(&[60, 900, 3000, 900_000]), rng.pick(&[0, 1, 4, 40]));
        let (turn, is_tall) = (rng.angle(), rng.chance(Fx::HALF));
        let size = if is_tall { vec2(width, length) } else { vec2(length, width) };
        let wall =
            world.spawn((Transform::default().rotated(turn), Collider::rect(size.x, size.y)));
        let probe = put(&mut world, 0, 0, rng.pick(&bodies()));
        for _ in 0..40 {
            let place = (size * point_within(rng, 1) / 2 + point_within(rng, 5)).rotate(turn);
            world.set_position(probe, place);
            let overlaps = world.contact(probe, wall).is_some();
            assert_eq!(world.place_meeting(probe, place), overlaps, "{size} at {turn}, {place}");
            found += u32::from(overlaps);
        }
    }
    assert!((2000..5900).contains(&found), "{found}");
}

#[test]
fn a_restore_that_keeps_the_index_finds_what_a_new_one_does() {
    let rng = &mut Rng::new(9);
    let body = |rng: &mut Rng| Collider::rect(rng.range(2..12), 6).layer(rng.pick(&[A, B]));
    let (mut simulation, ()) = logged(|world| {
        for _ in 0..200 {
            world.spawn((Transform::from(point_within(rng, 80)), body(rng)));
        }
    });
    let mut snapshots = vec![simulation.snapshot()];
    for _ in 0..150 {
        simulation.edit(|_, world| {
            let ids = Vec::from_iter(world.entities::<Transform>());
            for _ in 0..rng.pick(&[1, 3, 12]) {
                let id = rng.pick(&ids);
                match rng.range(0..6) {
                    0 => _ = world.queue_destroy(id),
                    1 => _ = world.spawn((Transform::from(point_within(rng, 80)), body(rng))),
                    2 => world.add(id, body(rng)),
                    3 => _ = world.remove::<Collider>(id),
                    _ => world.translate(id, point_within(rng, 9)),
                }
            }
        });
        step(&mut simulation);
        snapshots.push(simulation.snapshot());
        let past = &snapshots[snapshots.len().saturating_sub(rng.pick(&[1, 2, 3]))];
        let mut fresh = logged(|_| ()).0;
        [&mut simulation, &mut fresh].into_iter().for_each(|it| it.restore(past).unwrap());
        assert_eq!(step(&mut simulation), step(&mut fresh));
    }
}

/// If this fails, a result has changed: the number is from before piles were tuned.
#[test]
fn a_pile_of_movers_ends_where_it_always_has() {
    let (mut world, rng) = (World::new(), &mut Rng::new(10));
    let shapes = [Collider::circle(4), Collider::circle(4), Collider::rect(8, 8)];
    let mut spawn = |_| world.spawn((Transform::from(point_within(rng, 8)), rng.pick(&shapes)));
    let ids = Vec::from_iter((0..60).map(&mut spawn));
    for &id in ids.iter().cycle().take(240) {
        world.move_and_slide(id, (-world.position(id)).clamp_length(1));
    }
    let sum: Vec2 = ids.iter().map(|&id| world.position(id).abs()).sum();
    assert_eq!(sum.to_string(), "(264.1222600015, 247.4847523)");
}
