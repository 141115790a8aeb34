//! Entities that follow others.

use crate::support::*;
use ratchet_sim::{Tracking, Tween, prelude::*};

#[test]
fn a_chain_follows_the_turn_and_scale_of_its_root_in_any_order() {
    let mut world = World::new();
    let [hand, arm, body] = [(); 3].map(|()| world.spawn((Transform::default(),)));
    world.attach(hand, arm, vec2(5, 0));
    world.attach(arm, body, Transform::at(10, 0).rotated(Angle::degrees(90)));
    *world.fetch_mut(body) = Transform::at(100, 100).rotated(Angle::degrees(90)).scaled(2);
    world.update_world();
    assert_eq!(world.position(arm), vec2(100, 120));
    assert_eq!(
        *world.fetch::<Transform>(hand),
        Transform::at(90, 120).rotated(Angle::degrees(180)).scaled(2)
    );
    assert_eq!([hand, body].map(|id| world.parent(id)), [Some(arm), None]);
}

#[test]
fn a_mirrored_parent_mirrors_the_whole_chain() {
    let tip_when_facing = |facing: i32| {
        let mut world = World::new();
        let [body, arm, tip] = [(); 3].map(|()| world.spawn((Transform::default(),)));
        world.fetch_mut::<Transform>(body).scale = vec2(facing, 1);
        world.attach(arm, body, Transform::at(3, 0).rotated(Angle::degrees(30)));
        world.attach(tip, arm, vec2(10, 2));
        world.position(tip)
    };
    assert_eq!(tip_when_facing(-1), tip_when_facing(1) * vec2(-1, 1));
}

#[test]
fn a_child_keeps_up_with_a_walker_and_while_paused() {
    let mut world = World::new();
    world.set_tilemap(Tilemap::new(8, 8, 16));
    let (ant, hat) = (world.spawn((Walker::new(Tile::new(0, 0), 3),)), world.spawn(()));
    world.attach(hat, ant, vec2(0, -4));
    world.walk_to(ant, Tile::new(5, 0));
    world.update_world();
    assert_eq!(world.position(hat), vec2(11, 4));
    world.set_paused(true);
    world.translate(ant, vec2(9, 0));
    world.update_world();
    assert_eq!(world.position(hat), vec2(20, 4));
}

#[test]
fn a_solid_child_neither_blocks_its_parent_nor_is_carried_twice() {
    let mut world = World::new();
    let lift = world.spawn((Transform::at(0, 6), Collider::rect(64, 4).layer(ROCK)));
    let [hero, shield] =
        [(); 2].map(|()| world.spawn((Transform::default(), Collider::rect(8, 8).mask(ROCK))));
    world.attach(shield, hero, vec2(8, 0));
    assert_eq!(world.move_and_slide(hero, vec2(3, 0)).touches().count(), 0);
    world.move_and_carry(lift, vec2(2, -1));
    world.update_world();
    assert_eq!([hero, shield].map(|id| world.position(id)), [vec2(5, -1), vec2(13, -1)]);
}

#[test]
fn a_child_is_in_place_before_pairs_are_found() {
    let mut simulation = puppet();
    let hero = act(&mut simulation, |world| {
        world.spawn((Transform::at(60, 0), Collider::circle(2).layer(ROCK)));
        let hero = world.spawn((Transform::default(),));
        let sword = world.spawn((Collider::circle(2).layer(SHIP),));
        world.attach(sword, hero, vec2(10, 0));
        hero
    });
    act(&mut simulation, move |world| world.translate(hero, vec2(50, 0)));
    assert_eq!(simulation.game().log, [CRASH]);
}

#[test]
fn a_destroy_takes_a_long_chain_up_to_where_it_is_detached() {
    let mut world = World::new();
    let links = Vec::from_iter((0..5000).map(|_| world.spawn((Transform::default(),))));
    links.windows(2).rev().for_each(|pair| world.attach(pair[1], pair[0], vec2(1, 0)));
    world.update_world();
    world.detach(links[4000]);
    world.queue_destroy(links[10]);
    world.update_world();
    assert_eq!(world.entity_count(), 1010);
    assert_eq!(world.position(links[4999]), vec2(4999, 0));
}

#[test]
fn a_child_is_teleported_with_its_parent() {
    let mut simulation = puppet();
    let hero = act(&mut simulation, |world| {
        let (hero, hat) = (world.spawn((Transform::default(),)), world.spawn((Look::circle(2),)));
        world.attach(hat, hero, vec2(20, 20));
        hero
    });
    let mut jumps_after = |change: fn(&mut World, Id, Vec2)| {
        act(&mut simulation, move |world| change(world, hero, vec2(30, 30)));
        matches!(simulation.scene().unwrap().items[0].tracking, Tracking::Teleported(_))
    };
    assert!(!jumps_after(World::set_position) && jumps_after(World::teleport));
}

#[test]
fn a_swing_turns_about_the_moving_hero_and_ends_by_itself() {
    let mut world = World::new();
    let (hero, sword) = (world.spawn((Transform::default(),)), world.spawn(()));
    world.attach(sword, hero, Transform::at(4, 0).rotated(Angle::degrees(-90)));
    world.tween(sword, Tween::turn(360, 4).then_destroy());
    for quarter in 0..4 {
        world.translate(hero, vec2(1, 0));
        world.update_world();
        let expected = Transform::at(5 + quarter, 0).rotated(Angle::turns(quarter, 4));
        assert_eq!(*world.fetch::<Transform>(sword), expected);
    }
    world.update_world();
    assert!(!world.is_alive(sword));
}
