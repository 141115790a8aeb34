//! What a search is asked to do.

use super::search::Means;
use crate::{
    files::Existing,
    recording::Recording,
    replayer::Replayer,
    text::describe_setup,
    tools::{
        overrides::Overrides,
        trial::{Start, check_folder, check_shard},
    },
};
use ratchet_host::{is_snapshot, read_snapshot};
use ratchet_sim::{__survey::mix, Error, ErrorKind, SavedState, Setup};
use std::{
    num::NonZero,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

pub(crate) const DEFAULT_STEPS: u64 = 5_000_000;
const DEFAULT_MEMORY_BYTES: u64 = 512 << 20;
/// A round has no more rollouts than this.
const MOST_JOBS: usize = 256;
const LONGEST_NAME: usize = 60;

/// What [`Replayer::explore`] is to do.
///
/// ```
/// # use ratchet_replay::{Explore, Replayer};
/// let explore = Explore::game("towers").reach("wave_1").steps(20_000);
/// let report = Replayer::new(ratchet_games::all()).explore(explore)?;
/// assert!(report.is_ok());
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Explore {
    game: Option<String>,
    overrides: Overrides,
    from: Option<PathBuf>,
    jobs: usize,
    shard: (u64, u64),
    memory_bytes: u64,
    stop: Arc<AtomicBool>,
    pub(super) steps: u64,
    pub(super) reach: Vec<String>,
    pub(super) heeds_hint: bool,
    pub(super) is_test: bool,
    pub(super) out: Option<(PathBuf, Existing)>,
    pub(super) map: Option<(PathBuf, Existing)>,
}

impl Default for Explore {
    fn default() -> Self {
        Self::new()
    }
}

impl Explore {
    /// A search of the game that its file to [start from](Self::start_from) names, or else of the
    /// first game.
    pub fn new() -> Self {
        Self {
            game: None,
            overrides: Overrides::default(),
            from: None,
            jobs: 0,
            shard: (1, 1),
            memory_bytes: DEFAULT_MEMORY_BYTES,
            stop: Arc::default(),
            steps: DEFAULT_STEPS,
            reach: Vec::new(),
            heeds_hint: true,
            is_test: false,
            out: None,
            map: None,
        }
    }

    /// A search of this game.
    pub fn game(name: impl Into<String>) -> Self {
        Self { game: Some(name.into()), ..Self::new() }
    }

    /// Adds a mark that must be reached. The search ends once it has all such marks.
    pub fn reach(mut self, mark: impl Into<String>) -> Self {
        let mark = mark.into();
        if !self.reach.contains(&mark) {
            self.reach.push(mark);
        }
        self
    }

    /// Sets how many steps the search may take, which is otherwise 5 million.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Sets the seed of the game and of the search, which is otherwise 0. A file to start from
    /// fixes the game's.
    pub fn seed(mut self, seed: u64) -> Self {
        self.overrides.seed = Some(seed);
        self
    }

    /// Sets the number of players.
    pub fn players(mut self, players: u8) -> Self {
        self.overrides.players = Some(players);
        self
    }

    /// Sets one of the game's options.
    pub fn set(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.overrides.options.insert(name.into(), value.to_string());
        self
    }

    /// Starts from a snapshot file, or from the last frame of a recording.
    pub fn start_from(self, file: impl Into<PathBuf>) -> Self {
        Self { from: Some(file.into()), ..self }
    }

    /// Ignores the game's [hint](ratchet_sim::Game::explore_hint).
    pub fn without_hint(self) -> Self {
        Self { heeds_hint: false, ..self }
    }

    /// Sets how many threads play: otherwise one for each core. The results are the same.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs, ..self }
    }

    /// Makes this the `number`th of `count` searches of the same game and seed, each with other
    /// input and all the steps. Shard 0 is shard `count`.
    pub fn shard(self, number: u64, count: u64) -> Self {
        Self { shard: (if number == 0 { count } else { number }, count), ..self }
    }

    /// Sets about how much memory the search may fill, which is otherwise 512 MB. With less, it
    /// spends more of its steps on rebuilding states.
    pub fn memory_bytes(self, memory_bytes: u64) -> Self {
        Self { memory_bytes, ..self }
    }

    /// Writes a recording of each mark and each failure into this folder. If a name is taken and
    /// is to be kept, a number is added to it.
    pub fn out(self, folder: impl Into<PathBuf>, existing: Existing) -> Self {
        Self { out: Some((folder.into(), existing)), ..self }
    }

    /// Draws where the search has been, as a PNG.
    pub fn map(self, path: impl Into<PathBuf>, existing: Existing) -> Self {
        Self { map: Some((path.into(), existing)), ..self }
    }

    /// Ends the search, with what it has found, soon after another thread sets this flag.
    pub fn stop_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: flag, ..self }
    }

    /// Skips what a test has no use for: shortening the runs to marks, and the map if all is well.
    pub(crate) fn for_a_test(self) -> Self {
        Self { is_test: true, ..self }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub(super) fn means(&self, game_seed: u64) -> Means {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        Means {
            seed: mix(mix(0, self.overrides.seed.unwrap_or(game_seed)), self.shard.0),
            jobs: if self.jobs == 0 { cores() } else { self.jobs }.min(MOST_JOBS),
            memory_bytes: self.memory_bytes,
        }
    }

    /// `GAME-NAME`, as any file system takes it, and apart from that of another shard.
    pub(super) fn stem(&self, start: &Start, name: &str) -> String {
        let plain = |it: char| if it.is_ascii_alphanumeric() || it == '-' { it } else { '_' };
        let name = String::from_iter(name.chars().take(LONGEST_NAME).map(plain));
        let shard =
            if self.shard.1 > 1 { format!("-shard{}", self.shard.0) } else { String::new() };
        format!("{}-{name}{shard}", start.game.entry.info().name)
    }

    /// Checks the settings, and finds what the search starts from.
    pub(super) fn start(&self, replayer: &Replayer) -> Result<Start, Error> {
        if self.steps == 0 {
            return Err(Error::new(ErrorKind::Usage, "a search needs at least 1 step"));
        }
        check_shard(self.shard)?;
        self.out.iter().try_for_each(|(folder, _)| check_folder(folder))?;
        if let Some(path) = &self.from {
            return self.start_from_file(replayer, path).map_err(|it| it.in_file(path.display()));
        }
        let games = replayer.games();
        let first = games.iter().next().map_or("", |entry| entry.info().name);
        let entry = games.get(self.game.as_deref().unwrap_or(first))?;
        let setup = self.overrides.apply_to(Setup::new());
        entry.info().check_setup(&setup)?;
        Ok(Start { game: replayer.load_game(entry)?, setup, state: None })
    }

    fn start_from_file(&self, replayer: &Replayer, path: &Path) -> Result<Start, Error> {
        let state = last_state(replayer, path)?;
        let (game, setup) = (state.game(), state.setup().clone());
        if let Some(named) = self.game.as_ref().filter(|&named| named != game) {
            return Err(Error::new(ErrorKind::Usage, format!("is of {game}, not of {named}")));
        }
        // The seed is then the search's alone.
        if self.overrides.apply_to(setup.clone()).seed(setup.seed) != setup {
            let message = "a search from a file cannot change the players or options";
            let help = format!("the file has {}", describe_setup(&setup));
            return Err(Error::new(ErrorKind::Usage, message).with_help(help));
        }
        let game = replayer.load_game(replayer.games().get(game)?)?;
        let start = Start { game, setup, state: Some(state) };
        let shared = start.clone();
        replayer.watch(move |_| shared.simulation()).flatten()?;
        Ok(start)
    }
}

fn last_state(replayer: &Replayer, path: &Path) -> Result<SavedState, Error> {
    if is_snapshot(path) {
        return read_snapshot(path);
    }
    let recording = Recording::open(path)?;
    recording.damage().map_or_else(|| replayer.state_at(&recording, recording.last_frame()), Err)
}
