//! What a rollout is to do, and what it brings back.

use super::{
    cells::Cell,
    hands::{Manner, Style},
    lens::Look,
    spot::{Course, Spot, Weighed},
    tape::Tape,
};
use crate::failure::Failure;
use ratchet_sim::__survey::{Reading, Survey};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(super) struct Task {
    pub from: Arc<Spot>,
    pub style: Style,
    pub seed: u64,
    pub frames: u32,
    /// How many steps it may take in all.
    pub most_steps: u32,
    pub kind: Kind,
    /// The input so far. It is shared so that it outlives a step that hangs.
    pub tape: Mutex<Tape>,
}

impl Task {
    pub fn is_idle(&self) -> bool {
        self.style.manner == Manner::Wait && !matches!(self.kind, Kind::Guided { .. })
    }

    pub fn tape(&self) -> MutexGuard<'_, Tape> {
        self.tape.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    /// Goes on while it is the best at each checkpoint, and ends once it has lost more than that.
    Timed,
    /// One of a pair of the same length, whose ends are compared.
    Probe,
    /// Steps a twin too, to check sync.
    Synced,
    /// Plays the guide's input from this frame of it, with no edit for so many frames.
    Guided {
        frame: u32,
        faithful_frames: u32,
    },
}

impl Kind {
    pub const WHOLE_GUIDE: Self = Self::Guided { frame: 0, faithful_frames: u32::MAX };
}

/// A state that may be worth keeping.
pub(super) struct Find {
    pub course: Course,
    pub cells: Vec<Cell>,
    pub is_spare: bool,
    pub marks: Vec<String>,
    /// Its readings, if it may have a value that is new.
    pub readings: Vec<Reading>,
    pub snapshot: Option<Weighed>,
}

#[derive(Default)]
pub(super) struct Haul {
    pub steps: u32,
    /// The state that it began in, if that had to be rebuilt.
    pub rebuilt: Option<Weighed>,
    pub finds: Vec<Find>,
    /// The entries of the archive that it passed through.
    pub visits: Vec<usize>,
    /// The cells of the guide's own run, and its frame in each.
    pub passes: Vec<(Cell, u32)>,
    /// The chapter and the avatar's place at each look, if a map is wanted.
    pub track: Vec<(u64, [i32; 2])>,
    pub last_survey: Survey,
    /// The looks while the World ran: all if nothing was pressed, and otherwise a few.
    pub looks: Vec<Look>,
    /// The buttons whose press left the World running, and those whose press paused it.
    pub presses: [u32; 2],
    pub failure: Option<Failure>,
    /// A failure outside a step, in the game's `draw` or its hint, which no recording would show.
    pub mishap: Option<Failure>,
}
