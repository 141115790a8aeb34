//! The list of every key: the game's, as they are bound now, and the viewer's.

use super::{text::wrap, theme::*};
use crate::{
    player::{
        controls::Binding,
        devices::Key,
        session::{ALWAYS, Session, Shortcut, WATCHING},
    },
    screen::{Area, CHARACTER_WIDTH, LINE_HEIGHT, Painter, Point},
};
use ratchet_sim::Button;

const ROW_HEIGHT: f32 = LINE_HEIGHT + 1.0;
const PADDING: f32 = 12.0;
const LEFT_COLUMNS: usize = 21;
const RIGHT_COLUMNS: usize = 38;
const COLUMN_WIDTH: f32 = (LEFT_COLUMNS + RIGHT_COLUMNS) as f32 * CHARACTER_WIDTH + PADDING;

enum Line {
    Heading(String),
    Entry(String, String),
    Gap,
}

/// Flows the list into columns. If they do not all fit, the wheel moves through it.
pub(super) fn draw(painter: &mut Painter, session: &mut Session, window: Area) {
    let lines = lines(session);
    let most_rows = (((window.height - 2.0 * PADDING - 4.0) / ROW_HEIGHT) as usize).max(1);
    let most_columns = (((window.width - PADDING) / COLUMN_WIDTH) as usize).max(1);
    let columns = lines.len().div_ceil(most_rows).min(most_columns);
    let rows = column_length(&lines, columns, most_rows);
    let hidden = lines.len().saturating_sub(rows * columns);
    let scroll = &mut session.switches.help_scroll;
    *scroll = scroll.min(hidden as f32);

    let (width, height) =
        (columns as f32 * COLUMN_WIDTH + PADDING, rows as f32 * ROW_HEIGHT + 2.0 * PADDING);
    let left = ((window.width - width) / 2.0).round().max(0.0);
    let area = Area::new(left, ((window.height - height) / 2.0).round(), width, height);
    painter.rect(window, SHADE);
    painter.rect(area, PANEL);
    painter.outline(area, EDGE);
    if hidden > 0 {
        let per_line = (height - 4.0) / lines.len() as f32;
        let length = (rows * columns) as f32 * per_line;
        painter.rect(
            Area::new(area.right() - 6.0, area.y + 2.0 + *scroll * per_line, 3.0, length),
            FAINT,
        );
    }
    for (index, line) in lines.iter().skip(*scroll as usize).take(rows * columns).enumerate() {
        let x = area.x + PADDING + (index / rows) as f32 * COLUMN_WIDTH;
        let at = Point::new(x, area.y + PADDING + (index % rows) as f32 * ROW_HEIGHT);
        match line {
            Line::Heading(title) => _ = painter.text(title, at, ACCENT),
            Line::Entry(keys, does) => {
                let width = painter.text(&format!(" {keys:0$}", LEFT_COLUMNS - 1), at, TEXT);
                painter.text(does, Point::new(at.x + width, at.y), FAINT);
            }
            Line::Gap => {}
        }
    }
}

/// Even columns, lengthened so that the first ends with a whole section if that fits.
fn column_length(lines: &[Line], columns: usize, most_rows: usize) -> usize {
    let even = lines.len().div_ceil(columns).min(most_rows);
    let starts_section = |&row: &usize| matches!(lines.get(row), Some(Line::Heading(_)));
    (even..=most_rows).find(starts_section).unwrap_or(even)
}

fn lines(session: &Session) -> Vec<Line> {
    let mut sections = Vec::new();
    let bindings = session.controls.bindings();
    let is_playing = session.run.is_playing();
    if !is_playing {
        sections.push(("WATCHING".to_owned(), shortcuts(session, WATCHING)));
    }
    sections.push(("VIEWER".to_owned(), shortcuts(session, ALWAYS)));
    sections.push(("MOUSE AND CAMERA".to_owned(), mouse_and_camera(session)));
    let game = bindings.chunk_by(|a, b| a.player == b.player).map(|own| {
        let mut title = session.info().name.to_ascii_uppercase();
        if session.run.simulation().setup().players > 1 {
            title += &format!(", PLAYER {}", own[0].player.number());
        }
        (title + if is_playing { "" } else { ", AFTER A TAKE-OVER" }, actions(session, own))
    });
    let place = if is_playing { 0 } else { sections.len() };
    if is_playing || session.abilities().is_taken_over {
        sections.splice(place..place, game);
    }

    let mut lines = Vec::new();
    for (title, entries) in sections {
        lines.push(Line::Heading(title));
        for (keys, does) in entries {
            let mut keys = Some(keys);
            let wrapped = wrap(&does, RIGHT_COLUMNS).into_iter();
            lines.extend(wrapped.map(|does| Line::Entry(keys.take().unwrap_or_default(), does)));
        }
        lines.push(Line::Gap);
    }
    lines.pop();
    lines
}

fn shortcuts(session: &Session, table: &[Shortcut]) -> Vec<(String, String)> {
    let entry = |shortcut: &Shortcut| {
        let keys = shortcut.keys.iter().map(|&(key, _)| session.name_of_key(key));
        (Vec::from_iter(keys).join(", "), shortcut.does.to_owned())
    };
    table.iter().filter(|shortcut| session.allows(shortcut.keys[0].1)).map(entry).collect()
}

fn actions(session: &Session, bindings: &[Binding]) -> Vec<(String, String)> {
    let entry = |own: &[Binding]| {
        let buttons = own.iter().map(|binding| session.name_of_key(Key::Button(binding.button)));
        (own[0].action.name().to_owned(), Vec::from_iter(buttons).join(", "))
    };
    bindings.chunk_by(|a, b| a.action == b.action).map(entry).collect()
}

fn mouse_and_camera(session: &Session) -> Vec<(String, String)> {
    let when = if session.run.is_playing() { ", in a pause" } else { "" };
    let zoom_when = if session.info().player_camera { "" } else { when };
    let mut entries = vec![
        ("click".to_owned(), format!("inspect an entity{when}")),
        ("drag".to_owned(), format!("pan or seek{when}")),
        ("wheel".to_owned(), format!("zoom{zoom_when}")),
    ];
    for (button, name) in [(Button::MouseMiddle, "middle drag"), (Button::MouseRight, "right drag")]
    {
        if session.run.is_playing() && session.drags_with(button) {
            entries.push((name.to_owned(), "pan".to_owned()));
        }
    }
    for keys in
        session.panning_keys().chunk_by(|a, b| (a.name().len() == 1) == (b.name().len() == 1))
    {
        let names = keys.iter().map(|&key| session.name_of_key(Key::Button(key)));
        entries.push((Vec::from_iter(names).join(" "), "pan".to_owned()));
    }
    entries
}
