//! A hero with gravity: slopes, steps, one-way and moving platforms.

use crate::support::*;
use ratchet_sim::prelude::*;

const GRAVITY: Fx = fx!(0.3);

struct Level {
    world: World,
    hero: Id,
    last: Slide,
}

impl Level {
    /// The hero is 8 by 8, and lands on whatever is under `x`.
    fn new(mut world: World, x: i32, hero: Collider) -> Self {
        let hero = put(&mut world, x, -100, hero.mask(A).layer(B));
        let last = world.move_and_slide(hero, Motion::walk(vec2(0, 400)));
        assert!(last.on_floor);
        Self { world, hero, last }
    }

    fn with_box(world: World, x: i32) -> Self {
        Self::new(world, x, Collider::rect(8, 8))
    }

    fn run_with(&mut self, speed: impl Into<Fx>, options: impl Fn(Motion) -> Motion) -> Slide {
        let velocity = vec2(speed, self.last.velocity.y + GRAVITY);
        self.last = self.world.move_and_slide(self.hero, options(Motion::walk(velocity)));
        self.last
    }

    fn run(&mut self, speed: impl Into<Fx>) -> Slide {
        self.run_with(speed, |motion| motion)
    }

    fn run_for(&mut self, frames: u32, speed: i32) -> Slide {
        (0..frames).map(|_| self.run(speed)).last().unwrap()
    }

    fn place(&self) -> Vec2 {
        self.world.position(self.hero)
    }
}

fn ground() -> World {
    let mut world = World::new();
    block(&mut world, -500, 0, 1000, 20);
    world
}

fn with_polygons(mut world: World, polygons: &[&[(i32, i32)]]) -> World {
    for points in polygons {
        put(&mut world, 0, 0, polygon(points).layer(A));
    }
    world
}

/// ```text
///        ___
///      /|   |\ __      /\
/// ___/__|___|____\___/____\___
/// ```
fn hills() -> World {
    let mut world = ground();
    block(&mut world, 52, -32, 30, 32);
    let up = [(20, 0), (36, -16), (36, 0)];
    let further_up = [(36, -16), (52, -32), (52, -16)];
    let down = [(82, -32), (160, 0), (82, 0)];
    with_polygons(world, &[&up, &further_up, &down, &[(180, 0), (210, -30), (240, 0)]])
}

#[test]
fn the_hero_runs_over_hills_at_full_speed_without_leaving_the_ground() {
    for hero in [Collider::rect(8, 8), Collider::circle(4), Collider::ellipse(6, 8)] {
        for speed in [fx!(0.7), fx!(2), fx!(5)] {
            let mut level = Level::new(hills(), 0, hero.clone());
            let frames = (270 / speed).to_int();
            for speed in [speed, -speed] {
                for _ in 0..frames {
                    let (from, slide) = (level.place(), level.run(speed));
                    let case = format!("{:?} at {speed} from {from}: {slide:?}", hero.size());
                    assert!(slide.on_floor && !slide.on_wall, "{case}");
                    assert_eq!((level.place().x, slide.velocity), (from.x + speed, vec2(speed, 0)));
                }
            }
            assert_near(level.place(), vec2(0, -4));
        }
    }
}

#[test]
fn the_hero_stands_still_on_a_slope() {
    let mut level = Level::with_box(hills(), 30);
    let place = level.place();
    assert_near(place, vec2(30, -18));
    assert_near(level.run_for(200, 0).floor.unwrap().normal, vec2(-1, -1).normalize());
    assert_eq!(level.place(), place);
}

#[test]
fn a_steep_slope_is_a_wall_that_the_hero_slides_down() {
    let cliff = || with_polygons(ground(), &[&[(20, 0), (40, -60), (40, 0)]]);
    let mut level = Level::with_box(cliff(), 0);
    let slide = level.run_for(60, 2);
    assert!(slide.on_wall && slide.on_floor && slide.velocity == Vec2::ZERO);
    assert_near(level.place(), vec2(16, -4));

    level.world.set_position(level.hero, vec2(30, -70));
    assert!((0..15).all(|_| !level.run(1).on_floor));
    assert!(level.run_for(40, 1).on_floor);
    assert_near(level.place(), vec2(16, -4));

    level.run_with(10, |motion| motion.max_slope(Angle::degrees(80)));
    assert_near(level.place(), vec2(26, -34));
}

#[test]
fn the_hero_can_stand_between_two_steep_slopes() {
    let sides = [[(0, 0), (20, -60), (20, 0)], [(0, 0), (-20, -60), (-20, 0)]];
    let mut level = Level::with_box(with_polygons(World::new(), &[&sides[0], &sides[1]]), 3);
    for _ in 0..20 {
        assert_eq!((level.run(0).on_floor, level.last.velocity), (true, Vec2::ZERO));
        assert_near(level.place(), vec2(0, -16));
    }
}

#[test]
fn a_jump_leaves_the_ground_and_ends_at_a_ceiling() {
    let mut level = Level::with_box(ground(), 0);
    let roof = block(&mut level.world, -50, -30, 100, 10);
    level.last.velocity.y = fx!(-5);
    assert!(!level.run(1).on_floor);
    let bump = (0..9).map(|_| level.run(1)).find(|slide| slide.on_ceiling).unwrap();
    assert_eq!((bump.velocity, bump.ceiling.unwrap().hit), (vec2(1, 0), roof.into()));
    assert_eq!(level.place().y, -16);
}

#[test]
fn running_off_a_ledge_is_a_fall_even_at_speed() {
    let mut world = ground();
    block(&mut world, -20, -6, 24, 6);
    let mut level = Level::with_box(world, 0);
    assert!(!level.run(20).on_floor);
    assert_eq!(level.place(), vec2(20, -10));
}

#[test]
fn steps_no_higher_than_the_step_height_are_walked_up_and_down() {
    let mut world = ground();
    for step in 1..=4 {
        block(&mut world, step * 10, step * -3, 100, 3);
    }
    block(&mut world, 70, -16, 40, 4);
    let mut level = Level::with_box(world, 0);
    assert!(level.run_for(9, 2).on_wall);
    for (speed, end) in [(2, vec2(66, -16)), (-2, vec2(-14, -4))] {
        assert!((0..40).all(|_| level.run_with(speed, |motion| motion.step_height(3)).on_floor));
        assert_eq!(level.place(), end);
    }
}

#[test]
fn one_way_platforms_are_jumped_through_stood_on_and_dropped_from() {
    let mut bodies = World::new();
    block(&mut bodies, 0, 32, 48, 16);
    put(&mut bodies, 24, 17, Collider::rect(48, 2).layer(A).one_way());
    for world in [tiled(16, &["...", "---", "###"]), bodies] {
        let mut level = Level::with_box(world, 24);
        assert!(level.run_for(5, 1).on_floor);
        assert_eq!(level.place().y, 12);

        assert!(!level.run_with(0, |motion| motion.drop_through(true)).on_floor);
        assert!(level.run_for(20, 0).on_floor);
        assert_eq!(level.place().y, 28);

        level.last.velocity.y = fx!(-4.5);
        assert!((0..40).all(|_| !level.run(0).on_ceiling));
        assert_eq!(level.place().y, 12);
    }
}

#[test]
fn a_one_way_collider_blocks_only_its_own_top() {
    for (degrees, blocked) in [(0, Vec2::DOWN), (90, Vec2::LEFT), (200, Vec2::UP)] {
        for way in [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT] {
            let mut world = World::new();
            let gate = Transform::at(0, 0).rotated(Angle::degrees(degrees));
            world.spawn((gate, Collider::rect(20, 20).one_way()));
            let id = world.spawn((Transform::from(way * -40), Collider::circle(2)));
            assert_eq!(world.move_and_slide(id, way * 80).velocity != way * 80, way == blocked);
        }
    }
}

#[test]
fn the_hero_rides_a_platform_whichever_way_it_goes() {
    let deck = || Collider::rect(40, 4).layer(A);
    let ramp = polygon(&[(-20, 5), (20, -5), (20, 5)]).layer(A);
    for collider in [deck(), deck().one_way(), ramp.clone(), ramp.one_way()] {
        let mut world = World::new();
        let platform = put(&mut world, 0, 0, collider);
        let mut level = Level::with_box(world, 3);
        let seat = level.place();
        for frame in 0..120 {
            let by = Vec2::from_angle(Angle::degrees(frame * 7)) * [6, 50][frame as usize % 2];
            assert!(level.world.move_and_carry(platform, by).is_empty());
            assert_eq!(level.run(0).floor.unwrap().hit, platform.into());
            assert_eq!(level.place() - level.world.position(platform), seat);
        }
    }
}

#[test]
fn a_rising_one_way_platform_picks_the_hero_up_and_leaves_it_under_a_roof() {
    let mut level = Level::with_box(ground(), 0);
    block(&mut level.world, -50, -40, 100, 10);
    let lift = put(&mut level.world, 0, 12, Collider::rect(20, 2).layer(A).one_way());
    level.world.move_and_carry(lift, vec2(0, -30));
    assert_eq!(level.place(), vec2(0, -23));
    assert!(level.world.move_and_carry(lift, vec2(0, -9)).is_empty());
    assert_eq!(level.place(), vec2(0, -26));
}

#[test]
fn a_platform_pushes_the_hero_and_reports_a_crush_but_moves_no_wall() {
    let mut level = Level::with_box(ground(), 0);
    let wall = block(&mut level.world, 20, -50, 2, 50);
    let piston = block(&mut level.world, -20, -50, 10, 50);
    assert!(level.world.move_and_carry(piston, vec2(22, 0)).is_empty());
    assert_eq!(level.place(), vec2(16, -4));
    let crushed: Vec<_> = level.world.move_and_carry(piston, vec2(1, 0)).entities().collect();
    assert_eq!((crushed, level.place()), (vec![level.hero], vec2(16, -4)));
    level.world.move_and_carry(piston, vec2(30, 0));
    assert_eq!(level.world.position(wall), vec2(21, -25));
}

#[test]
fn a_platform_pushes_the_hero_up_a_ramp_and_crushes_it_only_against_a_steep_one() {
    for hero in [Collider::rect(8, 8), Collider::circle(4)] {
        for (height, is_steep) in [(10, false), (100, false), (400, true)] {
            let world = with_polygons(ground(), &[&[(10, 0), (110, -height), (110, 0)]]);
            let mut level = Level::new(world, 0, hero.clone());
            let piston = block(&mut level.world, -14, -500, 10, 500);
            let is_crushed = (0..40).any(|_| {
                let crushed = level.world.move_and_carry(piston, vec2(1, 0));
                level.run(0);
                !crushed.is_empty()
            });
            assert_eq!(is_crushed, is_steep, "{hero:?} on a ramp of {height}");
            if !is_steep {
                assert!(level.last.on_floor && (level.place().x - 40).abs() < fx!(0.001));
            }
        }
    }
}

#[test]
fn a_lift_slides_its_rider_along_a_slanted_roof() {
    let mut world = World::new();
    let lift = block(&mut world, -200, 0, 400, 4);
    let mut level = Level::with_box(world, 0);
    put(&mut level.world, 0, 0, polygon(&[(-14, 0), (86, -100), (-14, -100)]).layer(A));
    for _ in 0..20 {
        assert!(level.world.move_and_carry(lift, vec2(0, -1)).is_empty());
    }
    assert_near(level.place(), vec2(18, -24));
}

#[test]
fn a_thin_press_crushes_at_any_speed() {
    for speed in [1, 3, 7, 9, 50] {
        let mut level = Level::with_box(ground(), 0);
        let press = block(&mut level.world, -50, -10, 100, 2);
        let crushed: Vec<_> =
            level.world.move_and_carry(press, vec2(0, speed)).entities().collect();
        assert_eq!((crushed, level.place()), (vec![level.hero], vec2(0, -4)), "at {speed}");
    }
}

#[test]
fn a_press_that_only_clips_the_hero_puts_it_aside() {
    let mut level = Level::with_box(ground(), 0);
    let press = block(&mut level.world, 3, -28, 20, 20);
    assert!(level.world.move_and_carry(press, vec2(0, 2)).is_empty());
    assert_eq!(level.place(), vec2(-1, -4));
}

#[test]
fn a_platform_crushes_nothing_in_the_open_and_leaves_nothing_inside_it() {
    let (rng, mut pushes) = (&mut Rng::new(12), 0);
    for case in 0..300 {
        let mut world = World::new();
        let platform = Sample::any(rng, Vec2::ZERO, 30).spawn(&mut world);
        let start = Vec2::from_angle(rng.angle()) * 60;
        let hero = Sample::any(rng, start, 12).spawn(&mut world);
        world.fetch_mut::<Collider>(hero).mask = A;
        let by = (start + point_within(rng, 15)) / rng.pick(&[1, 4, 12]);
        for _ in 0..12 {
            assert!(world.move_and_carry(platform, by).is_empty(), "case {case}");
            assert_eq!(world.contact(hero, platform), None, "case {case}");
        }
        pushes += u32::from(world.position(hero) != start);
    }
    assert!(pushes > 100, "too few pushes to mean much: {pushes}");
}

#[test]
fn the_hero_never_catches_on_the_joins_of_rough_ground() {
    let rng = &mut Rng::new(5);
    let bevelled = polygon(&[(-3, -5), (3, -5), (3, 3), (1, 5), (-1, 5), (-3, 3)]);
    let heroes = [Collider::rect(6, 10), Collider::circle(4), bevelled];
    for case in 0..36 {
        let (mut world, mut top) = (World::new(), 0);
        for left in (-32..224).step_by(16) {
            let drop = if left < 16 { 0 } else { rng.pick(&[0, 0, 16, -16, 8, -8, 3, -19, 19]) };
            let (right, bottom) = (left + 16, top + 300);
            let mut piece =
                polygon(&[(left, top), (right, top + drop), (right, bottom), (left, bottom)]);
            piece.set_one_way(case % 4 == 3);
            put(&mut world, 0, 0, piece.layer(A));
            top += drop;
        }
        let mut level = Level::new(world, -8, heroes[case % 3].clone());
        let speed = rng.pick(&[fx!(1.3), fx!(2), fx!(4), fx!(9)]);
        for speed in [speed, -speed] {
            for _ in 0..(200 / speed.abs()).to_int() {
                let from = level.place();
                let slide = level.run_with(speed, |motion| motion.step_height(0));
                assert!(slide.on_floor && !slide.on_wall, "case {case}, from {from}: {slide:?}");
                assert_eq!(level.place().x, from.x + speed);
            }
        }
    }
}
