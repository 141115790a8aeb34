//! Towers pick their targets and fire.

use super::*;

/// From the middle of a tower's tile to the middle of its weapon.
pub const MOUNT: Vec2 = Vec2::ints(0, -2);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Tower {
    pub kind: TowerKind,
    pub level: u32,
    pub tile: Tile,
    pub aim: Angle,
    reload_frames: u32,
}

impl Tower {
    pub fn new(kind: TowerKind, tile: Tile) -> Self {
        Self { kind, level: 1, tile, aim: Angle::ZERO, reload_frames: 0 }
    }
}

/// Each aims at the enemy in range that has come the furthest.
pub fn shoot(world: &mut World) {
    let tuning = world.tuning::<Tuning>();
    for id in world.entities::<Tower>() {
        let (mut tower, position) = (*world.fetch::<Tower>(id), world.position(id));
        let stats = tuning.tower(tower.kind, tower.level);
        let in_range = world.query_circle(position, stats.range, ENEMY).entities();
        let target = in_range.max_by_key(|&enemy| world.fetch::<Enemy>(enemy).walked);

        tower.reload_frames = tower.reload_frames.saturating_sub(1);
        if let Some(target) = target {
            tower.aim = (world.position(target) - position).angle();
            if tower.reload_frames == 0 {
                tower.reload_frames = stats.reload_frames;
                shots::fire(world, &tower, position + MOUNT, target);
            }
        }
        *world.fetch_mut(id) = tower;
    }
}
