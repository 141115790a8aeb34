//! The queue between devices, which change at any time, and ticks, which see one input each.

mod capture;

use super::{
    Binding,
    bindings::{Bindings, each_player},
};
use crate::player::{
    devices::{Pad, RawPad},
    numbers::{to_fx, to_vec2},
};
use capture::Capture;
use ratchet_sim::{Button, Channel, Device, InputFrame, Player, Vec2};
use std::collections::VecDeque;

/// Where the mouse points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pointer {
    pub(crate) world: Vec2,
    pub(crate) canvas: Vec2,
}

const PLAYERS: usize = 8;

/// By player, a bit for each action that is held.
type Held = [i32; PLAYERS];

/// What was held just after a button changed.
struct Change {
    held: Held,
    /// Where the mouse was, if the button was one of its own.
    click: Option<Pointer>,
    /// Whose button it was, if it went down.
    presser: Option<Player>,
}

/// Collects what the players do, and hands it out a tick at a time.
///
/// An action changes at most once in a tick, and later changes wait their turn. So each press is
/// seen by exactly one tick, however short it was and whatever the frame rate.
pub(crate) struct Controls {
    bindings: Bindings,
    in_force: Vec<Binding>,
    players: u8,
    /// The keys and mouse buttons that are down.
    down: Vec<Button>,
    /// By player.
    pads: [Pad; PLAYERS],
    /// By player: whether the last thing pressed was on a pad.
    uses_pad: [bool; PLAYERS],
    capture: Capture,
    pointer: Pointer,
    wheel_notches: f32,
    typed: VecDeque<char>,
    waiting: VecDeque<Change>,
    handed_out: Held,
}

impl Controls {
    pub(crate) fn new(bindings: Bindings, players: u8) -> Self {
        Self {
            in_force: bindings.for_players(players),
            bindings,
            players,
            down: Vec::new(),
            pads: Default::default(),
            uses_pad: Default::default(),
            capture: Capture::default(),
            pointer: Pointer::default(),
            wheel_notches: 0.0,
            typed: VecDeque::new(),
            waiting: VecDeque::new(),
            handed_out: Held::default(),
        }
    }

    /// A loaded save may have another number of players.
    pub(crate) fn set_players(&mut self, players: u8) {
        self.players = players;
        self.end_rebinding();
        self.in_force = self.bindings.for_players(players);
        self.drop_waiting();
    }

    pub(crate) fn bindings(&self) -> &[Binding] {
        &self.in_force
    }

    /// Whether the game has a use for a button. While a rebinding waits, it has one for all.
    pub(crate) fn is_bound(&self, button: Button) -> bool {
        self.capture.is_waiting() || self.in_force.iter().any(|binding| binding.button == button)
    }

    pub(crate) fn uses_pad(&self, player: Player) -> bool {
        self.uses_pad[player.index()]
    }

    pub(crate) fn press(&mut self, button: Button) {
        if self.capture_key(button) || self.down.contains(&button) {
            return;
        }
        self.down.push(button);
        let owner = self.in_force.iter().find(|binding| binding.button == button);
        let player = owner.map_or(Player::ONE, |binding| binding.player);
        self.uses_pad[player.index()] = false;
        self.note_change(button.device(), Some(player));
    }

    /// For a key or mouse button that the viewer has taken, and that still counts as any button.
    pub(crate) fn press_unbound(&mut self) {
        self.note_change(Device::Keyboard, Some(Player::ONE));
    }

    pub(crate) fn release(&mut self, button: Button) {
        self.capture.release(button);
        self.down.retain(|&other| other != button);
        self.note_change(button.device(), None);
    }

    pub(crate) fn set_pad(&mut self, player: Player, raw: &RawPad) {
        let pad = &mut self.pads[player.index()];
        let before = std::mem::replace(pad, pad.after(raw, self.bindings.dead_zone));
        let pressed = pad.held.iter().copied().find(|button| !before.held.contains(button));
        self.uses_pad[player.index()] |= pressed.is_some();
        if !self.capture_pad(player, pressed) {
            let is_a_button = pressed.is_some_and(|button| !Pad::is_a_lean(button));
            self.note_change(Device::Gamepad, is_a_button.then_some(player));
        }
    }

    pub(crate) fn point_at(&mut self, pointer: Pointer) {
        self.pointer = pointer;
    }

    pub(crate) fn turn_wheel(&mut self, notches: f32) {
        if !self.capture.is_waiting() {
            self.wheel_notches += notches;
        }
    }

    pub(crate) fn type_character(&mut self, character: char) {
        if !self.capture.withholds_text() {
            self.typed.push_back(character);
        }
    }

    /// Forgets taps that no tick has seen, and keeps what is down now. Taps made during a pause
    /// would otherwise all play out after it.
    pub(crate) fn drop_waiting(&mut self) {
        self.waiting.clear();
        self.wheel_notches = 0.0;
        self.typed.clear();
        self.handed_out = self.held_now();
    }

    /// The input for one tick.
    pub(crate) fn next_frame(&mut self) -> InputFrame {
        let mut frame = InputFrame::default();
        let pointer = self.take_changes(&mut frame).unwrap_or(self.pointer);
        let wheel = to_fx(std::mem::take(&mut self.wheel_notches));
        for player in each_player(self.players) {
            let mut input = frame[player];
            if let Some(&Pad { stick, right_stick, triggers, .. }) = self.pad_in_play(player) {
                input = input
                    .with_stick(to_vec2(stick))
                    .with_right_stick(to_vec2(right_stick))
                    .with_triggers(to_fx(triggers[0]), to_fx(triggers[1]));
            }
            input.set_channel(Channel::Buttons, self.handed_out[player.index()]);
            if self.has_mouse(player) {
                input =
                    input.with_pointer(pointer.world).with_screen(pointer.canvas).with_wheel(wheel);
            }
            frame[player] = input;
        }
        // What does not fit in one frame waits for the next.
        while self.typed.front().is_some_and(|&typed| frame[Player::ONE].push_typed(typed)) {
            self.typed.pop_front();
        }
        frame
    }

    /// Applies the changes that fit in one tick. A click ends the tick, and its place is returned,
    /// so that the game sees it where it was made and with the keys that were down then.
    fn take_changes(&mut self, frame: &mut InputFrame) -> Option<Pointer> {
        let at_first = self.handed_out;
        while let Some(change) = self.waiting.front() {
            let now = self.handed_out;
            if (0..PLAYERS).any(|it| (at_first[it] ^ now[it]) & (now[it] ^ change.held[it]) != 0) {
                break;
            }
            let change = self.waiting.pop_front()?;
            self.handed_out = change.held;
            if let Some(player) = change.presser {
                frame[player] = frame[player].with_any_button();
            }
            if change.click.is_some() {
                return change.click;
            }
        }
        None
    }

    fn note_change(&mut self, device: Device, presser: Option<Player>) {
        let held = self.held_now();
        let has_changed = held != self.waiting.back().map_or(self.handed_out, |change| change.held);
        if has_changed || presser.is_some() {
            let click = (has_changed && device == Device::Mouse).then_some(self.pointer);
            self.waiting.push_back(Change { held, click, presser });
        }
    }

    fn held_now(&self) -> Held {
        let mut held = Held::default();
        for &Binding { player, action, button } in &self.in_force {
            let on_pad = self.pad_in_play(player).is_some_and(|pad| pad.held.contains(&button));
            held[player.index()] |=
                i32::from(on_pad || self.down.contains(&button)) << action.number();
        }
        held
    }

    fn pad_in_play(&self, player: Player) -> Option<&Pad> {
        (!self.capture.withholds_pad(player)).then(|| &self.pads[player.index()])
    }

    fn has_mouse(&self, player: Player) -> bool {
        let is_own = |b: &Binding| b.player == player && b.button.device() == Device::Mouse;
        player == Player::ONE || self.in_force.iter().any(is_own)
    }
}
