//! A game that meets one of the cases that the first release got wrong, and keeps the answer.
//!
//! `tests/corrected` was recorded from it with that release, so it must play as it does.

use ratchet_sim::prelude::*;

type Case = fn(&mut World) -> String;

/// The run's seed is a place in this list.
pub const CASES: [(&str, Case); 7] = [
    ("leaning_wall", leaning_wall),
    ("stairs", stairs),
    ("slanted_ceiling", slanted_ceiling),
    ("exact_gap", exact_gap),
    ("exact_wedge", exact_wedge),
    ("squeeze", squeeze),
    ("ray_on_a_seam", ray_on_a_seam),
];

/// The frame that holds the answer first.
pub const CASE_FRAME: u32 = 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct Corrected {
    case: u8,
    answer: String,
}

impl Game for Corrected {
    fn info() -> GameInfo {
        GameInfo::new("corrected")
    }

    fn start(_: &mut World, setup: &Setup) -> Self {
        Self { case: setup.seed as u8, answer: String::new() }
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        if world.frame() + 1 == CASE_FRAME {
            self.answer = CASES[usize::from(self.case)].1(world);
        }
    }
}

fn solid(world: &mut World, corners: &[(i32, i32)]) {
    let corners: Vec<_> = corners.iter().map(|&(x, y)| vec2(x, y)).collect();
    world.spawn((Transform::at(0, 0), Collider::polygon(&corners).unwrap()));
}

fn block(world: &mut World, x: i32, y: i32, width: i32, height: i32) -> Id {
    let center = Rect::ints(x, y, width, height).center();
    world.spawn((Transform::from(center), Collider::rect(width, height)))
}

fn move_box(world: &mut World, from: Vec2, motion: Motion) -> String {
    let id = world.spawn((Transform::from(from), Collider::rect(8, 8)));
    let on_floor = world.move_and_slide(id, motion).on_floor;
    let Vec2 { x, y } = world.position(id);
    format!("{x:.2} {y:.2}{}", if on_floor { " on the floor" } else { "" })
}

fn leaning_wall(world: &mut World) -> String {
    solid(world, &[(-64, -64), (0, 0), (-64, 0)]);
    solid(world, &[(0, 0), (16, -64), (32, -64), (32, 0)]);
    move_box(world, vec2(-4, -12), Motion::walk(vec2(2, fx!(0.3))))
}

fn stairs(world: &mut World) -> String {
    for step in 0..4 {
        block(world, step * 4, step * 4, 4, 20);
    }
    move_box(world, vec2(7, -4), Motion::walk(vec2(6, fx!(0.3))).step_height(4))
}

fn slanted_ceiling(world: &mut World) -> String {
    solid(world, &[(0, 0), (64, 32), (0, 32)]);
    solid(world, &[(0, -13), (64, 19), (64, -13)]);
    move_box(world, vec2(20, 4), Motion::walk(vec2(6, fx!(0.3))))
}

fn exact_gap(world: &mut World) -> String {
    block(world, 24, 32, 8, 8);
    block(world, 24, 16, 16, 8);
    solid(world, &[(56, 24), (56, 32), (40, 32)]);
    move_box(world, vec2(32, 28), Motion::walk(vec2(6, fx!(0.3))))
}

fn exact_wedge(world: &mut World) -> String {
    solid(world, &[(16, 32), (24, 32), (24, 40)]);
    solid(world, &[(8, 40), (16, 48), (8, 48)]);
    move_box(world, vec2(12, fx!(35.9999946)), Motion::slide(vec2(4, 3)))
}

fn squeeze(world: &mut World) -> String {
    block(world, -50, 0, 100, 8);
    world.spawn((Transform::at(0, -4), Collider::rect(8, 8).mask(Layers::ALL)));
    let press = block(world, -1, -28, 2, 20);
    format!("{} crushed", world.move_and_carry(press, vec2(0, 2)).len())
}

fn ray_on_a_seam(world: &mut World) -> String {
    let wall = TileKind::new("wall").solid(Layers::ALL);
    let mut map = Tilemap::new(2, 1, 16).with_layer("level").with_kind(wall);
    map.fill("level", "wall");
    world.set_tilemap(map);
    format!("{} hit", world.raycast(vec2(16, 8), vec2(16, 8), Layers::ALL).iter().len())
}
