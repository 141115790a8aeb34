//! The match as far as it is confirmed, and its recording.

use super::{Ending, Local, Terms};
use crate::{
    failure::{Failure, FailureKind},
    format::Header,
    guard,
    recording::Recorder,
};
use ratchet_sim::{Difference, Error, InputFrame, Simulation, StateHash};

/// The simulation that takes only the host's log.
pub struct Ledger {
    pub(super) simulation: Simulation,
    /// Of the last step.
    pub(super) input: InputFrame,
    pub(super) hash: StateHash,
    recorder: Option<Recorder>,
    warning: Option<Error>,
    checks: bool,
}

impl Ledger {
    pub(super) fn new(simulation: Simulation, terms: &Terms) -> Result<Self, Failure> {
        let (hash, input) = (guard::hash(&simulation)?, InputFrame::default());
        Ok(Self { simulation, input, hash, recorder: None, warning: None, checks: terms.checks })
    }

    /// The last frame that is confirmed.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Its hash.
    pub fn hash(&self) -> StateHash {
        self.hash
    }

    /// The recording, while it is being written.
    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut()
    }

    /// Why the recording has stopped, once.
    pub fn take_warning(&mut self) -> Option<Error> {
        self.warning.take().or_else(|| self.recorder.as_mut()?.take_error())
    }

    pub(super) fn frame(&self) -> u32 {
        self.simulation.frame()
    }

    /// It must be at frame 0.
    pub(super) fn header(&self) -> Header {
        Header::of(&self.simulation, self.hash, false)
    }

    pub(super) fn begin_recording(&mut self, local: &mut dyn Local) -> Result<(), Ending> {
        self.recorder = local.recorder(&self.simulation).map_err(Ending::Broken)?;
        Ok(())
    }

    pub(super) fn step(&mut self, input: &InputFrame) -> Result<(), Failure> {
        let Self { simulation, recorder, .. } = self;
        recorder.iter_mut().for_each(|recorder| recorder.before_step(simulation, input));
        let stepped = guard::step(simulation, input).and_then(|()| guard::hash(simulation));
        let checked = stepped.and_then(|hash| {
            (self.input, self.hash) = (*input, hash);
            recorder.iter_mut().for_each(|recorder| recorder.after_step(simulation, hash));
            if self.checks { guard::check(simulation) } else { Ok(()) }
        });
        if let Err(failure) = &checked
            && let Some(mut recorder) = self.recorder.take()
        {
            recorder.fail(failure);
            self.warning = recorder.take_error();
        }
        checked
    }

    pub(super) fn end_recording(&mut self) {
        if let Some(recorder) = self.recorder.take() {
            self.warning = recorder.finish(&self.simulation).err();
        }
    }
}

/// `fields` has the frame that was compared, and this machine's values on the left.
pub(super) fn desync(frame: u32, other: &str, fields: Option<(u32, Vec<Difference>)>) -> Failure {
    let message = format!("desync: the state differs from that of {other}");
    let (fields_frame, fields) = fields.unwrap_or((frame, Vec::new()));
    let help = match fields.is_empty() {
        true => "the fields could not be had: `diff` the recordings of the two machines",
        false => {
            "the game depends on something besides its state and input: `verify --sync` a recording"
        }
    };
    let failure = Failure::new(FailureKind::Desynced, frame, message);
    Failure { fields, fields_frame, ..failure }.with_help(help)
}
