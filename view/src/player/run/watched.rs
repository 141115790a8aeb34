//! A recording that is being watched.

use super::{
    Abilities, Live, NamedFrame, Run, Standing, Trails, Work, live::Origin, retake::Retake,
};
use crate::player::{
    clock::Slice,
    controls::Controls,
    host::{Check, Host},
};
use ratchet_replay::{Ending, Failure, FailureKind, Playback, Recording, Replayer};
use ratchet_sim::{Error, Id, Simulation};
use std::{ops::RangeInclusive, path::Path};

pub(crate) struct Watched {
    /// The recording as it was opened, with the assets that it was opened with.
    original: (Replayer, Recording),
    fingerprints: Vec<(String, u64)>,
    shown: Reel,
    retake: Option<Retake>,
    /// There while the reel is a retake.
    trails: Option<Trails>,
    warning: Option<Error>,
}

/// A recording in replay, and what is known of it.
struct Reel {
    replayer: Replayer,
    playback: Playback,
    marks: Vec<NamedFrame>,
    /// A whole `verify`, which finds a divergence long before the playback gets there.
    check: Option<Box<dyn Check>>,
    /// What the file says stands until the check has its own answer.
    checked_failure: Option<Failure>,
}

impl Reel {
    fn open(replayer: &Replayer, recording: &Recording) -> Result<Self, Error> {
        let playback = replayer.playback(recording)?;
        let assets = playback.simulation().world().assets().clone();
        Ok(Self {
            replayer: replayer.clone().with_assets(recording.game(), assets),
            playback,
            marks: recording.marks()?.into_iter().map(|mark| (mark.frame, mark.name)).collect(),
            check: None,
            checked_failure: match recording.ending() {
                Ending::Failed(failure) => Some(failure.clone()),
                _ => None,
            },
        })
    }

    fn checked(self, host: &dyn Host) -> Result<Self, Error> {
        let recording = self.playback.recording();
        let mut verification = self.replayer.verification(recording)?;
        // A file with no end may be that of a game that aborted, and in a browser every panic
        // aborts. Taking that last step again would end this program too.
        if recording.damage().is_some() || cfg!(panic = "abort") {
            verification = verification.without_unfinished_step();
        }
        Ok(Self { check: Some(host.start_check(verification)), ..self })
    }

    /// The check's comes first and so wins a tie: it also names the fields that differ.
    fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.checked_failure.iter().chain(self.playback.failure())
    }
}

impl Watched {
    pub(crate) fn open(
        replayer: &Replayer,
        recording: &Recording,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        let shown = Reel::open(replayer, recording)?.checked(host)?;
        Ok(Self {
            original: (shown.replayer.clone(), recording.clone()),
            fingerprints: shown.playback.simulation().world().assets().fingerprints(),
            shown,
            retake: None,
            trails: None,
            warning: None,
        })
    }

    fn recording(&self) -> &Recording {
        self.shown.playback.recording()
    }

    fn last_reachable(&self) -> u32 {
        match self.failure() {
            Some((frame, failure)) if never_ends(failure) => frame,
            _ => self.recording().last_frame(),
        }
    }

    /// Changes reels, and stays at the same frame if the new one has it.
    fn show(&mut self, mut reel: Reel, trails: Option<Trails>) -> Result<(), Error> {
        reel.playback.seek(self.frame().min(reel.playback.recording().last_frame()))?;
        (self.shown, self.trails) = (reel, trails);
        Ok(())
    }

    fn show_retake(&mut self, replayer: &Replayer, recording: &Recording) -> Result<(), Error> {
        let trails = Trails::new([(&self.original.0, &self.original.1), (replayer, recording)])?;
        self.show(Reel::open(replayer, recording)?, Some(trails))
    }
}

impl Run for Watched {
    fn abilities(&self) -> Abilities {
        let is_taken_over = true;
        Abilities { pauses: true, seeks: true, is_taken_over, saves: true, ..Abilities::default() }
    }

    fn standing(&self) -> Standing {
        match self {
            Self { retake: Some(_), .. } => Standing::Retaking,
            Self { trails: Some(_), .. } => Standing::Retaken,
            _ if self.shown.check.is_some() => Standing::Verifying,
            _ if self.recording().damage().is_some() => Standing::Incomplete,
            _ => Standing::Verified,
        }
    }

    fn simulation(&self) -> &Simulation {
        self.shown.playback.simulation()
    }

    fn frames(&self) -> RangeInclusive<u32> {
        self.recording().first_frame()..=self.recording().last_frame()
    }

    fn marks(&self) -> &[NamedFrame] {
        &self.shown.marks
    }

    fn path(&self) -> Option<&Path> {
        Some(self.original.1.path())
    }

    fn step(&mut self, _: &mut Controls, _: &mut dyn Host) -> Result<bool, Error> {
        let stepped = if self.is_at_end() { Ok(false) } else { self.shown.playback.step() };
        Ok(stepped.unwrap_or_else(|error| {
            self.warning = Some(error);
            false
        }))
    }

    fn seek(&mut self, frame: u32) -> Result<(), Error> {
        self.shown.playback.seek(frame.min(self.last_reachable()))
    }

    fn take_warning(&mut self) -> Option<Error> {
        self.warning.take()
    }

    /// An edit that the rules cannot see leaves the recording as it is.
    fn take_edit(&mut self, replayer: &Replayer, host: &mut dyn Host) -> Result<(), Error> {
        let reel = Reel::open(replayer, &self.original.1)?;
        if reel.playback.simulation().world().assets().fingerprints() == self.fingerprints {
            self.show(reel.checked(host)?, None)?;
            self.retake = None;
        } else {
            self.retake = Some(Retake::begin(replayer, &self.original.1)?);
        }
        Ok(())
    }

    fn to_bytes(&mut self) -> Result<Vec<u8>, Error> {
        self.original.1.to_bytes()
    }

    fn is_at_end(&self) -> bool {
        self.frame() >= self.last_reachable()
    }

    /// The failure at this frame, or else the earliest known.
    fn failure(&self) -> Option<(u32, &Failure)> {
        let (first, last) = self.frames().into_inner();
        let stops = self.shown.failures().map(|failure| {
            let frame = failure.frame.saturating_sub(u32::from(never_ends(failure)));
            (frame.clamp(first, last), failure)
        });
        stops.min_by_key(|&(frame, _)| (frame != self.frame(), frame))
    }

    fn work(&mut self, slice: Slice, inspected: Option<Id>) -> Work {
        if let Some(mut retake) = self.retake.take() {
            let Some(recording) = retake.work(slice) else {
                self.retake = Some(retake);
                return Work::None;
            };
            self.warning = recording.and_then(|it| self.show_retake(&retake.replayer, &it)).err();
            return Work::Replaced;
        }
        if let Some(verdict) = self.shown.check.as_mut().and_then(|check| check.poll(slice)) {
            (self.shown.checked_failure, self.shown.check) = (verdict.failure, None);
            return Work::Progress;
        }
        let frame = self.frame();
        self.trails.as_mut().map_or(Work::None, |it| it.follow(inspected, frame, slice))
    }

    fn trails(&self) -> Option<&Trails> {
        self.trails.as_ref()
    }

    /// The new recording starts as a copy of this one, unless a replay from the start is known to
    /// go wrong before the frame shown. A seek can still get there, by way of a keyframe.
    fn take_over(&self, host: &mut dyn Host) -> Option<Result<Live, Error>> {
        let is_behind = |it: &Failure| it.kind == FailureKind::Diverged && it.frame <= self.frame();
        let origin = match self.shown.failures().any(is_behind) {
            true => Origin::Snapshot,
            false => Origin::CopyOf(self.recording()),
        };
        Some(Live::taking_over(&self.shown.replayer, self.simulation(), origin, self.marks(), host))
    }
}

/// Whether the failure is of a step that leaves no frame to show.
fn never_ends(failure: &Failure) -> bool {
    matches!(failure.kind, FailureKind::Panicked | FailureKind::Hung | FailureKind::Refused)
}
