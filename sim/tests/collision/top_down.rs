//! Touches, bounces and pushes.

use crate::support::*;
use ratchet_sim::{Slide, prelude::*};

fn touched(slide: Slide) -> Vec<(Hit, Vec2)> {
    slide.touches().map(|touch| (touch.hit, touch.normal)).collect()
}

fn boxed(world: &mut World, x: i32, y: i32, layer: Layers) -> Id {
    put(world, x, y, Collider::rect(8, 8).layer(layer).mask(A | B))
}

#[test]
fn touches_come_in_the_order_met_whichever_way_they_face() {
    let mut world = tiled(8, &["..#", "..#", "###"]);
    let hero = boxed(&mut world, 4, 11, C);
    let slide = world.move_and_slide(hero, vec2(20, 20));
    let expected = [(Tile::new(0, 2).into(), Vec2::UP), (Tile::new(2, 1).into(), Vec2::LEFT)];
    assert_eq!(touched(slide), expected);
    assert_eq!(touched(world.move_and_slide(hero, vec2(-1, -1))), []);
    assert_eq!(world.move_and_slide(hero, Motion::walk(vec2(5, 5))).touches().count(), 2);
    world.store("slide", &slide);
    assert_eq!(world.stored("slide"), Some(slide));
}

#[test]
fn a_bounce_lists_both_walls_and_keeps_its_part_of_the_speed() {
    let mut world = World::new();
    let (left, right) = (block(&mut world, -7, -50, 2, 100), block(&mut world, 5, -50, 2, 100));
    let ball = put(&mut world, 0, 0, Collider::circle(1));
    let slide = world.move_and_slide(ball, Motion::bounce(vec2(32, 4), Fx::HALF));
    assert_eq!(touched(slide), [(right.into(), Vec2::LEFT), (left.into(), Vec2::RIGHT)]);
    assert_eq!((world.position(ball), slide.velocity), (vec2(-1, 4), vec2(8, 4)));
}

#[test]
fn a_ball_among_pegs_keeps_its_speed_and_enters_nothing() {
    let mut world = tiled(16, &["#####", "#...#", "#...#", "#...#", "#####"]);
    put(&mut world, 40, 40, Collider::circle(6));
    put(&mut world, 54, 26, diamond());
    let ball = put(&mut world, 22, 23, Collider::circle(2));
    let (mut velocity, mut bounces) = (vec2(12, 5), 0);
    for _ in 0..400 {
        let slide = world.move_and_slide(ball, Motion::bounce(velocity, 1));
        if let [(_, normal)] = touched(slide)[..] {
            assert_near(slide.velocity, velocity.reflect(normal));
            bounces += 1;
        }
        velocity = slide.velocity;
        assert!(!world.place_meeting(ball, world.position(ball)));
    }
    assert!(bounces > 80 && (velocity.length() - 13).abs() < fx!(0.001), "{bounces}, {velocity}");
}

#[test]
fn a_crate_is_pushed_at_full_speed_along_a_wall_until_it_is_stopped() {
    for hero in [Collider::rect(8, 8), Collider::circle(4)] {
        let mut world = World::new();
        block(&mut world, -20, 4, 100, 8);
        block(&mut world, 30, -20, 8, 24);
        let (hero, cargo) = (put(&mut world, 0, 0, hero), boxed(&mut world, 9, 0, B));
        let mut push = || world.move_and_slide(hero, Motion::slide(vec2(3, 1)).push(B));
        for _ in 0..5 {
            let slide = push();
            assert_eq!(slide.velocity, vec2(3, 0));
            assert!(touched(slide).contains(&(cargo.into(), Vec2::LEFT)));
        }
        assert_eq!([push(), push()][1].velocity, Vec2::ZERO);
        assert_eq!([hero, cargo].map(|id| world.position(id)), [vec2(18, 0), vec2(26, 0)]);
    }
}

#[test]
fn crates_side_by_side_are_pushed_and_those_in_a_row_or_on_other_layers_are_not() {
    let pushed_to = |crates: [(i32, i32, Layers); 2]| {
        let mut world = World::new();
        let hero = boxed(&mut world, 0, 0, C);
        let crates = crates.map(|(x, y, layer)| boxed(&mut world, x, y, layer));
        world.move_and_slide(hero, Motion::slide(vec2(2, 0)).push(B));
        [hero, crates[0], crates[1]].map(|id| world.position(id).x.to_int())
    };
    assert_eq!(pushed_to([(8, -4, B), (8, 4, B)]), [2, 10, 10]);
    assert_eq!(pushed_to([(8, 0, B), (16, 0, B)]), [0, 8, 16]);
    assert_eq!(pushed_to([(8, 0, A), (40, 0, B)]), [0, 8, 40]);
}

#[test]
fn a_walk_pushes_a_crate_sideways_and_stands_on_one() {
    let mut world = World::new();
    block(&mut world, -20, 4, 100, 8);
    let (hero, cargo) = (boxed(&mut world, 0, 0, C), boxed(&mut world, 8, 0, B));
    let slide = world.move_and_slide(hero, Motion::walk(vec2(2, 1)).push(B));
    assert_eq!((slide.velocity, world.position(cargo)), (vec2(2, 0), vec2(10, 0)));
    world.set_position(hero, vec2(10, -8));
    assert!(world.move_and_slide(hero, Motion::walk(vec2(2, 1)).push(B)).on_floor);
    assert_eq!(world.position(cargo), vec2(10, 0));
}
