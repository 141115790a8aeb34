//! The score, the lives and the banners.

use super::aliens::Kind;
use super::*;

const GOLD: Color = Color::hex(0xffdf4d);
const RED: Color = Color::hex(0xe0364a);
const PALE: Color = Color::hex(0xc5cddb);
const SHADE: Color = Color::hex(0x2e2b45);

pub fn draw(game: &Shump, world: &World, draw: &mut Draw) {
    let shares_keys = game.players.len() > 1 && draw.online().player.is_none();
    let pen = draw.canvas();
    pen.text(format_args!("{:06}", game.score), vec2(2, 2)).small();
    pen.text(format_args!("WAVE {}", game.wave), vec2(64, 2)).small().centered().color(PALE);
    for life in 0..game.lives {
        pen.sprite("heart", vec2(121 - life * 6, 2));
    }
    for (_, boss) in world.all::<Alien>().filter(|(_, alien)| alien.kind == Kind::Mothership) {
        let width = 100 * boss.hp.max(0) / boss.kind.hit_points(game.wave);
        pen.rect(Rect::at(14, 9, 100, 2)).color(SHADE);
        pen.rect(Rect::at(14, 9, width, 2)).color(RED);
    }

    if world.is_paused() {
        dim(pen);
        heading(pen, "PAUSED", GOLD);
        line(pen, "P TO PLAY ON", 62);
    } else if game.is_over() {
        game_over(game, pen);
    } else {
        if game.phase == Phase::Announcing {
            announcement(game, pen);
        }
        if game.score == 0 {
            controls(shares_keys, pen);
        }
    }
}

fn announcement(game: &Shump, pen: &mut Pen) {
    let boss = waves::has_boss(game.wave);
    heading(pen, format_args!("WAVE {}", game.wave), if boss { RED } else { GOLD });
    if boss {
        line(pen, "MOTHERSHIP AHEAD", 62);
    }
}

fn controls(shares_keys: bool, pen: &mut Pen) {
    line(pen, "ARROWS MOVE, SPACE FIRES", 80);
    if shares_keys {
        line(pen, "P2: WASD AND LEFT SHIFT", 88);
    }
}

fn game_over(game: &Shump, pen: &mut Pen) {
    dim(pen);
    heading(pen, "GAME OVER", RED);
    line(pen, format_args!("SCORE {}", game.score), 62);
    line(pen, format_args!("BEST {}", game.best_score.max(game.score)), 70);
    if game.can_restart() && game.phase_frames % 60 < 40 {
        pen.text("FIRE TO PLAY AGAIN", vec2(64, 86)).small().centered().color(GOLD);
    }
}

fn dim(pen: &mut Pen) {
    pen.rect(SCREEN).color(Color::hex(0x0d0b1a).with_alpha(170));
}

fn heading(pen: &mut Pen, text: impl std::fmt::Display, color: Color) {
    pen.text(text, vec2(64, 48)).centered().color(color).shadow(SHADE);
}

fn line(pen: &mut Pen, text: impl std::fmt::Display, y: i32) {
    pen.text(text, vec2(64, y)).small().centered().color(PALE);
}
