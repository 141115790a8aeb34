//! A page's rows, and where they lie.
//!
//! No size depends on a label, so only a page that is being drawn formats its labels.

use crate::text::Ruler;
use crate::{Action, Color, Font, Fx, Rect, Typeface, Vec2, Volume, World, vec2};
use smallvec::SmallVec;
use std::fmt::Display;

/// Between the edge and the rows.
pub(super) const MARGIN: i32 = 6;
/// Between the side of a row and its text.
pub(super) const INDENT: i32 = 3;

pub(super) enum Kind {
    Heading,
    Text { lines: i32 },
    Pair(String),
    Button { goes_back: bool },
    Toggle(bool),
    Slider { part: Fx, value: i32 },
    List(String),
    Field(String),
    Volume(Volume),
    Fullscreen,
    Binding(Action),
}

pub(super) struct Row {
    pub label: String,
    pub kind: Kind,
    pub is_enabled: bool,
    pub shortcut: Option<Action>,
    /// From the top of the first row.
    pub top: Fx,
    pub bottom: Fx,
}

impl Row {
    pub fn new(label: String, kind: Kind) -> Self {
        Self { label, kind, is_enabled: true, shortcut: None, top: Fx::ZERO, bottom: Fx::ZERO }
    }

    pub fn takes_focus(&self) -> bool {
        self.is_enabled && !matches!(self.kind, Kind::Heading | Kind::Text { .. } | Kind::Pair(_))
    }

    pub fn has_track(&self) -> bool {
        matches!(self.kind, Kind::Slider { .. } | Kind::Volume(_))
    }
}

pub(super) struct Sheet {
    pub page: &'static str,
    pub rows: SmallVec<[Row; 24]>,
    pub center: Vec2,
    pub most_size: Vec2,
    pub typeface: Option<Typeface>,
    pub ink: Color,
    pub accent: Color,
    pub ground: Color,
    pub panel: Option<&'static str>,
    pub sounds: Option<[&'static str; 2]>,
    pub next_is_enabled: bool,
    pub next_shortcut: Option<Action>,
    canvas: Vec2,
    is_drawn: bool,
}

impl Sheet {
    pub fn new(canvas: Vec2, is_drawn: bool) -> Self {
        Self {
            page: "",
            rows: SmallVec::new(),
            center: canvas / 2,
            most_size: vec2(144, canvas.y - 8),
            typeface: None,
            ink: Color::hex(0xe8e8f0),
            accent: Color::hex(0xffd84a),
            ground: Color::hex(0x14121f).with_alpha(224),
            panel: None,
            sounds: None,
            next_is_enabled: true,
            next_shortcut: None,
            canvas,
            is_drawn,
        }
    }

    pub fn show(&self, value: impl Display) -> String {
        if self.is_drawn { value.to_string() } else { String::new() }
    }

    pub fn ruler(&self) -> Ruler<'_> {
        Ruler::new(Font::Normal, self.typeface.as_ref())
    }

    pub fn text_width(&self) -> Fx {
        self.most_size.x.min(self.canvas.x) - 2 * (MARGIN + INDENT)
    }

    pub fn count_lines(&self, text: &str) -> i32 {
        self.ruler().lines(text, self.text_width()).count() as i32
    }

    pub fn push(&mut self, row: Row) {
        let line = self.ruler().line_height();
        let height = match row.kind {
            Kind::Heading => line * 2 + 2,
            Kind::Text { lines } => line * lines + 3,
            _ => line + 2,
        };
        let is_enabled = std::mem::replace(&mut self.next_is_enabled, true);
        let (top, shortcut) = (self.height(), self.next_shortcut.take());
        self.rows.push(Row { is_enabled, shortcut, top, bottom: top + height, ..row });
    }

    /// Of all the rows, seen or not.
    pub fn height(&self) -> Fx {
        self.rows.last().map_or(Fx::ZERO, |row| row.bottom)
    }

    /// The part of the canvas that shows rows.
    pub fn window(&self) -> Rect {
        let whole = vec2(self.most_size.x, self.most_size.y.min(self.height() + 2 * MARGIN));
        let size = whole.max(Vec2::ONE * (2 * MARGIN + 1)).min(self.canvas).floor();
        let corner = (self.center - size / 2).min(self.canvas - size).max(Vec2::ZERO).floor();
        Rect::new(corner, corner + size).grow(-MARGIN)
    }

    pub fn most_scroll(&self) -> Fx {
        (self.height() - self.window().size().y).max(0)
    }

    /// Where a row is on the canvas.
    pub fn area(&self, row: &Row, scroll: Fx) -> Rect {
        let Rect { min, max } = self.window();
        Rect::new(vec2(min.x, min.y + row.top - scroll), vec2(max.x, min.y + row.bottom - scroll))
    }

    /// The left and right ends of a slider's track.
    pub fn track(&self) -> (Fx, Fx) {
        let window = self.window();
        let right = window.max.x - INDENT;
        (right - (window.size().x / 3).floor().max(1), right)
    }

    /// The focused row, if any can be, and the scroll: as they were left, and fitted to the rows.
    pub fn place(&self, world: &World) -> (Option<usize>, Fx) {
        let left = world.menu.trail.iter().find(|place| place.page == self.page);
        let from = left.map_or(0, |place| place.row as usize).min(self.rows.len());
        let takes_focus = |&row: &usize| self.rows[row].takes_focus();
        let focus = (from..self.rows.len()).chain((0..from).rev()).find(takes_focus);
        (focus, left.map_or(Fx::ZERO, |place| place.scroll.clamp(0, self.most_scroll())))
    }

    pub fn play_sound(&self, world: &mut World, is_worked: bool) {
        if let Some(sounds) = self.sounds {
            world.play_sound(sounds[usize::from(is_worked)]);
        }
    }
}
