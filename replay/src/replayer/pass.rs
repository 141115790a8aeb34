//! One replay of a recording, a step at a time, that compares every frame.

use super::{Replayer, sync::Twin};
use crate::{
    failure::Failure,
    format::Mark,
    guard,
    recording::{Cursor, Recording},
};
use ratchet_sim::{InputFrame, Simulation, StateHash};
use std::{sync::Arc, time::Duration};

/// A clock, and who is told the frame and the time of each step, with its hash.
#[derive(Clone)]
pub(super) struct StepTimer {
    pub clock: fn() -> Duration,
    pub tell: Arc<dyn Fn(u32, Duration) + Send + Sync>,
}

pub(crate) struct Pass {
    pub simulation: Simulation,
    /// Kept only on request, so that the memory of a plain replay does not grow with its length.
    pub marks: Option<Vec<Mark>>,
    steps: Cursor,
    twin: Option<Twin>,
    pub(super) timer: Option<StepTimer>,
}

impl Pass {
    pub(super) fn new(simulation: Simulation, recording: &Recording, keep_marks: bool) -> Self {
        let was_started = !recording.header().starts_from_snapshot;
        let marks =
            keep_marks.then(|| Mark::made_by(&simulation).filter(|_| was_started).collect());
        Self {
            steps: Cursor::at(recording, simulation.frame()),
            simulation,
            marks,
            twin: None,
            timer: None,
        }
    }

    /// Compares the first frame. From there on, a twin is loaded every `reload_frames`.
    pub(super) fn begin(
        &mut self,
        replayer: &Replayer,
        recording: &Recording,
        reload_frames: Option<u32>,
    ) -> Result<(), Failure> {
        recording.header().changed_asset(&self.simulation).map_or(Ok(()), Err)?;
        self.compare(guard::hash(&self.simulation)?, recording.header().first_hash)?;
        let twin =
            reload_frames.map(|frames| Twin::new(|| replayer.start_recorded(recording), frames));
        self.twin = twin.transpose()?;
        Ok(())
    }

    /// Takes the next step that has a hash. False if there is none.
    pub(super) fn step(&mut self) -> Result<bool, Failure> {
        let Some(recorded) = self.steps.next() else { return Ok(false) };
        let recorded =
            recorded.map_err(|error| Failure::refused(self.simulation.frame(), error))?;
        let begun = self.timer.as_ref().map(|timer| (timer.clock)());
        let hash = self.take(&recorded.input)?;
        if let Some((timer, begun)) = self.timer.as_ref().zip(begun) {
            (timer.tell)(self.simulation.frame(), (timer.clock)().saturating_sub(begun));
        }
        self.compare(hash, recorded.hash).map(|()| true)
    }

    /// Takes the next step with no check at all, to get from a divergence to a keyframe.
    pub(super) fn step_on(&mut self) -> Result<(), Failure> {
        let frame = self.simulation.frame();
        let recorded = self.steps.next().expect("a keyframe lies ahead");
        let recorded = recorded.map_err(|error| Failure::refused(frame, error))?;
        guard::step(&mut self.simulation, &recorded.input)
    }

    /// Takes the step that the recorded run began and never ended.
    pub(super) fn take_unfinished_step(&mut self, recording: &Recording) -> Result<(), Failure> {
        match recording.pending_input() {
            Some(input) => self.take(input).and_then(|_| guard::check(&self.simulation)),
            // A step that failed before it had any input failed in the bot.
            None => guard::bot_input(&self.simulation).map(drop),
        }
    }

    fn take(&mut self, input: &InputFrame) -> Result<StateHash, Failure> {
        let simulation = &mut self.simulation;
        let hash = match &mut self.twin {
            Some(twin) => twin.step(simulation, input),
            None => guard::step(simulation, input).and_then(|()| guard::hash(simulation)),
        }?;
        self.marks.iter_mut().for_each(|marks| marks.extend(Mark::made_by(simulation)));
        Ok(hash)
    }

    fn compare(&self, hash: StateHash, recorded: StateHash) -> Result<(), Failure> {
        if hash != recorded {
            return Err(Failure::diverged(self.simulation.frame()));
        }
        guard::check(&self.simulation)
    }
}
