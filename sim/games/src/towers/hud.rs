//! The counts at the top, the buttons at the bottom, and the banner at the end.

use super::*;

pub const INK: Color = Color::hex(0x14121f);
pub const GOLD: Color = Color::hex(0xffdf4d);
pub const RED: Color = Color::hex(0xe0364a);
pub const PALE: Color = Color::hex(0xc5cddb);
const SLATE: Color = Color::hex(0x2e2b45);
const STEEL: Color = Color::hex(0x565a75);
const DIM: Color = Color::hex(0x8b93ab);

const TOP_BAR: Rect = Rect::ints(0, 0, 416, 16);
const MENU: Rect = Rect::ints(0, 206, 416, 28);

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Choose(TowerKind),
    Next,
    Pause,
}

const CONTROLS: [(Control, Action); 5] = [
    (Control::Choose(TowerKind::Archer), ARCHER),
    (Control::Choose(TowerKind::Cannon), CANNON),
    (Control::Choose(TowerKind::Frost), FROST),
    (Control::Next, NEXT),
    (Control::Pause, PAUSE),
];

pub fn button(control: Control) -> Rect {
    match control {
        Control::Choose(TowerKind::Archer) => Rect::ints(3, 209, 72, 22),
        Control::Choose(TowerKind::Cannon) => Rect::ints(78, 209, 72, 22),
        Control::Choose(TowerKind::Frost) => Rect::ints(153, 209, 72, 22),
        Control::Next => Rect::ints(333, 209, 80, 22),
        Control::Pause => Rect::ints(381, 3, 32, 11),
    }
}

/// Whether a click here is on the HUD or off the canvas, and not on the map between the bars.
pub fn covers(point: Vec2) -> bool {
    !Rect::new(vec2(0, TOP_BAR.max.y), vec2(MENU.max.x, MENU.min.y)).contains(point)
}

/// The controls that were just clicked, or whose keys were just pressed.
pub fn used_controls(input: &Inputs) -> impl Iterator<Item = Control> {
    CONTROLS.into_iter().filter_map(|(control, key)| {
        let is_clicked = input.pressed(USE) && button(control).contains(input.screen());
        (is_clicked || input.pressed(key)).then_some(control)
    })
}

pub fn draw(game: &Towers, world: &World, draw: &mut Draw) {
    let (pointer, tuning) = (draw.screen(), world.tuning::<Tuning>());
    let pen = draw.canvas();
    counts(game, &tuning, pen);
    pen.rect(MENU).color(INK);
    pen.text("CLICK: BUILD OR UPGRADE\nRIGHT CLICK: SELL\nWHEEL: ZOOM  WASD: PAN", vec2(233, 210))
        .small()
        .color(DIM);
    for (control, _) in CONTROLS {
        let area = button(control);
        pen.rect(area).color(if area.contains(pointer) { STEEL } else { SLATE });
        match control {
            Control::Choose(kind) => tower_button(game, kind, tuning.tower(kind, 1).cost, pen),
            Control::Next => next_button(game, world, pen),
            Control::Pause => {
                let label = if world.is_paused() { "RESUME" } else { "PAUSE" };
                pen.text(label, area.center() - vec2(0, fx!(2.5))).small().centered().color(PALE);
            }
        }
    }
    match game.phase {
        Phase::Won => banner(
            "The keep stands!",
            &format!("You won with {} of {} lives.", game.lives, tuning.lives),
            GOLD,
            pen,
        ),
        Phase::Lost => banner(
            "The keep has fallen",
            &format!("You held out until wave {}.", game.wave),
            RED,
            pen,
        ),
        _ if world.is_paused() => {
            pen.text("Paused", vec2(208, 20)).centered().scale(2).shadow(INK);
        }
        _ => {}
    }
}

fn counts(game: &Towers, tuning: &Tuning, pen: &mut Pen) {
    pen.rect(TOP_BAR).color(INK);
    pen.sprite("heart", vec2(4, 4));
    pen.text(game.lives, vec2(15, 4));
    pen.sprite("coin", vec2(40, 4));
    pen.text(game.gold, vec2(51, 4)).color(GOLD);
    let (wave, waves) = (game.wave, tuning.waves.len());
    let status = match game.phase {
        Phase::Resting { frames_left } => {
            format!("Wave {} of {waves} in {} s", wave + 1, frames_left.div_ceil(60))
        }
        _ => format!("Wave {wave} of {waves}"),
    };
    pen.text(status, vec2(208, 4)).centered().color(PALE);
}

fn tower_button(game: &Towers, kind: TowerKind, cost: i32, pen: &mut Pen) {
    let (label, role) = match kind {
        TowerKind::Archer => ("1 Archer", "QUICK"),
        TowerKind::Cannon => ("2 Cannon", "BLAST"),
        TowerKind::Frost => ("3 Frost", "SLOWS"),
    };
    let (area, is_chosen) = (button(Control::Choose(kind)), game.chosen == kind);
    if is_chosen {
        pen.rect(area).outline().color(GOLD);
    }
    pen.sprite("base", area.min + vec2(11, 12)).centered();
    pen.sprite(kind.name(), area.min + vec2(11, 12) + turrets::MOUNT).centered();
    pen.text(label, area.min + vec2(22, 3)).color(if is_chosen { Color::WHITE } else { PALE });
    pen.text(cost, area.min + vec2(22, 12)).color(if cost <= game.gold { GOLD } else { RED });
    pen.text(role, area.min + vec2(69, 14)).small().right().color(DIM);
}

fn next_button(game: &Towers, world: &World, pen: &mut Pen) {
    let (label, note, color) = match game.phase {
        Phase::Resting { frames_left } => {
            ("Next wave", format!("SPACE  +{} GOLD", waves::early_gold(world, frames_left)), GOLD)
        }
        Phase::Fighting { .. } => ("Next wave", "UNDER ATTACK".into(), DIM),
        Phase::Won | Phase::Lost => ("Play again", "SPACE".into(), GOLD),
    };
    let middle = button(Control::Next).center();
    pen.text(label, middle - vec2(0, 8)).centered().color(color);
    pen.text(note, middle + vec2(0, 3)).small().centered().color(DIM);
}

fn banner(title: &str, detail: &str, color: Color, pen: &mut Pen) {
    pen.rect(Rect::ints(0, 84, 416, 48)).color(INK.with_alpha(224));
    pen.text(title, vec2(208, 93)).centered().scale(2).color(color);
    pen.text(detail, vec2(208, 116)).centered().color(PALE);
}
