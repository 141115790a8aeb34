//! The kinds of row, and what each makes of a gesture.

use super::{Gesture, Kind, Menu};
use crate::{Action, Fx, PreferenceChange, Volume, World};
use std::{fmt::Display, ops::RangeInclusive};

/// What a gamepad can spell, in the order that it steps through them.
const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

/// Rows to read. The focus passes over them.
impl<G> Menu<G> {
    /// A line at twice the size.
    pub fn heading(&mut self, text: impl Display) -> &mut Self {
        self.add(text, Kind::Heading);
        self
    }

    /// Centred text that wraps. With no words it is a small gap.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.add(text, Kind::Text { lines: self.sheet.count_lines(text) });
        self
    }

    /// A label on the left and a value on the right, as in a table of scores.
    pub fn value(&mut self, label: impl Display, value: impl Display) -> &mut Self {
        self.add(label, Kind::Pair(self.sheet.show(value)));
        self
    }
}

/// Entries. Each handler is called with the game and the World when the player works its entry.
impl<G> Menu<G> {
    /// Says whether the next entry can be worked. If not, it is dimmed and passed over.
    pub fn enabled(&mut self, is_enabled: bool) -> &mut Self {
        self.sheet.next_is_enabled = is_enabled;
        self
    }

    /// Lets an action of the game's press the next entry, wherever the focus is.
    pub fn shortcut(&mut self, action: Action) -> &mut Self {
        self.sheet.next_shortcut = Some(action);
        self
    }

    /// A button.
    pub fn button(
        &mut self,
        label: impl Display,
        press: impl FnOnce(&mut G, &mut World) + 'static,
    ) -> &mut Self {
        if let Some(Gesture::Press) = self.add(label, Kind::Button { goes_back: false }) {
            self.react(press);
        }
        self
    }

    /// A button that Escape, or a gamepad's east button, also presses.
    pub fn back(
        &mut self,
        label: impl Display,
        press: impl FnOnce(&mut G, &mut World) + 'static,
    ) -> &mut Self {
        if let Some(Gesture::Press) = self.add(label, Kind::Button { goes_back: true }) {
            self.react(press);
        }
        self
    }

    /// A box to tick.
    pub fn toggle(
        &mut self,
        label: impl Display,
        is_on: bool,
        set: impl FnOnce(&mut G, &mut World, bool) + 'static,
    ) -> &mut Self {
        if self.add(label, Kind::Toggle(is_on)).is_some() {
            self.react(move |game, world| set(game, world, !is_on));
        }
        self
    }

    /// A whole number in a range. A key moves it by 1, or by a twentieth of a long range.
    pub fn slider(
        &mut self,
        label: impl Display,
        value: i32,
        range: RangeInclusive<i32>,
        set: impl FnOnce(&mut G, &mut World, i32) + 'static,
    ) -> &mut Self {
        let least = i64::from(*range.start());
        let span = (i64::from(*range.end()) - least).max(0);
        let place = (i64::from(value) - least).clamp(0, span);
        let part = Fx::from_bits((place << 30).checked_div(span).unwrap_or(0) << 2);
        let wanted = match self.add(label, Kind::Slider { part, value }) {
            Some(Gesture::Step(way)) => place + i64::from(way) * (span / 20).max(1),
            Some(Gesture::Drag(part)) => ((part.to_bits() >> 2) * span + (1 << 29)) >> 30,
            _ => return self,
        };
        let wanted = (least + wanted.clamp(0, span)) as i32;
        if wanted != value {
            self.react(move |game, world| set(game, world, wanted));
        }
        self
    }

    /// One of several choices, by its index. Left and right go round them.
    pub fn choice(
        &mut self,
        label: impl Display,
        index: usize,
        choices: &[impl Display],
        set: impl FnOnce(&mut G, &mut World, usize) + 'static,
    ) -> &mut Self {
        let shown = choices.get(index).map(|choice| self.sheet.show(choice)).unwrap_or_default();
        let count = choices.len();
        if let Some(gesture) = self.add(label, Kind::List(shown)).filter(|_| count > 0) {
            let step = if gesture == Gesture::Step(-1) { count - 1 } else { 1 };
            self.react(move |game, world| set(game, world, (index % count + step) % count));
        }
        self
    }

    /// Text of at most `max_chars`, which needs [`reads_text`](crate::GameInfo::reads_text).
    ///
    /// Enter moves on. A gamepad adds a letter with its south button, and changes the last one
    /// with left and right. Left from A takes it off.
    pub fn text_field(
        &mut self,
        label: impl Display,
        text: &str,
        max_chars: usize,
        set: impl FnOnce(&mut G, &mut World, String) + 'static,
    ) -> &mut Self {
        if let Some(gesture) = self.add(label, Kind::Field(self.sheet.show(text))) {
            let edited = edit(text, max_chars, gesture);
            if edited != text {
                self.react(move |game, world| set(game, world, edited));
            }
        }
        self
    }
}

/// Entries for what belongs to the player and not to the game. They need no handler.
impl<G> Menu<G> {
    /// A slider for a volume.
    pub fn volume(&mut self, label: impl Display, volume: Volume) -> &mut Self {
        let request = match self.add(label, Kind::Volume(volume)) {
            Some(Gesture::Step(way)) => {
                Some(PreferenceChange::NudgeVolume(volume, Fx::ratio(way, 10)))
            }
            Some(Gesture::Drag(part)) => Some(PreferenceChange::SetVolume(volume, part)),
            _ => None,
        };
        self.ask(request)
    }

    /// A toggle for fullscreen.
    pub fn fullscreen(&mut self, label: impl Display) -> &mut Self {
        let gesture = self.add(label, Kind::Fullscreen);
        self.ask(gesture.map(|_| PreferenceChange::ToggleFullscreen))
    }

    /// Shows an action's button. When pressed, it gives the action the next button.
    pub fn binding(&mut self, label: impl Display, action: Action) -> &mut Self {
        let gesture = self.add(label, Kind::Binding(action));
        self.ask(
            gesture.filter(|&it| it == Gesture::Press).map(|_| PreferenceChange::Rebind(action)),
        )
    }

    /// A button that gives every action its own buttons back.
    pub fn reset_bindings(&mut self, label: impl Display) -> &mut Self {
        let gesture = self.add(label, Kind::Button { goes_back: false });
        self.ask(
            gesture.filter(|&it| it == Gesture::Press).map(|_| PreferenceChange::ResetBindings),
        )
    }

    fn ask(&mut self, request: Option<PreferenceChange>) -> &mut Self {
        if let Some(request) = request {
            self.react(move |_, world| world.change_preference(world.menu.player, request));
        }
        self
    }
}

fn edit(text: &str, max_chars: usize, gesture: Gesture) -> String {
    let mut text = text.to_owned();
    let added = match gesture {
        Gesture::Type(input) => {
            input.edit_text(&mut text, max_chars);
            None
        }
        Gesture::Step(way) => {
            let last = text.pop().map(|last| last.to_ascii_uppercase());
            let index = ALPHABET.iter().position(|&letter| Some(char::from(letter)) == last);
            let index = index.map_or(-1, |index| index as i32) + way;
            usize::try_from(index).ok().map(|index| ALPHABET[index % ALPHABET.len()])
        }
        _ => Some(ALPHABET[0]),
    };
    let has_room = text.chars().count() < max_chars;
    text.extend(added.filter(|_| has_room).map(char::from));
    text
}
