//! Playing many seeds with random input, to find the faults that nobody thought to test for.

use super::trial::{Start, Trial, check_folder, check_shard, create_in, shrink_failure};
use crate::{
    failure::{Failure, FailureKind},
    files::Existing,
    input::{random::RandomInput, spans::spans_of},
    replayer::{LoadedGame, Progress, Replayer, sync::SOAK_RELOAD_FRAMES},
    text::shell_word,
};
use ratchet_host::GAME_STACK_BYTES;
use ratchet_sim::{Error, ErrorKind, Setup};
use rayon::prelude::*;
use std::{
    iter,
    ops::Range,
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

/// What [`Replayer::soak`] is to do.
///
/// ```
/// # use ratchet_replay::{Replayer, Soak};
/// let report = Replayer::new(ratchet_games::all()).soak(Soak::new("shump", 0..2, 60))?;
/// assert_eq!((report.runs, report.failures.len()), (2, 0));
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Soak {
    game: String,
    seeds: Range<u64>,
    frames: u32,
    setup: Setup,
    jobs: usize,
    shard: (u64, u64),
    out: Option<(PathBuf, Existing)>,
    is_online: bool,
}

impl Soak {
    /// One run of `frames` steps for each seed.
    pub fn new(game: impl Into<String>, seeds: Range<u64>, frames: u32) -> Self {
        let (game, setup) = (game.into(), Setup::new());
        Self { game, seeds, frames, setup, jobs: 0, shard: (1, 1), out: None, is_online: false }
    }

    /// Sets the number of players.
    pub fn players(self, players: u8) -> Self {
        Self { setup: self.setup.players(players), ..self }
    }

    /// Sets one of the game's options.
    pub fn set(self, name: impl Into<String>, value: impl ToString) -> Self {
        Self { setup: self.setup.set(name, value), ..self }
    }

    /// Plays each seed as an online match, over a network in memory. The seed also decides each
    /// guest's lag, loss and stalls, and who joins late, leaves or watches.
    ///
    /// A match fails if two machines differ, or a press is lost. It is not shrunk or recorded.
    #[cfg(feature = "online")]
    pub fn online(self) -> Self {
        Self { is_online: true, ..self }
    }

    /// Sets how many runs go at once: otherwise one for each core. The results are the same.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs, ..self }
    }

    /// Runs only every `count`th seed, beginning with the `number`th.
    ///
    /// Shard 0 is shard `count`, so a set of jobs covers every seed whether it counts from 0 or 1.
    pub fn shard(self, number: u64, count: u64) -> Self {
        Self { shard: (if number == 0 { count } else { number }, count), ..self }
    }

    /// Writes each failure's recording into this folder, as `GAME-SEED.rec`. If that is taken
    /// and is to be kept, a number is added to the name.
    pub fn out(self, folder: impl Into<PathBuf>, existing: Existing) -> Self {
        Self { out: Some((folder.into(), existing)), ..self }
    }

    /// This shard's seeds below `end`, and how many they are.
    fn seeds_before(&self, end: u64) -> (impl Iterator<Item = u64> + Send + use<>, u64) {
        let (number, count) = self.shard;
        let first = self.seeds.start.saturating_add(number - 1);
        let runs = end.saturating_sub(first).div_ceil(count);
        ((0..runs).map(move |index| first + index * count), runs)
    }
}

/// What [`Replayer::soak`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoakReport {
    /// How many seeds were run.
    pub runs: u64,
    /// Whether seeds were left because one hung.
    pub stopped_early: bool,
    /// The runs that failed, in order of seed.
    pub failures: Vec<SoakFailure>,
    /// Things worth telling the user, such as why a recording could not be written.
    pub notes: Vec<String>,
}

/// One seed that failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoakFailure {
    /// The seed of the game and of its input.
    pub seed: u64,
    /// How the shrunk run fails.
    pub failure: Failure,
    /// The frame at which it failed before it was shrunk.
    pub found_at_frame: u32,
    /// The shrunk recording, if a folder was given, the game got as far as its first frame, and the
    /// file could be written.
    pub recording: Option<PathBuf>,
    /// The command that shows the failure again.
    pub(crate) command: String,
}

impl Replayer {
    /// Plays random input on all cores, watching for panics, hangs, broken invariants and sync
    /// failures, and shrinks each failure to a short run.
    ///
    /// The first seed that hangs is the last one run, since a hung thread cannot be stopped.
    pub fn soak(&self, soak: Soak) -> Result<SoakReport, Error> {
        let game = self.load_game(self.games().get(&soak.game)?)?;
        game.entry.info().check_setup(&soak.setup)?;
        check_plan(&soak)?;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(soak.jobs)
            .stack_size(GAME_STACK_BYTES)
            .build();
        let pool =
            pool.map_err(|it| Error::new(ErrorKind::Io, format!("cannot start threads: {it}")))?;
        pool.install(|| {
            let (runs, found) = self.search(&game, &soak);
            let (done, total) = (AtomicU64::new(0), found.len() as u64);
            let failures = found.into_par_iter().map(|(seed, failure)| {
                let shrunk = self.shrink_and_record(&game, &soak, seed, failure);
                self.report(Progress {
                    done: done.fetch_add(1, Relaxed) + 1,
                    total,
                    unit: "shrunk",
                });
                shrunk
            });
            let stopped_early = runs < soak.seeds_before(soak.seeds.end).1;
            let (failures, errors): (_, Vec<_>) = failures.unzip();
            let mut notes = Vec::from_iter(errors.iter().flatten().map(Error::to_string));
            notes.dedup();
            Ok(SoakReport { runs, stopped_early, failures, notes })
        })
    }

    /// How many seeds count as run, and those that failed.
    fn search(&self, game: &LoadedGame, soak: &Soak) -> (u64, Vec<(u64, Failure)>) {
        let (seeds, total) = soak.seeds_before(soak.seeds.end);
        let (done, end) = (AtomicU64::new(0), AtomicU64::new(soak.seeds.end));
        let wanted = seeds.take_while(|&seed| seed < end.load(Relaxed));
        let failed = wanted.par_bridge().filter_map(|seed| {
            let failure = self.try_seed(game, soak, seed);
            if failure.as_ref().is_some_and(|failure| failure.kind == FailureKind::Hung) {
                end.fetch_min(seed + 1, Relaxed);
            }
            self.report(Progress { done: done.fetch_add(1, Relaxed) + 1, total, unit: "runs" });
            Some((seed, failure?))
        });
        let mut failed: Vec<_> = failed.collect();
        // Which later seeds had begun when one hung depends on timing, so they do not count.
        let end = end.into_inner();
        failed.retain(|&(seed, _)| seed < end);
        failed.sort_by_key(|&(seed, _)| seed);
        (soak.seeds_before(end).1, failed)
    }

    fn try_seed(&self, game: &LoadedGame, soak: &Soak, seed: u64) -> Option<Failure> {
        let setup = soak.setup.clone().seed(seed);
        #[cfg(feature = "online")]
        if soak.is_online {
            let (game, frames) = (game.clone(), soak.frames);
            let played = self.watch(move |it| super::online::soak::play(it, &game, &setup, frames));
            return played.flatten().err();
        }
        let mut random = RandomInput::new(game.entry.info(), seed, setup.players);
        let start = Start { game: game.clone(), setup, state: None };
        let trial = Trial { start, reload_frames: Some(SOAK_RELOAD_FRAMES), mark: None };
        trial.run(self.timeout, soak.frames, move |_| random.next_input()).err()
    }

    /// A recording that cannot be written is no reason to lose what a long soak has found.
    fn shrink_and_record(
        &self,
        game: &LoadedGame,
        soak: &Soak,
        seed: u64,
        failure: Failure,
    ) -> (SoakFailure, Option<Error>) {
        let (setup, found_at_frame) = (soak.setup.clone().seed(seed), failure.frame);
        if soak.is_online {
            let words = format!("soak {} --online --seeds {seed}..{}", soak.game, seed + 1);
            let command = self.command(&(words + &run_flags(soak, soak.frames)));
            return (SoakFailure { seed, failure, found_at_frame, recording: None, command }, None);
        }
        let mut random = RandomInput::new(game.entry.info(), seed, setup.players);
        let spans =
            spans_of(iter::repeat_with(|| random.next_input()).take(found_at_frame as usize));
        let is_unsynced = failure.kind == FailureKind::Unsynced;
        let start = Start { game: game.clone(), setup, state: None };
        let (spans, failure) = shrink_failure(&start, self.timeout, spans, failure);

        let written = soak.out.as_ref().map_or(Ok(None), |(folder, existing)| {
            let (path, file) = create_in(folder, &format!("{}-{seed}", soak.game), *existing)?;
            let is_written = start.record_failure(self.timeout, spans, &failure, file)?;
            Ok(is_written.then_some(path))
        });
        let (recording, error) = (written.clone().unwrap_or_default(), written.err());
        let unrecorded = |words: String| self.command(&(words + &run_flags(soak, found_at_frame)));
        let command = match &recording {
            Some(path) if is_unsynced => self.command_on("verify --sync", path),
            Some(path) => self.command_on("verify", path),
            None if is_unsynced => {
                unrecorded(format!("soak {} --seeds {seed}..{}", soak.game, seed + 1))
            }
            None => unrecorded(format!("run {} --seed {seed} --random", soak.game)),
        };
        (SoakFailure { seed, failure, found_at_frame, recording, command }, error)
    }
}

/// Refuses what would pass without having tried anything.
fn check_plan(soak: &Soak) -> Result<(), Error> {
    let Range { start, end } = &soak.seeds;
    if start >= end {
        let error = Error::new(ErrorKind::Usage, format!("there are no seeds in {start}..{end}"));
        return Err(error.with_help("A..B leaves out B"));
    }
    check_shard(soak.shard)?;
    soak.out.iter().try_for_each(|(folder, _)| check_folder(folder))
}

fn run_flags(soak: &Soak, frames: u32) -> String {
    let mut words = format!(" --frames {frames}");
    if soak.setup.players > 1 || soak.is_online {
        words += &format!(" --players {}", soak.setup.players);
    }
    for (name, value) in &soak.setup.options {
        words += &format!(" --set {}", shell_word(format!("{name}={value}")));
    }
    words
}
