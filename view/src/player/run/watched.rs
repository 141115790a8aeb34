//! A recording that is being watched.

use super::{
    Abilities, Live, NamedFrame, Run, Standing, StepTimes, Trails, Work, live::Origin, negligible,
    retake::Retake,
};
use crate::player::{
    clock::Slice,
    controls::Controls,
    host::{Check, Host},
};
use ratchet_replay::{Ending, Failure, FailureKind, Playback, Recording, Replayer};
use ratchet_sim::{Error, Id, Simulation};
use std::{
    ops::RangeInclusive,
    path::Path,
    sync::{Arc, Mutex},
    time::Duration,
};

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
    step_times: StepTimes,
    /// The frames and times of the steps that a check has taken since the last look.
    arrivals: Arc<Mutex<Vec<(u32, Duration)>>>,
    recheck: Recheck,
}

/// Another check, only for its times. A pause of the machine seldom strikes the same frame twice.
enum Recheck {
    None,
    Due,
    /// With the longest step time before it began.
    Running(Box<dyn Check>, Duration),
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
            step_times: StepTimes::from_frame(recording.first_frame()),
            arrivals: Arc::default(),
            recheck: Recheck::None,
        })
    }

    fn checked(self, host: &dyn Host) -> Result<Self, Error> {
        Ok(Self { check: Some(self.start_check(host)?), ..self })
    }

    fn start_check(&self, host: &dyn Host) -> Result<Box<dyn Check>, Error> {
        let (recording, arrivals) = (self.playback.recording(), Arc::downgrade(&self.arrivals));
        let tell = move |frame, time| {
            if let Some(Ok(mut arrivals)) = arrivals.upgrade().as_deref().map(Mutex::lock) {
                arrivals.push((frame, time));
            }
        };
        let mut verification =
            self.replayer.verification(recording)?.timing_steps(host.clock().0, tell);
        // A file with no end may be that of a game that aborted, and in a browser every panic
        // aborts. Taking that last step again would end this program too.
        if recording.damage().is_some() || cfg!(panic = "abort") {
            verification = verification.without_unfinished_step();
        }
        Ok(host.start_check(verification))
    }

    /// Lets the checks go on, and takes what they have found.
    fn follow_checks(&mut self, slice: Slice) -> Work {
        let verdict = self.check.as_mut().and_then(|check| check.poll(slice));
        let rechecked = match &mut self.recheck {
            Recheck::Running(check, before) => check.poll(slice).map(|_| *before),
            _ => None,
        };
        let arrivals = self.arrivals.try_lock().map(|mut it| std::mem::take(&mut *it));
        let arrivals = arrivals.unwrap_or_default();
        arrivals.iter().for_each(|&(frame, time)| self.step_times.note(frame, time));
        if let Some(before) = rechecked {
            // If the tallest spike was false, so may the next be.
            let is_due = self.has_spike() && self.longest_step() < before * 3 / 4;
            self.recheck = if is_due { Recheck::Due } else { Recheck::None };
        }
        let Some(verdict) = verdict else {
            return if arrivals.is_empty() { Work::None } else { Work::Progress };
        };
        // A step that hangs would take a thread with it each time.
        if self.has_spike()
            && verdict.failure.as_ref().is_none_or(|it| it.kind != FailureKind::Hung)
        {
            self.recheck = Recheck::Due;
        }
        (self.checked_failure, self.check) = (verdict.failure, None);
        Work::Progress
    }

    fn longest_step(&self) -> Duration {
        self.step_times.longest(&(0..=u32::MAX)).unwrap_or_default()
    }

    fn has_spike(&self) -> bool {
        self.longest_step() > negligible(self.playback.recording().tick_rate())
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

    fn step(&mut self, _: &mut Controls, host: &mut dyn Host) -> Result<bool, Error> {
        let stopwatch = host.clock().start();
        let stepped = if self.is_at_end() { Ok(false) } else { self.shown.playback.step() };
        if stepped == Ok(true) {
            self.shown.step_times.note(self.frame(), stopwatch.elapsed());
        }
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
        if self.shown.follow_checks(slice) == Work::Progress {
            return Work::Progress;
        }
        let frame = self.frame();
        self.trails.as_mut().map_or(Work::None, |it| it.follow(inspected, frame, slice))
    }

    fn step_times(&self) -> Option<&StepTimes> {
        Some(&self.shown.step_times)
    }

    fn confirm_step_times(&mut self, host: &dyn Host) {
        if matches!(self.shown.recheck, Recheck::Due) {
            let (check, longest) = (self.shown.start_check(host), self.shown.longest_step());
            self.shown.recheck = check.map_or(Recheck::None, |it| Recheck::Running(it, longest));
        }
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
        let Reel { replayer, marks, step_times, .. } = &self.shown;
        Some(Live::taking_over(replayer, self.simulation(), origin, marks, step_times, host))
    }
}

/// Whether the failure is of a step that leaves no frame to show.
fn never_ends(failure: &Failure) -> bool {
    matches!(failure.kind, FailureKind::Panicked | FailureKind::Hung | FailureKind::Refused)
}
