//! Recording a run as it happens.

use super::{Destination, Recording, Writer};
#[cfg(not(target_family = "wasm"))]
use crate::files::Existing;
use crate::{failure::Failure, guard};
use ratchet_sim::{Error, ErrorKind, Event, InputFrame, Simulation, StateHash};
use std::{
    fmt,
    path::{Path, PathBuf},
};

/// Steps a simulation and writes its recording, in a game loop of your own.
///
/// Each input is in the file before the game sees it, so a game that panics, aborts, or hangs and
/// is killed leaves a recording that does the same again. If the disk fills, the game goes on
/// unrecorded and [`take_error`](Self::take_error) says so.
///
/// Where there are threads, a large keyframe is encoded on one, and reaches the file a little late.
///
/// ```no_run
/// # use ratchet_replay::{Existing, Recorder};
/// # use ratchet_sim::{Error, InputFrame, Simulation};
/// fn play(mut simulation: Simulation, inputs: &[InputFrame]) -> Result<(), Error> {
///     let mut recorder = Recorder::create("game.rec", &simulation, Existing::Keep)?;
///     for input in inputs {
///         recorder.step(&mut simulation, input)?;
///     }
///     recorder.finish(&simulation)
/// }
/// ```
pub struct Recorder {
    /// `None` once the file has ended, or could not be written.
    writer: Option<Writer>,
    destination: Destination,
    /// Differs from the destination's name while an older file is waiting to be replaced.
    path: PathBuf,
    first_frame: u32,
    pending_input: Option<InputFrame>,
    error: Option<Error>,
}

#[cfg(not(target_family = "wasm"))]
impl Recorder {
    /// [`create_in`](Self::create_in) a [file](Destination::File).
    pub fn create<G>(
        path: impl AsRef<Path>,
        simulation: &Simulation<G>,
        existing: Existing,
    ) -> Result<Self, Error> {
        Self::create_in(&Destination::File(path.as_ref().into(), existing), simulation)
    }

    /// [`create_after_load_in`](Self::create_after_load_in) a file.
    pub fn create_after_load<G>(
        path: impl AsRef<Path>,
        simulation: &Simulation<G>,
        existing: Existing,
    ) -> Result<Self, Error> {
        Self::create_after_load_in(&Destination::File(path.as_ref().into(), existing), simulation)
    }

    /// [`branch_in`](Self::branch_in) a file.
    pub fn branch<G>(
        path: impl AsRef<Path>,
        recording: &Recording,
        simulation: &Simulation<G>,
        existing: Existing,
    ) -> Result<Self, Error> {
        Self::branch_in(&Destination::File(path.as_ref().into(), existing), recording, simulation)
    }
}

impl Recorder {
    /// Records a simulation that has just been started from its setup. One that is past frame 0
    /// is recorded as by [`create_after_load_in`](Self::create_after_load_in).
    pub fn create_in<G>(
        destination: &Destination,
        simulation: &Simulation<G>,
    ) -> Result<Self, Error> {
        Self::start(destination, simulation, simulation.frame() != 0)
    }

    /// Records from any state, by storing a snapshot of it to start from.
    pub fn create_after_load_in<G>(
        destination: &Destination,
        simulation: &Simulation<G>,
    ) -> Result<Self, Error> {
        Self::start(destination, simulation, true)
    }

    /// Copies `recording` up to the simulation's frame, and records on from there.
    ///
    /// If the simulation is not in the recorded state of that frame, or the rules, assets or
    /// actions have changed, the new recording starts from a snapshot instead.
    pub fn branch_in<G>(
        destination: &Destination,
        recording: &Recording,
        simulation: &Simulation<G>,
    ) -> Result<Self, Error> {
        let frame = simulation.frame();
        recording.require_frame(frame)?;
        let is_recorded_state = guard::hash(simulation)? == recording.hash_at(frame)?;
        let Some(header) =
            recording.header().continued_by(simulation).filter(|_| is_recorded_state)
        else {
            return Self::create_after_load_in(destination, simulation);
        };
        let writer = Writer::copy(destination.create()?, &header, recording, frame)?;
        Ok(Self::with_writer(writer, destination, recording.first_frame()))
    }

    fn start<G>(
        destination: &Destination,
        simulation: &Simulation<G>,
        from_snapshot: bool,
    ) -> Result<Self, Error> {
        let hash = guard::hash(simulation)?;
        let writer = Writer::start(destination.create()?, simulation, hash, from_snapshot)?;
        Ok(Self::with_writer(writer, destination, simulation.frame()))
    }

    fn with_writer(writer: Writer, destination: &Destination, first_frame: u32) -> Self {
        let (destination, path) = (destination.clone(), writer.path().to_owned());
        Self {
            writer: Some(writer),
            destination,
            path,
            first_frame,
            pending_input: None,
            error: None,
        }
    }

    /// Where the recording is now.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The earliest frame that it can be rewound to.
    pub fn first_frame(&self) -> u32 {
        self.first_frame
    }

    /// Takes and records one step. Call it in place of `Simulation::step`.
    ///
    /// A failure, such as a panic, is written into the file and ends it.
    pub fn step<G>(
        &mut self,
        simulation: &mut Simulation<G>,
        input: &InputFrame,
    ) -> Result<(), Failure> {
        self.before_step(simulation, input);
        let hash = guard::step(simulation, input).and_then(|()| guard::hash(simulation));
        let hash = hash.inspect_err(|failure| self.fail(failure))?;
        self.after_step(simulation, hash);
        Ok(())
    }

    /// Records a step that was taken elsewhere, or earlier: its input, and the hash and the events
    /// that it led to. It is for a loop that predicts, and records only what is confirmed.
    ///
    /// The input is recorded as it is given, so give it as the step took it: see
    /// [`filter_input`](ratchet_sim::GameInfo::filter_input).
    pub fn append(&mut self, input: &InputFrame, hash: StateHash, events: &[Event]) {
        self.write(|writer| {
            writer.push_confirmed(input, hash, events)?;
            writer.write_ahead(None)
        });
    }

    /// Stores a keyframe, if one is due and the simulation is at the last frame
    /// [appended](Self::append). A recording without them is only slower to seek in.
    pub fn offer_keyframe<G>(&mut self, simulation: &Simulation<G>) {
        self.write(|writer| writer.offer_keyframe(simulation));
    }

    pub(crate) fn before_step<G>(&mut self, simulation: &Simulation<G>, input: &InputFrame) {
        let input = &simulation.info().filter_input(input);
        self.pending_input = Some(*input);
        self.write(|writer| {
            require_same_frame(writer, simulation)?;
            writer.write_ahead(Some(input))
        });
    }

    pub(crate) fn after_step<G>(&mut self, simulation: &Simulation<G>, hash: StateHash) {
        if let Some(input) = self.pending_input.take() {
            self.write(|writer| writer.push_confirmed(&input, hash, simulation.events()));
            self.offer_keyframe(simulation);
        }
        // A panic hook must be able to tell that no step is under way. A file is spared the call.
        if matches!(self.destination, Destination::Memory(_)) {
            self.write(|writer| writer.write_ahead(None));
        }
    }

    /// Ends the file with a failure, and with the input of the step that was under way.
    pub(crate) fn fail(&mut self, failure: &Failure) {
        let pending_input = self.pending_input.take();
        self.end(|writer| writer.end(pending_input.as_ref(), Some(failure)));
    }

    /// Why recording has stopped, if it has. It is given once.
    pub fn take_error(&mut self) -> Option<Error> {
        self.error.take()
    }

    /// Forgets every step after `frame`. Call it when you have restored the simulation to there.
    pub fn rewind(&mut self, frame: u32) -> Result<(), Error> {
        let last_frame = self.writer.as_ref().map_or(frame, Writer::frame);
        if self.writer.is_some() && !(self.first_frame..=last_frame).contains(&frame) {
            let first = self.first_frame;
            let message = format!("cannot rewind to frame {frame}: it has {first} to {last_frame}");
            return Err(Error::new(ErrorKind::Usage, message).in_file(self.path.display()));
        }
        if frame < last_frame {
            let recording = self.recording();
            self.write(|writer| writer.rewind(&recording?, frame));
        }
        self.take_error().map_or(Ok(()), Err)
    }

    /// Opens what has been recorded so far. Until the run is finished it reads as cut short.
    pub fn recording(&mut self) -> Result<Recording, Error> {
        self.write(|writer| writer.settle(None).and_then(|()| writer.write_ahead(None)));
        self.destination.open(&self.path)
    }

    /// Ends the file. A recorder that is only dropped leaves it cut short, as a crash would.
    pub fn finish<G>(mut self, simulation: &Simulation<G>) -> Result<(), Error> {
        self.end(|writer| {
            // Left at an earlier frame, the simulation has no last keyframe to give.
            let at_the_end = writer.frame() == simulation.frame();
            if at_the_end { writer.finish(simulation) } else { writer.end(None, None) }
        });
        self.take_error().map_or(Ok(()), Err)
    }

    fn write(&mut self, work: impl FnOnce(&mut Writer) -> Result<(), Error>) {
        if let Some(Err(error)) = self.writer.as_mut().map(work) {
            (self.writer, self.error) = (None, Some(error));
        }
    }

    fn end(&mut self, work: impl FnOnce(Writer) -> Result<(), Error>) {
        match self.writer.take().map(work) {
            Some(Ok(())) => self.destination.name().clone_into(&mut self.path),
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let pending_input = self.pending_input;
        let pending = pending_input.as_ref();
        self.write(|writer| writer.settle(pending).and_then(|()| writer.write_ahead(pending)));
    }
}

fn require_same_frame<G>(writer: &Writer, simulation: &Simulation<G>) -> Result<(), Error> {
    let (recorded, actual) = (writer.frame(), simulation.frame());
    if recorded == actual {
        return Ok(());
    }
    let message = format!("stops at frame {recorded}, as the game jumped to frame {actual}");
    Err(Error::new(ErrorKind::Usage, message)
        .with_help("call `Recorder::rewind` after restoring a snapshot")
        .in_file(writer.path().display()))
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("path", &self.path).finish_non_exhaustive()
    }
}
