//! Tumbling rocks, which break at one hit.

use super::*;

pub const FIRST_WAVE: i32 = 3;
const POINTS: i32 = 5;

#[derive(Clone, Serialize, Deserialize)]
pub struct Meteor {
    spin: Angle,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DropMeteor;

pub fn start_falling(world: &mut World) {
    world.add_timer(Timer::every(60, DropMeteor));
}

pub fn spin(world: &mut World) {
    world.each::<(&Meteor, &mut Transform)>(|_, (meteor, transform), _| {
        transform.rotation += meteor.spin;
    });
}

impl Shump {
    pub(super) fn drop_meteor(&mut self, world: &mut World, _: DropMeteor) {
        let rng = world.rng();
        if rng.chance(Fx::ratio(self.wave, 20)) {
            let x = rng.range(8..120);
            let velocity = vec2(rng.range(fx!(-0.3)..fx!(0.3)), rng.range(fx!(0.6)..fx!(1.2)));
            let spin = Angle::degrees(rng.range(-5..=5));
            world.spawn((
                Transform::at(x, -6),
                Look::sprite("meteor").centered(),
                Collider::circle(4).layer(METEOR).mask(SHIP),
                Projectile { velocity },
                Meteor { spin },
            ));
        }
    }

    pub(super) fn shoot_meteor(&mut self, world: &mut World, bullet: Id, meteor: Id) {
        if !world.is_doomed(meteor) && world.queue_destroy(bullet) {
            world.queue_destroy(meteor);
            effects::explosion(world, world.position(meteor), Color::hex(0xb5814a));
            self.score += POINTS;
        }
    }
}
