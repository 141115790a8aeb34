//! The heroes, their weapons and their perks.

use super::*;

const DASH_FRAMES: i32 = 10;
pub const DASH_WAIT: i32 = 70;
pub const SHIELD_FRAMES: i32 = 50;
const CLOAKS: [u32; 4] = [0xffffff, 0x90d0ff, 0xa0ffa0, 0xffa0e0];

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Hero {
    pub player: Player,
    heading: Vec2,
    pub dash_wait: i32,
    pub shield: i32,
    swing_wait: i32,
}

/// What harms foes, or heroes. One with a velocity bounces off walls.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Blow {
    pub damage: i32,
    pub velocity: Vec2,
}

/// A flame that circles a hero, as the first, second or later one.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Wisp(i32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Perk {
    Wisp,
    Edge,
    Haste,
    Spark,
    Reach,
    Heart,
    Boots,
    Lantern,
}

use Perk::{Boots, Edge, Haste, Heart, Lantern, Reach, Spark};

pub const PERKS: [Perk; 8] = [Perk::Wisp, Edge, Haste, Spark, Reach, Heart, Boots, Lantern];

impl Night {
    /// With about the perks that a player has by then.
    pub(super) fn from_minute(minute: i32) -> Self {
        let perks = PERKS.into_iter().cycle().take(minute as usize * 3).collect();
        let night = Self { frames: minute * MINUTE, perks, ..Self::default() };
        Self { health: night.most_health(), ..night }
    }

    pub(super) fn rank(&self, perk: Perk) -> i32 {
        self.perks.iter().filter(|&&taken| taken == perk).count() as i32
    }

    pub(super) fn most_health(&self) -> i32 {
        6 + self.rank(Heart)
    }
}

pub fn of(world: &World, player: Player) -> Option<Id> {
    world.all::<Hero>().find(|(_, hero)| hero.player == player).map(|(id, _)| id)
}

impl Horde {
    pub(super) fn move_hero(&mut self, world: &mut World, input: &Inputs) {
        let player = input.who();
        let id = match (of(world, player), input.is_present()) {
            (Some(id), true) => id,
            (gone, false) => return gone.into_iter().for_each(|id| _ = world.queue_destroy(id)),
            (None, true) => {
                let look =
                    Look::sprite("hero").centered().color(Color::hex(CLOAKS[player.index()]));
                let body = Collider::circle(4).layer(HERO).mask(FOE | CURSE);
                let hero = Hero { player, shield: SHIELD_FRAMES, ..Hero::default() };
                world.spawn((Transform::from(arena::MIDDLE), look, body, hero))
            }
        };
        let (mut hero, position) = (*world.fetch::<Hero>(id), world.position(id));
        let wish = input.direction(LEFT, RIGHT, UP, DOWN).normalize();
        let mut velocity = wish * (fx!(1.1) + fx!(0.12) * self.night.rank(Boots));
        if input.pressed(DASH) && hero.dash_wait == 0 && wish != Vec2::ZERO {
            (hero.heading, hero.dash_wait) = (wish, DASH_WAIT);
            world.play_sound("dash");
        }
        if hero.dash_wait > DASH_WAIT - DASH_FRAMES {
            velocity = hero.heading * 4;
            world.emit(Particle::at(position).scale(6).life(12).color(Color::hex(0x304070)));
        }
        world.move_and_slide(id, Motion::slide(velocity).mask(WALL));
        world.fetch_mut::<SpriteData>(id).set_image_speed(wish.length() / 6);
        if wish.x != 0 {
            world.set_flip_x(id, wish.x < 0);
        }

        let reach = 1 + fx!(0.2) * self.night.rank(Reach);
        let near = world.query_circle(position, reach * 30, FOE).entities().next();
        if let Some(foe) = near.filter(|_| hero.swing_wait == 0) {
            hero.swing_wait = 46 - 6 * self.night.rank(Haste);
            self.swing(world, id, (world.position(foe) - position).angle(), reach);
        }
        for wait in [&mut hero.dash_wait, &mut hero.shield, &mut hero.swing_wait] {
            *wait = (*wait - 1).max(0);
        }
        world.add(id, hero);
        let wisps =
            world.entities::<Wisp>().filter(|&it| world.parent(it) == Some(id)).count() as i32;
        if wisps < self.night.rank(Perk::Wisp) {
            let wisp = self.spawn_blow(world, "wisp", Collider::circle(5), Vec2::ZERO);
            world.add(wisp, Wisp(wisps));
            world.attach(wisp, id, Vec2::ZERO);
        }
    }

    fn swing(&self, world: &mut World, hero: Id, aim: Angle, reach: Fx) {
        let edge = Collider::rect(26, 8).offset(vec2(17, 0));
        let sword = self.spawn_blow(world, "sword", edge, Vec2::ZERO);
        world.add(sword, Look::sprite("sword").pivot(vec2(-4, 8)).depth(GLOWING));
        world.attach(
            sword,
            hero,
            Transform::default().rotated(aim - Angle::degrees(80)).scaled(reach),
        );
        world.tween(sword, Tween::turn(160, 12).ease(Ease::QuadOut).then_destroy());
        world.play_sound(Cue::new("swing").vary_pitch(fx!(0.15)));
        for _ in 0..self.night.rank(Spark) {
            let velocity = Vec2::from_angle(aim + Angle::degrees(world.rng().range(-40..=40))) * 3;
            let spark = self.spawn_blow(world, "spark", Collider::circle(2), velocity);
            world.set_position(spark, world.position(hero));
            world.tween(
                spark,
                Tween::color(Color::TRANSPARENT, 40).ease(Ease::CubicIn).then_destroy(),
            );
        }
    }

    fn spawn_blow(&self, world: &mut World, sprite: &str, shape: Collider, velocity: Vec2) -> Id {
        let share = if sprite == "sword" { 2 } else { 1 };
        let blow = Blow { damage: (2 + self.night.rank(Edge)) * share, velocity };
        let look = Look::sprite(sprite).centered().depth(GLOWING).blend(Blend::Add);
        world.spawn((Transform::default(), look, shape.layer(BLADE).mask(FOE), blow))
    }

    pub(super) fn move_weapons(&self, world: &mut World) {
        for id in world.entities::<Blow>() {
            let velocity = world.fetch::<Blow>(id).velocity;
            if velocity != Vec2::ZERO {
                let slide = world.move_and_slide(id, Motion::bounce(velocity, 1).mask(WALL));
                world.fetch_mut::<Blow>(id).velocity = slide.velocity;
            }
            if let Some((&Wisp(place), hero)) = world.try_fetch(id).zip(world.parent(id)) {
                let spacing = Angle::turns(place, self.night.rank(Perk::Wisp));
                let angle = Angle::turns(self.night.frames % 90, 90) + spacing;
                world.attach(id, hero, Vec2::from_angle(angle) * (24 + 2 * self.night.rank(Reach)));
            }
        }
    }

    pub(super) fn hurt(&mut self, world: &mut World, id: Id, _: Id) {
        let hero = world.fetch_mut::<Hero>(id);
        let is_dashing = hero.dash_wait >= DASH_WAIT - DASH_FRAMES - 4;
        if hero.shield > 0 || is_dashing || self.screen != Screen::Playing {
            return;
        }
        hero.shield = SHIELD_FRAMES;
        self.night.health -= 1;
        foes::repel(world, world.position(id), 44);
        world.flash(id, Color::RED, 12);
        world.camera_mut().shake(4, 16);
        world.hit_stop(6);
        world.play_sound("hurt");
        if self.night.health == 0 {
            self.end(world, false);
        }
    }
}
