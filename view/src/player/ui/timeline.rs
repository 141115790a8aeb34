//! The timeline, with its step times, its marks and its buttons.

use super::{text::clock, theme::*};
use crate::{
    player::{
        devices::Key,
        run::Standing,
        session::{Command, Direction, Layout, Session, TimelineLayout, name_of},
    },
    screen::{Area, LINE_HEIGHT, Painter, Point, text_width},
};
use ratchet_sim::{Button, Color};

pub(super) fn draw(painter: &mut Painter, session: &Session, layout: &Layout) {
    let timeline = &layout.timeline;
    // Over a game, what is behind it must stay in sight during a rewind.
    painter.rect(timeline.area, if layout.is_docked { PANEL } else { PANEL.with_alpha(170) });
    // But the game's own text must not show through the row of buttons.
    let top = timeline.track.bottom() + 3.0;
    painter.rect(Area { y: top, height: timeline.area.bottom() - top, ..timeline.area }, PANEL);
    painter.rect(Area { height: 1.0, ..timeline.area }, EDGE);
    for bar in session.graph(layout).iter().flat_map(|graph| graph.bars()) {
        painter.rect(bar.area, if bar.is_over_budget { OVER_BUDGET } else { STEP_TIME });
    }
    draw_track(painter, session, timeline);
    draw_buttons(painter, session, timeline);
    if timeline.is_on_track(session.mouse.position) {
        draw_hint(painter, session, layout);
    }
}

fn draw_track(painter: &mut Painter, session: &Session, timeline: &TimelineLayout) {
    let (track, frames) = (timeline.track, session.run.frames());
    let now = timeline.x_of(session.run.frame(), &frames);
    let mut labels = Labels { track, taken: Vec::new() };
    let tick = |x: f32, width: f32| {
        Area::new(x - (width / 2.0).floor(), track.y - 4.0, width, track.height + 4.0)
    };
    painter.rect(track, HOVERED);
    painter.rect(Area { width: now - track.x, ..track }, ACCENT);
    let failure = session.run.failure();
    if let Some((frame, failure)) = failure {
        let x = timeline.x_of(frame, &frames);
        painter.rect(Area { x, width: track.right() - x, ..track }, FAILED_BEHIND);
        labels.add(painter, name_of(failure.kind), x, FAILED);
    }
    let mut last_x = None;
    for (frame, name) in session.run.marks() {
        let x = timeline.x_of(*frame, &frames);
        if last_x.replace(x) != Some(x) {
            painter.rect(tick(x, 1.0), MARK);
            labels.add(painter, name, x, MARK);
        }
    }
    painter.rect(Area::new(now - 2.0, track.y - 2.0, 5.0, track.height + 5.0), TEXT);
    if let Some((frame, _)) = failure {
        painter.rect(tick(timeline.x_of(frame, &frames), 3.0), FAILED);
    }
}

/// The names above the track. One that would overlap an earlier one is left to the mouse's hint.
struct Labels {
    track: Area,
    taken: Vec<(f32, f32)>,
}

impl Labels {
    fn add(&mut self, painter: &mut Painter, name: &str, x: f32, color: Color) {
        let width = text_width(name);
        let left = (x - width / 2.0).min(self.track.right() - width).max(self.track.x);
        if self.taken.iter().all(|&(start, end)| left > end + 6.0 || left + width + 6.0 < start) {
            self.taken.push((left, left + width));
            painter.text(name, Point::new(left, self.track.y - 5.0 - LINE_HEIGHT), color);
        }
    }
}

fn draw_hint(painter: &mut Painter, session: &Session, layout: &Layout) {
    let frame = session.frame_under_mouse(layout);
    let mut hint = format!("frame {frame}");
    if let Some(time) = session.graph(layout).and_then(|graph| graph.time_of(frame)) {
        hint += &format!(", {:.2} ms", time.as_secs_f64() * 1000.0);
    }
    for (_, name) in session.run.marks().iter().filter(|(marked, _)| *marked == frame).take(3) {
        hint += &format!(", {name}");
    }
    let width = text_width(&hint) + 10.0;
    let left = (session.mouse.position.x - width / 2.0).min(layout.window.width - width).max(0.0);
    let area = Area::new(left.round(), layout.timeline.area.y - 19.0, width, 17.0);
    painter.rect(area, CONTROL);
    centered(painter, &hint, area, TEXT);
}

fn draw_buttons(painter: &mut Painter, session: &Session, timeline: &TimelineLayout) {
    let buttons = timeline.buttons(|command| session.allows(command));
    let mut gap = Area { width: timeline.track.width, ..buttons[0].0 };
    for &(area, command) in &buttons {
        painter.rect(area, if area.contains(session.mouse.position) { HOVERED } else { CONTROL });
        match command {
            Command::Help => centered(painter, "F1 keys", area, TEXT),
            Command::TakeOver => {
                let key = session.name_of_key(Key::Button(Button::T)).to_ascii_uppercase();
                centered(painter, &format!("{key} take over"), area, TEXT);
            }
            _ => draw_icon(painter, command, area, session.is_paused()),
        }
        if command == Command::Faster {
            let between = Area { width: area.x - gap.x, ..gap };
            centered(painter, &session.transport.pace.speed.to_string(), between, TEXT);
        }
        let (left, right) = match command {
            Command::Help | Command::TakeOver => (gap.x, area.x),
            _ => (area.right(), gap.right()),
        };
        gap = Area { x: left, width: right - left, ..gap };
    }
    draw_position(painter, session, gap);
}

/// The frame, the time and the state of the recording, for as long as there is room.
fn draw_position(painter: &mut Painter, session: &Session, room: Area) {
    let (frame, last) = (session.run.frame(), *session.run.frames().end());
    let color = match session.run.standing() {
        _ if session.run.failure().is_some() => FAILED,
        Standing::Live if session.is_paused() => FAINT,
        Standing::Verifying | Standing::Retaking => FAINT,
        Standing::Live | Standing::Verified => MARK,
        Standing::Incomplete | Standing::Retaken => CHANGED,
        #[cfg(feature = "online")]
        Standing::Waiting | Standing::Ended => FAINT,
    };
    let verdict = (session.status(), color);
    let (position, time) =
        (format!("frame {frame} of {last}"), clock(frame, session.info().tick_rate));
    let mut at = Point::new(room.x + 12.0, room.y + (room.height - LINE_HEIGHT) / 2.0);
    for (text, color) in [(position.as_str(), TEXT), (time.as_str(), FAINT), verdict] {
        if at.x + text_width(text) > room.right() - 4.0 {
            break;
        }
        at.x += painter.text(text, at, color) + 12.0;
    }
}

fn draw_icon(painter: &mut Painter, command: Command, area: Area, is_paused: bool) {
    let middle = Point::new(area.x + area.width / 2.0, area.y + area.height / 2.0);
    let way = match command {
        Command::Step(Direction::Back) | Command::ToEnd(Direction::Back) => -1.0,
        _ => 1.0,
    };
    // Icons are described pointing forward, in points from the middle.
    let (arrows, bars): (&[[f32; 2]], &[[f32; 4]]) = match command {
        Command::Pause if is_paused => (&[[-3.5, 5.5]], &[]),
        Command::Pause => (&[], &[[-3.5, -4.5, 3.0, 9.0], [1.5, -4.5, 3.0, 9.0]]),
        Command::Step(_) => (&[[-0.5, 5.5]], &[[-4.5, -4.5, 2.0, 9.0]]),
        Command::ToEnd(_) => (&[[-6.5, -0.5], [-1.5, 4.5]], &[[4.5, -4.5, 2.0, 9.0]]),
        Command::Slower => (&[], &[[-3.5, -0.5, 7.0, 1.0]]),
        _ => (&[], &[[-3.5, -0.5, 7.0, 1.0], [-0.5, -3.5, 1.0, 7.0]]),
    };
    let point = |x: f32, y: f32| Point::new(middle.x + x * way, middle.y + y);
    for &[base, tip] in arrows {
        painter.triangle([point(base, -5.0), point(tip, 0.0), point(base, 5.0)], TEXT);
    }
    for &[x, y, width, height] in bars {
        let left = point(x, y).x.min(point(x + width, y).x);
        painter.rect(Area::new(left, middle.y + y, width, height), TEXT);
    }
}

fn centered(painter: &mut Painter, text: &str, area: Area, color: Color) {
    let left = area.x + (area.width - text_width(text)) / 2.0;
    painter.text(text, Point::new(left, area.y + (area.height - LINE_HEIGHT) / 2.0), color);
}
