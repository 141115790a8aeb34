//! What a program tells its shell.

use crate::player::Mode;
use ratchet_sim::{Error, ErrorKind, GameInfo, Games};

pub(crate) struct Options {
    pub games: Games,
    pub mode: Mode,
    pub title: Option<String>,
    /// A PNG file.
    pub icon: Option<&'static [u8]>,
    /// The game that plays when none is named.
    pub first_game: Option<&'static str>,
    /// How many play on this machine when no number is given.
    pub players: u8,
    #[cfg(feature = "online")]
    pub relay: Option<String>,
}

impl Options {
    /// `cargo ship` gives its settings in the environment of the build.
    pub fn as_built(games: Games) -> Self {
        const ICON: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/icon.png"));
        let title = option_env!("RATCHET_SHIP_TITLE");
        Self {
            games,
            mode: if title.is_some() { Mode::Player } else { Mode::Author },
            title: title.map(str::to_owned),
            icon: Some(ICON).filter(|icon| !icon.is_empty()),
            first_game: option_env!("RATCHET_SHIP_GAME").filter(|name| !name.is_empty()),
            players: 1,
            #[cfg(feature = "online")]
            relay: None,
        }
    }

    pub fn game(&self, name: Option<&str>) -> Result<&GameInfo, Error> {
        let none = || {
            Error::new(ErrorKind::Usage, "this program has no games")
                .with_help("add one with `Games::new().with::<MyGame>()`")
        };
        let entry = match name.or(self.first_game) {
            Some(name) => self.games.get(name),
            None => self.games.iter().next().ok_or_else(none),
        };
        Ok(entry?.info())
    }
}
