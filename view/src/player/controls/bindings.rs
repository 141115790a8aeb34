//! Which buttons make which actions, for whom.

use crate::player::devices::DeadZone;
use ratchet_sim::{Action, Button, Device, GameInfo, Player};

/// One button that holds one action of one player. A gamepad button is on that player's pad.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Binding {
    pub(crate) player: Player,
    pub(crate) action: Action,
    pub(crate) button: Button,
}

/// The buttons that a file gives to an action, in place of the game's.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) player: Player,
    pub(super) action: Action,
    pub(super) buttons: Vec<Button>,
}

/// A game's default bindings, and what a file changes in them.
#[derive(Clone)]
pub(crate) struct Bindings {
    pub(super) actions: Vec<Action>,
    pub(super) choices: Vec<Choice>,
    pub(super) dead_zone: DeadZone,
}

impl Bindings {
    pub(crate) fn defaults(info: &GameInfo) -> Self {
        Self { actions: info.actions.clone(), choices: Vec::new(), dead_zone: DeadZone::DEFAULT }
    }

    /// The bindings in force, by player and then by action.
    pub(crate) fn for_players(&self, players: u8) -> Vec<Binding> {
        let mut bindings = Vec::new();
        for player in each_player(players) {
            for &action in &self.actions {
                let buttons = match self.choice(player, action) {
                    Some(choice) => choice.buttons.clone(),
                    None => self.default_buttons(player, action, players),
                };
                bindings.extend(buttons.iter().map(|&button| Binding { player, action, button }));
            }
        }
        bindings
    }

    pub(super) fn choice(&self, player: Player, action: Action) -> Option<&Choice> {
        self.choices.iter().find(|c| c.player == player && c.action == action)
    }

    fn default_buttons(&self, player: Player, action: Action, players: u8) -> Vec<Button> {
        let own = if player == Player::TWO { action.second_player_buttons() } else { &[] };
        let shared = action.buttons().iter().filter(|&&button| match button.device() {
            Device::Gamepad => !own.contains(&button),
            _ => player == Player::ONE && !(players > 1 && self.is_second_players(button)),
        });
        let buttons = own.iter().chain(shared).copied();
        buttons.filter(|&button| !self.is_chosen(button, player, players)).collect()
    }

    fn is_second_players(&self, button: Button) -> bool {
        self.actions.iter().any(|&action| {
            self.choice(Player::TWO, action).is_none()
                && action.second_player_buttons().contains(&button)
        })
    }

    /// A button that the file puts to a new use stops doing what it did by default.
    fn is_chosen(&self, button: Button, player: Player, players: u8) -> bool {
        self.choices.iter().any(|choice| {
            let same_device = button.device() != Device::Gamepad || choice.player == player;
            let in_play = choice.player.index() < usize::from(players);
            in_play && same_device && choice.buttons.contains(&button)
        })
    }
}

pub(super) fn each_player(players: u8) -> impl Iterator<Item = Player> {
    Player::all().take(players.into())
}
