//! The queue between devices, which change at any time, and ticks, which see one input each.

use super::bindings::{Binding, Bindings, each_player};
use crate::player::{
    devices::{Pad, RawPad},
    numbers::{to_fx, to_vec2},
};
use ratchet_sim::{Button, Device, InputFrame, Player, PlayerInput, Vec2};
use std::collections::{BTreeSet, VecDeque};

/// Where the mouse points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pointer {
    pub(crate) world: Vec2,
    pub(crate) canvas: Vec2,
}

/// The actions that are held, by player and action number.
type Held = BTreeSet<(Player, u8)>;

/// What was held just after a button changed.
struct Change {
    held: Held,
    /// Where the mouse was, if the button was one of its own.
    click: Option<Pointer>,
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
    down: BTreeSet<Button>,
    /// By player.
    pads: Vec<Pad>,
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
            down: BTreeSet::new(),
            pads: vec![Pad::default(); Player::all().count()],
            pointer: Pointer::default(),
            wheel_notches: 0.0,
            typed: VecDeque::new(),
            waiting: VecDeque::new(),
            handed_out: Held::new(),
        }
    }

    /// A loaded save may have another number of players.
    pub(crate) fn set_players(&mut self, players: u8) {
        self.players = players;
        self.in_force = self.bindings.for_players(players);
        self.drop_waiting();
    }

    pub(crate) fn bindings(&self) -> &[Binding] {
        &self.in_force
    }

    pub(crate) fn is_bound(&self, button: Button) -> bool {
        self.in_force.iter().any(|binding| binding.button == button)
    }

    pub(crate) fn press(&mut self, button: Button) {
        self.down.insert(button);
        self.note_change(button.device());
    }

    pub(crate) fn release(&mut self, button: Button) {
        self.down.remove(&button);
        self.note_change(button.device());
    }

    pub(crate) fn set_pad(&mut self, player: Player, raw: &RawPad) {
        let pad = &mut self.pads[player.index()];
        *pad = pad.after(raw, self.bindings.dead_zone);
        self.note_change(Device::Gamepad);
    }

    pub(crate) fn point_at(&mut self, pointer: Pointer) {
        self.pointer = pointer;
    }

    pub(crate) fn turn_wheel(&mut self, notches: f32) {
        self.wheel_notches += notches;
    }

    pub(crate) fn type_character(&mut self, character: char) {
        self.typed.push_back(character);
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
        let pointer = self.take_changes().unwrap_or(self.pointer);
        let wheel = to_fx(std::mem::take(&mut self.wheel_notches));
        let mut frame = InputFrame::default();
        for player in each_player(self.players) {
            let Pad { stick, right_stick, triggers, .. } = self.pads[player.index()];
            let mut input = PlayerInput::default()
                .with_stick(to_vec2(stick))
                .with_right_stick(to_vec2(right_stick))
                .with_triggers(to_fx(triggers[0]), to_fx(triggers[1]));
            for &action in &self.bindings.actions {
                input = input.hold_if(action, self.handed_out.contains(&(player, action.number())));
            }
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
    fn take_changes(&mut self) -> Option<Pointer> {
        let mut changed = Held::new();
        while let Some(change) = self.waiting.front() {
            let changing = &change.held ^ &self.handed_out;
            if !changed.is_disjoint(&changing) {
                break;
            }
            changed.extend(changing);
            let change = self.waiting.pop_front()?;
            self.handed_out = change.held;
            if change.click.is_some() {
                return change.click;
            }
        }
        None
    }

    fn note_change(&mut self, device: Device) {
        let held = self.held_now();
        if held != *self.waiting.back().map_or(&self.handed_out, |change| &change.held) {
            let click = (device == Device::Mouse).then_some(self.pointer);
            self.waiting.push_back(Change { held, click });
        }
    }

    fn held_now(&self) -> Held {
        let is_down = |binding: &&Binding| {
            self.down.contains(&binding.button)
                || self.pads[binding.player.index()].held.contains(&binding.button)
        };
        let held = self.in_force.iter().filter(is_down);
        held.map(|binding| (binding.player, binding.action.number())).collect()
    }

    fn has_mouse(&self, player: Player) -> bool {
        let is_own = |b: &Binding| b.player == player && b.button.device() == Device::Mouse;
        player == Player::ONE || self.in_force.iter().any(is_own)
    }
}
