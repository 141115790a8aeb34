//! `move_and_slide` never ends inside a solid or beyond one, and does not catch on anything.

use crate::support::*;
use ratchet_sim::prelude::*;

#[test]
fn a_fast_body_stops_at_a_thin_wall() {
    for speed in [9, 20, 16_000_000] {
        let mut world = World::new();
        let id = put(&mut world, 0, 0, Collider::rect(2, 2));
        let wall = block(&mut world, 10, -50, 1, 100);
        let slide = world.move_and_slide(id, vec2(speed, 0));
        assert_eq!((world.position(id), slide.velocity), (vec2(9, 0), Vec2::ZERO));
        assert_eq!(slide.wall.map(|wall| (wall.hit, wall.normal)), Some((wall.into(), Vec2::LEFT)));
        assert!(slide.on_wall && !slide.on_floor && !slide.on_ceiling);
    }
}

#[test]
fn movers_do_not_snag_on_the_seams_between_tiles() {
    let half = Fx::HALF;
    let octagon = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let octagon = Collider::polygon(&octagon.map(|(x, y)| vec2(x, y) / 4)).unwrap();
    for collider in [Collider::rect(1, 1), Collider::circle(half), octagon] {
        for motion in [Motion::slide, Motion::walk] {
            let mut boxes = World::new();
            for x in (0..20).rev() {
                block(&mut boxes, x, 1, 1, 1);
            }
            for mut world in [tiled(1, &[&".".repeat(20), &"#".repeat(20)]), boxes] {
                let id = put(&mut world, half, half, collider.clone());
                for _ in 0..40 {
                    let slide = world.move_and_slide(id, motion(vec2(fx!(0.25), fx!(0.3))));
                    assert!(slide.on_floor && !slide.on_wall);
                }
                assert_eq!(world.position(id), vec2(10 + half, half), "{collider:?}");
            }
        }
    }
}

#[test]
fn a_body_pressed_to_a_wall_of_tiles_slides_up_and_down_it() {
    for collider in [Collider::rect(8, 8), Collider::circle(4)] {
        let mut world = tiled(8, &[".#"; 12]);
        let id = put(&mut world, 4, 12, collider);
        for speed in [2, -2] {
            for _ in 0..32 {
                let slide = world.move_and_slide(id, vec2(1, speed));
                assert_eq!((slide.on_wall, slide.velocity), (true, vec2(0, speed)));
            }
        }
        assert_eq!(world.position(id), vec2(4, 12));
    }
}

#[test]
fn a_body_fits_a_gap_of_exactly_its_size() {
    for collider in [Collider::rect(8, 8), Collider::circle(4)] {
        let mut world = tiled(8, &[".###", "....", ".###"]);
        let id = put(&mut world, 4, 12, collider);
        world.move_and_slide(id, vec2(50, 0));
        assert_eq!(world.position(id), vec2(54, 12));
    }
}

#[test]
fn a_slide_follows_a_slanted_wall_and_stops_in_a_corner() {
    let mut world = World::new();
    put(&mut world, 0, 0, polygon(&[(0, 0), (100, 100), (100, 0)]));
    let id = put(&mut world, 0, 22, Collider::rect(2, 2));
    let slide = world.move_and_slide(id, vec2(40, 0));
    assert_near(world.position(id), vec2(30, 32));
    assert_near(slide.velocity, vec2(20, 20));

    block(&mut world, 0, 51, 100, 9);
    for _ in 0..3 {
        assert_eq!(world.move_and_slide(id, vec2(400, 0)).velocity, Vec2::ZERO);
        assert_near(world.position(id), vec2(48, 50));
    }
}

#[test]
fn a_body_that_follows_a_wall_does_not_snag_on_the_tip_of_a_ramp() {
    for height in [5, 40, 41, 90] {
        for (turns, mirror) in (0..4).flat_map(|turns| [(turns, 1), (turns, -1)]) {
            let place = |x: i32, y: i32| vec2(x * mirror, y).rotate(Angle::turns(turns, 4));
            let mut world = World::new();
            let floor = Rect::between(place(-50, 0), place(50, 8));
            world.spawn((
                Transform::from(floor.center()),
                Collider::rect(floor.size().x, floor.size().y),
            ));
            let ramp = [place(10, 0), place(50, -height), place(50, 0)];
            put(&mut world, 0, 0, Collider::polygon(&ramp).unwrap());
            let id = world.spawn((Transform::from(place(0, -4)), Collider::rect(8, 8)));
            world.move_and_slide(id, place(16, 0));
            let along = place(40, -height).normalize();
            assert_near(world.position(id), place(6, -4) + along * along.dot(place(10, 0)));
        }
    }
}

#[test]
fn sensors_disabled_colliders_and_other_layers_do_not_block() {
    let mut world = World::new();
    let id = put(&mut world, 0, 0, Collider::rect(2, 2).mask(A));
    put(&mut world, 10, 0, Collider::rect(2, 2).layer(A).sensor());
    put(&mut world, 20, 0, Collider::rect(2, 2).layer(A).disabled());
    put(&mut world, 30, 0, Collider::rect(2, 2).layer(B));
    assert!(!world.move_and_slide(id, vec2(50, 0)).on_wall);
    world.move_and_slide(id, Motion::slide(vec2(-50, 0)).mask(B));
    assert_eq!(world.position(id), vec2(32, 0));
}

#[test]
fn a_body_that_begins_in_the_ground_comes_up_out_of_it() {
    let mut world = tiled(16, &["....", "####", "####", "####"]);
    // It is nearer to a side of each tile than to the top.
    let id = put(&mut world, 32, 17, Collider::rect(4, 8));
    assert!(!world.move_and_slide(id, vec2(1, 1)).stuck);
    assert_eq!(world.position(id), vec2(33, 12));

    world.set_position(id, vec2(24, 40));
    assert!(world.move_and_slide(id, vec2(100, 0)).stuck);
    assert_eq!(world.position(id), vec2(24, 40));
}

/// A closed room whose walls are thin, slanted, and meet at random angles, with things in it.
fn room(rng: &mut Rng, origin: Vec2) -> (World, Vec<Vec2>) {
    let mut world = World::new();
    let count = rng.range(3..7);
    let turn = if rng.chance(fx!(0.3)) { Angle::degrees(45) } else { rng.angle() };
    let corner = |index| origin + Vec2::from_angle(turn + Angle::turns(index, count)) * 150;
    let corners: Vec<_> = (0..=count).map(corner).collect();
    for side in corners.windows(2) {
        let wall = Transform::from(side[0].lerp(side[1], Fx::HALF));
        let collider = Collider::rect(side[0].distance(side[1]) + 2, fx!(0.25));
        world.spawn((wall.rotated((side[1] - side[0]).angle()), collider));
    }
    for _ in 0..10 {
        let position = origin + Vec2::from_angle(rng.angle()) * between(rng, 55, 110);
        Sample::any(rng, position, 30).spawn(&mut world);
    }
    (world, corners)
}

fn rattle(seed: u64, motion: fn(Vec2) -> Motion) {
    let rng = &mut Rng::new(seed);
    let mut stops = 0;
    for case in 0..40 {
        let origin = if case % 2 == 0 { Vec2::ZERO } else { vec2(16_000_000, -16_000_000) };
        let (mut world, corners) = room(rng, origin);
        let id = Sample::any(rng, origin, 10).spawn(&mut world);
        let mut velocity = Vec2::ZERO;
        for turn in 0..60 {
            // The same velocity again and again presses it into corners.
            if turn % 5 == 0 {
                let speed = rng.pick(&[fx!(0.001), fx!(3), fx!(40), fx!(500), fx!(9000000)]);
                velocity = Vec2::from_angle(rng.angle()) * speed;
            }
            let slide = world.move_and_slide(id, motion(velocity));
            stops += u32::from(slide.on_floor || slide.on_wall || slide.on_ceiling);
            let place = world.position(id);
            let case = format!("case {case}, turn {turn}: {slide:?} at {place}");
            assert!(!slide.stuck && !world.place_meeting(id, place), "inside, in {case}");
            let (transform, collider) = (world.fetch::<Transform>(id), world.fetch::<Collider>(id));
            let center = place + (collider.center() * transform.scale).rotate(transform.rotation);
            let is_in_room = corners.windows(2).all(|s| (s[1] - s[0]).cross(center - s[0]) > 0);
            assert!(is_in_room, "beyond, in {case}");
        }
    }
    assert!(stops > 800, "too few stops to mean much: {stops}");
}

#[test]
fn a_slide_never_ends_inside_a_solid_or_beyond_one() {
    rattle(8, Motion::slide);
}

#[test]
fn a_walk_never_ends_inside_a_solid_or_beyond_one() {
    rattle(9, |velocity| Motion::walk(velocity).step_height(2));
}

#[test]
fn a_mover_among_tiles_never_ends_in_one_or_leaves_the_cave() {
    let rng = &mut Rng::new(10);
    let cave = ["########", "#...#..#", "#.#....#", "#...-#.#", "##.....#", "########"];
    for case in 0..40 {
        let mut world = tiled(16, &cave);
        let id = Sample::any(rng, vec2(64, 40), 5).spawn(&mut world);
        for _ in 0..60 {
            let reach = rng.pick(&[2, 16, 100_000]);
            let velocity = point_within(rng, reach).round();
            world.move_and_slide(id, [Motion::slide, Motion::walk][case % 2](velocity));
            let place = world.position(id);
            assert!(world.query_place(id, place).tiles().all(|tile| tile == Tile::new(4, 3)));
            assert!(Rect::ints(8, 8, 112, 80).contains(place), "case {case} got out to {place}");
        }
    }
}

#[test]
fn a_mover_is_stopped_only_by_what_it_touches_and_can_always_leave() {
    let rng = &mut Rng::new(11);
    for _ in 0..400 {
        let mut world = World::new();
        Sample::any(rng, Vec2::ZERO, 30).spawn(&mut world);
        let start = Vec2::from_angle(rng.angle()) * 70;
        let id = Sample::any(rng, start, 30).spawn(&mut world);
        let step = (point_within(rng, 30) - start) / 40;
        for _ in 0..40 {
            let before = world.position(id);
            let slide = world.move_and_slide(id, step);
            let Some(touch) = slide.floor.or(slide.wall).or(slide.ceiling) else {
                assert_eq!(world.position(id), before + step);
                continue;
            };
            assert!((1..=200).any(|part| world.place_meeting(id, before + step * part / 199)));
            let away = world.position(id) + touch.normal * 5;
            world.move_and_slide(id, touch.normal * 5);
            assert_eq!(world.position(id), away);
            break;
        }
    }
}

#[test]
fn a_pushed_body_is_crushed_or_clear_and_never_goes_into_a_wall() {
    let (rng, mut crushes) = (&mut Rng::new(14), 0);
    for case in 0..60 {
        let (mut world, _) = room(rng, Vec2::ZERO);
        let hero = Sample::any(rng, Vec2::ZERO, 10).spawn(&mut world);
        world.fetch_mut::<Collider>(hero).mask = A;
        let heading = rng.angle();
        let by = Vec2::from_angle(heading) * rng.pick(&[4, 11, 60]);
        let start = Transform::from(Vec2::from_angle(heading) * -30).rotated(heading);
        let plough = world.spawn((start, Collider::rect(2, 600)));
        // It sweeps the whole room, so nothing is left for the body but to be crushed.
        let is_crushed = (0..50).any(|_| {
            let is_crushed = !world.move_and_carry(plough, by).is_empty();
            let mut inside = world.query_place(hero, world.position(hero));
            assert!(inside.all(|hit| is_crushed && hit == plough.into()), "case {case}");
            is_crushed
        });
        crushes += u32::from(is_crushed);
    }
    assert_eq!(crushes, 60);
}
