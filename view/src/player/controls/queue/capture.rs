//! Waiting for the button of a rebinding, which the game must not see.

use super::{Controls, PLAYERS};
use crate::player::controls::{Binding, Rebindings};
use ratchet_sim::{Action, Button, Player};
use std::time::Duration;

/// A pad has no button to spare for cancelling.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Capture {
    waiting: Option<(Player, Action)>,
    waited: Duration,
    /// The key that ended the wait, while it is down and so may type.
    key: Option<Button>,
    /// By player: from the start of the wait, until the pad is at rest after it.
    withheld_pads: [bool; PLAYERS],
    /// The rebindings have changed, and have yet to be kept.
    has_changes: bool,
}

impl Capture {
    pub(super) fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub(super) fn withholds_text(&self) -> bool {
        self.is_waiting() || self.key.is_some()
    }

    pub(super) fn withholds_pad(&self, player: Player) -> bool {
        self.withheld_pads[player.index()]
    }

    pub(super) fn release(&mut self, button: Button) {
        self.key.take_if(|key| *key == button);
    }
}

impl Controls {
    /// Until it ends, the game gets nothing from the keys, the mouse's buttons or this player's pad.
    pub(crate) fn start_rebinding(&mut self, player: Player, action: Action) {
        if player.index() >= usize::from(self.players) {
            return;
        }
        self.end_rebinding();
        (self.capture.waiting, self.capture.waited) = (Some((player, action)), Duration::ZERO);
        self.capture.withheld_pads[player.index()] = true;
        self.down.clear();
        self.drop_waiting();
    }

    pub(crate) fn rebinding_of(&self, player: Player) -> Option<Action> {
        self.capture.waiting.filter(|&(whose, _)| whose == player).map(|(_, action)| action)
    }

    /// Lets time pass.
    pub(crate) fn wait(&mut self, elapsed: Duration) {
        self.capture.waited = self.capture.waited.saturating_add(elapsed);
        if self.capture.waited > LONGEST_WAIT {
            self.end_rebinding();
        }
    }

    pub(crate) fn set_rebindings(&mut self, rebindings: Rebindings) {
        self.bindings.rebindings = rebindings;
        self.in_force = self.bindings.for_players(self.players);
    }

    pub(crate) fn reset_bindings(&mut self, player: Player) {
        self.bindings.rebindings.forget(player);
        // The button that asked for this is still down, and may now mean something else.
        self.down.clear();
        self.capture.withheld_pads[player.index()] |= !self.pads[player.index()].held.is_empty();
        self.take_up_rebindings();
    }

    pub(crate) fn take_changed_rebindings(&mut self) -> Option<Rebindings> {
        std::mem::take(&mut self.capture.has_changes).then(|| self.bindings.rebindings.clone())
    }

    /// True if a rebinding took this key or mouse button.
    pub(super) fn capture_key(&mut self, button: Button) -> bool {
        let Some((player, action)) = self.capture.waiting else { return false };
        self.capture.key = Some(button);
        self.uses_pad[player.index()] = false;
        // Otherwise a `pause` that was moved away from Escape could never go back.
        if button == Button::Escape && !action.buttons().contains(&button) {
            self.end_rebinding();
        } else {
            self.rebind(Binding { player, action, button });
        }
        true
    }

    /// True if the game is not to see this change of a pad.
    pub(super) fn capture_pad(&mut self, player: Player, pressed: Option<Button>) -> bool {
        let was_withheld = self.capture.withholds_pad(player);
        match (self.rebinding_of(player), pressed) {
            (Some(action), Some(button)) => self.rebind(Binding { player, action, button }),
            (Some(_), None) => {}
            (None, _) => self.free_pad_at_rest(player),
        }
        was_withheld
    }

    pub(super) fn end_rebinding(&mut self) {
        if let Some((player, _)) = self.capture.waiting.take() {
            self.free_pad_at_rest(player);
        }
    }

    fn free_pad_at_rest(&mut self, player: Player) {
        self.capture.withheld_pads[player.index()] &= !self.pads[player.index()].held.is_empty();
    }

    fn rebind(&mut self, binding: Binding) {
        self.end_rebinding();
        self.bindings.rebindings.add(binding);
        self.take_up_rebindings();
    }

    fn take_up_rebindings(&mut self) {
        self.in_force = self.bindings.for_players(self.players);
        self.capture.has_changes = true;
        self.drop_waiting();
    }
}
