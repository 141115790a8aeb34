//! Passages that a body just fits, and squeezes that are the same on both sides.

use crate::support::*;
use ratchet_sim::prelude::*;

/// The eight ways to turn and mirror a scene.
fn poses() -> impl Iterator<Item = Transform> {
    (0..8).map(|way| {
        let mut pose = Transform::at(0, 0).rotated(Angle::turns(way / 2, 4));
        pose.scale.x = [1, -1][way as usize % 2].into();
        pose
    })
}

#[test]
fn a_slide_goes_on_into_a_passage_that_it_just_fits() {
    let slanted = [&[(16, 32), (24, 32), (24, 40)][..], &[(8, 40), (16, 48), (8, 48)]];
    let upright = [&[(-9, 0), (0, 0), (0, 99), (-9, 99)][..], &[(8, 40), (16, 40), (8, 99)]];
    for (solids, body, start, velocity, least_y) in [
        (slanted, Collider::rect(8, 8), vec2(12, fx!(35.9999946)), vec2(4, 3), 45),
        (upright, Collider::circle(4), vec2(4, fx!(39.998)), vec2(1, 4), 55),
    ] {
        for pose in poses() {
            let place = |point: Vec2| (point * pose.scale).rotate(pose.rotation);
            let mut world = World::new();
            solids.iter().for_each(|corners| _ = world.spawn((pose, polygon(corners))));
            let id = world.spawn((Transform::from(place(start)), body.clone()));
            for _ in 0..4 {
                assert_ne!(world.move_and_slide(id, place(velocity)).velocity, Vec2::ZERO);
                assert!(!world.place_meeting(id, world.position(id)));
            }
            assert!(world.position(id).dot(place(Vec2::DOWN)) > least_y, "{pose:?} {body:?}");
        }
    }
}

#[test]
fn a_box_is_on_the_floor_at_a_gap_of_its_size_only_if_it_then_stays_up() {
    for (side, speed) in [1, -1].into_iter().flat_map(|side| [1, 3, 4, 7].map(|it| (side, it))) {
        let mut world = World::new();
        put(&mut world, 20 * side, 36, Collider::rect(24, 8));
        put(&mut world, 32 * side, 20, Collider::rect(16, 8));
        put(&mut world, 0, 0, polygon(&[(56 * side, 24), (56 * side, 32), (40 * side, 32)]));
        let id = put(&mut world, 30 * side, 28, Collider::rect(8, 8));
        for _ in 0..8 {
            let slide = world.move_and_slide(id, Motion::walk(vec2(speed * side, fx!(0.3))));
            let place = world.position(id);
            world.move_and_slide(id, Motion::walk(vec2(0, fx!(0.3))));
            assert_eq!(slide.on_floor, world.position(id) == place, "at {speed}, {place}");
        }
    }
}

#[test]
fn a_press_exactly_in_the_middle_crushes_and_one_beside_it_puts_aside() {
    let presses = [Collider::rect(2, 20), polygon(&[(-1, -10), (1, -10), (0, 10)])];
    for (press, pose) in presses.iter().flat_map(|press| poses().map(move |pose| (press, pose))) {
        for body in [Collider::rect(8, 8), Collider::circle(4)] {
            for across in [fx!(0), fx!(0.5)] {
                let place = |point: Vec2| (point * pose.scale).rotate(pose.rotation);
                let mut world = World::new();
                let mut spawn = |at: Vec2, collider: Collider| {
                    let mut pose = pose;
                    pose.position = place(at);
                    world.spawn((pose, collider))
                };
                spawn(vec2(0, 4), Collider::rect(100, 8));
                let id = spawn(vec2(0, -4), body.clone().mask(A));
                let press = spawn(vec2(across, -18), press.clone());
                let is_crushed = !world.move_and_carry(press, place(vec2(0, 2))).is_empty();
                assert_eq!(is_crushed, across == 0, "{pose:?} {body:?}");
                let aside = world.position(id).dot(place(Vec2::RIGHT));
                assert_eq!(aside.signum(), -across.signum(), "{pose:?} {body:?}");
            }
        }
    }
}

#[test]
fn a_body_in_the_middle_of_a_wall_goes_back_the_way_that_it_came() {
    for (speed, end) in [(3, -5), (-3, 5), (0, -5)] {
        let mut world = World::new();
        block(&mut world, -1, -50, 2, 100);
        let id = put(&mut world, 0, 0, Collider::rect(8, 8));
        world.move_and_slide(id, vec2(speed, 0));
        assert_eq!(world.position(id), vec2(end, 0));
    }
}
