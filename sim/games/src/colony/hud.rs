//! The bar of counts at the top, and the menu at the bottom.

use super::orders::Answer;
use super::*;

pub const INK: Color = Color::hex(0x14121f);
pub const GOLD: Color = Color::hex(0xffdf4d);
pub const RED: Color = Color::hex(0xe0364a);
const SLATE: Color = Color::hex(0x2e2b45);
const STEEL: Color = Color::hex(0x565a75);
const PALE: Color = Color::hex(0xc5cddb);

const TOP_BAR: Rect = Rect::ints(0, 0, 640, 18);
const MENU: Rect = Rect::ints(0, 328, 640, 32);

/// Whether a click here is on the HUD or off the canvas, and not on the map between the bars.
pub fn covers(point: Vec2) -> bool {
    !Rect::new(vec2(0, TOP_BAR.max.y), vec2(MENU.max.x, MENU.min.y)).contains(point)
}

struct Entry {
    number: i32,
    label: &'static str,
    icon: &'static str,
    hint: &'static str,
}

fn entry(tool: Tool) -> Entry {
    let (number, label, icon, hint) = match tool {
        Tool::Select => {
            (1, "Select", "colonist_blue", "Click or drag to select.\nRight-click to move.")
        }
        Tool::Gather => {
            (2, "Gather", "tree", "Drag over trees and rocks.\nEach gives 3 wood or stone.")
        }
        Tool::Wall => (3, "Wall", "wall", "Drag a line or a room.\n2 wood a tile."),
        Tool::Road => (4, "Road", "road", "Drag a road or a bridge.\n1 stone a tile."),
        Tool::Remove => (5, "Remove", "cross", "Drag to cancel plans\nand take down walls."),
    };
    Entry { number, label, icon, hint }
}

pub fn button(tool: Tool) -> Rect {
    Rect::at(entry(tool).number * 80 - 76, 332, 76, 24)
}

pub fn draw(colony: &Colony, world: &World, draw: &mut Draw) {
    let pointer = draw.screen();
    let pen = draw.canvas();
    counts(colony, world, pen);
    menu(colony.tool, pointer, pen);
    match colony.notice.as_ref().map(|notice| notice.answer) {
        Some(Answer::NobodySelected) => warning("Select a colonist first", pen),
        Some(Answer::Unreachable(1)) => warning("A colonist has no way there", pen),
        Some(Answer::Unreachable(count)) => {
            warning(&format!("{count} colonists have no way there"), pen)
        }
        Some(Answer::Accepted) | None => {}
    }
}

fn counts(colony: &Colony, world: &World, pen: &mut Pen) {
    pen.rect(TOP_BAR).color(INK);
    for (material, x) in [(Material::Wood, 6), (Material::Stone, 86)] {
        let amount = colony.stock[material];
        pen.sprite(material.name(), vec2(x, 5)).scale(Fx::HALF);
        let text = format!("{amount} {}", material.name());
        pen.text(text, vec2(x + 12, 5)).color(if amount == 0 { RED } else { Color::WHITE });
    }
    let (colonists, selected) = (world.count::<Colonist>(), world.count::<Selected>());
    let idle = world.all::<Colonist>().filter(|(_, colonist)| colonist.is_free()).count();
    let people = format_args!("Colonists {colonists}   idle {idle}   selected {selected}");
    pen.text(people, vec2(320, 5)).centered().color(PALE);
    let jobs = format_args!("Jobs {}   done {}", colony.jobs.len(), colony.jobs_done);
    pen.text(jobs, vec2(634, 5)).right().color(PALE);
}

fn menu(chosen: Tool, pointer: Vec2, pen: &mut Pen) {
    pen.rect(MENU).color(INK);
    for (tool, _) in Tool::ALL {
        let (Entry { number, label, icon, .. }, area) = (entry(tool), button(tool));
        let color = if tool == chosen { GOLD } else { PALE };
        pen.rect(area).color(if area.contains(pointer) { STEEL } else { SLATE });
        if tool == chosen {
            pen.rect(area).outline().color(GOLD);
        }
        pen.sprite(icon, area.min + vec2(12, 12)).centered().scale(Fx::HALF);
        pen.text(label, area.min + vec2(24, 9)).color(color);
        pen.text(number, area.min + vec2(70, 3)).small().color(color);
    }
    pen.text(entry(chosen).hint, vec2(410, 335)).color(PALE);
    pen.text("WASD: PAN\nWHEEL: ZOOM", vec2(634, 338)).small().right().color(STEEL);
}

fn warning(text: &str, pen: &mut Pen) {
    let size = Font::Normal.measure(text) + vec2(16, 10);
    pen.rect(Rect::around(vec2(320, 34), size)).color(RED);
    pen.text(text, vec2(320, 30)).centered();
}
