//! Turns the objects of a Tiled map into entities.

use crate::*;

pub const LEVELS: u8 = 2;

/// A platform that goes back and forth along a line.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Lift {
    from: Vec2,
    to: Vec2,
}

pub fn load(world: &mut World, level: u8) {
    world.clear();
    for object in world.load_map(&format!("level{level}")) {
        let (place, look) = (object.center(), Look::sprite(object.class()).centered());
        let sensor = |width, height, layer| Collider::rect(width, height).layer(layer).sensor();
        match (object.class(), object.points()) {
            ("hero", _) => {
                let (hero, bounds) = (hero::spawn(world, place), world.tilemap().bounds());
                world.camera_mut().follow(hero).bounds(bounds).ease(fx!(0.15)).cut();
                hero
            }
            ("coin", _) => world.create_object(place, look.clip("spin"), sensor(6, 6, COIN)),
            ("flag", _) => world.create_object(place, look, sensor(6, 16, FLAG)),
            ("spikes", _) => {
                world.create_object(place, look, sensor(6, 4, SPIKES).offset(vec2(0, 2)))
            }
            ("lift", &[from, to]) => {
                let collider = Collider::rect(24, 4).layer(GROUND).one_way();
                world.spawn((Transform::from(from), look, collider, Lift { from, to }))
            }
            ("lift", _) => panic!("level {level}: lift {} must be a line of 2 points", object.id()),
            (class, _) => panic!("level {level}: object {} is an unknown {class:?}", object.id()),
        };
    }
}

pub fn move_lifts(world: &mut World) {
    let speed = world.tuning::<Tuning>().lift_speed;
    for id in world.entities::<Lift>() {
        let (position, Lift { from, to }) = (world.position(id), *world.fetch(id));
        world.move_and_carry(id, position.approach(to, speed) - position);
        if world.position(id) == to {
            world.add(id, Lift { from: to, to: from });
        }
    }
}
