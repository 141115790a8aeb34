//! Which buttons make which actions, for whom.

use super::{Binding, Rebindings};
use crate::player::devices::DeadZone;
use ratchet_sim::{Action, Button, Device, GameInfo, Player};

/// The buttons of one action of one player.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) player: Player,
    pub(super) action: Action,
    pub(super) buttons: Vec<Button>,
}

/// A game's default bindings, what a file changes in them, and what the player changed after that.
#[derive(Clone)]
pub(crate) struct Bindings {
    pub(super) actions: Vec<Action>,
    pub(super) choices: Vec<Choice>,
    pub(super) rebindings: Rebindings,
    pub(super) dead_zone: DeadZone,
}

impl Bindings {
    pub(crate) fn defaults(info: &GameInfo) -> Self {
        Self {
            actions: info.actions.clone(),
            choices: Vec::new(),
            rebindings: Rebindings::default(),
            dead_zone: DeadZone::DEFAULT,
        }
    }

    /// The bindings in force, by player and then by action.
    pub(crate) fn for_players(&self, players: u8) -> Vec<Binding> {
        let mut table = Vec::new();
        for player in each_player(players) {
            for &action in &self.actions {
                let buttons = match self.choice(player, action) {
                    Some(choice) => choice.buttons.clone(),
                    None => self.default_buttons(player, action, players),
                };
                table.push(Choice { player, action, buttons });
            }
        }
        self.rebindings.apply_to(&mut table);
        let mut bindings = Vec::new();
        for Choice { player, action, buttons } in table {
            bindings.extend(buttons.iter().map(|&button| Binding { player, action, button }));
        }
        bindings
    }

    pub(super) fn choice(&self, player: Player, action: Action) -> Option<&Choice> {
        self.choices.iter().find(|c| c.player == player && c.action == action)
    }

    fn default_buttons(&self, player: Player, action: Action, players: u8) -> Vec<Button> {
        let is_second_players = |button| players > 1 && self.is_second_players(button);
        let is_kept =
            |&button: &Button| action.is_fixed() || !self.is_chosen(button, player, players);
        action.default_buttons(player, &is_second_players).filter(is_kept).collect()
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
