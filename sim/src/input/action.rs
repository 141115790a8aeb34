//! The things that a player can do with a button.

use super::{Button, Device, Player};

/// Something that a player does by holding a button, with the buttons that do it by default.
///
/// Recordings hold its number and scripts hold its name, so keep both once you have either.
///
/// ```
/// # use ratchet_sim::{Action, Button};
/// const JUMP: Action = Action::new(0, "jump").on(&[Button::Space, Button::PadSouth]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    number: u8,
    name: &'static str,
    buttons: &'static [Button],
    second_player_buttons: &'static [Button],
    is_fixed: bool,
}

impl Action {
    /// An action with no buttons yet. Its name is lower-case letters, digits and `_`.
    ///
    /// # Panics
    /// If `number` is above 31.
    #[track_caller]
    pub const fn new(number: u8, name: &'static str) -> Self {
        assert!(number < 32, "actions are numbered from 0 to 31");
        Self { number, name, buttons: &[], second_player_buttons: &[], is_fixed: false }
    }

    /// Sets the first player's keys and mouse buttons, and every player's gamepad buttons.
    #[must_use]
    pub const fn on(self, buttons: &'static [Button]) -> Self {
        Self { buttons, ..self }
    }

    /// Sets the keys of a second player at the same keyboard. When there is one, these keys are
    /// no longer the first player's.
    #[must_use]
    pub const fn second_player(self, buttons: &'static [Button]) -> Self {
        Self { second_player_buttons: buttons, ..self }
    }

    /// Makes it keep its buttons when the player gives one of them to another action. This suits
    /// the actions of a menu, which are never read at the same time as those of play.
    #[must_use]
    pub const fn fixed(self) -> Self {
        Self { is_fixed: true, ..self }
    }

    /// Its bit in [`Channel::Buttons`](crate::Channel::Buttons).
    pub const fn number(self) -> u8 {
        self.number
    }

    /// Its name in scripts and binding files.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// What [`Self::on`] set.
    pub const fn buttons(self) -> &'static [Button] {
        self.buttons
    }

    /// What [`Self::second_player`] set.
    pub const fn second_player_buttons(self) -> &'static [Button] {
        self.second_player_buttons
    }

    /// Whether it is [`fixed`](Self::fixed).
    pub const fn is_fixed(self) -> bool {
        self.is_fixed
    }

    /// A player's buttons, before any rebinding. For the viewer: it is not part of the API.
    #[doc(hidden)]
    pub fn default_buttons(
        self,
        player: Player,
        is_second_players: &dyn Fn(Button) -> bool,
    ) -> impl Iterator<Item = Button> {
        let own = if player == Player::TWO { self.second_player_buttons } else { &[] };
        let shared = self.buttons.iter().filter(move |&&button| match button.device() {
            Device::Gamepad => !own.contains(&button),
            _ => player == Player::ONE && !is_second_players(button),
        });
        own.iter().chain(shared).copied()
    }
}
