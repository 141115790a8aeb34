//! A page as things to draw.

use super::sheet::{INDENT, Kind, MARGIN, Row, Sheet};
use crate::{Color, Draw, Fx, Pen, Preferences, Rect, World, vec2};

/// One row, being drawn.
struct RowPainter<'a> {
    sheet: &'a Sheet,
    pen: &'a mut Pen,
    area: Rect,
    color: Color,
}

impl Sheet {
    pub fn paint(&self, world: &World, draw: &mut Draw) {
        if self.rows.is_empty() {
            return;
        }
        let ((focus, scroll), window) = (self.place(world), self.window());
        let preferences = draw.preferences().clone();
        let pen = draw.canvas();
        match self.panel {
            Some(sprite) => _ = pen.panel(sprite, window.grow(MARGIN)),
            None => _ = pen.rect(window.grow(MARGIN)).color(self.ground),
        }
        if self.most_scroll() > 0 {
            let along = |pixels: Fx| (pixels * window.size().y / self.height()).round();
            let (x, top) = (window.max.x + 1, window.min.y + along(scroll));
            pen.rect(Rect::at(x, top, 1, along(window.size().y).max(2))).color(self.ink);
        }
        let typeface = std::mem::replace(&mut pen.typeface, self.typeface.clone());
        // Accents reach above the first row.
        let clip =
            if scroll == 0 { Rect::new(window.min - vec2(0, MARGIN), window.max) } else { window };
        pen.clipped(clip, |pen| {
            for (index, row) in self.rows.iter().enumerate() {
                let (area, is_focused) = (self.area(row, scroll), focus == Some(index));
                let color = match row.kind {
                    _ if !row.is_enabled => self.ink.with_alpha(self.ink.a / 3),
                    Kind::Heading => self.accent,
                    _ if is_focused => self.accent,
                    _ => self.ink,
                };
                if is_focused {
                    pen.rect(area).color(self.accent.with_alpha(40));
                }
                if area.intersects(window) {
                    RowPainter { sheet: self, pen, area, color }.paint(
                        row,
                        is_focused,
                        world,
                        &preferences,
                    );
                }
            }
        });
        pen.typeface = typeface;
    }

    /// A list's choice lies between arrows in the right half of its row.
    pub fn list_middle(&self) -> Fx {
        let window = self.window();
        (window.max.x - INDENT - window.size().x / 4).floor()
    }
}

impl RowPainter<'_> {
    fn paint(mut self, row: &Row, is_focused: bool, world: &World, preferences: &Preferences) {
        let (label, middle, color) = (&row.label, self.area.center().x.floor(), self.color);
        let (left, right) = (self.area.min.x + INDENT, self.area.max.x - INDENT);
        let (y, player) = (self.text_top(), world.menu.player);
        match row.kind {
            Kind::Heading => {
                let y = self.area.min.y + (y - self.area.min.y) * 2 - 2;
                self.pen.text(label, vec2(middle, y)).centered().scale(2).color(color);
                return;
            }
            Kind::Text { .. } | Kind::Button { .. } => {
                let is_text = matches!(row.kind, Kind::Text { .. });
                let width = if is_text { self.sheet.text_width() } else { Fx::MAX };
                self.pen.text(label, vec2(middle, y)).centered().wrap(width).color(color);
                return;
            }
            _ => self.pen.text(label, vec2(left, y)).color(color),
        };
        match &row.kind {
            Kind::Pair(value) => self.value(value, right),
            Kind::Toggle(is_on) => self.tick_box(*is_on),
            Kind::Fullscreen => self.tick_box(preferences.is_fullscreen()),
            Kind::Slider { part, value } => {
                self.value(&value.to_string(), self.sheet.track().0 - 4);
                self.track(*part);
            }
            Kind::Volume(volume) => self.track(preferences.volume(*volume)),
            Kind::List(choice) => {
                let middle = self.sheet.list_middle();
                self.pen.text("<", vec2(middle * 2 - right, y)).color(color);
                self.pen.text(choice, vec2(middle, y)).centered().color(color);
                self.value(">", right);
            }
            Kind::Field(text) => {
                self.value(text, right - 2);
                let (rate, tall) = (world.tick_rate(), self.sheet.ruler().capital_height());
                if is_focused && world.frame() % rate <= rate / 2 {
                    self.pen.rect(Rect::at(right - 1, y - 1, 1, tall + 2)).color(color);
                }
                let (start, end) = (self.area.center().x.floor(), right);
                let line = Rect::at(start, self.area.max.y - 1, end - start, 1);
                self.pen.rect(line).color(color.with_alpha(color.a / 3));
            }
            Kind::Binding(action) if preferences.is_rebinding(player, *action) => {
                self.value("[ ? ]", right);
            }
            Kind::Binding(action) => self.value(&preferences.button_name(player, *action), right),
            Kind::Heading | Kind::Text { .. } | Kind::Button { .. } => {}
        }
    }

    /// Capitals sit in the middle of an entry.
    fn text_top(&self) -> Fx {
        let ruler = self.sheet.ruler();
        self.area.min.y + ((ruler.line_height() + 2 - ruler.capital_height()) / 2).floor()
    }

    fn value(&mut self, text: &str, right: Fx) {
        let y = self.text_top();
        self.pen.text(text, vec2(right, y)).right().color(self.color);
    }

    fn tick_box(&mut self, is_on: bool) {
        let side = self.sheet.ruler().capital_height().max(7);
        let area = Rect::at(self.area.max.x - INDENT - side, self.text_top(), side, side);
        self.pen.rect(area).outline().color(self.color);
        if is_on {
            self.pen.rect(area.grow(-2)).color(self.color);
        }
    }

    fn track(&mut self, part: Fx) {
        let ((left, right), color) = (self.sheet.track(), self.color);
        let y = (self.text_top() + self.sheet.ruler().capital_height() / 2).floor();
        let knob = left.lerp(right, part).round();
        self.pen.rect(Rect::at(left, y, right - left, 1)).color(color.with_alpha(color.a / 3));
        self.pen.rect(Rect::at(left, y, knob - left, 1)).color(color);
        self.pen.rect(Rect::at(knob - 1, y - 3, 3, 7)).color(color);
    }
}
