//! A run that is being played.
//!
//! It is always recorded, if only in memory, because going back in time is a replay of that
//! recording. So what a rewind shows is what `verify` will see.

use super::{Abilities, NamedFrame, Run, Standing, StepTimes};
use crate::player::{controls::Controls, host::Host};
use ratchet_replay::{
    __viewer::guard, Destination, MemoryFile, Playback, Recorder, Recording, Replayer,
};
use ratchet_sim::{Error, ErrorKind, Event, InputFrame, SavedState, Simulation};
use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

/// How often the recording's size is looked at.
const SIZE_CHECK_FRAMES: u32 = 600;

/// The step that loaded a map. Taken again, it begins that level from the map as it is now.
#[derive(Clone)]
pub(crate) struct LevelStart {
    before: SavedState,
    input: InputFrame,
}

pub(crate) struct Live {
    replayer: Replayer,
    /// At the last frame played.
    simulation: Simulation,
    /// At an earlier frame, during a rewind. Nothing is lost until play goes on from there.
    rewound: Option<Playback>,
    tape: Tape,
    /// A take-over may be of someone else's run, so what it stores must not replace ours.
    stores: bool,
    /// For a level that began before this recording did.
    earlier_level_start: Option<LevelStart>,
    warning: Option<Error>,
}

/// One recording, and what the timeline knows of it.
pub(super) struct Tape {
    /// Missing once the file has failed.
    pub(super) recorder: Option<Recorder>,
    /// Where a recording that is to be kept ends up.
    pub(super) path: Option<PathBuf>,
    first_frame: u32,
    marks: Vec<NamedFrame>,
    /// The frames whose steps loaded a map.
    map_frames: Vec<u32>,
    step_times: StepTimes,
}

/// What a recording begins with.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Setup,
    Snapshot,
    CopyOf(&'a Recording),
}

impl Tape {
    /// A full disk or a missing data folder is no reason not to play, so it is only a warning.
    pub(super) fn begin(
        origin: Origin,
        simulation: &Simulation,
        host: &mut dyn Host,
    ) -> Result<(Self, Option<Error>), Error> {
        let record = |destination: &Destination| match origin {
            Origin::Setup => Recorder::create_in(destination, simulation),
            Origin::Snapshot => Recorder::create_after_load_in(destination, simulation),
            Origin::CopyOf(recording) => Recorder::branch_in(destination, recording, simulation),
        };
        let kept = host.next_recording().map(|destination| {
            let destination = destination?;
            Ok((record(&destination)?, destination.name().to_owned()))
        });
        let (recorder, path, warning) = match kept.transpose() {
            Ok(Some((recorder, path))) => {
                host.recording_began(recorder.path());
                (Some(recorder), Some(path), None)
            }
            Ok(None) => (None, None, None),
            Err::<_, Error>(error) if error.kind() == ErrorKind::Io => {
                (None, None, Some(error.within("not recording")))
            }
            Err(error) => return Err(error),
        };
        let recorder = recorder.or_else(|| record(&in_memory().0).ok());
        let first_frame = recorder.as_ref().map_or(simulation.frame(), Recorder::first_frame);
        let (marks, map_frames) = Default::default();
        let step_times = StepTimes::from_frame(first_frame);
        Ok((Self { recorder, path, first_frame, marks, map_frames, step_times }, warning))
    }

    fn recording(&mut self) -> Result<Recording, Error> {
        let message = "cannot go back, since the recording could not be written";
        self.recorder.as_mut().ok_or_else(|| Error::new(ErrorKind::Io, message))?.recording()
    }
}

pub(super) fn in_memory() -> (Destination, MemoryFile) {
    let memory = MemoryFile::new("play.rec");
    (Destination::Memory(memory.clone()), memory)
}

/// A recording that is still growing, as a whole one that ends at the simulation's frame.
pub(super) fn whole_copy(recording: &Recording, simulation: &Simulation) -> Result<Vec<u8>, Error> {
    let (destination, copy) = in_memory();
    Recorder::branch_in(&destination, recording, simulation)?.finish(simulation)?;
    Ok(copy.bytes())
}

impl Live {
    /// Plays a simulation that is fresh from its game's `start`.
    pub(crate) fn start(
        replayer: &Replayer,
        simulation: Simulation,
        host: &mut dyn Host,
    ) -> Result<Self, Error> {
        Self::new(replayer, simulation, Origin::Setup, host)
    }

    /// Plays on from a stored snapshot.
    pub(crate) fn after_load(
        replayer: &Replayer,
        simulation: Simulation,
        host: &mut dyn Host,
    ) -> Result<Self, Error> {
        Self::new(replayer, simulation, Origin::Snapshot, host)
    }

    /// Plays a level from its beginning.
    pub(crate) fn from_level_start(
        replayer: &Replayer,
        start: &LevelStart,
        host: &mut dyn Host,
    ) -> Result<Self, Error> {
        let simulation = replayer.start_from(&start.before)?;
        // Tried on a copy first, so that a map which the game cannot take begins no recording.
        let mut trial = replayer.duplicate(&simulation)?;
        guard(trial.frame().saturating_add(1), || trial.step(&start.input))?;
        let mut live = Self::after_load(replayer, simulation, host)?;
        live.play(&start.input, host).map(|()| live)
    }

    /// Plays on from a frame of a recording, which has these marks and times.
    pub(super) fn taking_over(
        replayer: &Replayer,
        shown: &Simulation,
        origin: Origin,
        marks: &[NamedFrame],
        step_times: &StepTimes,
        host: &mut dyn Host,
    ) -> Result<Self, Error> {
        let mut live = Self::new(replayer, replayer.duplicate(shown)?, origin, host)?;
        let frames = live.frames();
        live.tape.marks.extend(marks.iter().filter(|(frame, _)| frames.contains(frame)).cloned());
        live.tape.step_times = step_times.clone();
        live.tape.step_times.forget_after(shown.frame());
        Ok(live.storing(false))
    }

    pub(crate) fn storing(self, stores: bool) -> Self {
        Self { stores, ..self }
    }

    fn new(
        replayer: &Replayer,
        simulation: Simulation,
        origin: Origin,
        host: &mut dyn Host,
    ) -> Result<Self, Error> {
        let (tape, warning) = Tape::begin(origin, &simulation, host)?;
        Ok(Self {
            replayer: replayer.clone(),
            simulation,
            rewound: None,
            tape,
            stores: true,
            earlier_level_start: None,
            warning,
        })
    }

    /// After a rewind, this is what drops the frames that followed.
    fn play(&mut self, input: &InputFrame, host: &mut dyn Host) -> Result<(), Error> {
        if let Some(playback) = self.rewound.take() {
            self.go_on_from(playback);
        }
        if self.frame().is_multiple_of(SIZE_CHECK_FRAMES) && host.is_recording_full() {
            self.change_tape(None, host).unwrap_or_else(|error| self.stop_recording(error));
        }
        let (simulation, stopwatch) = (&mut self.simulation, host.clock().start());
        let stepped = match &mut self.tape.recorder {
            Some(recorder) => recorder.step(simulation, input),
            None => guard(simulation.frame().saturating_add(1), || simulation.step(input)),
        };
        if let Err(failure) = stepped {
            let advice = self.path().and_then(|_| host.crash_advice());
            return Err(advice.into_iter().fold(failure.into(), Error::with_help));
        }
        if let Some(error) = self.tape.recorder.as_mut().and_then(Recorder::take_error) {
            self.stop_recording(error);
        }
        let frame = self.simulation.frame();
        self.tape.step_times.note(frame, stopwatch.elapsed());
        for event in self.simulation.events() {
            if let Event::Mark(name) = event {
                self.tape.marks.push((frame, name.to_string()));
            }
        }
        if self.simulation.has_just_loaded_a_map() {
            self.tape.map_frames.push(frame);
        }
        Ok(())
    }

    /// Ends the recording and begins another from a snapshot: of `successor`, if play is to go on
    /// in that.
    fn change_tape(
        &mut self,
        successor: Option<Simulation>,
        host: &mut dyn Host,
    ) -> Result<(), Error> {
        let first = successor.as_ref().unwrap_or(&self.simulation);
        let (tape, warning) = Tape::begin(Origin::Snapshot, first, host)?;
        self.warning = self.finish().err().or(warning);
        self.tape = tape;
        if let Some(successor) = successor {
            self.simulation = successor;
        }
        Ok(())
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
        self.tape.marks.retain(|&(marked, _)| marked <= frame);
        self.tape.map_frames.retain(|&loaded| loaded <= frame);
        self.tape.step_times.forget_after(frame);
        if let Some(Err(error)) = self.tape.recorder.as_mut().map(|it| it.rewind(frame)) {
            self.stop_recording(error);
        }
    }

    fn stop_recording(&mut self, error: Error) {
        self.tape.recorder = None;
        self.warning = Some(error);
    }

    fn replay_to(&mut self, frame: u32) -> Result<Playback, Error> {
        let mut playback = self.replayer.playback(&self.tape.recording()?)?;
        playback.seek(frame).map(|()| playback)
    }
}

impl Run for Live {
    fn abilities(&self) -> Abilities {
        let stores = self.stores;
        Abilities {
            plays: true,
            stores,
            pauses: true,
            seeks: true,
            is_taken_over: false,
            saves: true,
        }
    }

    fn standing(&self) -> Standing {
        Standing::Live
    }

    fn simulation(&self) -> &Simulation {
        self.rewound.as_ref().map_or(&self.simulation, Playback::simulation)
    }

    fn frames(&self) -> RangeInclusive<u32> {
        self.tape.first_frame..=self.simulation.frame()
    }

    fn marks(&self) -> &[NamedFrame] {
        &self.tape.marks
    }

    fn step_times(&self) -> Option<&StepTimes> {
        Some(&self.tape.step_times)
    }

    fn path(&self) -> Option<&Path> {
        self.tape.path.as_deref().filter(|_| self.tape.recorder.is_some())
    }

    fn step(&mut self, controls: &mut Controls, host: &mut dyn Host) -> Result<bool, Error> {
        self.play(&controls.next_frame(), host).map(|()| true)
    }

    fn seek(&mut self, frame: u32) -> Result<(), Error> {
        if frame == self.frame() {
            return Ok(());
        }
        match &mut self.rewound {
            Some(playback) => playback.seek(frame),
            None => self.replay_to(frame).map(|playback| self.rewound = Some(playback)),
        }
    }

    fn take_warning(&mut self) -> Option<Error> {
        self.warning.take()
    }

    /// By way of a save, since a restore would bring the old assets back.
    fn take_edit(&mut self, replayer: &Replayer, host: &mut dyn Host) -> Result<(), Error> {
        let saved = guard(self.frame(), || self.simulation().save())?;
        let successor = replayer.start_from(&saved)?;
        guard(self.frame(), || successor.scene())?;
        let level_start = self.level_start().unwrap_or_default();
        self.change_tape(Some(successor), host)?;
        (self.replayer, self.earlier_level_start) = (replayer.clone(), level_start);
        Ok(())
    }

    fn to_bytes(&mut self) -> Result<Vec<u8>, Error> {
        whole_copy(&self.tape.recording()?, &self.simulation)
    }

    fn level_start(&mut self) -> Result<Option<LevelStart>, Error> {
        let now = self.frame();
        let Some(&frame) = self.tape.map_frames.iter().rfind(|&&frame| frame <= now) else {
            return Ok(self.earlier_level_start.clone());
        };
        let mut playback = self.replay_to(frame - 1)?;
        let before = playback.simulation().save()?;
        playback.step()?;
        Ok(Some(LevelStart { before, input: *playback.simulation().last_input() }))
    }

    /// What a crash left cannot be saved, but the frame before it can be replayed.
    fn last_whole_state(&mut self) -> Option<SavedState> {
        let frame = self.frame();
        let saved = guard(frame, || self.simulation().save()).ok();
        saved.or_else(|| self.replay_to(frame).ok()?.simulation().save().ok())
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.rewound = None;
        self.tape.recorder.take().map_or(Ok(()), |recorder| recorder.finish(&self.simulation))
    }
}
