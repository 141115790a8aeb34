//! A recording that is being watched.

use super::NamedFrame;
use ratchet_replay::{Ending, Failure, FailureKind, Playback, Recording, Replayer};
use ratchet_sim::{Error, Simulation};
use std::{
    ops::RangeInclusive,
    thread::{self, JoinHandle},
};

pub(crate) struct Watched {
    playback: Playback,
    marks: Vec<NamedFrame>,
    /// A whole `verify`, which finds a divergence long before the playback gets there.
    check: Option<JoinHandle<Option<Failure>>>,
    checked_failure: Option<Failure>,
}

impl Watched {
    pub(crate) fn open(replayer: &Replayer, recording: &Recording) -> Result<Self, Error> {
        let playback = replayer.playback(recording)?;
        let marks = recording.marks()?.into_iter().map(|mark| (mark.frame, mark.name)).collect();
        let (replayer, copy) = (replayer.clone(), recording.clone());
        // An error here is a file that cannot be read, which the playback will meet for itself.
        let check = thread::spawn(move || replayer.verify(&copy).ok()?.failure);
        // What the file says stands until the check has its own answer.
        let checked_failure = match recording.ending() {
            Ending::Failed(failure) => Some(failure.clone()),
            _ => None,
        };
        Ok(Self { playback, marks, check: Some(check), checked_failure })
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

    /// Takes the check's answer if it has just come.
    pub(crate) fn collect_check(&mut self) {
        if let Some(Ok(failure)) = self.check.take_if(|c| c.is_finished()).map(JoinHandle::join) {
            self.checked_failure = failure;
        }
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

/// Whether the failure is of a step that leaves no frame to show.
fn never_ends(failure: &Failure) -> bool {
    matches!(failure.kind, FailureKind::Panicked | FailureKind::Hung | FailureKind::Refused)
}
