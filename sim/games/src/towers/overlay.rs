//! What is drawn over the map: weapons, health bars, and what a click would do.

use super::building::Offer;
use super::hud::{GOLD, INK, RED};
use super::*;

const HEALTHY: Color = Color::hex(0x5cc24a);

pub fn draw(game: &Towers, world: &World, draw: &mut Draw) {
    let tile = world.tilemap().tile_at(draw.pointer());
    let is_pointing = !game.is_over() && !hud::covers(draw.screen());
    let visible = draw.viewport().visible();
    let pen = draw.world();
    for (id, tower) in world.all::<Tower>() {
        weapon(tower, world.position(id), pen);
    }
    for (id, enemy) in world.all::<Enemy>().filter(|(_, enemy)| enemy.health < enemy.full_health) {
        let corner = world.position(id) + vec2(-5, -11);
        let left = vec2(Fx::ratio(10 * enemy.health, enemy.full_health).ceil(), 1);
        pen.rect(Rect::new(corner, corner + vec2(10, 1)).grow(1)).color(INK).attached_to(id);
        pen.rect(Rect::new(corner, corner + left)).color(HEALTHY).attached_to(id);
    }
    if is_pointing {
        offer(game, world, tile, visible, pen);
    }
}

fn weapon(tower: &Tower, position: Vec2, pen: &mut Pen) {
    let aim = if tower.kind == TowerKind::Frost { Angle::ZERO } else { tower.aim };
    pen.sprite(tower.kind.name(), position + turrets::MOUNT).centered().rotation(aim).depth(1);
    for upgrade in 1..tower.level {
        let x = Fx::from(upgrade) * 4 - Fx::from(tower.level) * 2;
        let stud = Rect::around(position + vec2(x, 5), vec2(2, 2));
        pen.rect(stud.grow(1)).color(INK).depth(1);
        pen.rect(stud).color(GOLD).depth(1);
    }
}

fn offer(game: &Towers, world: &World, tile: Tile, visible: Rect, pen: &mut Pen) {
    let (tuning, area) = (world.tuning::<Tuning>(), world.tilemap().tile_rect(tile));
    let offer = game.offer(world, tile);
    let (range, cost, label) = match offer {
        Offer::Build { cost } => {
            let ghost = Color::WHITE.with_alpha(150);
            pen.sprite("base", area.center()).centered().color(ghost);
            pen.sprite(game.chosen.name(), area.center() + turrets::MOUNT).centered().color(ghost);
            (tuning.tower(game.chosen, 1).range, cost, format!("BUILD {cost}"))
        }
        Offer::Upgrade { id, cost } => {
            let tower = world.fetch::<Tower>(id);
            let label = format!("UPGRADE {cost}  SELL {}", building::refund(&tuning, tower));
            (tuning.tower(tower.kind, tower.level).range, cost, label)
        }
        Offer::AtTopLevel(id) => {
            let tower = world.fetch::<Tower>(id);
            let label = format!("SELL {}", building::refund(&tuning, tower));
            (tuning.tower(tower.kind, tower.level).range, 0, label)
        }
        Offer::NoRoom => {
            pen.rect(area).outline().color(RED.with_alpha(160));
            return;
        }
    };
    let color = if cost <= game.gold { Color::WHITE } else { RED };
    pen.circle(area.center(), range).color(color.with_alpha(36));
    pen.circle(area.center(), range).outline().color(color.with_alpha(150));
    price_tag(&label, area.center(), visible, color, pen);
}

/// Above the tile, unless the top bar would hide it there, and never cut off by a side.
fn price_tag(label: &str, tile_center: Vec2, visible: Rect, color: Color, pen: &mut Pen) {
    let size = Font::Small.measure(label) + vec2(4, 4);
    let is_near_top = tile_center.y - 20 < visible.min.y + visible.size().y / 12;
    let middle = vec2(
        tile_center.x.max(visible.min.x + size.x / 2).min(visible.max.x - size.x / 2),
        tile_center.y + if is_near_top { 14 } else { -14 },
    );
    pen.rect(Rect::around(middle, size)).color(INK.with_alpha(224));
    pen.text(label, middle - vec2(0, fx!(2.5))).small().centered().color(color);
}
