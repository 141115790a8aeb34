//! What the keyboard does.

use super::{
    Command, Direction, Session,
    keymap::command_for,
    time::{LONGEST_FRAME, Scrub},
};
use crate::devices::Key;
use ratchet_sim::{Button, Vec2};
use std::time::Duration;

const SKIP_SECONDS: u32 = 5;

const PAN_KEYS: [([Button; 2], Vec2); 4] = [
    ([Button::W, Button::Up], Vec2::UP),
    ([Button::A, Button::Left], Vec2::LEFT),
    ([Button::S, Button::Down], Vec2::DOWN),
    ([Button::D, Button::Right], Vec2::RIGHT),
];

impl Session {
    pub(super) fn key_down(&mut self, key: Key) {
        match (command_for(key, self.run.is_playing()), key) {
            (Some(command), _) => self.start_command(command, key),
            (None, Key::Button(button)) if self.pans_with(button) => self.pan_keys.push(button),
            (None, Key::Button(button)) => self.controls.press(button),
            (None, Key::Function(_)) => {}
        }
    }

    /// Whatever took the press, nothing may miss the release.
    pub(super) fn key_up(&mut self, key: Key) {
        self.scrub.take_if(|scrub| scrub.key == key);
        if let Key::Button(button) = key {
            self.pan_keys.retain(|&other| other != button);
            self.controls.release(button);
        }
    }

    /// Runs a command, and goes on stepping if it is a step and `key` stays down.
    pub(super) fn start_command(&mut self, command: Command, key: Key) {
        self.command(command);
        if let Command::Step(direction) = command {
            self.scrub = Some(Scrub::new(key, direction));
        }
    }

    pub(crate) fn command(&mut self, command: Command) {
        let switches = &mut self.switches;
        match command {
            Command::Help => self.toggle_help(),
            Command::Colliders => switches.colliders = !switches.colliders,
            Command::Timings => switches.timings = !switches.timings,
            Command::Fullscreen => switches.fullscreen = !switches.fullscreen,
            Command::Mute => {
                switches.muted = !switches.muted;
                self.notices.show(if switches.muted { "Sound off" } else { "Sound on" });
            }
            Command::ResetCamera => self.shot.reset_camera(self.run.simulation()),
            Command::QuickSave => self.quick_save(),
            Command::QuickLoad => self.quick_load(),
            Command::TakeOver => self.take_over(),
            Command::Pause if self.paused => self.resume(),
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
            Command::Slower => self.pace.speed = self.pace.speed.slower(),
            Command::Faster => self.pace.speed = self.pace.speed.faster(),
            Command::Dismiss => self.dismiss(),
            Command::Quit => self.outcome = Some(Ok(())),
        }
    }

    /// The keys that pan the camera now, for the list of keys.
    pub(crate) fn panning_keys(&self) -> Vec<Button> {
        let in_order = (0..2).flat_map(|set| PAN_KEYS.map(|(keys, _)| keys[set]));
        let is_free =
            |&key: &Button| command_for(Key::Button(key), self.run.is_playing()).is_none();
        in_order.filter(|&key| self.pans_with(key)).filter(is_free).collect()
    }

    pub(super) fn pan_by_keys(&mut self, elapsed: Duration) {
        let is_down = |keys: &[Button; 2]| keys.iter().any(|key| self.pan_keys.contains(key));
        let pushed = PAN_KEYS.iter().filter(|(keys, _)| is_down(keys));
        let direction = pushed.fold(Vec2::ZERO, |sum, &(_, direction)| sum + direction);
        if direction != Vec2::ZERO {
            self.shot.camera_mut().pan(direction, elapsed.min(LONGEST_FRAME));
        }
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
            Some(frame) => {
                self.pause();
                self.seek(frame);
            }
            None => self.notices.show("No more marks that way"),
        }
    }
}
