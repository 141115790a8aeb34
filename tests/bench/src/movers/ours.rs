use super::scene::*;
use ratchet_sim::prelude::*;

const BODY: Layers = Layers::bit(1);

pub fn level(level: &Level) -> impl FnMut() -> u64 {
    let ramp = [vec2(0, TILE), vec2(TILE, 0), vec2(TILE, TILE)];
    let mut map = Tilemap::new(level.last_tile.x + 1, level.last_tile.y + 1, TILE)
        .with_layer("level")
        .with_kind(TileKind::new("block").solid(GROUND))
        .with_kind(TileKind::new("ramp").solid(GROUND).shape_polygon(&ramp).unwrap());
    level.blocks.iter().for_each(|&[first, last]| map.fill_area("level", first, last, "block"));
    for &left in &level.hills {
        map.fill_area("level", left, left + Tile::new(1, 0), "ramp");
        map.flip_x("level", left + Tile::new(1, 0));
    }
    let mut world = World::new();
    world.set_tilemap(map);
    let lift = Collider::rect(LIFT_SIZE.x, LIFT_SIZE.y).layer(GROUND);
    let body = Collider::rect(2 * HALF_SIZE, 2 * HALF_SIZE).layer(BODY).mask(GROUND);
    let mut spawn = |at: Vec2, shape: &Collider| world.spawn((Transform::from(at), shape.clone()));
    let lifts = Vec::from_iter(level.lifts.iter().map(|&at| spawn(at, &lift)));
    let runners = level.runners.iter().map(|&(at, speed)| (spawn(at, &body), speed, fx!(0), false));
    let mut runners = Vec::from_iter(runners);
    move || {
        let frame = world.frame();
        lifts.iter().for_each(|&lift| _ = world.move_and_carry(lift, lift_motion(frame)));
        for (index, (id, speed, fall, on_floor)) in runners.iter_mut().enumerate() {
            let velocity = run_and_jump(frame, index, *speed, *fall, *on_floor);
            let slide = world.move_and_slide(*id, Motion::walk(velocity));
            (*fall, *on_floor) = (velocity.y, slide.on_floor);
        }
        world.update_world();
        runners.iter().filter(|runner| level.holds(world.position(runner.0))).count() as u64
    }
}

/// Circles that block each other, and press toward the origin.
pub fn throng(places: &[Vec2]) -> impl FnMut() -> u64 + use<> {
    let mut world = World::new();
    let spawn = |&at: &Vec2| world.spawn((Transform::from(at), Collider::circle(HALF_SIZE)));
    let ids = Vec::from_iter(places.iter().map(spawn));
    move || {
        for &id in &ids {
            world.move_and_slide(id, (-world.position(id)).clamp_length(1));
        }
        world.update_world();
        ids.iter().filter(|&&id| is_in_the_throng(world.position(id))).count() as u64
    }
}

/// Circles between long walls, with the whole scene turned. The answer is how many met one.
pub fn among_walls(count: usize, turn: Angle) -> impl FnMut() -> u64 + use<> {
    let (mut world, rng) = (World::new(), &mut Rng::new(1));
    for wall in 0..20 {
        let place = Transform::from(vec2(0, wall * 75 - 712).rotate(turn)).rotated(turn);
        world.spawn((place, Collider::rect(1500, 4).layer(GROUND)));
    }
    let spawn = |_| {
        let place = Transform::from(point_within(rng, fx!(600)).rotate(turn));
        let id = world.spawn((place, Collider::circle(HALF_SIZE).layer(BODY).mask(GROUND)));
        (id, point_within(rng, fx!(2)).rotate(turn))
    };
    let bodies = Vec::from_iter((0..count).map(spawn));
    move || {
        let way = if world.frame() % 120 < 60 { 1 } else { -1 };
        let slides = bodies.iter().map(|&(id, velocity)| world.move_and_slide(id, velocity * way));
        let touching = slides.filter(|slide| slide.touches().next().is_some()).count();
        world.update_world();
        touching as u64
    }
}
