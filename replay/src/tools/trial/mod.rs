//! Trying input on a game, making it short, and recording it: what `soak` and `explore` share.

mod batch;
mod shrink;

pub(super) use batch::{check_folder, check_shard, create_in};
pub(super) use shrink::{shrink_failure, shrink_to_mark, signature};

use crate::{
    failure::{Failure, FailureKind},
    guard::{self, watchdog::watch},
    input::spans::{Span, SpanPlayer},
    recording::Writer,
    replayer::{LoadedGame, sync::Twin},
};
use ratchet_host::NewFile;
use ratchet_sim::{Error, ErrorKind, Event, InputFrame, SavedState, Setup, Simulation};
use std::time::Duration;

/// What a run begins from. Its input is counted from there.
#[derive(Clone)]
pub(crate) struct Start {
    pub game: LoadedGame,
    pub setup: Setup,
    pub state: Option<SavedState>,
}

impl Start {
    pub fn simulation(&self) -> Result<Simulation, Failure> {
        match &self.state {
            Some(state) => self.game.start_from(state),
            None => self.game.start(&self.setup),
        }
    }

    /// How many steps lead to this frame.
    pub fn steps_to(&self, frame: u32) -> u32 {
        frame.saturating_sub(self.state.as_ref().map_or(0, SavedState::frame))
    }
}

#[derive(Clone)]
pub(super) struct Trial {
    pub start: Start,
    /// How often a twin is loaded afresh, if sync is checked.
    pub reload_frames: Option<u32>,
    /// The mark that ends it, if one does. It then hashes nothing, which halves its cost.
    pub mark: Option<String>,
}

impl Trial {
    pub fn new(start: &Start) -> Self {
        Self { start: start.clone(), reload_frames: None, mark: None }
    }

    /// Plays until something fails, the game quits or the frames run out. If it makes its mark, it
    /// gives the steps to there.
    pub fn run(
        &self,
        timeout: Option<Duration>,
        frames: u32,
        input_at: impl FnMut(u32) -> InputFrame + Send + 'static,
    ) -> Result<Option<u32>, Failure> {
        let trial = self.clone();
        watch(timeout, move || guard::quietly(|| trial.play(frames, input_at))).flatten()
    }

    pub fn run_spans(
        &self,
        timeout: Option<Duration>,
        frames: u32,
        spans: Vec<Span>,
    ) -> Result<Option<u32>, Failure> {
        let mut inputs = SpanPlayer::new(spans);
        self.run(timeout, frames, move |frame| inputs.input_at(frame))
    }

    fn play(
        &self,
        frames: u32,
        mut input_at: impl FnMut(u32) -> InputFrame,
    ) -> Result<Option<u32>, Failure> {
        let mut simulation = self.start.simulation()?;
        guard::hash(&simulation)?;
        guard::check(&simulation)?;
        let twin = self.reload_frames.map(|frames| Twin::new(|| self.start.simulation(), frames));
        let mut twin = twin.transpose()?;
        for frame in 0..frames {
            let input = input_at(frame);
            match &mut twin {
                Some(twin) => twin.step(&mut simulation, &input).map(drop)?,
                None => guard::step(&mut simulation, &input)?,
            }
            if twin.is_none() && self.mark.is_none() {
                guard::hash(&simulation)?;
            }
            guard::check(&simulation)?;
            if self.mark.as_ref().is_some_and(|mark| has_made(&simulation, mark)) {
                return Ok(Some(frame + 1));
            }
            if simulation.events().iter().any(|event| matches!(event, Event::Quit)) {
                break;
            }
        }
        Ok(None)
    }
}

fn has_made(simulation: &Simulation, mark: &str) -> bool {
    simulation.events().iter().any(|event| matches!(event, Event::Mark(name) if name == mark))
}

impl Start {
    /// Writes the run that ends in `failure`. False if the game does not reach its first frame.
    pub fn record_failure(
        &self,
        timeout: Option<Duration>,
        spans: Vec<Span>,
        failure: &Failure,
        file: NewFile,
    ) -> Result<bool, Error> {
        // A step that never ended is stored by its input alone, and is not taken again.
        let step_ended = matches!(failure.kind, FailureKind::Invariant | FailureKind::Unsynced);
        let Some(frames) = self.steps_to(failure.frame).checked_sub((!step_ended).into()) else {
            return Ok(false);
        };
        let failure = failure.clone();
        let written =
            self.record(timeout, spans, frames, file, move |mut writer, simulation, next| {
                writer.keyframe(simulation);
                writer.end((!step_ended).then_some(&next), Some(&failure))
            });
        match written {
            // A game that is not deterministic may fail sooner this time.
            Err(error) if error.kind() == ErrorKind::Game => Ok(false),
            written => written.map(|()| true),
        }
    }

    /// Writes the run whose last step makes `mark`.
    pub fn record_mark(
        &self,
        timeout: Option<Duration>,
        spans: Vec<Span>,
        frames: u32,
        mark: &str,
        file: NewFile,
    ) -> Result<(), Error> {
        let name = mark.to_owned();
        let written = self.record(timeout, spans, frames, file, move |writer, simulation, _| {
            if has_made(simulation, &name) {
                return writer.finish(simulation);
            }
            Err(Error::new(ErrorKind::Game, "the same input does not make it a second time")
                .with_help("the game keeps state outside its struct and its World: try `soak`"))
        });
        written.map_err(|error| error.within(format_args!("recording the mark {mark}")))
    }

    /// `end` is given the game after these frames, and the input that comes next.
    fn record(
        &self,
        timeout: Option<Duration>,
        spans: Vec<Span>,
        frames: u32,
        file: NewFile,
        end: impl FnOnce(Writer, &Simulation, InputFrame) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let (start, mut inputs, _litter) = (self.clone(), SpanPlayer::new(spans), file.remover());
        let write = move || {
            let mut simulation = start.simulation()?;
            let hash = guard::hash(&simulation)?;
            let mut writer =
                Writer::start(Box::new(file), &simulation, hash, start.state.is_some())?;
            for frame in 0..frames {
                let input = inputs.input_at(frame);
                guard::step(&mut simulation, &input)?;
                writer.push(&simulation, &input, guard::hash(&simulation)?)?;
            }
            end(writer, &simulation, inputs.input_at(frames))
        };
        watch(timeout, write).map_err(Error::from).flatten()
    }
}
