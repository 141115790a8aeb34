//! Enemies follow the route to the keep, unless they are shot first.

use super::tuning::{Chill, TowerStats};
use super::*;

const CHILLED: Color = Color::hex(0x8fd0ff);

#[derive(Clone, Serialize, Deserialize)]
pub struct Enemy {
    kind: EnemyKind,
    pub health: i32,
    pub full_health: i32,
    /// How far along the route it is.
    pub walked: Fx,
    chill: Option<Chill>,
}

impl EnemyKind {
    pub fn sprite(self) -> &'static str {
        match self {
            Self::Slime => "slime",
            Self::Imp => "imp",
            Self::Knight => "knight",
            Self::Ogre => "ogre",
        }
    }
}

/// The point this far along a route, or `None` past its end.
pub fn point_along(route: &[Vec2], mut distance: Fx) -> Option<Vec2> {
    for (&from, &to) in route.iter().zip(route.iter().skip(1)) {
        if distance <= from.distance(to) {
            return Some(from.approach(to, distance));
        }
        distance -= from.distance(to);
    }
    None
}

impl Towers {
    pub(super) fn spawn_enemy(&self, world: &mut World, kind: EnemyKind, toughness: Fx) {
        let Some(&start) = self.route.first() else { return };
        let stats = world.tuning::<Tuning>().enemy(kind);
        // No two runs are quite alike.
        let vigor = world.rng().range(fx!(0.9)..=fx!(1.1));
        let health = (stats.health * toughness * vigor).ceil().to_int();
        world.spawn((
            Transform::from(start),
            Look::sprite(kind.sprite()).centered().image_speed(stats.speed / 5),
            Collider::circle(4).layer(ENEMY),
            Enemy { kind, health, full_health: health, walked: Fx::ZERO, chill: None },
        ));
    }

    pub(super) fn march(&mut self, world: &mut World) {
        let tuning = world.tuning::<Tuning>();
        world.each::<(&mut Enemy, &mut Transform, &mut Appearance)>(
            |id, (enemy, transform, appearance), queue| {
                let stats = tuning.enemy(enemy.kind);
                enemy.chill.take_if(|chill| chill.frames == 0);
                enemy.walked += stats.speed * enemy.chill.map_or(Fx::ONE, |chill| chill.speed);
                appearance.color = Color::WHITE;
                if let Some(chill) = &mut enemy.chill {
                    chill.frames -= 1;
                    appearance.color = CHILLED;
                }

                if let Some(position) = point_along(&self.route, enemy.walked) {
                    appearance.flip_x = position.x < transform.position.x;
                    transform.position = position;
                } else if queue.destroy(id) {
                    self.lives = (self.lives - stats.harm).max(0);
                    queue.explode(
                        16,
                        1,
                        Particle::at(transform.position).color(hud::RED).scale(2).life(20).depth(2),
                    );
                    queue.play_sound("breach");
                }
            },
        );
    }

    /// An enemy that has fallen already is left alone, so that its bounty is paid once.
    pub(super) fn hurt(&mut self, world: &mut World, id: Id, by: &TowerStats) {
        let tuning = world.tuning::<Tuning>();
        let Some(enemy) = world.try_fetch_mut::<Enemy>(id) else { return };
        let stats = tuning.enemy(enemy.kind);
        enemy.health -= (by.damage - stats.armor).max(1);
        enemy.chill = by.chill.or(enemy.chill);
        if enemy.health <= 0 && world.queue_destroy(id) {
            self.gold += stats.bounty;
            let coin = Particle::at(world.position(id)).color(hud::GOLD).scale(2).life(22).depth(2);
            world.explode(7, fx!(0.7), coin.acceleration(vec2(0, fx!(0.05))).vary_speed(fx!(0.3)));
            world.play_sound("coin");
        }
    }
}
