//! What a run starts from.

use super::Player;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The seed, players and options of one run. With the inputs, it decides everything.
///
/// ```
/// # use ratchet_sim::Setup;
/// let setup = Setup::new().seed(7).players(2).set("level", 3);
/// assert_eq!(setup.integer("level"), 3);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// Where the generators start.
    pub seed: u64,
    /// How many play.
    pub players: u8,
    /// The game's [options](crate::GameOption), by name. [`Game::start`](crate::Game::start) finds all
    /// of them here, with the default of each that was not set.
    pub options: BTreeMap<String, String>,
}

impl Setup {
    /// Seed 0, one player, and no option set.
    pub fn new() -> Self {
        Self { seed: 0, players: 1, options: BTreeMap::new() }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many play.
    #[must_use]
    pub fn players(self, players: u8) -> Self {
        Self { players, ..self }
    }

    /// Sets an option.
    #[must_use]
    pub fn set(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.options.insert(name.into(), value.to_string());
        self
    }

    /// Each player of this run, in order.
    pub fn each_player(&self) -> impl Iterator<Item = Player> + Clone + use<> {
        Player::all().take(self.players.into())
    }

    /// The value of an option.
    ///
    /// # Panics
    /// If the game does not declare it.
    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        match self.options.get(name) {
            Some(value) => value,
            None => {
                panic!("there is no option {name:?}\n  help: declare it with `GameInfo::option`")
            }
        }
    }

    /// The value of an [integer](crate::GameOption::integer) option.
    ///
    /// # Panics
    /// If the game does not declare it as one.
    #[track_caller]
    pub fn integer(&self, name: &str) -> i32 {
        match self.text(name).parse() {
            Ok(number) => number,
            Err(_) => panic!("the option {name:?} is not an integer"),
        }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::new()
    }
}
