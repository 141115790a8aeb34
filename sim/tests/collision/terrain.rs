//! What a player notices: catching on a seam, leaving the ground, or standing on nothing.

use crate::support::*;
use ratchet_sim::prelude::*;

const GRAVITY: Fx = fx!(0.5);

fn walk(world: &mut World, id: Id, across: impl Into<Fx>, down: impl Into<Fx>) -> Slide {
    world.move_and_slide(id, Motion::walk(vec2(across, down)))
}

#[test]
fn a_point_does_not_catch_in_the_seam_between_two_tiles() {
    for body in bodies() {
        for motion in [Motion::slide, Motion::walk] {
            for across in [-2, 0, 2] {
                let mut world = tiled(16, &["..", "##"]);
                let id = put(&mut world, 16, 12, body.clone());
                let slide = world.move_and_slide(id, motion(vec2(across, 3)));
                assert!(slide.on_floor && !slide.on_wall, "{body:?}: {slide:?}");
                assert_near(world.position(id), vec2(16 + across, 12));
            }
        }
    }
}

#[test]
fn a_box_does_not_catch_in_the_seam_of_a_slanted_wall() {
    let mut world = World::new();
    put(&mut world, 0, 0, polygon(&[(0, 0), (16, 16), (16, 0)]));
    put(&mut world, 16, 16, polygon(&[(0, 0), (16, 16), (16, 0)]));
    let id = put(&mut world, 12, 20, Collider::rect(8, 8));
    world.move_and_slide(id, vec2(4, 0));
    assert_near(world.position(id), vec2(14, 22));
}

#[test]
fn a_box_is_not_caught_by_spikes_that_are_level_with_the_floor() {
    let mut world = World::new();
    put(&mut world, 0, 0, polygon(&[(2, 9), (4, 0), (6, 9)]));
    block(&mut world, -20, 0, 20, 9);
    let id = put(&mut world, 0, -4, Collider::rect(8, 8));
    assert!(!world.move_and_slide(id, vec2(2, 1)).on_wall);
    assert_eq!(world.position(id), vec2(2, -4));
}

#[test]
fn a_box_does_not_land_on_the_seam_between_a_polygon_and_a_box() {
    let mut world = World::new();
    put(&mut world, 0, 0, polygon(&[(4, -20), (20, 4), (4, 4)]));
    block(&mut world, 4, 4, 16, 16);
    let id = put(&mut world, 0, 0, Collider::rect(8, 8));
    assert!(!walk(&mut world, id, 2, 3).on_floor);
    assert_eq!(world.position(id), vec2(0, 3));
}

#[test]
fn a_walk_goes_on_to_a_one_way_floor_that_is_a_hair_higher() {
    let mut world = World::new();
    block(&mut world, -20, 0, 20, 4);
    put(&mut world, 20, fx!(1.99), Collider::rect(40, 4).one_way());
    let id = put(&mut world, -10, -4, Collider::rect(8, 8));
    assert!((0..10).all(|_| walk(&mut world, id, 3, GRAVITY).on_floor));
    assert_near(world.position(id), vec2(20, fx!(-4.01)));
}

#[test]
fn a_jump_over_the_top_of_a_ramp_is_not_on_the_floor() {
    let mut world = World::new();
    put(&mut world, 0, 0, polygon(&[(0, 0), (4, -4), (4, 0)]));
    let id = put(&mut world, -4, -4, Collider::rect(8, 8));
    assert!(walk(&mut world, id, 2, -1).on_floor);
    assert!(!walk(&mut world, id, 4, -1).on_floor);
}

#[test]
fn a_move_that_ends_exactly_in_a_corner_lands_on_the_floor() {
    for (x, across) in [(22, -2), (26, 2)] {
        let mut world = tiled(16, &["#.#", "###"]);
        let id = put(&mut world, x, 10, Collider::rect(8, 8));
        assert!(walk(&mut world, id, across, 2).on_floor);
    }
}

#[test]
fn any_body_drops_through_a_row_of_one_way_tiles_at_any_place() {
    for body in bodies() {
        for x in 10..22 {
            let mut world = tiled(16, &["..", "--"]);
            let id = put(&mut world, x, 12, body.clone());
            world.move_and_slide(id, Motion::walk(vec2(0, GRAVITY)).drop_through(true));
            assert!((0..10).all(|_| !walk(&mut world, id, 0, 1).on_floor), "{body:?} at {x}");
            assert_eq!(world.position(id), vec2(x, 22 + GRAVITY));
        }
    }
}

#[test]
fn the_end_of_a_one_way_platform_is_not_a_wall() {
    for body in bodies() {
        let mut world = World::new();
        block(&mut world, -50, 0, 100, 9);
        put(&mut world, 20, -2, Collider::rect(20, 2).one_way());
        let id = put(&mut world, 0, -4, body.clone());
        assert!((0..20).all(|_| !walk(&mut world, id, 2, GRAVITY).on_wall), "{body:?}");
        assert_eq!(world.position(id), vec2(40, -4));
    }
}

/// ```text
/// __
///   \___
/// ```
#[test]
fn a_fast_body_keeps_to_the_ground_over_a_short_slope() {
    let mut world = World::new();
    block(&mut world, -20, -4, 20, 4);
    block(&mut world, -20, 0, 60, 4);
    put(&mut world, 0, 0, polygon(&[(0, -4), (4, 0), (0, 0)]));
    let id = put(&mut world, 3, -8, Collider::rect(8, 8));
    assert!(walk(&mut world, id, 8, GRAVITY).on_floor);
    assert_eq!(world.position(id), vec2(11, -4));
}

/// ```text
///     ____
///    _____
/// __/
/// ```
#[test]
fn a_ramp_leads_into_a_corridor_that_the_body_just_fits() {
    for (body, speed) in bodies().into_iter().flat_map(|body| [(body.clone(), 3), (body, 7)]) {
        let mut world = World::new();
        block(&mut world, -50, 0, 50, 9);
        put(&mut world, 0, 0, polygon(&[(0, 0), (16, -8), (99, -8), (99, 0)]));
        block(&mut world, 21, -26, 70, 10);
        let id = put(&mut world, -10, -4, body.clone());
        for _ in 0..63 / speed {
            let slide = walk(&mut world, id, speed, GRAVITY);
            assert!(slide.on_floor && slide.velocity == vec2(speed, 0), "{body:?}: {slide:?}");
        }
        assert_near(world.position(id), vec2(53, -12));
    }
}

/// ```text
/// \_____
///   ____
/// /
/// ```
#[test]
fn a_funnel_leads_a_box_into_a_corridor_that_it_just_fits() {
    for (motion, y) in [(Motion::slide as fn(_) -> _, -7), (Motion::slide, 5), (Motion::walk, 5)] {
        for (length, has_upper_slope) in [(16, false), (16, true), (30, false), (30, true)] {
            for speed in [fx!(0.7), fx!(2), fx!(5)] {
                let mut world = World::new();
                block(&mut world, 0, 4, 500, 16);
                block(&mut world, 0, -20, 500, 16);
                put(&mut world, 0, 0, polygon(&[(-length, 20), (0, 4), (0, 20)]));
                if has_upper_slope || y < 0 {
                    put(&mut world, 0, 0, polygon(&[(-length, -20), (0, -4), (0, -20)]));
                }
                let id = put(&mut world, -18, y, Collider::rect(8, 8));
                for _ in 0..60 {
                    world.move_and_slide(id, motion(vec2(speed, 0)));
                }
                let end = world.position(id);
                assert!(end.x > 8 && end.y == 0, "{length} long, from {y} at {speed}: {end}");
            }
        }
    }
}

#[test]
fn a_level_ceiling_over_a_ramp_ends_a_run() {
    let mut world = World::new();
    put(&mut world, 0, 0, polygon(&[(0, 0), (64, -32), (64, 0)]));
    block(&mut world, -50, -30, 150, 10);
    let id = put(&mut world, -4, -4, Collider::rect(8, 8));
    assert_eq!(walk(&mut world, id, 40, GRAVITY).velocity, Vec2::ZERO);
    assert_near(world.position(id), vec2(20, -16));
}

#[test]
fn a_ball_jumps_into_a_shaft_that_it_just_fits() {
    let mut world = tiled(16, &["#.#", "#.#", "..#", "..#"]);
    let id = put(&mut world, 24, 42, Collider::circle(8));
    for _ in 0..4 {
        assert!(!walk(&mut world, id, fx!(-0.25), -7).on_ceiling);
    }
    assert!(world.position(id).y < 16);
}

#[test]
fn two_steep_walls_that_do_not_close_in_are_no_floor() {
    let mut world = World::new();
    put(&mut world, 0, 0, polygon(&[(0, 0), (100, 200), (0, 200)]));
    put(&mut world, 13, 0, polygon(&[(0, 0), (100, 0), (100, 200)]));
    let id = put(&mut world, 11, 9, Collider::rect(8, 8));
    for _ in 0..20 {
        let slide = walk(&mut world, id, 6, 5);
        assert!(!slide.on_floor && slide.velocity.y == 5, "{slide:?}");
    }
}

#[test]
fn a_box_stands_between_a_steep_slope_and_the_brink_of_a_floor() {
    let mut world = World::new();
    put(&mut world, 0, 0, polygon(&[(-36, 4), (-4, 4), (-36, 20)]));
    put(&mut world, 0, 0, polygon(&[(12, -12), (12, 20), (-4, 20)]));
    let id = put(&mut world, 0, 0, Collider::rect(8, 8));
    assert!((0..3).all(|_| walk(&mut world, id, 0, GRAVITY).on_floor));
    assert_near(world.position(id), Vec2::ZERO);
}

#[test]
fn a_body_steps_out_of_a_crack_no_deeper_than_its_step_height() {
    for (step_height, is_out) in [(1, false), (3, true)] {
        let mut world = World::new();
        put(&mut world, 0, 0, polygon(&[(-20, 0), (-1, 0), (0, 2), (-20, 2)]));
        put(&mut world, 0, 0, polygon(&[(20, 0), (1, 0), (0, 2), (20, 2)]));
        let id = put(&mut world, 0, -2, diamond());
        let slide = world.move_and_slide(id, Motion::walk(vec2(3, 1)).step_height(step_height));
        assert_eq!((slide.on_floor, slide.on_wall), (true, !is_out));
        assert_near(world.position(id), if is_out { vec2(3, -4) } else { vec2(0, -2) });
    }
}

#[test]
fn a_slanting_press_that_clips_a_body_with_its_back_edge_puts_it_aside() {
    let mut world = World::new();
    block(&mut world, -50, 0, 100, 9);
    let id = put(&mut world, 0, -4, Collider::rect(8, 8).mask(A));
    let press = block(&mut world, 2, -28, 20, 20);
    assert!(world.move_and_carry(press, vec2(1, 2)).is_empty());
    assert_eq!(world.position(id), vec2(-1, -4));
}

#[test]
fn a_ray_may_leave_a_surface_at_a_seam_but_not_follow_it() {
    let world = tiled(16, &["...", "###"]);
    let distance = |x, to| world.raycast(vec2(x, 16), to, A).map(|ray| ray.distance);
    for x in [12, 16] {
        for to in [vec2(0, 0), vec2(16, 0), vec2(40, 15), vec2(x, 16)] {
            assert_eq!(distance(x, to), None, "from {x} to {to}");
        }
        for to in [vec2(0, 16), vec2(40, 16), vec2(16, 40)] {
            assert_eq!(distance(x, to), Some(Fx::ZERO), "from {x} to {to}");
        }
    }
    assert!(world.raycast(vec2(16, 20), vec2(16, 24), A).is_some(), "it is inside the floor");
}

#[test]
fn tiles_play_as_the_mirror_image_of_long_boxes_far_away() {
    let (rng, far) = (&mut Rng::new(21), vec2(16_000_000, -15_000_000));
    let mirror = |point: Vec2| vec2(-point.x, point.y);
    for case in 0..60 {
        let pieces = ["..", "..", "..", "##", "#.", "--"];
        let mut row = || format!("#{}#", [(); 3].map(|()| rng.pick(&pieces)).concat());
        let rows = ["########", "#......#", &row(), "#......#", &row(), "########"];
        let (mut tiles, mut boxes) = (tiled(16, &rows), World::new());
        for (y, row) in (0..).zip(rows) {
            let mut left = 0;
            for run in row.as_bytes().chunk_by(|a, b| a == b) {
                let width = run.len() as i32 * 16;
                let center = far + mirror(Rect::ints(left, y * 16, width, 16).center());
                let mut collider = Collider::rect(width, 16);
                collider.set_one_way(run[0] == b'-');
                collider.set_disabled(run[0] == b'.');
                boxes.spawn((Transform::from(center), collider));
                left += width;
            }
        }
        let body = bodies()[case % 5].clone();
        let (id, mut image) = (put(&mut tiles, 64, 24, body.clone()), Transform::at(0, 0));
        image.scale.x = -Fx::ONE;
        let twin = boxes.spawn((image, body));
        let mut velocity = Vec2::ZERO;
        for frame in 0..120 {
            velocity.y += GRAVITY;
            if frame % 15 == 0 {
                velocity = vec2(rng.range(-4..=4), rng.pick(&[-6, 1, 1]));
            }
            let motion = |velocity| Motion::walk(velocity).drop_through(frame % 40 == 0);
            boxes.set_position(twin, far + mirror(tiles.position(id)));
            let slide = tiles.move_and_slide(id, motion(velocity));
            let other = boxes.move_and_slide(twin, motion(mirror(velocity)));
            let flags = |slide: Slide| (slide.on_floor, slide.on_wall, slide.on_ceiling);
            assert_eq!(flags(slide), flags(other), "case {case}, frame {frame}");
            assert_near(tiles.position(id), mirror(boxes.position(twin) - far));
            velocity.y = slide.velocity.y;
        }
    }
}

#[test]
fn no_body_sticks_or_leaves_the_ground_on_short_slopes() {
    let rng = &mut Rng::new(22);
    for case in 0..50 {
        let (mut world, mut left, mut top) = (World::new(), -16, 0);
        while left < 150 {
            let width = if left < 0 { 32 } else { rng.pick(&[2, 4, 8]) };
            let drop = if left < 0 { 0 } else { rng.pick(&[0, 0, 2, -2, 1, -1]) * width / 2 };
            let (right, bottom) = (left + width, top + 200);
            let piece = [(left, top), (right, top + drop), (right, bottom), (left, bottom)];
            put(&mut world, 0, 0, polygon(&piece));
            (left, top) = (right, top + drop);
        }
        let id = put(&mut world, 0, -4, bodies()[case % 5].clone());
        let speed = rng.pick(&[fx!(2), fx!(4), fx!(5.3), fx!(8)]);
        for speed in [speed, -speed] {
            for _ in 0..(130 / speed.abs()).to_int() {
                let (from, slide) = (world.position(id), walk(&mut world, id, speed, GRAVITY));
                assert!(slide.on_floor && !slide.on_wall, "case {case}, from {from}: {slide:?}");
                assert_eq!(world.position(id).x, from.x + speed);
            }
        }
    }
}
