//! Shots chase their targets, and land where a target fell.

use super::*;

const FIRE: [Color; 4] = [Color::WHITE, hud::GOLD, Color::hex(0xff8a2b), Color::hex(0x565a75)];
const ICE: [Color; 2] = [Color::WHITE, Color::hex(0x4db2f5)];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Shot {
    kind: TowerKind,
    level: u32,
    target: Id,
    /// Where the target was last seen.
    goal: Vec2,
}

pub fn fire(world: &mut World, tower: &Tower, from: Vec2, target: Id) {
    let sprite = match tower.kind {
        TowerKind::Archer => "archer_shot",
        TowerKind::Cannon => "cannon_shot",
        TowerKind::Frost => "frost_shot",
    };
    world.spawn((
        Transform::from(from + Vec2::from_angle(tower.aim) * 4),
        Look::sprite(sprite).centered().depth(2),
        Shot { kind: tower.kind, level: tower.level, target, goal: world.position(target) },
    ));
    world.play_sound(tower.kind.name());
}

impl Towers {
    pub(super) fn fly_shots(&mut self, world: &mut World) {
        let tuning = world.tuning::<Tuning>();
        for id in world.entities::<Shot>() {
            let (mut shot, position) = (*world.fetch::<Shot>(id), world.position(id));
            if world.is_alive(shot.target) {
                shot.goal = world.position(shot.target);
            }
            let speed = tuning.tower(shot.kind, shot.level).shot_speed;
            world.set_rotation(id, (shot.goal - position).angle());
            world.set_position(id, position.approach(shot.goal, speed));
            *world.fetch_mut(id) = shot;
            if world.position(id) == shot.goal {
                world.queue_destroy(id);
                self.land(world, shot);
            }
        }
    }

    fn land(&mut self, world: &mut World, shot: Shot) {
        let stats = world.tuning::<Tuning>().tower(shot.kind, shot.level);
        let Some(splash) = stats.splash else { return self.hurt(world, shot.target, &stats) };
        for enemy in world.query_circle(shot.goal, splash, ENEMY).entities() {
            self.hurt(world, enemy, &stats);
        }
        let spark = Particle::at(shot.goal).life(14).depth(2).vary_speed(fx!(0.3));
        let spark = match stats.chill {
            Some(_) => spark.palette(&ICE).scale(2),
            None => spark.palette(&FIRE).circle().scale(6).shrink(fx!(0.3)),
        };
        world.explode(12, splash / 18, spark);
    }
}
