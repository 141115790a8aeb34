//! Helpers that make a game's test three lines long.
//!
//! Each one panics at the caller's line, with the report that `verify` prints.
//!
//! ```
//! # use ratchet_games::Shump;
//! use ratchet_replay::testing::run_script;
//!
//! let played = run_script::<Shump>("seed 7\n0-59 right fire");
//! assert_eq!(played.frame(), 60);
//! assert!(played.dump().contains("score")); // or: insta::assert_snapshot!(played.dump());
//! ```
//!
//! Relative paths start at the package's folder, where `cargo test` runs.

use crate::{
    failure::FailureKind,
    files::Existing,
    format::Mark,
    input::script::{Script, write_script},
    recording::Recording,
    replayer::Replayer,
    text::count,
    tools::{explore::Explore, run::Run, soak::Soak},
};
use ratchet_sim::{
    DumpOptions, Error, Game, Games, Setup, Simulation, StateHash, StoredValues, World,
};
use std::{fmt::Display, ops::Range, path::Path, time::Duration};

/// Tests run unoptimised, and many at once, so a step is given longer than by the commands.
const TIMEOUT: Duration = Duration::from_secs(30);

/// A game at the end of a run, to make assertions about.
#[derive(Debug)]
pub struct Played<G> {
    simulation: Simulation<G>,
    marks: Vec<Mark>,
}

impl<G: Game> Played<G> {
    /// The game's own struct.
    pub fn game(&self) -> &G {
        self.simulation.game()
    }

    /// Its World.
    pub fn world(&self) -> &World {
        self.simulation.world()
    }

    /// The last frame.
    pub fn frame(&self) -> u32 {
        self.simulation.frame()
    }

    /// The hash of the last frame.
    #[track_caller]
    pub fn hash(&self) -> StateHash {
        or_panic(self.simulation.hash())
    }

    /// The whole state as text, for `insta::assert_snapshot!`.
    #[track_caller]
    pub fn dump(&self) -> String {
        self.dump_with(&DumpOptions::new())
    }

    /// Some of the state as text.
    #[track_caller]
    pub fn dump_with(&self, options: &DumpOptions) -> String {
        or_panic(self.simulation.save().and_then(|state| state.dump(options)))
    }

    /// The marks of the run, in order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Whether the run made this mark.
    pub fn reached(&self, mark: &str) -> bool {
        self.marks.iter().any(|made| made.name == mark)
    }

    /// Gives up the simulation, to step it further.
    pub fn into_simulation(self) -> Simulation<G> {
        self.simulation
    }
}

/// Runs a [`Script`], checking the game's invariants on every frame.
#[track_caller]
pub fn run_script<G: Game>(script: &str) -> Played<G> {
    play(Run::new().script(or_panic(script.parse())))
}

/// Runs a script as if earlier runs had stored these values.
#[track_caller]
pub fn run_script_with_stored<G: Game>(script: &str, stored: &StoredValues) -> Played<G> {
    play(Run::new().stored(stored.clone()).script(or_panic(script.parse())))
}

/// Runs a script file.
#[track_caller]
pub fn run_script_file<G: Game>(path: impl AsRef<Path>) -> Played<G> {
    play(Run::new().script(or_panic(Script::read(path))))
}

/// Lets the game's bot play.
#[track_caller]
pub fn run_bot<G: Game>(setup: &Setup, frames: u32) -> Played<G> {
    play(Run::new().setup(setup).bot().frames(frames))
}

/// Verifies a recording, frame by frame.
#[track_caller]
pub fn check_golden<G: Game>(path: impl AsRef<Path>) -> Played<G> {
    verify(path.as_ref(), false)
}

/// Verifies a recording as `verify --sync` does, which exposes state kept outside the World.
#[track_caller]
pub fn check_sync<G: Game>(path: impl AsRef<Path>) -> Played<G> {
    verify(path.as_ref(), true)
}

/// Plays random input for each seed. The report of a failure ends with its shrunk script, ready
/// to paste into [`run_script`].
#[track_caller]
pub fn soak<G: Game>(seeds: Range<u64>, frames: u32) {
    let folder = or_panic(tempfile::tempdir());
    let soak = Soak::new(G::info().name, seeds, frames).out(folder.path(), Existing::Keep);
    let report = or_panic(replayer::<G>().soak(soak));
    report.notes.iter().for_each(|note| eprintln!("note: {note}"));
    let Some(first) = report.failures.iter().min_by_key(|it| it.failure.frame) else { return };

    let (failed, runs) = (report.failures.len(), count(report.runs, "run"));
    let mut text = format!("{failed} of {runs} failed\nseed {}: {}", first.seed, first.failure);
    if let Some(path) = &first.recording {
        text += match first.failure.kind {
            FailureKind::Unsynced => "\n\nRecord this script, and give that to `check_sync`:",
            _ => "\n\nThis script shows it:",
        };
        let recording = or_panic(Recording::open(path));
        or_panic(write_script(&recording, |line| text.extend(["\n", line])));
    }
    panic!("{text}");
}

/// Plays an online match with all of the game's seats for each seed, over a faulty network in
/// memory. The report of a failure ends with the command that repeats it.
#[cfg(feature = "online")]
#[track_caller]
pub fn soak_online<G: Game>(seeds: Range<u64>, frames: u32) {
    let soak = Soak::new(G::info().name, seeds, frames).players(G::info().max_players).online();
    let report = or_panic(replayer::<G>().soak(soak));
    if let Some(first) = report.failures.first() {
        let (failed, runs) = (report.failures.len(), count(report.runs, "run"));
        let (seed, failure, command) = (first.seed, &first.failure, &first.command);
        panic!("{failed} of {runs} failed\nseed {seed}: {failure}\n  replay: {command}");
    }
}

/// Lets the engine [explore](Replayer::explore) until it makes this mark, and returns the game
/// there.
///
/// It fails if that takes more than `steps`, or if the game fails on the way. The report then
/// names a map of where the search has been, and a recording of each failure.
#[track_caller]
pub fn check_reachable<G: Game>(mark: &str, steps: u64) -> Played<G> {
    let folder = or_panic(tempfile::Builder::new().prefix("ratchet-explore-").tempdir());
    let explore = Explore::new().reach(mark).steps(steps).out(folder.path(), Existing::Keep);
    let explore = explore.map(folder.path().join("map.png"), Existing::Keep).for_a_test();
    let report = or_panic(replayer::<G>().explore(explore));
    report.notes.iter().for_each(|note| eprintln!("note: {note}"));
    let reached = report.reached.iter().find(|it| it.mark == mark).filter(|_| report.is_ok());
    if let Some(path) = reached.and_then(|it| it.recording.as_ref()) {
        return verify(path, false);
    }
    _ = folder.keep();
    panic!("{report}");
}

fn replayer<G: Game>() -> Replayer {
    Replayer::new(Games::new().with::<G>()).timeout(TIMEOUT)
}

#[track_caller]
fn play<G: Game>(run: Run) -> Played<G> {
    let outcome = or_panic(replayer::<G>().run(run));
    outcome.notes.iter().for_each(|note| eprintln!("note: {note}"));
    or_panic(outcome.failure.map_or(Ok(()), Err));
    played(outcome.simulation, outcome.marks)
}

#[track_caller]
fn verify<G: Game>(path: &Path, sync: bool) -> Played<G> {
    let recording = or_panic(Recording::open(path));
    let verification = or_panic(replayer::<G>().verification(&recording)).keeping_marks();
    let (verdict, replayed) =
        if sync { verification.sync() } else { verification }.finish_with_replay();
    let verdict = or_panic(verdict.unless_refused());
    if !verdict.is_ok() {
        let damage = verdict.damage.iter().map(Error::to_string);
        panic!("{}", Vec::from_iter(damage.chain(verdict.report(path))).join("\n"));
    }
    let (simulation, marks) = replayed.map(|it| (it.simulation, it.marks)).unzip();
    played(simulation, marks.flatten().unwrap_or_default())
}

fn played<G: Game>(simulation: Option<Simulation>, marks: Vec<Mark>) -> Played<G> {
    let simulation = simulation.and_then(|simulation| simulation.downcast().ok());
    Played { simulation: simulation.expect("a run of `G` that did not fail"), marks }
}

#[track_caller]
fn or_panic<T>(result: Result<T, impl Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
