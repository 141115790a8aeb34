//! What must hold after every step.

use super::*;

pub fn check(game: &Towers, world: &World) -> Result<(), String> {
    let tuning = world.tuning::<Tuning>();
    if game.route.len() < 2 {
        return Err("the map has no polyline of the class \"route\"".into());
    }
    if game.gold < 0 {
        return Err(format!("the player has {} gold", game.gold));
    }
    if !(0..=tuning.lives).contains(&game.lives) || (game.lives == 0) != (game.phase == Phase::Lost)
    {
        return Err(format!("{} lives are left, in wave {}", game.lives, game.wave));
    }
    if matches!(game.phase, Phase::Resting { .. } | Phase::Won) && world.count::<Enemy>() > 0 {
        return Err(format!("{} enemies are about, with no wave on", world.count::<Enemy>()));
    }

    let map = world.tilemap();
    for (id, tower) in world.all::<Tower>() {
        if !building::is_buildable(map, tower.tile)
            || building::tower_on(world, tower.tile) != Some(id)
        {
            return Err(format!("tower {id} stands on {}, where there is no room", tower.tile));
        }
        if !(1..=tuning.upgrade.most_levels).contains(&tower.level) {
            return Err(format!("tower {id} is at level {}", tower.level));
        }
    }
    for (id, enemy) in world.all::<Enemy>() {
        let tile = map.tile_at(world.position(id));
        if map.contains(tile) && !map.is("ground", tile, "road") {
            return Err(format!("enemy {id} has left the road, at {tile}"));
        }
        if !(1..=enemy.full_health).contains(&enemy.health) {
            return Err(format!("enemy {id} has {} of {} health", enemy.health, enemy.full_health));
        }
    }
    Ok(())
}
