//! Changes that the World makes over some frames.

use ratchet_sim::{Ease, Tween, prelude::*};

fn run(world: &mut World, frames: u32) {
    (0..frames).for_each(|_| world.update_world());
}

#[test]
fn tweens_of_different_kinds_run_side_by_side_and_end_exactly() {
    let mut world = World::new();
    let id = world.spawn((Transform::at(0, 8), Look::circle(2).color(Color::BLACK)));
    world.tween(id, Tween::position(vec2(30, 8), 3).ease(Ease::ElasticOut));
    world.tween(id, Tween::stretch(vec2(5, 1), 8));
    world.tween(id, Tween::color(Color::rgb(200, 0, 100), 8).ease(Ease::QuadIn));
    run(&mut world, 4);
    let transform = world.fetch::<Transform>(id);
    assert_eq!((transform.position, transform.scale), (vec2(30, 8), vec2(3, 1)));
    assert_eq!(world.fetch::<Appearance>(id).color, Color::rgb(50, 0, 25));
    assert!(world.is_tweening(id));
    run(&mut world, 4);
    assert!(!world.is_tweening(id) && !world.is_doomed(id));
}

#[test]
fn a_tween_is_replaced_paused_and_stopped() {
    let mut world = World::new();
    let id = world.spawn((Transform::default(), Collider::circle(1)));
    world.tween(id, Tween::position(vec2(40, 0), 4).then_destroy());
    run(&mut world, 1);
    world.tween(id, Tween::position(vec2(10, 40), 4));
    run(&mut world, 1);
    assert_eq!(world.query_point(vec2(10, 10), Layers::ALL).entities().next(), Some(id));
    world.set_paused(true);
    run(&mut world, 9);
    world.set_paused(false);
    world.stop_tweens(id);
    run(&mut world, 9);
    assert_eq!(world.position(id), vec2(10, 10));
}

#[test]
fn each_tween_has_one_turn_a_step_while_others_end() {
    let mut world = World::new();
    let lengths = [2, 8, 0, 4, 1, 8];
    let ids = lengths.map(|frames| {
        let id = world.spawn((Transform::default(),));
        world.tween(id, Tween::position(vec2(frames, 0), frames));
        id
    });
    for frame in 1..10 {
        world.update_world();
        assert_eq!(ids.map(|id| world.position(id).x), lengths.map(|it| Fx::from(it.min(frame))));
    }
}
