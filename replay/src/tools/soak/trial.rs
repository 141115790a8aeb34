//! One attempt to make a game fail.

use crate::{
    failure::{Failure, FailureKind},
    guard::{self, watchdog::watch},
    input::spans::{Span, SpanPlayer},
    recording::Writer,
    replayer::{LoadedGame, sync::Twin},
};
use ratchet_host::NewFile;
use ratchet_sim::{Error, Event, InputFrame, Setup};
use std::time::Duration;

#[derive(Clone)]
pub(super) struct Trial {
    pub game: LoadedGame,
    pub setup: Setup,
    /// How often a twin is loaded afresh, if sync is checked.
    pub reload_frames: Option<u32>,
}

impl Trial {
    /// Plays until something fails, the game quits or the frames run out.
    pub fn run(
        &self,
        timeout: Option<Duration>,
        frames: u32,
        input_at: impl FnMut(u32) -> InputFrame + Send + 'static,
    ) -> Result<(), Failure> {
        let trial = self.clone();
        watch(timeout, move || guard::quietly(|| trial.play(frames, input_at))).flatten()
    }

    pub fn run_spans(
        &self,
        timeout: Option<Duration>,
        frames: u32,
        spans: Vec<Span>,
    ) -> Result<(), Failure> {
        let mut inputs = SpanPlayer::new(spans);
        self.run(timeout, frames, move |frame| inputs.input_at(frame))
    }

    fn play(
        &self,
        frames: u32,
        mut input_at: impl FnMut(u32) -> InputFrame,
    ) -> Result<(), Failure> {
        let mut simulation = self.game.start(&self.setup)?;
        guard::hash(&simulation)?;
        guard::check(&simulation)?;
        let twin =
            self.reload_frames.map(|frames| Twin::new(|| self.game.start(&self.setup), frames));
        let mut twin = twin.transpose()?;
        for frame in 0..frames {
            let input = input_at(frame);
            match &mut twin {
                Some(twin) => twin.step(&mut simulation, &input)?,
                None => {
                    guard::step(&mut simulation, &input).and_then(|()| guard::hash(&simulation))?
                }
            };
            guard::check(&simulation)?;
            if simulation.events().iter().any(|event| matches!(event, Event::Quit)) {
                break;
            }
        }
        Ok(())
    }

    /// Writes the run that ends in `failure`. False if the game does not reach its first frame.
    pub fn record(
        &self,
        timeout: Option<Duration>,
        mut inputs: SpanPlayer,
        failure: &Failure,
        file: NewFile,
    ) -> Result<bool, Error> {
        // A step that never ended is stored by its input alone, and is not taken again.
        let step_ended = matches!(failure.kind, FailureKind::Invariant | FailureKind::Unsynced);
        let Some(frames) = failure.frame.checked_sub((!step_ended).into()) else {
            return Ok(false);
        };
        let (trial, failure, _litter) = (self.clone(), failure.clone(), file.remover());
        let write = move || {
            let mut simulation = trial.game.start(&trial.setup)?;
            let mut writer =
                Writer::start(Box::new(file), &simulation, guard::hash(&simulation)?, false)?;
            for frame in 0..frames {
                let input = inputs.input_at(frame);
                guard::step(&mut simulation, &input)?;
                writer.push(&simulation, &input, guard::hash(&simulation)?)?;
            }
            writer.keyframe(&simulation);
            writer.end((!step_ended).then(|| inputs.input_at(frames)).as_ref(), Some(&failure))
        };
        match watch(timeout, write).map_err(Error::from).flatten() {
            // A game that is not deterministic may fail sooner this time.
            Err(error) if error.kind() == ratchet_sim::ErrorKind::Game => Ok(false),
            written => written.map(|()| true),
        }
    }
}
