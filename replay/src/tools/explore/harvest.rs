//! Shortening and recording what a search has found.

use super::{
    report::{ExploreFailure, ExploreReport, Reached},
    search::{Accident, Class, Ground, Guide, Purpose, Search, Spot, Tape},
    settings::Explore,
};
use crate::{
    failure::FailureKind,
    input::spans::{Span, spans_of},
    replayer::{Progress, Replayer},
    tools::trial::{Start, create_in, shrink_failure, shrink_to_mark},
};
use ratchet_host::NewFile;
use ratchet_sim::Error;
use std::{path::PathBuf, sync::Arc};

/// A mark that was asked for gets more searches, each of so many steps for each frame of its run.
const POLISH_PASSES: u64 = 4;
const POLISH_REPLAYS: u64 = 80;
const MOST_POLISH_STEPS: u64 = 200_000;
/// All the marks together get this share of the search's steps, to drop input that does nothing.
const SHRINK_DIVISOR: u64 = 10;
const LEAST_SHRINK_STEPS: u64 = 20_000;
const MOST_SHRINK_REPLAYS: u64 = 200;

pub(super) struct Harvest<'a> {
    pub replayer: &'a Replayer,
    pub explore: &'a Explore,
    pub start: &'a Start,
    pub search: &'a Search,
}

impl Harvest<'_> {
    pub fn add_failures(&self, report: &mut ExploreReport) {
        let (timeout, accidents) = (self.replayer.timeout, &self.search.accidents);
        for (done, Accident { steps, failure, tape }) in (0..).zip(accidents) {
            self.replayer.report(Progress { done, total: accidents.len() as u64, unit: "shrunk" });
            let (found_at_frame, spans) = (failure.frame, spans_of(tape.inputs()));
            let (spans, failure) = match self.explore.is_stopped() {
                true => (spans, failure.clone()),
                false => shrink_failure(self.start, timeout, spans, failure.clone()),
            };
            let name = format!("{}-{}", failure.kind.name(), done + 1);
            let recording =
                self.write(&name, |file| self.start.record_failure(timeout, spans, &failure, file));
            let recording = report.or_note(recording).flatten();
            let verify =
                if failure.kind == FailureKind::Unsynced { "verify --sync" } else { "verify" };
            let command = recording.as_ref().map(|path| self.replayer.command_on(verify, path));
            let (steps, seed) = (*steps, self.start.setup.seed);
            report.failures.push(ExploreFailure {
                failure,
                steps,
                found_at_frame,
                recording,
                seed,
                command,
            });
        }
    }

    pub fn add_marks(&self, report: &mut ExploreReport) {
        let mut marks = Vec::from_iter(&self.search.marks);
        marks.sort_by_key(|(_, arrival)| (arrival.steps, arrival.spot.course.frames));
        for (done, &(mark, arrival)) in (0..).zip(&marks) {
            self.replayer.report(Progress { done, total: marks.len() as u64, unit: "shortened" });
            let (spans, frames) = self.shorten(mark, &arrival.spot);
            let recording = self.write(mark, |file| {
                self.start
                    .record_mark(self.replayer.timeout, spans, frames, mark, file)
                    .map(|()| true)
            });
            let recording = report.or_note(recording).flatten();
            report.reached.push(Reached {
                mark: mark.clone(),
                steps: arrival.steps,
                frames,
                recording,
            });
        }
    }

    /// The path of the file, if there is a folder for it and `record` wrote it.
    fn write(
        &self,
        name: &str,
        record: impl FnOnce(NewFile) -> Result<bool, Error>,
    ) -> Result<Option<PathBuf>, Error> {
        let Some((folder, existing)) = &self.explore.out else { return Ok(None) };
        let (path, file) = create_in(folder, &self.explore.stem(self.start, name), *existing)?;
        Ok(record(file)?.then_some(path))
    }

    /// The input of a short run to a mark, and its length. The effort is counted in steps.
    fn shorten(&self, mark: &str, spot: &Arc<Spot>) -> (Vec<Span>, u32) {
        let mut tape = spot.tape(self.start.setup.players);
        if !self.explore.is_test && self.explore.reach.iter().any(|wanted| wanted == mark) {
            // A place is easy to meet again, but does not tell the way out from the way back.
            for class in [Class::Place, Class::Whole] {
                tape = self.polish(mark, tape, class);
            }
        }
        let (spans, frames) = (spans_of(tape.inputs()), tape.frames());
        if self.explore.is_test || self.explore.is_stopped() {
            return (spans, frames);
        }
        let share = self.search.steps / SHRINK_DIVISOR / self.search.marks.len() as u64;
        let steps = share.max(LEAST_SHRINK_STEPS).min(MOST_SHRINK_REPLAYS * u64::from(frames));
        shrink_to_mark(self.start, self.replayer.timeout, spans, frames, mark, steps)
    }

    /// Each pass follows a better run than the last, and so can gain what that could not.
    fn polish(&self, mark: &str, mut tape: Tape, class: Class) -> Tape {
        for pass in 0..POLISH_PASSES {
            let Some(shorter) = self.race(mark, &tape, class, pass) else { break };
            let is_settled = shorter.frames() > tape.frames() - tape.frames() / 16;
            tape = shorter;
            if is_settled {
                break;
            }
        }
        tape
    }

    /// Searches again, along the way of this run, for who comes to each of its cells first.
    fn race(&self, mark: &str, tape: &Tape, class: Class, pass: u64) -> Option<Tape> {
        // Another hang would be another wait.
        if tape.frames() == 0 || self.search.has_hung() || self.explore.is_stopped() {
            return None;
        }
        let goals = vec![(mark.to_owned(), tape.frames())];
        let guide = Guide {
            tape: tape.clone(),
            goals,
            steady: Vec::new(),
            purpose: Purpose::FewestFrames(class),
        };
        let ground = Ground {
            start: self.start.clone(),
            guide: Some(guide),
            heeds_hint: self.explore.heeds_hint,
            keeps_track: false,
            timeout: self.replayer.timeout,
            wanted: Vec::new(),
        };
        let mut means = self.explore.means(self.start.setup.seed);
        means.seed ^= pass;
        let mut search = Search::new(ground, means).ok()?;
        search.learn_from(self.search);
        search.follow_guide();
        if !search.has_cells() {
            return None;
        }
        let steps = (POLISH_REPLAYS * u64::from(tape.frames())).min(MOST_POLISH_STEPS);
        search.run(steps, |_| self.explore.is_stopped());
        Some(search.finish?.tape(self.start.setup.players))
    }
}
