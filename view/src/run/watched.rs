//! A recording that is being watched.

use super::NamedFrame;
use ratchet_replay::{
    Ending, Failure, FailureKind, Playback, Recording, Replayer, internal::guard,
};
use ratchet_sim::{Error, Simulation};
use std::{
    ops::RangeInclusive,
    thread::{self, JoinHandle},
};

/// A game that ran on a main thread may need as much stack as one has.
const CHECK_STACK_BYTES: usize = 16 << 20;

pub(crate) struct Watched {
    playback: Playback,
    marks: Vec<NamedFrame>,
    /// A whole `verify`, which finds a divergence long before the playback gets there.
    check: Option<JoinHandle<Result<Option<Failure>, Error>>>,
    checked_failure: Option<Failure>,
    is_checked: bool,
}

impl Watched {
    pub(crate) fn open(replayer: &Replayer, recording: &Recording) -> Result<Self, Error> {
        let playback = replayer.playback(recording)?;
        let marks = recording.marks()?.into_iter().map(|mark| (mark.frame, mark.name)).collect();
        let (replayer, copy) = (replayer.clone(), recording.clone());
        let thread = thread::Builder::new().stack_size(CHECK_STACK_BYTES);
        let check = thread.spawn(move || check(&replayer, &copy)).ok();
        // What the file says stands until the check has its own answer.
        let checked_failure = recorded_failure(recording);
        Ok(Self { playback, marks, check, checked_failure, is_checked: false })
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        self.playback.simulation()
    }

    pub(crate) fn recording(&self) -> &Recording {
        self.playback.recording()
    }

    pub(crate) fn frames(&self) -> RangeInclusive<u32> {
        self.recording().first_frame()..=self.recording().last_frame()
    }

    pub(crate) fn marks(&self) -> &[NamedFrame] {
        &self.marks
    }

    pub(crate) fn is_being_checked(&self) -> bool {
        self.check.is_some()
    }

    /// Whether the check has ended, and with an answer.
    pub(crate) fn is_checked(&self) -> bool {
        self.is_checked
    }

    /// Takes the check's answer if it has just come. An error says why it has none.
    pub(crate) fn collect_check(&mut self) -> Result<(), Error> {
        if let Some(Ok(answer)) = self.check.take_if(|c| c.is_finished()).map(JoinHandle::join) {
            (self.checked_failure, self.is_checked) = (answer?, true);
        }
        Ok(())
    }

    /// Whether a replay from the start is known to go wrong before it gets to the frame shown. A
    /// seek can still get there, by way of a keyframe.
    pub(crate) fn is_past_divergence(&self) -> bool {
        let mut known = self.checked_failure.iter().chain(self.playback.failure());
        known.any(|it| it.kind == FailureKind::Diverged && it.frame <= self.playback.frame())
    }

    /// The failure at this frame or else the earliest known, and the frame to stop at for it.
    pub(crate) fn failure(&self) -> Option<(u32, &Failure)> {
        let (first, last) = self.frames().into_inner();
        // The check's comes first and so wins a tie: it also names the fields that differ.
        let known = self.checked_failure.iter().chain(self.playback.failure());
        let stops = known.map(|failure| {
            let frame = failure.frame.saturating_sub(u32::from(never_ends(failure)));
            (frame.clamp(first, last), failure)
        });
        stops.min_by_key(|&(frame, _)| (frame != self.playback.frame(), frame))
    }

    pub(crate) fn seek(&mut self, frame: u32) -> Result<(), Error> {
        self.playback.seek(frame.min(self.last_reachable()))
    }

    /// Replays one frame. False at the end.
    pub(crate) fn step(&mut self) -> Result<bool, Error> {
        if self.is_at_end() { Ok(false) } else { self.playback.step() }
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.playback.frame() >= self.last_reachable()
    }

    fn last_reachable(&self) -> u32 {
        match self.failure() {
            Some((frame, failure)) if never_ends(failure) => frame,
            _ => self.recording().last_frame(),
        }
    }
}

fn check(replayer: &Replayer, recording: &Recording) -> Result<Option<Failure>, Error> {
    // A file with no end may be that of a game that aborted. `verify` would take that last step
    // again, and end this process, unless something earlier stops it.
    if recording.damage().is_some() && is_sound(replayer.playback(recording)?)? {
        return Ok(None);
    }
    replayer.verify(recording).map(|verdict| verdict.failure).or_else(|error| {
        // `verify` makes an error of a step that the engine refuses, and leaves out the frame.
        let mut playback = replayer.playback(recording)?;
        while playback.step()? {}
        playback.failure().cloned().or_else(|| recorded_failure(recording)).map(Some).ok_or(error)
    })
}

/// Whether every finished step gives the recorded state, and keeps the game's invariants.
fn is_sound(mut playback: Playback) -> Result<bool, Error> {
    let holds = |simulation: &Simulation| guard(simulation.frame(), || simulation.check()).is_ok();
    while playback.failure().is_none() && holds(playback.simulation()) {
        if !playback.step()? {
            return Ok(playback.failure().is_none());
        }
    }
    Ok(false)
}

fn recorded_failure(recording: &Recording) -> Option<Failure> {
    match recording.ending() {
        Ending::Failed(failure) => Some(failure.clone()),
        _ => None,
    }
}

/// Whether the failure is of a step that leaves no frame to show.
fn never_ends(failure: &Failure) -> bool {
    matches!(failure.kind, FailureKind::Panicked | FailureKind::Hung | FailureKind::Refused)
}
