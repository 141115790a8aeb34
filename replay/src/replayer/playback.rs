//! Moving about in a recording.

use super::{Replayer, checkpoints::Checkpoints};
use crate::{
    failure::{Failure, FailureKind},
    guard,
    recording::{Cursor, Keyframe, Recording},
};
use ratchet_sim::{Error, Simulation};
use std::fmt;

/// Nearer than this, a seek compares every frame.
const SHORT_WAY_FRAMES: u32 = 30;

/// A recording being replayed, which can step and seek either way.
///
/// It compares the hash of each frame that it stops at, and plays on through a divergence;
/// [`failure`](Self::failure) tells of it. A seek skips the frames between, so only
/// [`Replayer::verify`] checks every frame.
///
/// ```no_run
/// # use ratchet_replay::{Recording, Replayer};
/// # let replayer = Replayer::new(ratchet_sim::Games::new());
/// let mut playback = replayer.playback(&Recording::open("boss.rec")?)?;
/// playback.seek(412)?;
/// println!("{}", playback.simulation().dump()?);
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
pub struct Playback {
    recording: Recording,
    simulation: Simulation,
    cursor: Cursor,
    checkpoints: Checkpoints,
    /// The recording's last frame, or the frame before a step that failed.
    reachable_frame: u32,
    failure: Option<Failure>,
}

impl Replayer {
    /// Starts to replay a recording, at its first frame.
    pub fn playback(&self, recording: &Recording) -> Result<Playback, Error> {
        let simulation = self.start_recorded(recording)?;
        let frame = simulation.frame();
        let mut failure = recording.header().changed_asset(&simulation);
        if failure.is_none() && guard::hash(&simulation)? != recording.header().first_hash {
            failure = Some(Failure::diverged(frame));
        }
        let mut checkpoints = Checkpoints::default();
        checkpoints.offer(&simulation);
        Ok(Playback {
            recording: recording.clone(),
            simulation,
            cursor: Cursor::at(recording, frame),
            checkpoints,
            reachable_frame: recording.last_frame(),
            failure,
        })
    }
}

impl Playback {
    /// The recording being replayed.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The game at the present frame.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Gives up the game, to play on from the present frame.
    pub fn into_simulation(self) -> Simulation {
        self.simulation
    }

    /// The present frame.
    pub fn frame(&self) -> u32 {
        self.simulation.frame()
    }

    /// The panic that stops the replay, or else the earliest difference met so far.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// Goes one frame on. It stays and returns false at the last frame, or if the step panics.
    ///
    /// It never enters the step in which the recorded run crashed or hung.
    pub fn step(&mut self) -> Result<bool, Error> {
        self.advance(true)
    }

    /// Goes to any frame, by way of the nearest keyframe or snapshot in memory.
    ///
    /// If a step on the way panics, it stops on the frame before.
    pub fn seek(&mut self, frame: u32) -> Result<(), Error> {
        self.recording.require_frame(frame)?;
        let frame = frame.min(self.reachable_frame);
        self.go_to(frame, Some(self.frame()).filter(|&present| present <= frame))
    }

    /// `present` is the present frame, if stepping on from it is one way to get there.
    fn go_to(&mut self, frame: u32, present: Option<u32>) -> Result<(), Error> {
        let checkpoint = self.checkpoints.nearest(frame).map(|&(kept, _)| kept);
        let keyframe = self.recording.keyframes_up_to(frame).last().copied();
        let keyframe = keyframe.filter(|keyframe| Some(keyframe.frame) > present.max(checkpoint));
        let loaded = keyframe.map(|keyframe| self.load(&keyframe));

        // A keyframe that failed may have spoilt the present state.
        if loaded == Some(false) || (loaded.is_none() && checkpoint > present) {
            let (_, snapshot) =
                self.checkpoints.nearest(frame).expect("the first frame is always kept");
            self.simulation.restore(snapshot)?;
        }
        if loaded.is_some() || checkpoint > present {
            self.cursor = Cursor::at(&self.recording, self.frame());
            self.checkpoints.offer(&self.simulation);
        }
        self.step_to(frame)
    }

    /// Hashing is a large part of a step, so only the frame of arrival is compared. If that
    /// differs, the way is gone over again to find where it went wrong.
    fn step_to(&mut self, frame: u32) -> Result<(), Error> {
        if self.failure.is_none() && frame.saturating_sub(self.frame()) > SHORT_WAY_FRAMES {
            let origin = self.simulation.snapshot();
            while self.frame() < frame && self.advance(self.frame() + 1 == frame)? {}
            if self.failure.as_ref().is_none_or(|it| it.kind != FailureKind::Diverged) {
                return Ok(());
            }
            self.simulation.restore(&origin)?;
            self.cursor = Cursor::at(&self.recording, self.frame());
        }
        while self.frame() < frame && self.advance(true)? {}
        Ok(())
    }

    fn advance(&mut self, compare: bool) -> Result<bool, Error> {
        let frame = self.frame();
        if frame >= self.reachable_frame {
            return Ok(false);
        }
        let Some(step) = self.cursor.next().transpose()? else { return Ok(false) };
        let stepped = guard::step(&mut self.simulation, &step.input);
        match stepped.and_then(|()| compare.then(|| guard::hash(&self.simulation)).transpose()) {
            Ok(hash) => {
                if hash.is_some_and(|hash| hash != step.hash) {
                    self.note(Failure::diverged(frame + 1));
                }
                self.checkpoints.offer(&self.simulation);
                Ok(true)
            }
            Err(failure) => {
                self.note(failure);
                self.reachable_frame = frame;
                self.go_to(frame, None).map(|()| false)
            }
        }
    }

    fn load(&mut self, keyframe: &Keyframe) -> bool {
        let Ok(state) = self.recording.state_at(keyframe) else { return false };
        guard::guard(keyframe.frame, || self.simulation.load(&state)).is_ok()
            && guard::hash(&self.simulation).is_ok_and(|hash| hash == keyframe.hash)
    }

    /// A step that cannot be taken matters more than a divergence before it: it ends the replay.
    fn note(&mut self, failure: Failure) {
        let stops = failure.kind != FailureKind::Diverged;
        let comes_later =
            |noted: &Failure| noted.kind == failure.kind && noted.frame > failure.frame;
        if stops || self.failure.as_ref().is_none_or(comes_later) {
            self.failure = Some(failure);
        }
    }
}

impl fmt::Debug for Playback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback")
            .field("recording", &self.recording)
            .field("frame", &self.frame())
            .finish_non_exhaustive()
    }
}
