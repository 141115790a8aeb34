//! From a step's input to the focus, and to what is done to a row.

use super::Menu;
use super::sheet::{Kind, Sheet};
use crate::world::{MenuFocus, PagePlace};
use crate::{Action, Fx, Inputs, PlayerInput, World};

const MOST_PAGES_REMEMBERED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gesture {
    Press,
    /// Left is -1, and right is 1.
    Step(i32),
    /// To this part of a track, from 0 to 1.
    Drag(Fx),
    Type(PlayerInput),
}

/// One step's steering, under way.
struct Steering<'a> {
    sheet: &'a Sheet,
    input: &'a Inputs<'a>,
    state: &'a mut MenuFocus,
    focus: Option<usize>,
    scroll: Fx,
    tick_rate: u32,
}

impl Sheet {
    /// Moves the focus, and says which row was worked, and how.
    pub fn steer(&self, world: &mut World, input: &Inputs) -> Option<(usize, Gesture)> {
        let ((before, scroll), tick_rate) = (self.place(world), world.tick_rate());
        let state = &mut world.menu;
        if self.rows.is_empty() {
            state.trail.clear();
            return None;
        }
        let known = state.trail.iter().position(|place| place.page == self.page);
        if known.is_none_or(|index| index + 1 < state.trail.len()) {
            (state.held_frames, state.is_dragging, state.is_typing) = (0, false, false);
        }
        state.player = input.who();

        let mut steering = Steering { sheet: self, input, state, focus: before, scroll, tick_rate };
        let worked = steering.heed_input();
        let Steering { focus, scroll, .. } = steering;

        state.is_typing &= focus == before;
        state.trail.truncate(known.unwrap_or(usize::MAX));
        if state.trail.len() >= MOST_PAGES_REMEMBERED {
            state.trail.remove(0);
        }
        let row = focus.unwrap_or(0) as u32;
        state.trail.push(PagePlace { page: self.page.into(), row, scroll });
        if focus != before && worked.is_none() {
            self.play_sound(world, false);
        }
        worked
    }
}

impl Steering<'_> {
    /// One key may stand for several actions, so only the first of these that applies is heeded.
    fn heed_input(&mut self) -> Option<(usize, Gesture)> {
        let (rows, input) = (&self.sheet.rows, self.input);
        let in_field = self.focus.is_some_and(|row| matches!(rows[row].kind, Kind::Field(_)));
        if in_field && input.typed().next().is_some() {
            let field = self.focus?;
            self.state.is_typing = true;
            if input.typed().any(|typed| typed == '\n') {
                self.move_focus(1, true);
            }
            return Some((field, Gesture::Type(**input)));
        }
        match self.direction() {
            Some(Menu::UP) => return self.move_focus(-1, input.pressed(Menu::UP)),
            Some(Menu::DOWN) => return self.move_focus(1, input.pressed(Menu::DOWN)),
            // A held key goes on along a track or an alphabet, but does not flicker a toggle.
            Some(way) => {
                let repeats = |&row: &usize| in_field || rows[row].has_track();
                let row = self.focus.filter(|row| input.pressed(way) || repeats(row));
                let row = row.filter(|_| !(in_field && self.state.is_typing))?;
                return Some((row, Gesture::Step(if way == Menu::LEFT { -1 } else { 1 })));
            }
            None => {}
        }
        if let Some(worked) = self.heed_mouse() {
            return Some(worked);
        }
        if input.pressed(Menu::OK) && self.focus.is_some() {
            let row = self.focus.filter(|_| !(in_field && self.state.is_typing))?;
            return Some((row, Gesture::Press));
        }
        let called = rows.iter().position(|row| {
            let goes_back = matches!(row.kind, Kind::Button { goes_back: true });
            row.takes_focus()
                && (goes_back && input.pressed(Menu::BACK)
                    || row.shortcut.is_some_and(|action| input.pressed(action)))
        });
        called.map(|row| (row, Gesture::Press))
    }

    /// A direction that was pressed, or that is held and repeats. One that was already held when
    /// the page opened does nothing.
    fn direction(&mut self) -> Option<Action> {
        let (input, held_frames) = (self.input, &mut self.state.held_frames);
        let mut ways = [Menu::UP, Menu::DOWN, Menu::LEFT, Menu::RIGHT].into_iter();
        if let Some(way) = ways.clone().find(|&way| input.pressed(way)) {
            *held_frames = 1;
            return Some(way);
        }
        let held = ways.find(|&way| input.held(way)).filter(|_| *held_frames > 0);
        *held_frames = if held.is_some() { held_frames.saturating_add(1) } else { 0 };
        let (delay, interval) = (self.tick_rate * 2 / 5, (self.tick_rate / 12).max(1));
        held.filter(|_| *held_frames > delay && (*held_frames - delay).is_multiple_of(interval))
    }

    /// Rows with no entry among them are scrolled through first, so that all can be read.
    fn move_focus(&mut self, way: i32, goes_round: bool) -> Option<(usize, Gesture)> {
        let (sheet, count) = (self.sheet, self.sheet.rows.len() as i32);
        let from = self.focus.map_or(0, |row| row as i32);
        let mut rows = (1..count).map(|steps| from + way * steps);
        let next = rows.find(|row| sheet.rows[row.rem_euclid(count) as usize].takes_focus());
        let ahead = next.filter(|row| (0..count).contains(row)).map(|row| row as usize);
        let (page, end) = (sheet.window().size().y, sheet.most_scroll() * way.max(0));
        let wanted = ahead.map_or(end, |row| self.scroll_to_show(row));
        if wanted != self.scroll && (ahead.is_none() || (wanted - self.scroll).abs() > page) {
            self.scroll = self.scroll.approach(wanted, (page / 2).ceil());
        } else if let Some(row) = next.filter(|_| goes_round || ahead.is_some()) {
            let row = row.rem_euclid(count) as usize;
            (self.focus, self.scroll) = (Some(row), self.scroll_to_show(row));
        }
        None
    }

    /// The first entry brings the heading above it into view too, if both fit.
    fn scroll_to_show(&self, index: usize) -> Fx {
        let (rows, page) = (&self.sheet.rows, self.sheet.window().size().y);
        let is_first = !rows[..index].iter().any(|row| row.takes_focus());
        let top = if is_first { Fx::ZERO } else { rows[index].top };
        self.scroll.min(top).max(rows[index].bottom - page)
    }

    fn heed_mouse(&mut self) -> Option<(usize, Gesture)> {
        let (sheet, input, at) = (self.sheet, self.input, self.input.screen());
        let turned = (input.wheel() * sheet.ruler().line_height() * 2).round();
        self.scroll = (self.scroll - turned).clamp(0, sheet.most_scroll());

        let (is_clicked, has_moved) = (input.pressed(Menu::CLICK), input.has_pointer_moved());
        let (left, right) = sheet.track();
        let drag = Gesture::Drag(((at.x - left) / (right - left)).clamp(0, 1));
        self.state.is_dragging &= input.held(Menu::CLICK);
        if self.state.is_dragging {
            let row = self.focus.filter(|&row| has_moved && sheet.rows[row].has_track())?;
            return Some((row, drag));
        }
        if !(is_clicked || has_moved) || !sheet.window().contains(at) {
            return None;
        }
        let mut rows = sheet.rows.iter();
        let index = rows.position(|row| sheet.area(row, self.scroll).contains(at))?;
        let row = Some(&sheet.rows[index]).filter(|row| row.takes_focus())?;
        self.focus = Some(index);
        let gesture = match row.kind {
            _ if !is_clicked => return None,
            Kind::Field(_) => return None,
            Kind::List(_) if at.x < sheet.list_middle() => Gesture::Step(-1),
            _ if row.has_track() && at.x >= left - 2 => drag,
            _ => Gesture::Press,
        };
        self.state.is_dragging = gesture == drag;
        Some((index, gesture))
    }
}
