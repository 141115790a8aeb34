//! A run that can be moved through in time, whether it is being played or watched.

mod live;
mod user_files;
mod watched;

pub(crate) use live::Live;
pub(crate) use user_files::{Destination, UserFiles, bindings_path};
pub(crate) use watched::Watched;

use ratchet_replay::Failure;
use ratchet_sim::{Error, Simulation};
use std::ops::RangeInclusive;

/// A mark that the game made, and the frame that it belongs to.
pub(crate) type NamedFrame = (u32, String);

pub(crate) enum Run {
    Playing(Box<Live>),
    Watching(Box<Watched>),
}

impl Run {
    pub(crate) fn is_playing(&self) -> bool {
        matches!(self, Self::Playing(_))
    }

    /// The simulation at the current frame.
    pub(crate) fn simulation(&self) -> &Simulation {
        match self {
            Self::Playing(live) => live.simulation(),
            Self::Watching(watched) => watched.simulation(),
        }
    }

    pub(crate) fn frame(&self) -> u32 {
        self.simulation().frame()
    }

    /// The frames on the timeline.
    pub(crate) fn frames(&self) -> RangeInclusive<u32> {
        match self {
            Self::Playing(live) => live.frames(),
            Self::Watching(watched) => watched.frames(),
        }
    }

    /// In order of frame.
    pub(crate) fn marks(&self) -> &[NamedFrame] {
        match self {
            Self::Playing(live) => live.marks(),
            Self::Watching(watched) => watched.marks(),
        }
    }

    /// What is wrong with a watched recording, and the frame to stop at for it.
    pub(crate) fn failure(&self) -> Option<(u32, &Failure)> {
        match self {
            Self::Playing(_) => None,
            Self::Watching(watched) => watched.failure(),
        }
    }

    /// Goes to a frame, or as near to it as the run allows.
    pub(crate) fn seek(&mut self, frame: u32) -> Result<(), Error> {
        let (first, last) = self.frames().into_inner();
        let frame = frame.clamp(first, last);
        match self {
            Self::Playing(live) => live.seek(frame),
            Self::Watching(watched) => watched.seek(frame),
        }
    }
}
