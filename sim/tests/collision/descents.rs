//! Going down, a fast walk gets where a slow one does. Each scene is played mirrored too.

use crate::support::*;
use ratchet_sim::prelude::*;

const SPEEDS: [Fx; 5] = [fx!(0.7), fx!(2), fx!(3.3), fx!(6), fx!(13)];

struct Scene {
    world: World,
    id: Id,
    /// 1, or -1 in the mirror.
    side: i32,
}

impl Scene {
    /// The body lands on whatever is under `start`.
    fn both(solids: &[Vec<(i32, i32)>], body: &Collider, start: (i32, i32)) -> [Self; 2] {
        [1, -1].map(|side| {
            let mut world = World::new();
            let mut pose = Transform::at(0, 0);
            pose.scale.x = side.into();
            for corners in solids {
                world.spawn((pose, polygon(corners)));
            }
            pose.position = vec2(start.0 * side, start.1);
            let id = world.spawn((pose, body.clone()));
            assert!(world.move_and_slide(id, Motion::walk(vec2(0, 99))).on_floor);
            Self { world, id, side }
        })
    }

    fn run(&mut self, speed: Fx, step_height: i32) -> Slide {
        let motion = Motion::walk(vec2(speed * self.side, fx!(0.3)));
        let motion = if step_height > 0 { motion.step_height(step_height) } else { motion };
        self.world.move_and_slide(self.id, motion)
    }

    fn place(&self) -> Vec2 {
        self.world.position(self.id) * vec2(self.side, 1)
    }
}

fn rectangle(left: i32, top: i32, right: i32, bottom: i32) -> Vec<(i32, i32)> {
    vec![(left, top), (right, top), (right, bottom), (left, bottom)]
}

fn square() -> Collider {
    Collider::rect(8, 8)
}

#[test]
fn a_walk_downhill_ends_on_the_floor_against_a_leaning_wall() {
    for (height, lean) in [(64, 16), (64, 40), (32, 16), (8, 3), (32, 0), (32, -12)] {
        let slope = vec![(-64, -height), (0, 0), (-64, 0)];
        let wall = vec![(0, 0), (lean, -64), (64, -64), (64, 0)];
        for (body, speed) in
            bodies().into_iter().flat_map(|body| SPEEDS.map(|it| (body.clone(), it)))
        {
            for mut scene in Scene::both(&[slope.clone(), wall.clone()], &body, (-22, -50)) {
                let case = format!("{height} high, leaning {lean}, at {speed}: {body:?}");
                let mut slides = (0..40).map(|_| scene.run(speed, 0));
                let stop = slides.find(|slide| !slide.on_floor || slide.velocity.x == 0).unwrap();
                assert!(stop.on_floor && stop.on_wall, "{case}: {stop:?}");
                // It is in the angle already.
                let end = scene.place();
                assert!(scene.run(speed, 0).on_floor, "{case}");
                assert!(scene.place().is_within(end, fx!(0.002)), "{case}");
                if (height, lean, &body) == (64, 16, &square()) {
                    assert_near(end, vec2(fx!(-2.4), fx!(-10.4)));
                }
            }
        }
    }
}

fn stairs(tread: i32, rise: i32) -> Vec<Vec<(i32, i32)>> {
    let steps = (0..40 / tread).map(|at| rectangle(at * tread, (at + 1) * rise, 80, 200));
    steps.chain([rectangle(-30, 0, 0, 200)]).collect()
}

#[test]
fn a_run_keeps_to_stairs_at_any_speed() {
    for (tread, rise) in [(4, 4), (2, 2), (1, 1), (8, 3), (2, 4), (5, 1)] {
        for (speed, step_height) in SPEEDS.into_iter().flat_map(|it| [(it, rise), (it, rise + 2)]) {
            for mut scene in Scene::both(&stairs(tread, rise), &square(), (-2, -9)) {
                for speed in [speed, -speed] {
                    for _ in 0..(52 / speed.abs()).ceil().to_int() {
                        let (from, slide) = (scene.place(), scene.run(speed, step_height));
                        let case = format!("{tread}x{rise} at {speed} from {from}: {slide:?}");
                        assert!(slide.on_floor && !slide.on_wall, "{case}");
                        assert_eq!(scene.place().x, from.x + speed, "{case}");
                    }
                }
                assert_near(scene.place(), vec2(-2, -4));
            }
        }
    }
}

#[test]
fn a_step_higher_than_the_step_height_is_a_fall_at_any_speed() {
    for speed in SPEEDS {
        for mut scene in Scene::both(&stairs(4, 5), &square(), (3, -9)) {
            assert!((0..2).any(|_| !scene.run(speed, 4).on_floor), "at {speed}");
            assert_near(vec2(0, scene.place().y.floor()), vec2(0, -4));
        }
    }
}

/// ```text
/// ___
/// __ \
///   \ \___
///    \____
/// ```
#[test]
fn a_run_loses_nothing_under_a_ceiling_that_slants_down_with_the_floor() {
    for (drop, room) in [(16, 0), (16, 1), (32, 0), (32, 3), (4, 0)] {
        let floor = [
            rectangle(-30, 0, 0, 99),
            vec![(0, 0), (32, drop), (32, 99), (0, 99)],
            rectangle(32, drop, 99, 99),
        ];
        // A box is on the slope by its back corner, and under the ceiling by its front one.
        let (top, bottom) = (-8 - room, drop - 8 - room);
        let ceiling = vec![(8, -40), (99, -40), (99, bottom), (40, bottom), (8, top)];
        let solids = [&floor[..], &[ceiling]].concat();
        for speed in SPEEDS {
            for mut scene in Scene::both(&solids, &square(), (-5, -9)) {
                for _ in 0..(60 / speed).to_int() {
                    let (from, slide) = (scene.place(), scene.run(speed, 0));
                    let case = format!("{drop} down, {room} spare, {speed} from {from}: {slide:?}");
                    assert!(slide.on_floor && slide.velocity.x != 0, "{case}");
                    assert_eq!(scene.place().x, from.x + speed, "{case}");
                }
            }
        }
    }
}

#[test]
fn a_run_goes_under_a_lintel_that_the_ground_leads_under() {
    let solids = [vec![(-32, -16), (32, 16), (-32, 16)], rectangle(8, -40, 12, -9)];
    for mut scene in Scene::both(&solids, &square(), (-6, -30)) {
        assert!(!scene.run(fx!(13), 0).on_wall);
        assert_near(scene.place(), vec2(7, fx!(-2.5)));
    }
}

#[test]
fn a_run_takes_a_step_that_has_a_leaning_wall_just_behind_it() {
    let wall = vec![(3, -1), (13, -31), (13, -1)];
    let solids = [rectangle(-30, 0, 30, 9), rectangle(0, -1, 30, 0), wall];
    for mut scene in Scene::both(&solids, &square(), (-4, -9)) {
        assert!(scene.run(fx!(8), 4).on_floor);
        assert_near(scene.place(), vec2(-1, -5));
    }
}

#[test]
fn a_box_that_runs_off_a_floor_into_a_wedge_still_stands() {
    let solids =
        [rectangle(-30, 0, 0, 9), vec![(8, 0), (8, 16), (0, 16)], rectangle(8, -30, 20, 30)];
    for speed in SPEEDS {
        for mut scene in Scene::both(&solids, &square(), (0, -9)) {
            assert!((0..9).all(|_| scene.run(speed, 0).on_floor), "at {speed}");
            assert_near(scene.place(), vec2(4, -4));
        }
    }
}

#[test]
fn a_ball_that_comes_off_a_corner_ends_on_the_floor_against_what_stops_it() {
    for (floor, wall, start, end) in [
        (rectangle(-40, 16, 40, 30), rectangle(23, 9, 31, 17), (42, 0), vec2(35, 12)),
        (rectangle(26, 8, 32, 16), rectangle(18, 2, 27, 6), (34, 0), vec2(31, 4)),
    ] {
        for mut scene in Scene::both(&[floor.clone(), wall.clone()], &Collider::circle(4), start) {
            let slide = scene.run(fx!(-8), 0);
            assert!(slide.on_floor && slide.on_wall, "{slide:?}");
            assert_near(scene.place(), end);
        }
    }
}

#[test]
fn a_point_that_falls_on_a_peak_goes_down_the_side_that_it_heads_for() {
    for side in [1, -1] {
        let mut world = World::new();
        block(&mut world, -8 + 10 * side, 0, 16, 4);
        put(&mut world, 0, 0, polygon(&[(0, 10), (8, 26), (-8, 26)]));
        let id = put(&mut world, 0, 3, diamond());
        world.move_and_slide(id, Motion::walk(vec2(3 * side, 5)));
        assert_eq!(world.position(id).x.signum(), side);
    }
}
