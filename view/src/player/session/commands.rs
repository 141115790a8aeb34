//! What the keyboard does.

use super::{
    Command, Direction, Session,
    keymap::command_for,
    time::{LONGEST_FRAME, Scrub},
};
use crate::player::devices::Key;
use ratchet_sim::{Button, Error, Vec2};
use std::time::Duration;

const SKIP_SECONDS: u32 = 5;

const PAN_KEYS: [([Button; 2], Vec2); 4] = [
    ([Button::W, Button::Up], Vec2::UP),
    ([Button::A, Button::Left], Vec2::LEFT),
    ([Button::S, Button::Down], Vec2::DOWN),
    ([Button::D, Button::Right], Vec2::RIGHT),
];

impl Session {
    /// Whether the run, and the mode, have this command.
    pub(crate) fn allows(&self, command: Command) -> bool {
        let abilities = self.abilities();
        match command {
            Command::Mute | Command::Fullscreen => true,
            Command::Pause => abilities.pauses,
            Command::Step(_) | Command::Skip(_) | Command::ToMark(_) | Command::ToEnd(_) => {
                abilities.seeks
            }
            Command::Slower | Command::Faster => abilities.seeks && !abilities.plays,
            Command::TakeOver => abilities.is_taken_over,
            Command::QuickSave | Command::QuickLoad => abilities.saves,
            Command::RestartLevel => abilities.saves && abilities.plays,
            Command::Help
            | Command::Colliders
            | Command::Timings
            | Command::ResetCamera
            | Command::Dismiss
            | Command::Quit => self.has_tools(),
        }
    }

    pub(crate) fn command_for(&self, key: Key) -> Option<Command> {
        command_for(key, self.run.is_playing()).filter(|&command| self.allows(command))
    }

    /// A key as the user's keyboard shows it, or else by its place, as bindings go.
    pub(crate) fn name_of_key(&self, key: Key) -> String {
        match key {
            Key::Function(number) => format!("F{number}"),
            Key::Button(button) => {
                self.sign_on(button).map_or_else(|| button.to_string(), String::from)
            }
        }
    }

    /// The sign on a key, in lower case, if the built-in fonts have it.
    pub(super) fn sign_on(&self, key: Button) -> Option<char> {
        // The keypad's keys type what others do, so their signs would not tell them apart.
        let cap = self.backing.host.key_cap(key).filter(|_| !key.name().starts_with("keypad"))?;
        let mut signs = cap.chars();
        match (signs.next()?, signs.next()) {
            (sign @ ('A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ'), None) => {
                Some((sign as u8 + 32).into())
            }
            (sign @ ('!'..='~' | 'ß'..='ÿ'), None) => Some(sign),
            _ => None,
        }
    }

    pub(super) fn key_down(&mut self, key: Key) {
        #[cfg(feature = "online")]
        self.leave_on(key);
        match (self.command_for(key), key) {
            (Some(command), _) => self.start_command(command, key),
            (None, Key::Button(button)) if self.pans_with(button) => {
                self.shot.pan_keys.push(button);
                self.controls.press_unbound();
            }
            (None, Key::Button(button)) => self.controls.press(button),
            (None, Key::Function(_)) => {}
        }
    }

    /// Whatever took the press, nothing may miss the release.
    pub(super) fn key_up(&mut self, key: Key) {
        self.transport.scrub.take_if(|scrub| scrub.key == key);
        if let Key::Button(button) = key {
            self.shot.pan_keys.retain(|&other| other != button);
            self.controls.release(button);
        }
    }

    /// Runs a command, and goes on stepping if it is a step and `key` stays down.
    pub(super) fn start_command(&mut self, command: Command, key: Key) {
        self.command(command);
        if let Command::Step(direction) = command {
            self.transport.scrub = Some(Scrub::new(key, direction));
        }
    }

    pub(crate) fn command(&mut self, command: Command) {
        let switches = &mut self.switches;
        match command {
            Command::Help => self.toggle_help(),
            Command::Colliders => switches.colliders = !switches.colliders,
            Command::Timings => switches.timings = !switches.timings,
            Command::Fullscreen => self.toggle_fullscreen(),
            Command::Mute => self.toggle_sound(),
            Command::ResetCamera => self.shot.reset_camera(self.run.simulation()),
            Command::QuickSave => self.attempt(Self::quick_save),
            Command::QuickLoad => self.attempt(Self::quick_load),
            Command::TakeOver => self.attempt(Self::take_over),
            Command::RestartLevel => self.attempt(Self::restart_level),
            Command::Pause if self.is_paused() => self.resume(),
            Command::Pause => self.pause(),
            Command::Step(direction) => {
                self.pause();
                self.step_by(direction, 1);
            }
            Command::Skip(direction) => {
                self.seek(self.frame_after(direction, SKIP_SECONDS * self.info().tick_rate));
            }
            Command::ToEnd(direction) => self.seek(self.frame_after(direction, u32::MAX)),
            Command::ToMark(direction) => self.go_to_mark(direction),
            Command::Slower => self.transport.pace.speed = self.transport.pace.speed.slower(),
            Command::Faster => self.transport.pace.speed = self.transport.pace.speed.faster(),
            Command::Dismiss => self.dismiss(),
            Command::Quit => self.outcome = Some(Ok(())),
        }
    }

    /// The keys that pan the camera now, for the list of keys.
    pub(crate) fn panning_keys(&self) -> Vec<Button> {
        let in_order = (0..2).flat_map(|set| PAN_KEYS.map(|(keys, _)| keys[set]));
        let is_free = |&key: &Button| self.command_for(Key::Button(key)).is_none();
        in_order.filter(|&key| self.pans_with(key)).filter(is_free).collect()
    }

    pub(super) fn pan_by_keys(&mut self, elapsed: Duration) {
        let is_down = |keys: &[Button; 2]| keys.iter().any(|key| self.shot.pan_keys.contains(key));
        let pushed = PAN_KEYS.iter().filter(|(keys, _)| is_down(keys));
        let direction = pushed.fold(Vec2::ZERO, |sum, &(_, direction)| sum + direction);
        if direction != Vec2::ZERO {
            self.shot.camera_mut().pan(direction, elapsed.min(LONGEST_FRAME));
        }
    }

    fn attempt(&mut self, action: fn(&mut Self) -> Result<(), Error>) {
        action(self).unwrap_or_else(|error| self.warn(&error));
    }

    /// A key that the game binds stays the game's.
    fn pans_with(&self, button: Button) -> bool {
        let is_free = self.info().player_camera && !self.controls.is_bound(button);
        PAN_KEYS.iter().any(|(keys, _)| keys.contains(&button))
            && (is_free || !self.run.is_playing())
    }

    /// The list hides the game, so a game in play waits behind it.
    fn toggle_help(&mut self) {
        self.switches.help = !self.switches.help;
        if self.switches.help && self.is_live() {
            self.pause();
            self.switches.paused_for_help = true;
        } else if self.switches.paused_for_help {
            self.resume();
        }
    }

    fn dismiss(&mut self) {
        if self.switches.help {
            self.toggle_help();
        } else if self.report().is_some() {
            self.switches.report_dismissed = true;
        } else {
            self.inspection = None;
        }
    }

    fn go_to_mark(&mut self, direction: Direction) {
        let now = self.run.frame();
        let marks = self.run.marks().iter().map(|&(frame, _)| frame);
        let stops = marks.chain(self.run.failure().map(|(frame, _)| frame));
        let found = match direction {
            Direction::Back => stops.filter(|&frame| frame < now).max(),
            Direction::Forward => stops.filter(|&frame| frame > now).min(),
        };
        match found {
            Some(frame) => self.pause_at(frame),
            None => self.notices.show("No more marks that way"),
        }
    }
}
