//! Whatever flies in a straight line until it leaves the screen.

use super::*;

pub const BULLET_SPEED: i32 = 5;

#[derive(Clone, Serialize, Deserialize)]
pub struct Projectile {
    pub velocity: Vec2,
}

pub fn fly(world: &mut World) {
    let sky = SCREEN.grow(8);
    world.each::<(&Projectile, &mut Transform)>(|id, (projectile, transform), queue| {
        transform.position += projectile.velocity;
        if !sky.contains(transform.position) {
            queue.destroy(id);
        }
    });
}

pub fn fire_guns(world: &mut World, ship: Vec2, guns: i32) {
    // How far each gun is from the middle, and by how many degrees it points outward.
    let mounts: &[(i32, i32)] = match guns {
        1 => &[(0, 0)],
        2 => &[(-3, 0), (3, 0)],
        _ => &[(-3, -7), (0, 0), (3, 7)],
    };
    for &(offset, degrees) in mounts {
        bullet(world, ship + vec2(offset, 0), Angle::degrees(degrees));
    }
    world.play_sound("shoot");
}

pub fn bullet(world: &mut World, from: Vec2, tilt: Angle) -> Id {
    world.spawn((
        Transform::from(from),
        Look::sprite("bullet").centered().image_speed(fx!(0.5)),
        Collider::rect(4, 6).layer(BULLET).mask(ALIEN | METEOR),
        Projectile { velocity: Vec2::UP.rotate(tilt) * BULLET_SPEED },
    ))
}

/// An alien's shot.
pub fn shot(world: &mut World, from: Vec2, velocity: Vec2) {
    world.spawn((
        Transform::from(from),
        Look::sprite("shot").centered().image_speed(fx!(0.2)).depth(3),
        Collider::circle(fx!(1.5)).layer(SHOT).mask(SHIP),
        Projectile { velocity },
    ));
}
