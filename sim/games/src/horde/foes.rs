//! The horde, and the embers that it leaves.

use super::*;

pub const MOST: usize = 500;
const MOST_RANK: i32 = 5;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Foe {
    pub breed: usize,
    pub health: i32,
    knock: Vec2,
}

/// An ember of this worth. One of no worth heals.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Gem(i32);

/// The sprite, radius, speed, health and worth of each breed.
pub const BREEDS: [(&str, i32, Fx, i32, i32); 4] = [
    ("shade", 5, fx!(0.42), 4, 1),
    ("moth", 4, fx!(0.75), 2, 1),
    ("brute", 7, fx!(0.36), 30, 6),
    ("king", 8, fx!(0.6), 600, 500),
];
const BRUTE: usize = 2;
pub const KING: usize = 3;

impl Night {
    pub(super) fn embers_needed(&self) -> i32 {
        let level = self.perks.len() as i32;
        5 + 5 * level + level * level * 2 / 3
    }
}

pub fn repel(world: &mut World, from: Vec2, radius: i32) {
    for id in world.query_circle(from, radius, FOE).entities() {
        world.fetch_mut::<Foe>(id).knock = (world.position(id) - from).with_length(4);
    }
}

impl Horde {
    pub(super) fn move_foes(&mut self, world: &mut World, heroes: &[Vec2]) {
        let frames = self.night.frames;
        // The horde grows ever faster, and is whole when its king comes.
        let size = Fx::from(MOST as i32)
            .lerp(20, 1 - Ease::QuadIn.at(Fx::ratio(frames + MINUTE, 10 * MINUTE)));
        if size > world.count::<Foe>() as i32 && frames % (13 - frames / 2200).max(1) == 0 {
            let luck = world.rng().range(0..100) + frames / MINUTE;
            let is_moth = luck % 4 == 0 && frames > MINUTE / 2;
            self.summon(world, heroes, if luck > 99 { BRUTE } else { is_moth.into() });
        }
        if frames == 5 * MINUTE || frames == 9 * MINUTE {
            self.show(world, Screen::Talk(if frames == 5 * MINUTE { 2 } else { 3 }));
        }
        match world.all::<Foe>().find(|(_, foe)| foe.breed == KING).map(|(id, _)| id) {
            None if frames >= 9 * MINUTE => self.summon(world, heroes, KING),
            Some(king) if frames % 150 == 0 => curse(world, king),
            _ => {}
        }
        world.move_crowd::<Foe>(|world, id, foe| {
            let way = world.tilemap().flow_toward(world.position(id), heroes);
            way * BREEDS[foe.breed].2 + foe.knock
        });
        world.each::<&mut Foe>(|_, foe, _| foe.knock = foe.knock.approach(Vec2::ZERO, fx!(0.25)));
    }

    /// Out of sight. A try that lands in a wall or near a hero brings nothing.
    pub(super) fn summon(&self, world: &mut World, heroes: &[Vec2], breed: usize) {
        let Some(hero) = world.rng().try_pick(heroes) else { return };
        let far = hero + Vec2::from_angle(world.rng().angle()) * 200;
        let is_hidden = |&at: &Vec2| heroes.iter().all(|hero| !hero.is_within(at, 150));
        if let Some(at) = arena::standing_room(world, far).filter(is_hidden) {
            let (sprite, radius, _, health, _) = BREEDS[breed];
            let health = health + health * self.night.frames / (4 * MINUTE);
            let look = Look::sprite(sprite).centered().image_speed(fx!(0.12));
            let body = Collider::circle(radius).layer(FOE).mask(WALL);
            world.spawn((
                Transform::from(at),
                look,
                body,
                Foe { breed, health, knock: Vec2::ZERO },
            ));
        }
    }

    pub(super) fn strike(&mut self, world: &mut World, blade: Id, id: Id) {
        let (Blow { damage, .. }, at) = (*world.fetch(blade), world.position(id));
        let away = at - world.position(world.parent(blade).unwrap_or(blade));
        let foe = world.fetch_mut::<Foe>(id);
        let (breed, (_, radius, _, _, worth)) = (foe.breed, BREEDS[foe.breed]);
        (foe.health, foe.knock) = (foe.health - damage, away.with_length(fx!(0.6) * (9 - radius)));
        if foe.health <= 0 && world.queue_destroy(id) {
            self.night.score += worth * 10;
            let ash = Particle::at(at).rect().scale(2).life(14).color(Color::hex(0x8c46c2));
            world.explode(radius as u32, 1, ash.depth(GLOWING));
            let worth = if world.rng().chance(fx!(0.004)) { 0 } else { worth };
            let look = Look::sprite(if worth == 0 { "heart" } else { "ember" }).centered();
            let gem = world.spawn((Transform::from(at), look.depth(GLOWING), Gem(worth)));
            let fading = Tween::color(Color::TRANSPARENT, 1200).ease(Ease::CubicIn);
            world.tween(gem, fading.then_destroy());
            if breed == KING && self.night.health > 0 {
                self.night.score += 1000 * self.night.health;
                self.end(world, true);
            }
        }
        world.flash(id, Color::WHITE, 5);
        world.play_sound(Cue::new("hit").pitch(Fx::from(6) / radius).vary_pitch(fx!(0.1)).at(at));
    }

    pub(super) fn gather_gems(&mut self, world: &mut World) {
        let pull = 26 + 14 * self.night.rank(Perk::Lantern);
        for id in world.entities::<Gem>() {
            let at = world.position(id);
            let Some(hero) = world.query_circle(at, pull, HERO).entities().next() else { continue };
            world.set_position(id, at.approach(world.position(hero), 3));
            if at.is_within(world.position(hero), 6) && world.queue_destroy(id) {
                let (night, Gem(worth)) = (&mut self.night, *world.fetch(id));
                night.embers += worth;
                night.health = (night.health + i32::from(worth == 0)).min(night.most_health());
                let pitch = 1 + Fx::ratio(night.embers, night.embers_needed()).min(1);
                world.play_sound(Cue::new("ember").pitch(pitch));
                if self.screen == Screen::Playing {
                    self.chooser = world.fetch::<Hero>(hero).player;
                }
            }
        }
        let mut offer = hero::PERKS.to_vec();
        offer.retain(|&perk| self.night.rank(perk) < MOST_RANK);
        let is_due = self.night.embers >= self.night.embers_needed() && !offer.is_empty();
        if is_due && self.screen == Screen::Playing {
            world.rng().shuffle(&mut offer);
            offer.truncate(3);
            world.play_sound("level");
            self.show(world, Screen::LevelUp(offer));
        }
    }
}

/// A ring of orbs that bounce among the walls.
fn curse(world: &mut World, king: Id) {
    let first = world.rng().angle();
    for place in 0..9 {
        let blow = Blow { damage: 0, velocity: Vec2::from_angle(first + Angle::turns(place, 9)) };
        let look = Look::sprite("curse").centered().depth(GLOWING);
        let body = Collider::circle(2).layer(CURSE);
        let orb = world.spawn((Transform::from(world.position(king)), look, body, blow));
        world.tween(orb, Tween::scale(Fx::HALF, 200).ease(Ease::CubicIn).then_destroy());
    }
}
