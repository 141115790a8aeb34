//! Buying, upgrading and selling towers.

use super::*;

/// What a click on a tile would do.
#[derive(Clone, Copy)]
pub enum Offer {
    Build { cost: i32 },
    Upgrade { id: Id, cost: i32 },
    AtTopLevel(Id),
    NoRoom,
}

pub fn tower_on(world: &World, tile: Tile) -> Option<Id> {
    world.all::<Tower>().find(|(_, tower)| tower.tile == tile).map(|(id, _)| id)
}

pub fn is_buildable(map: &Tilemap, tile: Tile) -> bool {
    map.is("ground", tile, "grass") && map.get("scenery", tile).is_none()
}

pub fn refund(tuning: &Tuning, tower: &Tower) -> i32 {
    let paid: i32 = (1..=tower.level).map(|level| tuning.tower(tower.kind, level).cost).sum();
    (paid * tuning.refund).round().to_int()
}

impl Towers {
    pub(super) fn offer(&self, world: &World, tile: Tile) -> Offer {
        let tuning = world.tuning::<Tuning>();
        match tower_on(world, tile).map(|id| (id, world.fetch::<Tower>(id))) {
            Some((id, tower)) if tower.level >= tuning.upgrade.most_levels => Offer::AtTopLevel(id),
            Some((id, tower)) => {
                Offer::Upgrade { id, cost: tuning.tower(tower.kind, tower.level + 1).cost }
            }
            None if is_buildable(world.tilemap(), tile) => {
                Offer::Build { cost: tuning.tower(self.chosen, 1).cost }
            }
            None => Offer::NoRoom,
        }
    }

    pub(super) fn click_on_map(&mut self, world: &mut World, input: &Inputs) {
        let tile = world.tilemap().tile_at(input.pointer());
        if input.pressed(USE) {
            self.buy(world, tile);
        } else if input.pressed(SELL) {
            self.sell(world, tile);
        }
    }

    fn buy(&mut self, world: &mut World, tile: Tile) {
        let center = world.tilemap().center_of(tile);
        match self.offer(world, tile) {
            Offer::Build { cost } if cost <= self.gold => {
                self.gold -= cost;
                let look = Look::sprite("base").centered();
                world.spawn((Transform::from(center), look, Tower::new(self.chosen, tile)));
            }
            Offer::Upgrade { id, cost } if cost <= self.gold => {
                self.gold -= cost;
                world.fetch_mut::<Tower>(id).level += 1;
            }
            _ => return world.play_sound("deny"),
        }
        world.play_sound("place");
        raise_dust(world, center);
    }

    fn sell(&mut self, world: &mut World, tile: Tile) {
        let Some(id) = tower_on(world, tile) else { return };
        self.gold += refund(&world.tuning(), world.fetch(id));
        world.queue_destroy(id);
        world.play_sound("coin");
        raise_dust(world, world.position(id));
    }
}

fn raise_dust(world: &mut World, center: Vec2) {
    let dust = Particle::at(center).circle().color(hud::PALE).scale(5).shrink(fx!(0.25)).life(20);
    world.explode(12, fx!(0.7), dust.vary_speed(fx!(0.2)));
}
