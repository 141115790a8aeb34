//! What dead aliens leave behind.

use super::*;

pub const KILLS_PER_GUN: i32 = 18;
const POINTS: i32 = 50;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Pickup {
    Gun,
    Life,
}

pub fn release(world: &mut World, pickup: Pickup, position: Vec2) {
    let sprite = match pickup {
        Pickup::Gun => "power",
        Pickup::Life => "life",
    };
    world.spawn((
        Transform::from(ship::AIRSPACE.clamp(position)),
        Look::sprite(sprite).centered().image_speed(fx!(0.125)),
        Collider::circle(6).layer(PICKUP).mask(SHIP),
        Projectile { velocity: vec2(0, fx!(0.6)) },
        pickup,
    ));
}

impl Shump {
    pub(super) fn collect(&mut self, world: &mut World, ship: Id, pickup: Id) {
        if self.is_over() || !world.queue_destroy(pickup) {
            return;
        }
        match *world.fetch::<Pickup>(pickup) {
            Pickup::Gun => {
                let ship = world.fetch_mut::<Ship>(ship);
                ship.guns = (ship.guns + 1).min(ship::MOST_GUNS);
            }
            Pickup::Life => self.lives = (self.lives + 1).min(MOST_LIVES),
        }
        self.score += POINTS;
        effects::ring(world, world.position(ship));
        world.play_sound("pickup");
    }
}
