//! The side panel: the input of the current frame, and the inspected entity.

use super::{
    text::{columns_in, wrap},
    theme::*,
};
use crate::{
    player::{
        numbers::to_f64,
        session::{Change, Inspection, Session},
    },
    screen::{Area, LINE_HEIGHT, Painter, Point, text_width},
};
use ratchet_sim::{Action, Channel, Color, Fx, PlayerInput, Vec2};

const PADDING: f32 = 10.0;
const ROW_HEIGHT: f32 = LINE_HEIGHT + 1.0;
const CHIP_HEIGHT: f32 = 15.0;
const NAME_COLUMNS: usize = 16;

pub(super) fn draw(painter: &mut Painter, session: &mut Session, area: Area) {
    painter.rect(area, PANEL);
    let edge = if area.x == 0.0 { area.right() - 1.0 } else { area.x };
    painter.rect(Area { x: edge, width: 1.0, ..area }, EDGE);
    painter.clip(Some(area));
    let mut room = area.inset(PADDING);
    let simulation = session.run.simulation();
    for player in simulation.setup().each_player() {
        let title = match simulation.setup().players {
            1 => "INPUT".to_owned(),
            _ => format!("INPUT OF PLAYER {}", player.number()),
        };
        heading(painter, &mut room, &title);
        draw_input(
            painter,
            &mut room,
            &simulation.last_input()[player],
            &simulation.info().actions,
        );
    }
    let is_paused = session.is_paused();
    match &mut session.inspection {
        Some(inspection) => draw_entity(painter, room, inspection, is_paused),
        None => {
            heading(painter, &mut room, "ENTITY");
            let hint = if session.is_live() {
                "Pause, then click one."
            } else {
                "Click one to inspect it."
            };
            painter.text(hint, take(&mut room, ROW_HEIGHT), FAINT);
        }
    }
    painter.clip(None);
}

/// Takes a strip off the top of `room`, and gives its corner.
fn take(room: &mut Area, height: f32) -> Point {
    let corner = Point::new(room.x, room.y);
    *room = Area { y: room.y + height, height: room.height - height, ..*room };
    corner
}

fn heading(painter: &mut Painter, room: &mut Area, title: &str) {
    let at = take(room, ROW_HEIGHT + 5.0);
    let width = painter.text(title, at, TEXT) + 6.0;
    painter.rect(Area::new(at.x + width, at.y + 5.0, room.width - width, 1.0), EDGE);
}

fn draw_input(painter: &mut Painter, room: &mut Area, input: &PlayerInput, actions: &[Action]) {
    let mut at = Point::new(room.right(), 0.0);
    for &action in actions {
        let width = text_width(action.name()) + 8.0;
        if at.x + width > room.right() {
            at = take(room, CHIP_HEIGHT + 3.0);
        }
        let (behind, color) = if input.held(action) { (ACCENT, PANEL) } else { (CONTROL, FAINT) };
        painter.rect(Area::new(at.x, at.y, width, CHIP_HEIGHT), behind);
        painter.text(action.name(), Point::new(at.x + 4.0, at.y + 2.0), color);
        at.x += width + 3.0;
    }
    let short = |value: Fx| (to_f64(value) * 100.0).round() / 100.0;
    let pair = |v: Vec2| (v != Vec2::ZERO).then(|| format!("{}, {}", short(v.x), short(v.y)));
    let values = [
        ("pointer", pair(input.pointer())),
        ("screen", pair(input.screen())),
        ("stick", pair(input.stick())),
        ("right stick", pair(input.right_stick())),
        ("triggers", pair(Vec2::new(input.left_trigger(), input.right_trigger()))),
        ("typed", input.typed().next().map(|_| format!("{:?}", String::from_iter(input.typed())))),
        ("any button", (input.channel(Channel::AnyButton) != 0).then(|| "pressed".to_owned())),
        ("wheel", (input.wheel() != Fx::ZERO).then(|| short(input.wheel()).to_string())),
    ];
    let shown: Vec<_> =
        values.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
    for (name, value) in &shown {
        Row::field(name, value, TEXT).draw(painter, take(room, ROW_HEIGHT), room.width);
    }
    // Room for two is always left, so that what is below does not jump with every click.
    take(room, 2_usize.saturating_sub(shown.len()) as f32 * ROW_HEIGHT + 6.0);
}

fn draw_entity(
    painter: &mut Painter,
    mut room: Area,
    inspection: &mut Inspection,
    is_paused: bool,
) {
    heading(painter, &mut room, &format!("ENTITY {}", inspection.id));
    if !inspection.is_alive {
        painter.text("It does not exist in this frame.", take(&mut room, ROW_HEIGHT), FAINT);
        return;
    }
    let rows = entity_rows(inspection, columns_in(room.width), is_paused);
    let fitting = ((room.height / ROW_HEIGHT) as usize).max(1);
    inspection.scroll = inspection.scroll.min(rows.len().saturating_sub(fitting) as f32);
    if rows.len() > fitting {
        let per_row = room.height / rows.len() as f32;
        let (top, height) = (room.y + inspection.scroll * per_row, fitting as f32 * per_row);
        painter.rect(Area::new(room.right() + 4.0, top, 3.0, height.max(4.0)), FAINT);
    }
    for row in rows.iter().skip(inspection.scroll as usize).take(fitting) {
        row.draw(painter, take(&mut room, ROW_HEIGHT), room.width);
    }
}

/// Old values show only in a pause: while frames run, their lines would come and go too fast.
fn entity_rows(inspection: &Inspection, columns: usize, shows_old_values: bool) -> Vec<Row> {
    let mut rows = Vec::new();
    for section in inspection.fields.chunk_by(|a, b| a.section == b.section) {
        rows.push(Row { name_color: ACCENT, ..Row::field(&section[0].section, "", TEXT) });
        for field in section {
            let change = inspection.change_of(field);
            let color = if change.is_some() { CHANGED } else { TEXT };
            rows.extend(field_rows(&field.path, &field.value, color, columns));
            if let (Some(Change::From(old)), true) = (change, shows_old_values) {
                rows.extend(field_rows("  was", old, FAINT, columns));
            }
        }
    }
    rows
}

/// A value goes beside its name if both fit, and under it otherwise.
fn field_rows(name: &str, value: &str, color: Color, columns: usize) -> Vec<Row> {
    let name = format!(" {name}");
    if value_column(&name) + value.chars().count() <= columns {
        return vec![Row::field(&name, value, color)];
    }
    let names = wrap(&name, columns).into_iter().map(|line| Row::field(&line, "", color));
    let values = wrap(&format!("   {value}"), columns).into_iter();
    let values = values.map(|line| Row { name_color: color, ..Row::field(&line, "", color) });
    names.chain(values).collect()
}

fn value_column(name: &str) -> usize {
    (name.chars().count() + 1).max(NAME_COLUMNS)
}

struct Row {
    name: String,
    name_color: Color,
    value: String,
    value_color: Color,
}

impl Row {
    fn field(name: &str, value: &str, value_color: Color) -> Self {
        let name_color = if value_color == CHANGED { CHANGED } else { FAINT };
        Self { name: name.to_owned(), name_color, value: value.to_owned(), value_color }
    }

    fn draw(&self, painter: &mut Painter, at: Point, width: f32) {
        if self.value_color == CHANGED {
            painter.rect(Area::new(at.x, at.y, width, ROW_HEIGHT), CHANGED_BEHIND);
        }
        let columns = value_column(&self.name);
        let name_width = painter.text(&format!("{:columns$}", self.name), at, self.name_color);
        painter.text(&self.value, Point::new(at.x + name_width, at.y), self.value_color);
    }
}
