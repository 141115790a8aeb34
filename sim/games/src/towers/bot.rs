//! A player that spends its gold with the mouse, where a tower covers the most road.

use super::building::Offer;
use super::*;
use TowerKind::{Archer, Cannon, Frost};

const CLICK_FRAMES: u32 = 20;
const PLAN: [TowerKind; 8] = [Archer, Archer, Cannon, Archer, Frost, Cannon, Archer, Cannon];
/// Any point of the canvas that the HUD leaves free.
const OVER_THE_MAP: Vec2 = Vec2::ints(208, 117);

enum Click {
    Button(Control),
    Map(Tile),
}

pub fn play(game: &Towers, world: &World) -> PlayerInput {
    let is_time = world.frame() % CLICK_FRAMES == CLICK_FRAMES - 1;
    match is_time.then(|| next_click(game, world)).flatten() {
        Some(Click::Button(control)) => {
            PlayerInput::new().with_screen(hud::button(control).center()).hold(USE)
        }
        Some(Click::Map(tile)) => {
            let pointer = world.tilemap().center_of(tile);
            PlayerInput::new().with_pointer(pointer).with_screen(OVER_THE_MAP).hold(USE)
        }
        None => PlayerInput::new(),
    }
}

/// Builds the plan, then upgrades the cheapest first, and calls a wave when it can buy no more.
fn next_click(game: &Towers, world: &World) -> Option<Click> {
    if game.is_over() {
        return None;
    }
    let tuning = world.tuning::<Tuning>();
    let purchase = match PLAN.get(world.count::<Tower>()) {
        Some(&kind) if tuning.tower(kind, 1).cost > game.gold => None,
        Some(&kind) if kind != game.chosen => Some(Click::Button(Control::Choose(kind))),
        Some(&kind) => best_site(game, world, tuning.tower(kind, 1).range).map(Click::Map),
        None => cheapest_upgrade(game, world).map(Click::Map),
    };
    let is_resting = matches!(game.phase, Phase::Resting { .. });
    purchase.or(is_resting.then_some(Click::Button(Control::Next)))
}

fn best_site(game: &Towers, world: &World, range: Fx) -> Option<Tile> {
    let map = world.tilemap();
    let free = map.tiles().filter(|&tile| matches!(game.offer(world, tile), Offer::Build { .. }));
    free.max_by_key(|&site| {
        let center = map.center_of(site);
        let near = map.tiles_over(Rect::around(center, vec2(range, range) * 2));
        near.filter(|&tile| {
            map.is("ground", tile, "road") && map.center_of(tile).is_within(center, range)
        })
        .count()
    })
}

fn cheapest_upgrade(game: &Towers, world: &World) -> Option<Tile> {
    let offers =
        world.all::<Tower>().filter_map(|(_, tower)| match game.offer(world, tower.tile) {
            Offer::Upgrade { cost, .. } if cost <= game.gold => Some((cost, tower.tile)),
            _ => None,
        });
    offers.min().map(|(_, tile)| tile)
}
