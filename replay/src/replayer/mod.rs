//! The games, and the settings that every tool shares.

mod advice;
mod checkpoints;
mod pass;
pub(crate) mod playback;
pub(crate) mod sync;
pub(crate) mod verdict;
pub(crate) mod verify;

pub(crate) use advice::Invocation;

use crate::{
    failure::Failure,
    guard::{guard, watchdog},
    recording::Recording,
};
use ratchet_sim::{
    AssetSource, Assets, Error, GameEntry, GameInfo, Games, SavedState, Setup, Simulation,
    StoredValues,
};
use std::{any::Any, collections::BTreeMap, fmt, path::Path, sync::Arc, time::Duration};
#[cfg(not(target_family = "wasm"))]
use {crate::files::AssetFolder, ratchet_host::read_snapshot};

pub(crate) const DEFAULT_TIMEOUT_SECONDS: u64 = 10;

/// Runs, verifies, blesses, compares and soaks a set of games. Each command is one of its methods.
///
/// ```
/// use ratchet_replay::{Existing, Recording, Replayer, Run};
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("bot.rec");
///
/// let replayer = Replayer::new(ratchet_games::all());
/// let outcome = replayer.run(Run::game("shump").bot().frames(60).record(&path, Existing::Keep))?;
///
/// let verdict = replayer.verify(&Recording::open(&path)?)?;
/// assert!(verdict.is_ok());
/// assert_eq!(Some(verdict.hash), outcome.hash);
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
#[derive(Clone)]
pub struct Replayer {
    games: Games,
    assets: Option<Arc<dyn AnySource>>,
    /// By the name of the game: assets that are not to be read again.
    loaded_assets: BTreeMap<String, Assets>,
    pub(crate) timeout: Option<Duration>,
    /// How the user calls this binary, and the flags that a repeat of a command needs.
    pub(crate) invocation: Option<Invocation>,
    pub(crate) progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// Is told the warnings of assets, each time that those are read.
    pub(crate) warn: Option<Arc<dyn Fn(Error) + Send + Sync>>,
}

/// A source that can be asked whether it is a folder.
trait AnySource: AssetSource + Any {}

impl<S: AssetSource + Any> AnySource for S {}

/// How far some work has come, counted in `unit`.
pub(crate) struct Progress {
    pub done: u64,
    pub total: u64,
    pub unit: &'static str,
}

/// A game whose assets have been read.
#[derive(Clone)]
pub(crate) struct LoadedGame {
    pub entry: GameEntry,
    assets: Assets,
}

impl LoadedGame {
    pub fn start(&self, setup: &Setup) -> Result<Simulation, Failure> {
        self.start_with_stored(setup, &StoredValues::new())
    }

    pub fn start_with_stored(
        &self,
        setup: &Setup,
        stored: &StoredValues,
    ) -> Result<Simulation, Failure> {
        guard(0, || self.entry.start_with_stored(setup, &self.assets, stored))
    }

    pub fn start_from(&self, state: &SavedState) -> Result<Simulation, Failure> {
        let mut simulation = self.start(&setup_to_load_over(self.entry.info(), state.setup()))?;
        guard(state.frame(), || simulation.load(state))?;
        Ok(simulation)
    }
}

impl Replayer {
    /// Uses each game's own assets, and takes a step of more than 10 seconds for a hang.
    pub fn new(games: Games) -> Self {
        let timeout = Some(Duration::from_secs(DEFAULT_TIMEOUT_SECONDS));
        Self {
            games,
            assets: None,
            loaded_assets: BTreeMap::new(),
            timeout,
            invocation: None,
            progress: None,
            warn: None,
        }
    }

    /// Reads assets from here, such as an [`AssetFolder`], each time that it starts a game.
    #[must_use]
    pub fn assets(self, source: impl AssetSource + 'static) -> Self {
        Self { assets: Some(Arc::new(source)), loaded_assets: BTreeMap::new(), ..self }
    }

    /// Reads a game's assets as they are now, whatever `with_assets` was given. It is not API.
    #[doc(hidden)]
    pub fn read_assets(&self, game: &str) -> Result<Assets, Error> {
        let source = self.assets.as_deref().map(|source| source as &dyn AssetSource);
        let assets = self.games.get(game)?.load_assets(source).map_err(|it| self.locate(it))?;
        if let Some(warn) = &self.warn {
            assets.warnings().iter().for_each(|warning| warn(self.locate(warning.clone())));
        }
        Ok(assets)
    }

    /// Names an asset with its folder, if it is read from one.
    fn locate(&self, error: Error) -> Error {
        #[cfg(not(target_family = "wasm"))]
        if let Some(source) = self.assets.as_deref()
            && let Some(folder) = (source as &dyn Any).downcast_ref::<AssetFolder>()
        {
            return folder.locate(error);
        }
        error
    }

    /// Gives every run of a game these assets, so that no start, load or playback reads them again.
    /// It is not API.
    #[doc(hidden)]
    #[must_use]
    pub fn with_assets(mut self, game: &str, assets: Assets) -> Self {
        self.loaded_assets.insert(game.to_owned(), assets);
        self
    }

    /// Sets how long one step may take before it counts as a hang. `None` waits for ever.
    ///
    /// With a timeout, games run on a thread of their own. Rust cannot stop a thread, so one that
    /// hangs is left running until the process ends. On WebAssembly there is no timeout.
    #[must_use]
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into().filter(|timeout| !timeout.is_zero()), ..self }
    }

    /// The games that it knows.
    pub fn games(&self) -> &Games {
        &self.games
    }

    /// Starts a game at frame 0. A panic in its `start` comes back as an error.
    pub fn start(&self, game: &str, setup: &Setup) -> Result<Simulation, Error> {
        self.start_with_stored(game, setup, &StoredValues::new())
    }

    /// As [`start`](Self::start), with what earlier runs have stored.
    pub fn start_with_stored(
        &self,
        game: &str,
        setup: &Setup,
        stored: &StoredValues,
    ) -> Result<Simulation, Error> {
        Ok(self.load_game(self.games.get(game)?)?.start_with_stored(setup, stored)?)
    }

    /// Starts the game of a saved state, in that state.
    pub fn start_from(&self, state: &SavedState) -> Result<Simulation, Error> {
        Ok(self.load_game(self.games.get(state.game())?)?.start_from(state)?)
    }

    /// A second run in the same state as this one, and with its assets. It is not API.
    #[doc(hidden)]
    pub fn duplicate(&self, simulation: &Simulation) -> Result<Simulation, Error> {
        let entry = self.games.get(simulation.info().name)?.clone();
        let game = LoadedGame { entry, assets: simulation.world().assets().clone() };
        let mut copy = game.start(&setup_to_load_over(simulation.info(), simulation.setup()))?;
        guard(simulation.frame(), || copy.restore(&simulation.snapshot()))?;
        Ok(copy)
    }

    /// Starts the game of a snapshot file, in the state that the file holds.
    #[cfg(not(target_family = "wasm"))]
    pub fn load(&self, snapshot: impl AsRef<Path>) -> Result<Simulation, Error> {
        let path = snapshot.as_ref();
        let state = read_snapshot(path)?;
        let game = self.load_game(self.game_of(state.game(), path)?)?;
        game.start_from(&state).map_err(|failure| Error::from(failure).in_file(path.display()))
    }

    pub(crate) fn load_game(&self, entry: &GameEntry) -> Result<LoadedGame, Error> {
        let name = entry.info().name;
        let assets =
            self.loaded_assets.get(name).cloned().map_or_else(|| self.read_assets(name), Ok)?;
        Ok(LoadedGame { entry: entry.clone(), assets })
    }

    /// The game that a file names.
    pub(crate) fn game_of(&self, name: &str, file: &Path) -> Result<&GameEntry, Error> {
        self.games.get(name).map_err(|error| error.in_file(file.display()))
    }

    /// The game at a recording's first frame, by today's rules.
    pub(crate) fn start_recorded(&self, recording: &Recording) -> Result<Simulation, Failure> {
        self.start_recorded_from(recording, recording.setup())
    }

    /// The same from another setup, unless the recording starts from a snapshot.
    pub(crate) fn start_recorded_from(
        &self,
        recording: &Recording,
        setup: &Setup,
    ) -> Result<Simulation, Failure> {
        let refused = |error| Failure::refused(recording.first_frame(), error);
        let entry = self.game_of(recording.game(), recording.path()).map_err(refused)?;
        let game = self.load_game(entry).map_err(refused)?;
        let started = match recording.start_state().map_err(refused)? {
            Some(state) => game.start_from(&state),
            None => match refused_options(setup, entry.info()).next() {
                Some((_, error)) => {
                    Err(refused(error.with_help(self.bless_help("bless --force", recording))))
                }
                None => game.start_with_stored(setup, recording.stored_at_start()),
            },
        };
        started.map_err(|failure| failure.in_file(recording.path()))
    }

    /// Runs work that calls into a game, and fails if the game hangs.
    pub(crate) fn watch<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let replayer = self.clone();
        watchdog::watch(self.timeout, move || work(&replayer))
    }

    pub(crate) fn report_frames(&self, done: u32, total: u32) {
        if done.is_multiple_of(64) {
            self.report(Progress { done: done.into(), total: total.into(), unit: "frames" });
        }
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(report) = &self.progress {
            report(progress);
        }
    }
}

/// What to start a game from, before a load or a restore replaces its setup with `saved`. That may
/// have an option which has since gone.
fn setup_to_load_over(info: &GameInfo, saved: &Setup) -> Setup {
    if info.check_setup(saved).is_ok() { saved.clone() } else { Setup::new() }
}

/// The name of each option that the game does not take as it is set, and why.
pub(crate) fn refused_options<'a>(
    setup: &'a Setup,
    info: &GameInfo,
) -> impl Iterator<Item = (&'a String, Error)> {
    setup.options.iter().filter_map(|(name, value)| {
        info.check_setup(&Setup::new().set(name, value)).err().map(|error| (name, error))
    })
}

impl fmt::Debug for Replayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replayer")
            .field("games", &Vec::from_iter(self.games.iter().map(|entry| entry.info().name)))
            .field("timeout", &self.timeout)
            .finish_non_exhaustive()
    }
}
