//! A program that plays games.

#[cfg(target_family = "wasm")]
use crate::browser as shell;
#[cfg(not(target_family = "wasm"))]
use crate::desktop as shell;
use crate::{options::Options, player::Mode};
use ratchet_sim::Games;
use std::{fmt, process::ExitCode};

/// The whole command line of `ratchet-view`, for your own games.
///
/// With no arguments it plays the first of them. The exit status is 0 for success, 1 if a game
/// panics or a watched recording fails, and 2 for bad usage, a bad file or no display. Call it
/// from the main thread, which is the only one that may open a window on some systems.
///
/// The same line is the web page and the players' program that `cargo ship` builds.
///
/// ```no_run
/// use ratchet_sim::prelude::*;
///
/// #[derive(Clone, Serialize, Deserialize)]
/// struct Empty;
///
/// impl Game for Empty {
///     fn info() -> GameInfo {
///         GameInfo::new("empty")
///     }
///
///     fn start(_: &mut World, _: &Setup) -> Self {
///         Self
///     }
///
///     fn update(&mut self, _: &mut World, _: &Inputs) {}
/// }
///
/// fn main() -> std::process::ExitCode {
///     ratchet_view::main(Games::new().with::<Empty>())
/// }
/// ```
#[must_use = "return it from the program's `main`"]
pub fn main(games: Games) -> ExitCode {
    App::new(games).run()
}

/// [`main`], with options.
///
/// ```no_run
/// # let games = ratchet_sim::Games::new();
/// let status = ratchet_view::App::new(games).title("Moon Miner").player_mode(true).run();
/// ```
#[must_use = "it does nothing until `run`"]
pub struct App(Options);

impl App {
    /// Starts from the title, icon and player mode that `cargo ship` gives, if it made this build.
    pub fn new(games: Games) -> Self {
        Self(Options::as_built(games))
    }

    /// Names the window. By default it has the name of the game.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self(Options { title: Some(title.into()), ..self.0 })
    }

    /// Gives the desktop's window an icon, from the bytes of a PNG file.
    pub fn icon(self, png: &'static [u8]) -> Self {
        Self(Options { icon: Some(png), ..self.0 })
    }

    /// Turns player mode on or off. A player has no pause, rewind, quick save, inspector, overlay
    /// or hint, and only the last few recordings are kept.
    pub fn player_mode(self, is_on: bool) -> Self {
        Self(Options { mode: if is_on { Mode::Player } else { Mode::Author }, ..self.0 })
    }

    /// Sets how many play on this machine, which is 1 by default. A shipped game for two needs
    /// this, as its players type no command. `--players`, or `?players=` in a page's URL, takes its
    /// place. It does not set the seats of an online match.
    pub fn players(self, players: u8) -> Self {
        Self(Options { players, ..self.0 })
    }

    /// Names the relay through which the game's menu hosts and joins, as `HOST:PORT` or as a
    /// `ws://` or `wss://` URL. `--relay`, or `?relay=` in a page's URL, takes its place. There is
    /// no default.
    #[cfg(feature = "online")]
    pub fn relay(self, address: impl Into<String>) -> Self {
        Self(Options { relay: Some(address.into()), ..self.0 })
    }

    /// Does what [`main`] does.
    #[must_use = "return it from the program's `main`"]
    pub fn run(self) -> ExitCode {
        shell::main(self.0)
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Options { title, mode, .. } = &self.0;
        f.debug_struct("App").field("title", title).field("mode", mode).finish_non_exhaustive()
    }
}
