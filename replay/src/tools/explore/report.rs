//! What a search has found.

use crate::{failure::Failure, text::count};
use ratchet_sim::Error;
use std::{fmt, path::PathBuf};

/// What [`Replayer::explore`](crate::Replayer::explore) found. Its `Display` is what the command prints.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExploreReport {
    /// The name of the game.
    pub game: String,
    /// How many steps the search took. Shortening and recording what it found are not counted.
    pub steps: u64,
    /// Each mark that it made, in the order that it first did.
    pub reached: Vec<Reached>,
    /// The marks that it was to reach and did not. More steps might reach them.
    pub unreached: Vec<String>,
    /// One run for each different failure, in the order found.
    pub failures: Vec<ExploreFailure>,
    /// Whether steps were left because the game hung, or the search was stopped.
    pub stopped_early: bool,
    /// The map, if one was asked for and could be written.
    pub map: Option<PathBuf>,
    /// Things worth telling the user, such as why a file could not be written.
    pub notes: Vec<String>,
}

impl ExploreReport {
    /// Whether it found no failure, and reached every mark that it was to.
    pub fn is_ok(&self) -> bool {
        self.failures.is_empty() && self.unreached.is_empty()
    }

    /// A file that cannot be written is no reason to lose what a long search has found.
    pub(super) fn or_note<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.inspect_err(|error| self.notes.push(error.to_string())).ok()
    }
}

/// A mark that the search made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reached {
    /// Its name.
    pub mark: String,
    /// How many steps the search had taken when it first made it.
    pub steps: u64,
    /// The length of the shortest run that it found to there.
    pub frames: u32,
    /// That run, if a folder was given and the file could be written.
    pub recording: Option<PathBuf>,
}

/// A panic, hang, broken invariant or sync failure that the search ran into.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExploreFailure {
    /// How the shortened run fails.
    pub failure: Failure,
    /// How many steps the search had taken when it first ran into it.
    pub steps: u64,
    /// The frame at which it failed before it was shortened.
    pub found_at_frame: u32,
    /// The shortened run, if a folder was given and the file could be written.
    pub recording: Option<PathBuf>,
    /// The game's seed.
    pub(crate) seed: u64,
    /// The command that shows the failure again.
    pub(crate) command: Option<String>,
}

impl fmt::Display for ExploreReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Reached { mark, steps, frames, recording } in &self.reached {
            write!(f, "{mark}: reached in {}; {}", count(steps, "step"), count(frames, "frame"))?;
            recording.iter().try_for_each(|path| write!(f, " in {}", path.display()))?;
            writeln!(f)?;
        }
        let steps = count(self.steps, "step");
        self.unreached.iter().try_for_each(|mark| writeln!(f, "{mark}: not reached in {steps}"))?;
        for ExploreFailure { failure, steps, command, .. } in &self.failures {
            writeln!(f, "{failure}\n  found in {}", count(steps, "step"))?;
            command.iter().try_for_each(|command| writeln!(f, "  replay: {command}"))?;
        }
        self.map.iter().try_for_each(|path| writeln!(f, "map: {}", path.display()))?;
        let marks = count(self.reached.len(), "mark");
        let stopped = if self.stopped_early { ", stopped early" } else { "" };
        write!(
            f,
            "{}: {steps}, {marks}, {}{stopped}",
            self.game,
            count(self.failures.len(), "failure")
        )
    }
}
