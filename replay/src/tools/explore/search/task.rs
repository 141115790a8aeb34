//! What a rollout is to do, and what it brings back.

use super::{
    cells::Cell,
    gauge::{Gauge, Tally},
    guide::Follower,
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
    /// If it is a stride of a beam, which must last just its frames.
    pub gauge: Option<Gauge>,
    /// Whether the lens learns from each of its looks.
    pub is_studied: bool,
    /// The input so far. It is shared so that it outlives a step that hangs.
    pub tape: Mutex<Tape>,
}

impl Task {
    pub fn new(from: &Arc<Spot>, style: Style, frames: u32, kind: Kind, players: u8) -> Self {
        let (from, tape) = (Arc::clone(from), Mutex::new(Tape::new(players)));
        let (seed, gauge, is_studied) = (0, None, false);
        Self { from, style, seed, frames, most_steps: frames, kind, gauge, is_studied, tape }
    }

    pub fn is_idle(&self) -> bool {
        self.style.manner == Manner::Wait && !matches!(self.kind, Kind::Guided(_))
    }

    pub fn tape(&self) -> MutexGuard<'_, Tape> {
        self.tape.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    /// One of a pair of the same length, whose ends are compared.
    Probe,
    /// Steps a twin too, to check sync.
    Synced,
    Guided(Follower),
}

impl Kind {
    pub const WHOLE_GUIDE: Self = Self::Guided(Follower::faithful(0));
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
    /// Empty unless it is studied or gauged.
    pub looks: Vec<Look>,
    /// How a stride went. Its last find is where it ended.
    pub tally: Option<Tally>,
    /// The buttons whose press left the World running, and those whose press paused it.
    pub presses: [u32; 2],
    pub failure: Option<Failure>,
    /// A failure outside a step, in the game's `draw` or its hint, which no recording would show.
    pub mishap: Option<Failure>,
}
