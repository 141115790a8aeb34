//! What belongs to the player and not to the simulation: volumes, fullscreen and bindings.

use super::{Action, Button, Device, Player};
use crate::Fx;
use std::sync::Arc;

/// One of the player's volumes. Each is from 0 to 1, and is 1 at first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Volume {
    /// Of all that is heard.
    Master,
    /// Of [`Draw::music`](crate::Draw::music), and of every asset that is declared as music.
    Music,
    /// Of every other sound.
    Effects,
}

/// A change of the [`Preferences`], which a game [asks for](crate::World::change_preference).
///
/// ```
/// # use ratchet_sim::{prelude::*, PreferenceChange, Volume};
/// # let mut world = World::new();
/// world.change_preference(Player::ONE, PreferenceChange::NudgeVolume(Volume::Music, fx!(-0.1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PreferenceChange {
    /// Sets a volume, from 0 to 1.
    SetVolume(Volume, Fx),
    /// Adds to a volume, which stops at 0 and at 1.
    NudgeVolume(Volume, Fx),
    /// Goes to fullscreen, or back.
    ToggleFullscreen,
    /// Gives an action the next button that the player presses. The game does not see that press.
    /// Escape cancels it, and so does a wait of five seconds.
    Rebind(Action),
    /// Undoes every rebinding of the player's.
    ResetBindings,
}

/// The player's volumes, fullscreen and bindings, from [`Draw::preferences`](crate::Draw::preferences).
///
/// They differ from machine to machine, so only `draw` can read them. With no viewer, they are the
/// defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preferences(Arc<Chosen>);

/// What a viewer fills in to make [`Preferences`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chosen {
    /// By [`Volume`].
    pub volumes: [Fx; 3],
    /// Whether the game fills the screen.
    pub is_fullscreen: bool,
    /// The first player at this machine.
    pub first_player: Player,
    /// In order of preference.
    pub bindings: Vec<Binding>,
    /// What waits for its button.
    pub rebinding: Option<(Player, Action)>,
    /// By player: whether the last thing pressed was on a gamepad.
    pub uses_pad: [bool; Player::MOST],
    /// The signs on keys, in the player's layout.
    pub key_caps: Vec<(Button, char)>,
}

impl Default for Chosen {
    fn default() -> Self {
        Self {
            volumes: [Fx::ONE; 3],
            is_fullscreen: false,
            first_player: Player::ONE,
            bindings: Vec::new(),
            rebinding: None,
            uses_pad: Default::default(),
            key_caps: Vec::new(),
        }
    }
}

/// One button that holds one action of one player. A gamepad button is on that player's pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    /// Whose it is.
    pub player: Player,
    /// What it does.
    pub action: Action,
    /// What does it.
    pub button: Button,
}

impl Preferences {
    pub(crate) fn defaults(actions: &[Action], players: u8) -> Self {
        let is_taken = |button| {
            players > 1 && actions.iter().any(|it| it.second_player_buttons().contains(&button))
        };
        let mut bindings = Vec::new();
        for player in Player::all().take(players.into()) {
            for &action in actions {
                let buttons = action.default_buttons(player, &is_taken);
                bindings.extend(buttons.map(|button| Binding { player, action, button }));
            }
        }
        Self::from(Chosen { bindings, ..Chosen::default() })
    }

    /// A volume, from 0 to 1.
    pub fn volume(&self, volume: Volume) -> Fx {
        self.0.volumes[volume as usize]
    }

    /// Whether the game fills the screen.
    pub fn is_fullscreen(&self) -> bool {
        self.0.is_fullscreen
    }

    /// Whether a [`PreferenceChange::Rebind`] of this action waits for its button.
    pub fn is_rebinding(&self, player: Player, action: Action) -> bool {
        self.0.rebinding.is_some_and(|(who, it)| who == player && it.number() == action.number())
    }

    /// An action's first button on the device that the player last used, or else on another.
    /// The keyboard and the mouse count as one device.
    pub fn button(&self, player: Player, action: Action) -> Option<Button> {
        let is_own = |it: &&Binding| it.player == player && it.action.number() == action.number();
        let buttons = self.0.bindings.iter().filter(is_own).map(|binding| binding.button);
        let uses_pad = self.0.uses_pad[player.index()];
        buttons.min_by_key(|button| (button.device() == Device::Gamepad) != uses_pad)
    }

    /// That [button](Self::button) as a prompt names it: `Z`, `Left Shift`, `Left Click`, or on a
    /// gamepad `A`. Keys follow the player's layout. An action with no button is `-`.
    pub fn button_name(&self, player: Player, action: Action) -> String {
        let Some(button) = self.button(player, action) else { return "-".to_owned() };
        let cap = self.0.key_caps.iter().find(|&&(key, _)| key == button);
        cap.map_or_else(|| button.label(), |&(_, sign)| sign.into())
    }

    pub(crate) fn first_player(&self) -> Player {
        self.0.first_player
    }
}

#[doc(hidden)]
impl From<Chosen> for Preferences {
    fn from(chosen: Chosen) -> Self {
        Self(Arc::new(chosen))
    }
}
