//! The boxes of text over the game: timings, notices and the report of a failure.

use super::{
    text::{columns_in, wrap},
    theme::*,
};
use crate::{
    player::session::{Session, Tone},
    screen::{Area, LINE_HEIGHT, Painter, Point, text_width},
};
use ratchet_sim::Color;
use std::time::Duration;

const MARGIN: f32 = 8.0;
const PADDING: f32 = 7.0;
const ROW_HEIGHT: f32 = LINE_HEIGHT + 1.0;

/// `view` is the part of the window that no panel covers.
pub(super) fn draw(painter: &mut Painter, session: &Session, view: Area) {
    let room = view.inset(MARGIN);
    let columns = columns_in(room.width - 2.0 * PADDING);
    let mut notice_room = room;
    if session.switches.timings {
        let timings = TextBox::new(timing_lines(session), TEXT, EDGE);
        timings.draw(painter, room, [0.0, 0.0]);
        notice_room.y += timings.height();
        notice_room.height -= timings.height();
    }
    #[cfg(feature = "online")]
    if let Some(status) = session.shown_connection() {
        let lines = super::connection::lines(status, session.run.simulation().setup());
        // It is there all through play, so the game must show through it.
        TextBox { opacity: 110, ..TextBox::new(lines, TEXT, EDGE) }.draw(painter, room, [1.0, 0.1]);
    }
    if let Some(report) = session.report() {
        let mut lines = wrap(&report, columns);
        let fitting = (((room.height - 2.0 * PADDING) / ROW_HEIGHT) as usize).saturating_sub(3);
        if lines.len() > fitting {
            lines.truncate(fitting);
            lines.push("  ...".to_owned());
        }
        let mut report = TextBox::new(lines, TEXT, FAILED);
        report
            .lines
            .iter_mut()
            .take_while(|(line, _)| !line.starts_with(' '))
            .for_each(|line| line.1 = FAILED);
        report
            .lines
            .extend([(String::new(), FAINT), ("Click to close this report.".to_owned(), FAINT)]);
        report.draw(painter, room, [0.5, 0.5]);
    }
    if let Some((text, tone)) = session.notices.current() {
        let (color, edge) = if tone == Tone::Warning { (CHANGED, CHANGED) } else { (TEXT, EDGE) };
        TextBox::new(wrap(text, columns), color, edge).draw(painter, notice_room, [0.5, 0.1]);
    }
}

/// One message in the middle of an empty window.
pub(in crate::player) fn draw_farewell(painter: &mut Painter, message: &str) {
    let room = painter.area().inset(MARGIN);
    let lines = wrap(message, columns_in(room.width - 2.0 * PADDING));
    TextBox::new(lines, TEXT, FAILED).draw(painter, room, [0.5, 0.5]);
}

fn timing_lines(session: &Session) -> Vec<String> {
    let timings = &session.timings;
    let line = |name: &str, value: Option<String>| {
        format!("{name:9}{:>9}", value.as_deref().unwrap_or("-"))
    };
    let milliseconds = |time: Duration| format!("{:.2} ms", time.as_secs_f64() * 1000.0);
    let rate = |time: Duration| format!("{:.0}", 1.0 / time.as_secs_f64());
    vec![
        line("step", timings.step.latest.map(milliseconds)),
        line("draw", timings.draw.latest.map(milliseconds)),
        line("fps", timings.frame.latest.map(rate)),
        line("entities", Some(session.run.simulation().world().entity_count().to_string())),
        line("frame", Some(session.run.frame().to_string())),
    ]
}

struct TextBox {
    lines: Vec<(String, Color)>,
    edge: Color,
    opacity: u8,
}

impl TextBox {
    fn new(lines: Vec<String>, color: Color, edge: Color) -> Self {
        Self { lines: lines.into_iter().map(|line| (line, color)).collect(), edge, opacity: 240 }
    }

    fn height(&self) -> f32 {
        self.lines.len() as f32 * ROW_HEIGHT + 2.0 * PADDING - 1.0
    }

    /// `place` runs from 0 at the left or top of `room` to 1 at its right or bottom.
    fn draw(&self, painter: &mut Painter, room: Area, place: [f32; 2]) {
        let widest = self.lines.iter().map(|(line, _)| text_width(line)).fold(0.0, f32::max);
        let width = widest + 2.0 * PADDING;
        let height = self.height();
        let left = room.x + ((room.width - width) * place[0]).round();
        let top = room.y + ((room.height - height) * place[1]).round();
        painter.rect(Area::new(left, top, width, height), PANEL.with_alpha(self.opacity));
        painter.outline(Area::new(left, top, width, height), self.edge);
        for (index, (line, color)) in self.lines.iter().enumerate() {
            let at = Point::new(left + PADDING, top + PADDING + index as f32 * ROW_HEIGHT);
            painter.text(line, at, *color);
        }
    }
}
