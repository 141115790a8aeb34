//! How aliens fly, attack and die.

use super::*;

pub const HIT_POINTS: i32 = 3;
const FLASH_FRAMES: u32 = 3;
/// An alien whose place in the formation has sunk this low breaks out of it.
const DIVING_LINE: i32 = 80;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// Drops a shot straight down, now and then.
    Drifter,
    /// Leaves the formation to ram a ship.
    Diver,
    /// Aims its shots.
    Gunner,
    /// The boss of every fifth wave.
    Mothership,
}

struct Traits {
    sprite: &'static str,
    flash_sprite: &'static str,
    color: Color,
    points: i32,
    /// In the first wave. Later ones attack sooner.
    attack_frames: u32,
}

impl Kind {
    fn traits(self) -> Traits {
        let (sprite, flash_sprite, color, points, attack_frames) = match self {
            Self::Drifter => ("drifter", "drifter_flash", 0x5cc24a, 10, 720),
            Self::Diver => ("diver", "diver_flash", 0xff8a2b, 20, 420),
            Self::Gunner => ("gunner", "gunner_flash", 0xe07bf0, 30, 260),
            Self::Mothership => ("mothership", "mothership_flash", 0xe07bf0, 500, 90),
        };
        Traits { sprite, flash_sprite, color: Color::hex(color), points, attack_frames }
    }

    pub fn hit_points(self, wave: i32) -> i32 {
        if self == Self::Mothership { 20 + wave * 6 } else { HIT_POINTS }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Alien {
    pub kind: Kind,
    pub hp: i32,
    pub velocity: Vec2,
    /// Its place in the formation, before the sway.
    slot: Vec2,
    diving: bool,
    pub flash: Option<TimerId>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Attack(Id);

#[derive(Clone, Serialize, Deserialize)]
pub struct StopFlash(Id);

/// Puts an alien above the screen, from where it flies to its slot.
pub fn spawn(world: &mut World, kind: Kind, slot: Vec2, wave: i32) -> Id {
    let traits = kind.traits();
    let collider = match kind {
        Kind::Mothership => Collider::ellipse(28, 14),
        _ => Collider::rect(9, 8),
    };
    let hp = kind.hit_points(wave);
    let id = world.spawn((
        Transform::at(slot.x * 2 - 64, (slot.y - 64).min(-8)),
        Look::sprite(traits.sprite).centered().image_speed(fx!(0.0625)).depth(1),
        collider.layer(ALIEN).mask(SHIP),
        Alien { kind, hp, velocity: Vec2::ZERO, slot, diving: false, flash: None },
    ));
    let period = (traits.attack_frames * 14 / (13 + wave.unsigned_abs())).max(20);
    let first = 70 + world.rng().range(0..period);
    world.add_timer(Timer::every(period, Attack(id)).first_after(first).owned_by(id));
    id
}

pub fn fly(world: &mut World, wave: i32, wave_frames: i32) {
    let sway = Angle::turns(wave_frames, 360).sin();
    let sinking = fx!(0.03) + fx!(0.003) * wave;
    world.each::<(&mut Alien, &mut Transform)>(|_, (alien, transform), _| {
        let (reach, sinking, wobble_degrees) = match alien.kind {
            Kind::Mothership => (40, Fx::ZERO, 6),
            _ => (14, sinking, 18),
        };
        if !alien.diving {
            alien.slot.y += sinking;
            let place = alien.slot + vec2(sway * reach, 0);
            alien.velocity = ((place - transform.position) / 12).clamp_length(2);
        }
        transform.position += alien.velocity;
        let beat = Angle::turns(wave_frames, 70) + Angle::degrees(alien.slot.x * 4);
        transform.rotation = Angle::degrees(beat.sin() * wobble_degrees);
    });

    for id in world.entities::<Alien>() {
        let position = world.position(id);
        let alien = world.fetch_mut::<Alien>(id);
        if alien.diving && !SCREEN.grow(8).contains(position) {
            alien.diving = false;
            let above = vec2(alien.slot.x, -10);
            world.teleport(id, above);
        } else if alien.slot.y > DIVING_LINE {
            alien.slot.y -= 66;
            dive(world, id, wave);
        }
    }
}

fn shot_speed(wave: i32) -> Fx {
    (fx!(0.8) + fx!(0.04) * wave).min(2)
}

/// The way to the nearest ship, or down when there is none.
fn aim(world: &World, from: Vec2) -> Angle {
    ship::nearest(world, from).map_or(Vec2::DOWN, |ship| ship - from).angle()
}

fn dive(world: &mut World, id: Id, wave: i32) {
    let heading = Vec2::from_angle(aim(world, world.position(id)));
    let alien = world.fetch_mut::<Alien>(id);
    if !alien.diving {
        alien.diving = true;
        alien.velocity = heading * shot_speed(wave) * fx!(1.25);
    }
}

impl Shump {
    pub(super) fn attack(&mut self, world: &mut World, Attack(id): Attack) {
        let from = world.position(id) + vec2(0, 4);
        if self.is_over() || !SCREEN.contains(from) {
            return;
        }
        let kind = world.fetch::<Alien>(id).kind;
        // A fan of shots: where its middle points, how many are on each side, and how far apart.
        let (middle, each_side, gap_degrees) = match kind {
            Kind::Diver => return dive(world, id, self.wave),
            Kind::Drifter => (Vec2::DOWN.angle(), 0, 0),
            Kind::Gunner => (aim(world, from), i32::from(self.wave > 10), 24),
            Kind::Mothership if world.rng().chance(Fx::HALF) => (aim(world, from), 1, 16),
            Kind::Mothership => (Vec2::DOWN.angle(), 4, 19),
        };
        for step in -each_side..=each_side {
            let heading = Vec2::from_angle(middle + Angle::degrees(step * gap_degrees));
            projectiles::shot(world, from, heading * shot_speed(self.wave));
        }
        world.play_sound("zap");
    }

    pub(super) fn shoot_alien(&mut self, world: &mut World, bullet: Id, alien: Id) {
        // `queue_destroy` is true only once, so a bullet that lies over two aliens hits one.
        if !world.is_doomed(alien) && world.queue_destroy(bullet) {
            effects::sparks(world, world.position(bullet));
            self.damage(world, alien, 1);
        }
    }

    pub(super) fn damage(&mut self, world: &mut World, id: Id, points: i32) {
        let flash = world.add_timer(Timer::after(FLASH_FRAMES, StopFlash(id)).owned_by(id));
        let alien = world.fetch_mut::<Alien>(id);
        alien.hp -= points;
        let Alien { kind, hp, diving, .. } = *alien;
        if let Some(earlier) = alien.flash.replace(flash) {
            world.cancel_timer(earlier);
        }
        world.set_sprite(id, kind.traits().flash_sprite);
        if hp > 0 {
            return world.play_sound("hit");
        }

        world.queue_destroy(id);
        self.score += kind.traits().points * if diving { 2 } else { 1 };
        self.kills += 1;
        let position = world.position(id);
        effects::explosion(world, position, kind.traits().color);
        if kind == Kind::Mothership {
            effects::blast(world, position);
            pickups::release(world, Pickup::Life, position);
            world.mark("boss_dead");
        } else if self.kills % pickups::KILLS_PER_GUN == 0 {
            pickups::release(world, Pickup::Gun, position);
        }
    }

    pub(super) fn stop_flash(&mut self, world: &mut World, StopFlash(id): StopFlash) {
        let alien = world.fetch_mut::<Alien>(id);
        alien.flash = None;
        let sprite = alien.kind.traits().sprite;
        world.set_sprite(id, sprite);
    }
}
