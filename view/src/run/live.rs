//! A run that is being played.
//!
//! It is always recorded, if only to a temporary file, because going back in time is a replay of
//! that recording. So what a rewind shows is what `verify` will see.

use super::{Destination, NamedFrame, Watched};
use ratchet_replay::{Existing, Failure, Playback, Recorder, Replayer, internal};
use ratchet_sim::{Error, ErrorKind, Event, InputFrame, Simulation};
use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};
use tempfile::TempDir;

pub(crate) struct Live {
    replayer: Replayer,
    /// At the last frame played.
    simulation: Simulation,
    /// At an earlier frame, during a rewind. Nothing is lost until play goes on from there.
    rewound: Option<Playback>,
    /// Missing once the file has failed.
    recorder: Option<Recorder>,
    /// Holds a recording that is not to be kept.
    _scratch: Option<TempDir>,
    /// Where a recording that is to be kept ends up.
    path: Option<PathBuf>,
    first_frame: u32,
    marks: Vec<NamedFrame>,
    warning: Option<Error>,
}

impl Live {
    /// Plays a simulation that is fresh from its game's `start`.
    pub(crate) fn start(
        replayer: &Replayer,
        simulation: Simulation,
        destination: Destination,
    ) -> Result<Self, Error> {
        Self::new(replayer, simulation, destination, |path, simulation, existing| {
            Recorder::create(path, simulation, existing)
        })
    }

    /// Plays on from a stored snapshot.
    pub(crate) fn after_load(
        replayer: &Replayer,
        simulation: Simulation,
        destination: Destination,
    ) -> Result<Self, Error> {
        Self::new(replayer, simulation, destination, |path, simulation, existing| {
            Recorder::create_after_load(path, simulation, existing)
        })
    }

    /// Plays on from the frame being watched, in a recording that starts as a copy of that one.
    pub(crate) fn take_over(
        replayer: &Replayer,
        watched: &Watched,
        destination: Destination,
    ) -> Result<Self, Error> {
        let shown = watched.simulation();
        let setup = internal::setup_to_load_over(shown.info(), shown.setup());
        let mut simulation = replayer.start(shown.info().name, &setup)?;
        simulation.restore(&shown.snapshot())?;
        let mut live =
            Self::new(replayer, simulation, destination, |path, simulation, existing| {
                if watched.is_past_divergence() {
                    Recorder::create_after_load(path, simulation, existing)
                } else {
                    Recorder::branch(path, watched.recording(), simulation, existing)
                }
            })?;
        let frames = live.frames();
        live.marks
            .extend(watched.marks().iter().filter(|(frame, _)| frames.contains(frame)).cloned());
        Ok(live)
    }

    fn new(
        replayer: &Replayer,
        simulation: Simulation,
        destination: Destination,
        record: impl Fn(&Path, &Simulation, Existing) -> Result<Recorder, Error>,
    ) -> Result<Self, Error> {
        let kept = destination.map(|place| {
            let (path, existing) = place?;
            Ok((record(&path, &simulation, existing)?, path))
        });
        // A full disk or a missing data folder is no reason not to play.
        let (recorder, path, warning) = match kept.transpose() {
            Ok(Some((recorder, path))) => (Some(recorder), Some(path), None),
            Ok(None) => (None, None, None),
            Err::<_, Error>(error) if error.kind() == ErrorKind::Io => {
                (None, None, Some(error.within("not recording")))
            }
            Err(error) => return Err(error),
        };
        let scratch = recorder.is_none().then(|| TempDir::with_prefix("ratchet-").ok()).flatten();
        let recorder = recorder.or_else(|| {
            record(&scratch.as_ref()?.path().join("play.rec"), &simulation, Existing::Keep).ok()
        });
        Ok(Self {
            replayer: replayer.clone(),
            first_frame: recorder.as_ref().map_or(simulation.frame(), Recorder::first_frame),
            simulation,
            rewound: None,
            recorder,
            _scratch: scratch,
            path,
            marks: Vec::new(),
            warning,
        })
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        self.rewound.as_ref().map_or(&self.simulation, Playback::simulation)
    }

    pub(crate) fn frames(&self) -> RangeInclusive<u32> {
        self.first_frame..=self.simulation.frame()
    }

    pub(crate) fn marks(&self) -> &[NamedFrame] {
        &self.marks
    }

    /// The recording, if it is one to keep.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| self.recorder.is_some())
    }

    /// Where the recording is until it ends, if an older file still has its name.
    pub(crate) fn interim_path(&self) -> Option<&Path> {
        let (name, current) = (self.path()?, self.recorder.as_ref()?.path());
        (current != name).then_some(current)
    }

    /// Trouble with the file, once. Play goes on.
    pub(crate) fn take_warning(&mut self) -> Option<Error> {
        self.warning.take()
    }

    pub(crate) fn seek(&mut self, frame: u32) -> Result<(), Error> {
        if frame == self.simulation().frame() {
            return Ok(());
        }
        let playback = match (&mut self.rewound, &mut self.recorder) {
            (Some(playback), _) => playback,
            (None, Some(recorder)) => {
                self.rewound.insert(self.replayer.playback(&recorder.recording()?)?)
            }
            (None, None) => {
                let message = "cannot rewind, since the recording could not be written";
                return Err(Error::new(ErrorKind::Io, message));
            }
        };
        playback.seek(frame)
    }

    /// Plays one frame. After a rewind, this is what drops the frames that followed.
    pub(crate) fn step(&mut self, input: &InputFrame) -> Result<(), Failure> {
        if let Some(playback) = self.rewound.take() {
            self.go_on_from(playback);
        }
        match &mut self.recorder {
            Some(recorder) => recorder.step(&mut self.simulation, input)?,
            None => internal::step(&mut self.simulation, input)?,
        }
        if let Some(error) = self.recorder.as_mut().and_then(Recorder::take_error) {
            self.stop_recording(error);
        }
        for event in self.simulation.events() {
            if let Event::Mark(name) = event {
                self.marks.push((self.simulation.frame(), name.to_string()));
            }
        }
        Ok(())
    }

    /// Ends the recording at the last frame played. Play may go on, unrecorded.
    pub(crate) fn finish(&mut self) -> Result<(), Error> {
        self.rewound = None;
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(&self.simulation))
    }

    /// Lets go of a recording that a failed step has already ended.
    pub(crate) fn abandon(&mut self) {
        self.recorder = None;
    }

    fn go_on_from(&mut self, playback: Playback) {
        let frame = playback.frame();
        if frame == self.simulation.frame() {
            return;
        }
        if let Some(failure) = playback.failure().filter(|failure| failure.frame <= frame) {
            let error = Error::from(failure.clone());
            self.warning = Some(error.within("the rewind did not repeat the game"));
        }
        self.simulation = playback.into_simulation();
        self.marks.retain(|&(marked, _)| marked <= frame);
        if let Some(Err(error)) = self.recorder.as_mut().map(|recorder| recorder.rewind(frame)) {
            self.stop_recording(error);
        }
    }

    fn stop_recording(&mut self, error: Error) {
        self.recorder = None;
        self.warning = Some(error);
    }
}
