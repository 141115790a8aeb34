//! Replaying a recording and comparing every frame, all at once or a few frames at a time.

use super::{
    Replayer,
    pass::{Pass, StepTimer},
    sync::SOAK_RELOAD_FRAMES,
    verdict::{Verdict, changed_versions, corrections_since, renumbered_actions},
};
use crate::{
    failure::{Failure, FailureKind},
    guard,
    recording::Recording,
};
use ratchet_sim::{Error, SavedState};
use std::{fmt, mem, sync::Arc, time::Duration};

/// A [`Replayer::verify`] that can be done in slices, such as between the frames that are drawn.
///
/// Whatever stops the replay is its verdict's failure, with the frame. That includes what `verify`
/// gives as an error, such as an unknown sprite.
///
/// ```no_run
/// # use ratchet_replay::{Recording, Replayer};
/// # let replayer = Replayer::new(ratchet_sim::Games::new());
/// let mut verification = replayer.verification(&Recording::open("boss.rec")?)?;
/// let verdict = loop {
///     match verification.advance(100) {
///         Some(verdict) => break verdict,
///         None => println!("at frame {}", verification.frame()),
///     }
/// };
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
#[must_use]
pub struct Verification {
    job: Job,
    stage: Stage,
}

/// All that outlives a game that hangs.
#[derive(Clone)]
struct Job {
    replayer: Replayer,
    recording: Recording,
    /// How often a twin is loaded afresh, if sync is checked.
    reload_frames: Option<u32>,
    takes_unfinished_step: bool,
    keeps_marks: bool,
    timer: Option<StepTimer>,
    verdict: Verdict,
}

enum Stage {
    Unstarted,
    Comparing(Box<Pass>),
    /// Playing on from a divergence to a keyframe, the nearest recorded state to compare with.
    Explaining(Box<Pass>, Box<SavedState>),
    /// With the replay, if it got to the end.
    Done(Option<Box<Pass>>),
}

impl Replayer {
    /// Replays a recording, comparing the hash and checking the invariants of every frame.
    ///
    /// If the recorded run crashed or hung in a step, it takes that step too. The error is for a
    /// replay that cannot be made at all, as when the game or one of its sprites is unknown.
    pub fn verify(&self, recording: &Recording) -> Result<Verdict, Error> {
        self.verification(recording)?.finish().unless_refused()
    }

    /// Verifies, and on every frame also steps a copy that is loaded from bytes, and one that is
    /// rolled back to a snapshot.
    ///
    /// This exposes state that a save or a snapshot misses, and names the fields that it reaches.
    pub fn verify_sync(&self, recording: &Recording) -> Result<Verdict, Error> {
        self.verification(recording)?.sync().finish().unless_refused()
    }

    /// A verification that has run no game code yet. It fails only if the game is unknown. It is
    /// not API.
    #[doc(hidden)]
    pub fn verification(&self, recording: &Recording) -> Result<Verification, Error> {
        let info = self.game_of(recording.game(), recording.path())?.info();
        let verdict = Verdict {
            frames: recording.frames(),
            hash: recording.last_hash(),
            failure: None,
            damage: recording.damage(),
            notes: changed_versions(recording, info),
        };
        let job = Job {
            replayer: self.clone(),
            recording: recording.clone(),
            reload_frames: was_unsynced(recording).then_some(1),
            takes_unfinished_step: true,
            keeps_marks: false,
            timer: None,
            verdict,
        };
        Ok(Verification { job, stage: Stage::Unstarted })
    }
}

impl Verification {
    /// Also checks sync, as [`Replayer::verify_sync`] does. Call it before the first slice.
    pub fn sync(mut self) -> Self {
        self.job.reload_frames = Some(1);
        self
    }

    /// Leaves out the step in which the recorded run crashed, hung or was killed, since that could
    /// end this program too. If the recording says how that step failed, the verdict says the same.
    pub fn without_unfinished_step(mut self) -> Self {
        self.job.takes_unfinished_step = false;
        self
    }

    /// Tells the frame and the time of each step.
    pub fn timing_steps(
        mut self,
        clock: fn() -> Duration,
        tell: impl Fn(u32, Duration) + Send + Sync + 'static,
    ) -> Self {
        self.job.timer = Some(StepTimer { clock, tell: Arc::new(tell) });
        self
    }

    pub(crate) fn keeping_marks(mut self) -> Self {
        self.job.keeps_marks = true;
        self
    }

    /// The frame that the replay has reached, or the last frame once there is a verdict.
    pub fn frame(&self) -> u32 {
        match &self.stage {
            Stage::Unstarted => self.job.recording.first_frame(),
            Stage::Comparing(pass) | Stage::Explaining(pass, _) => pass.simulation.frame(),
            Stage::Done(_) => self.job.recording.last_frame(),
        }
    }

    /// Takes at most this many steps, and gives the verdict once there is one. Starting the game
    /// counts as a step. It runs on the calling thread, so a hang is not noticed.
    pub fn advance(&mut self, steps: u32) -> Option<Verdict> {
        for _ in 0..steps {
            if self.is_done() {
                break;
            }
            self.step();
        }
        self.is_done().then(|| self.job.verdict.clone())
    }

    /// Does all the rest, with the replayer's [timeout](Replayer::timeout).
    pub fn finish(self) -> Verdict {
        self.finish_with_replay().0
    }

    /// The verdict, and the replay if it got to the end.
    pub(crate) fn finish_with_replay(self) -> (Verdict, Option<Box<Pass>>) {
        // In two parts, so that a hang on the way to a keyframe does not lose the divergence.
        let compared = self.watched(|it| it.job.verdict.failure.is_some());
        let Self { job, stage } = compared.watched(|_| false);
        (job.verdict, if let Stage::Done(pass) = stage { pass } else { None })
    }

    fn watched(mut self, pauses: fn(&Self) -> bool) -> Self {
        if self.is_done() {
            return self;
        }
        let mut job = self.job.clone();
        let stepped = job.replayer.watch(move |_| {
            while !self.is_done() && !pauses(&self) {
                self.step();
            }
            self
        });
        stepped.unwrap_or_else(|hang| Self { stage: job.stop(hang), job })
    }

    fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done(_))
    }

    fn step(&mut self) {
        let job = &mut self.job;
        self.stage = match mem::replace(&mut self.stage, Stage::Done(None)) {
            Stage::Unstarted => job.start(),
            Stage::Comparing(pass) => job.compare(pass),
            Stage::Explaining(pass, keyframe) => job.explain(pass, keyframe),
            done @ Stage::Done(_) => Ok(done),
        }
        .unwrap_or_else(|failure| job.stop(failure));
    }
}

impl Job {
    fn start(&mut self) -> Result<Stage, Failure> {
        let simulation = self.replayer.start_recorded(&self.recording)?;
        let mut pass = Box::new(Pass::new(simulation, &self.recording, self.keeps_marks));
        // With a twin, a step is taken three times.
        pass.timer = self.timer.clone().filter(|_| self.reload_frames.is_none());
        match pass.begin(&self.replayer, &self.recording, self.reload_frames) {
            Ok(()) => Ok(Stage::Comparing(pass)),
            Err(failure) => self.fail(pass, failure),
        }
    }

    fn compare(&mut self, mut pass: Box<Pass>) -> Result<Stage, Failure> {
        let done = pass.simulation.frame() - self.recording.first_frame();
        self.replayer.report_frames(done, self.recording.frames());
        match pass.step() {
            Ok(true) => Ok(Stage::Comparing(pass)),
            Ok(false) => self.end(pass),
            Err(failure) => self.fail(pass, failure),
        }
    }

    /// Every recorded frame was as it should be.
    fn end(&mut self, mut pass: Box<Pass>) -> Result<Stage, Failure> {
        let (recording, recorded_failure) = (&self.recording, self.recording.failure());
        let failed_in_step = recorded_failure.is_some_and(|it| it.frame > recording.last_frame());
        if failed_in_step || recording.pending_input().is_some() {
            if !self.takes_unfinished_step {
                return recorded_failure.cloned().map_or(Ok(Stage::Done(Some(pass))), Err);
            }
            pass.take_unfinished_step(recording)?;
        }
        // Some faults show only a few steps after a load, as the soak that found them saw it.
        if was_unsynced(recording) && self.reload_frames != Some(SOAK_RELOAD_FRAMES) {
            self.reload_frames = Some(SOAK_RELOAD_FRAMES);
            return Ok(Stage::Unstarted);
        }
        if let Some(failure) = recorded_failure {
            self.verdict.notes.push(format!("this no longer happens: {failure}"));
            self.verdict.notes.extend(renumbered_actions(recording, pass.simulation.info()));
        }
        Ok(Stage::Done(Some(pass)))
    }

    /// Only a divergence goes on, to have its fields named.
    fn fail(&mut self, pass: Box<Pass>, failure: Failure) -> Result<Stage, Failure> {
        if failure.kind != FailureKind::Diverged {
            return Err(failure);
        }
        let (recording, notes) = (&self.recording, &mut self.verdict.notes);
        notes.extend(corrections_since(recording));
        notes.extend(renumbered_actions(recording, pass.simulation.info()));
        let mut keyframes = recording.keyframes_from(failure.frame).iter();
        let keyframe = keyframes.find_map(|keyframe| recording.state_at(keyframe).ok());
        if keyframe.is_none() {
            notes.push("no keyframe follows, so the fields cannot be named".to_owned());
        }
        let mut help = self.replayer.bless_help("bless", recording);
        if self.reload_frames.is_none() {
            help += "; if nothing has changed, try `verify --sync`";
        }
        let fields_frame = keyframe.as_ref().map_or(failure.frame, SavedState::frame);
        self.verdict.failure = Some(Failure { fields_frame, ..failure }.with_help(help));
        Ok(keyframe.map_or(Stage::Done(None), |it| Stage::Explaining(pass, Box::new(it))))
    }

    fn explain(
        &mut self,
        mut pass: Box<Pass>,
        keyframe: Box<SavedState>,
    ) -> Result<Stage, Failure> {
        let frame = keyframe.frame();
        if pass.simulation.frame() < frame {
            return pass.step_on().map(|()| Stage::Explaining(pass, keyframe));
        }
        let fields = guard::save(&pass.simulation)?.diff(&keyframe);
        if fields.is_empty() {
            let note = format!("by the next keyframe, at frame {frame}, they agree again");
            self.verdict.notes.push(note);
        }
        if let Some(divergence) = &mut self.verdict.failure {
            divergence.fields = fields;
        }
        Ok(Stage::Done(None))
    }

    fn stop(&mut self, failure: Failure) -> Stage {
        // A corrected result can break a check, or an asset, before any hash is compared.
        let was_recorded = self.recording.failure().is_some_and(|it| it.frame == failure.frame);
        if self.verdict.failure.is_none() && !was_recorded {
            self.verdict.notes.extend(corrections_since(&self.recording));
        }
        match &self.verdict.failure {
            Some(Failure { fields_frame, .. }) => {
                let error = Error::from(failure);
                let note = format!("the keyframe at frame {fields_frame} was not reached: {error}");
                self.verdict.notes.push(note);
            }
            None if failure.kind == FailureKind::AssetChanged => {
                let help = self.replayer.bless_help("bless", &self.recording);
                self.verdict.failure = Some(failure.with_help(help));
            }
            None => self.verdict.failure = Some(failure.in_file(self.recording.path())),
        }
        Stage::Done(None)
    }
}

fn was_unsynced(recording: &Recording) -> bool {
    recording.failure().is_some_and(|failure| failure.kind == FailureKind::Unsynced)
}

impl fmt::Debug for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verification")
            .field("recording", &self.job.recording)
            .field("frame", &self.frame())
            .finish_non_exhaustive()
    }
}
