//! Getting a state out of a file, and comparing two files.

use crate::{
    failure::Failure,
    guard,
    recording::{Cursor, Recording},
    replayer::Replayer,
    text::describe_setup,
};
use ratchet_host::{is_snapshot, read_snapshot};
use ratchet_sim::{Difference, Error, SavedState, Setup};
use std::path::Path;

/// How two recordings or snapshots differ, from [`Replayer::diff`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Diff {
    /// The first frame that is not the same in both, or that only one of two recordings has.
    pub frame: u32,
    /// The fields that differ.
    pub fields: Vec<Difference>,
    /// The frame at which `fields` were compared. It is later than `frame` if today's code cannot
    /// replay both recordings, and their keyframes had to be used.
    pub fields_frame: u32,
    /// What else differs, such as the seed or the input.
    pub notes: Vec<String>,
}

/// A recording or a snapshot, told apart by content.
pub(crate) enum RunFile {
    Recording(Recording),
    Snapshot(SavedState),
}

impl RunFile {
    pub fn open(path: &Path) -> Result<Self, Error> {
        if is_snapshot(path) {
            read_snapshot(path).map(Self::Snapshot)
        } else {
            Recording::open(path).map(Self::Recording)
        }
    }

    fn origin(&self) -> (&str, &Setup) {
        match self {
            Self::Recording(recording) => (recording.game(), recording.setup()),
            Self::Snapshot(state) => (state.game(), state.setup()),
        }
    }
}

impl Replayer {
    /// The recorded state of one frame. It is an error if today's code does not reach that state.
    pub fn state_at(&self, recording: &Recording, frame: u32) -> Result<SavedState, Error> {
        match self.replayed_state(recording, frame)? {
            (state, None) => Ok(state),
            (_, Some(failure)) => Err(Error::from(failure).in_file(recording.path().display())),
        }
    }

    /// The state that the replay has at `frame`, and why it is not the recorded one if it is not.
    pub(crate) fn replayed_state(
        &self,
        recording: &Recording,
        frame: u32,
    ) -> Result<(SavedState, Option<Failure>), Error> {
        recording.require_frame(frame)?;
        // A keyframe needs no game code.
        let keyframe = recording.keyframes_from(frame).first().filter(|it| it.frame == frame);
        if let Some(state) = keyframe.and_then(|keyframe| recording.state_at(keyframe).ok()) {
            return Ok((state, None));
        }
        let shared = recording.clone();
        let replayed = self.watch(move |replayer| {
            let mut playback = replayer.playback(&shared)?;
            playback.seek(frame)?;
            let state = guard::save(playback.simulation())?;
            match playback.failure().cloned() {
                Some(failure) if state.frame() != frame => Err(failure.into()),
                failure => Ok((state.clone(), failure.filter(|_| !is_recorded(&shared, &state)))),
            }
        });
        replayed.map_err(Error::from).flatten().map_err(|it| it.in_file(recording.path().display()))
    }

    /// Compares two files, each a recording or a snapshot. `None` means that they are the same.
    ///
    /// Recordings are compared by their hashes, frame by frame. A recording and a snapshot are
    /// compared at the snapshot's frame.
    pub fn diff(
        &self,
        left: impl AsRef<Path>,
        right: impl AsRef<Path>,
    ) -> Result<Option<Diff>, Error> {
        self.diff_files(&RunFile::open(left.as_ref())?, &RunFile::open(right.as_ref())?)
    }

    pub(crate) fn diff_files(
        &self,
        left: &RunFile,
        right: &RunFile,
    ) -> Result<Option<Diff>, Error> {
        use RunFile::{Recording, Snapshot};
        let mut diff = match (left, right) {
            (Recording(left), Recording(right)) => self.diff_recordings(left, right)?,
            (Snapshot(left), Snapshot(right)) => diff_states(left, right),
            (Recording(left), Snapshot(right)) => {
                diff_states(&self.state_at(left, right.frame())?, right)
            }
            (Snapshot(left), Recording(right)) => {
                diff_states(left, &self.state_at(right, left.frame())?)
            }
        };
        if let Some(diff) = &mut diff {
            let [left, right] = [left, right].map(RunFile::origin);
            if left.0 != right.0 {
                diff.notes.insert(0, format!("the games differ: {} against {}", left.0, right.0));
            } else if left.1 != right.1 {
                let [left, right] = [left.1, right.1].map(describe_setup);
                diff.notes.insert(0, format!("the setups differ: {left} against {right}"));
            }
        }
        Ok(diff)
    }

    fn diff_recordings(&self, left: &Recording, right: &Recording) -> Result<Option<Diff>, Error> {
        let first = left.first_frame().max(right.first_frame());
        let last = left.last_frame().min(right.last_frame());
        if first <= last && left.hash_at(first)? != right.hash_at(first)? {
            return Ok(Some(self.fields_from(left, right, first, Vec::new())));
        }
        let steps = Cursor::at(left, first).zip(Cursor::at(right, first));
        for (frame, (left_step, right_step)) in (first..last).zip(steps) {
            let (left_step, right_step) = (left_step?, right_step?);
            let inputs_differ = left_step.input != right_step.input;
            if inputs_differ || left_step.hash != right_step.hash {
                let how = if inputs_differ {
                    "differ"
                } else {
                    "are the same, so the code or the assets differed"
                };
                let notes = vec![format!("the inputs that lead to frame {} {how}", frame + 1)];
                return Ok(Some(self.fields_from(left, right, frame + 1, notes)));
            }
        }

        let extent = |it: &Recording| format!("frames {} to {}", it.first_frame(), it.last_frame());
        if extent(left) == extent(right) {
            return Ok(diff_failed_steps(left, right));
        }
        let frame = match left.first_frame().min(right.first_frame()) {
            earliest if earliest < first => earliest,
            _ => last + 1,
        };
        let shared =
            if first <= last { "those that both have are the same" } else { "they share none" };
        let notes =
            vec![format!("one has {} and the other {}; {shared}", extent(left), extent(right))];
        Ok(Some(Diff { frame, fields: Vec::new(), fields_frame: frame, notes }))
    }

    /// The fields at `frame` if both states can be had, or else at a later keyframe of either.
    fn fields_from(
        &self,
        left: &Recording,
        right: &Recording,
        frame: u32,
        mut notes: Vec<String>,
    ) -> Diff {
        let next_keyframes =
            [left, right].map(|it| it.keyframes_from(frame).first().map(|it| it.frame));
        let in_right =
            |frame| right.keyframes_from(frame).first().is_some_and(|it| it.frame == frame);
        let in_both = left.keyframes_from(frame).iter().map(|it| it.frame).find(|&it| in_right(it));
        let mut first_error = None;
        for fields_frame in
            [Some(frame), next_keyframes[0], next_keyframes[1], in_both].into_iter().flatten()
        {
            let compare = |state: SavedState| Ok(state.diff(&self.state_at(right, fields_frame)?));
            match self.state_at(left, fields_frame).and_then(compare) {
                Ok(fields) => return Diff { frame, fields, fields_frame, notes },
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        notes.extend(first_error.map(|error| format!("the fields cannot be named: {error}")));
        Diff { frame, fields: Vec::new(), fields_frame: frame, notes }
    }
}

/// Of two runs with the same frames, one may have gone on to fail in a step of its own.
fn diff_failed_steps(left: &Recording, right: &Recording) -> Option<Diff> {
    let failed = [left, right].into_iter().filter(|it| it.pending_input().is_some());
    let note = |it: &Recording| Some(format!("{} ends in {}", it.path().display(), it.failure()?));
    let (notes, frame) =
        (Vec::from_iter(failed.filter_map(note)), left.last_frame().saturating_add(1));
    let differ = !notes.is_empty() && left.pending_input() != right.pending_input();
    differ.then_some(Diff { frame, fields: Vec::new(), fields_frame: frame, notes })
}

/// A replay that went wrong for a while, or began with other assets, may be right at this frame.
fn is_recorded(recording: &Recording, state: &SavedState) -> bool {
    recording.hash_at(state.frame()).is_ok_and(|hash| hash == state.hash())
}

fn diff_states(left: &SavedState, right: &SavedState) -> Option<Diff> {
    let (frame, fields) = (left.frame().min(right.frame()), left.diff(right));
    let frames = format!("one is frame {} and the other frame {}", left.frame(), right.frame());
    let notes = Vec::from_iter((left.frame() != right.frame()).then_some(frames));
    let same = fields.is_empty() && notes.is_empty() && left.hash() == right.hash();
    (!same).then_some(Diff { frame, fields, fields_frame: frame, notes })
}
