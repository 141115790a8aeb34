//! What is past a limit fails the step, and says why.

use crate::support::*;
use ratchet_sim::{ErrorKind, prelude::*};

fn failure(transform: Transform, collider: Collider) -> Option<String> {
    let (mut simulation, _) = logged(|world| world.spawn((transform, collider.layer(A))));
    simulation.step(&InputFrame::default()).err().map(|error| error.to_string())
}

#[test]
fn colliders_at_the_limits_work() {
    let (mut simulation, ids) = logged(|world| {
        let corner = Transform::at(1 << 24, -(1 << 24));
        let giant = Collider::rect(1 << 20, 1 << 20).layer(A);
        [corner, corner.rotated(Angle::degrees(45))].map(|at| world.spawn((at, giant.clone())))
    });
    assert_eq!(step(&mut simulation), [(1, ids[0], ids[1])]);
}

#[test]
fn a_collider_past_a_limit_is_named() {
    let says = |transform, collider, expected: &str| {
        let message = failure(transform, collider).unwrap();
        assert!(message.contains("entity 1") && message.contains(expected), "{message}");
    };
    let (origin, dot) = (Transform::at(0, 0), || Collider::rect(2, 2));
    says(Transform::at(0, -16_777_217), dot(), "at (0, -16777217), and the limit is ±16777216 px");
    says(origin, dot().offset(vec2(Fx::MAX, 0)), "the limit is ±16777216 px");
    says(origin, Collider::circle(Fx::MAX), "the limit is 1048576 px");
    says(origin.scaled(600_000), dot(), "size is (1200000, 1200000)");
    says(origin, Collider::rect(-8, 8), "size is (-8, 8), which is negative");
    says(origin.scaled(9000), polygon(&[(900, 0), (901, 0), (900, 1)]), "a polygon corner");
    assert_eq!(failure(Transform::at(Fx::MAX, 0), dot().disabled()), None);
}

#[test]
fn a_collider_that_is_back_by_the_end_of_the_step_fails_nothing() {
    let (mut simulation, id) = logged(|world| put(world, 0, 0, Collider::rect(2, 2)));
    simulation.edit(|_, world| {
        world.set_position(id, vec2(1 << 25, 0));
        assert!(world.query_point(vec2(1 << 25, 0), A).is_empty());
        world.set_position(id, Vec2::ZERO);
    });
    assert_eq!(step(&mut simulation), []);
}

#[test]
#[should_panic(expected = "entity 1: its collider is at (33554432, 0)")]
fn a_world_with_no_handlers_keeps_the_limits_too() {
    let mut world = World::new();
    put(&mut world, 1 << 25, 0, Collider::rect(2, 2));
    world.update_world();
}

#[test]
#[cfg_attr(debug_assertions, ignore = "takes a minute unless optimised")]
fn too_many_pairs_fail_the_step() {
    let (mut simulation, ()) = logged(|world| {
        for _ in 0..100_000 {
            put(world, 0, 0, Collider::rect(2, 2).layer(A));
        }
    });
    let error = simulation.step(&InputFrame::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.message().contains("more than 16777216 pairs overlap"), "{error}");
}

#[test]
fn queries_and_moves_of_any_size_never_overflow() {
    let rng = &mut Rng::new(13);
    let sizes = [Fx::MAX, Fx::MAX / 2, fx!(16000000), fx!(30), Fx::EPSILON, Fx::ZERO];
    let extreme = |rng: &mut Rng| rng.pick(&sizes) * rng.pick(&[1, -1]);
    for _ in 0..1500 {
        let mut world = tiled(16, &["#.", ".-"]);
        let [mover, other] = [(); 2].map(|()| {
            let (position, largest) = (point_within(rng, 40), rng.pick(&[20, 500_000]));
            Sample::any(rng, position, largest).spawn(&mut world)
        });
        world.fetch_mut::<Collider>(mover).mask = A;
        let [from, to] = [(); 2].map(|()| vec2(extreme(rng), extreme(rng)));
        if let Some(ray) = world.raycast(from, to, Layers::ALL) {
            assert!(ray.distance >= 0);
        }
        world.query_circle(from, to.x, Layers::ALL);
        world.query_rect(Rect::between(from, to), Layers::ALL);
        match rng.range(0..3) {
            0 => _ = world.move_and_slide(mover, to),
            1 => _ = world.move_and_slide(mover, Motion::walk(to).step_height(from.x)),
            _ => _ = world.move_and_carry(other, to),
        }
    }
}
