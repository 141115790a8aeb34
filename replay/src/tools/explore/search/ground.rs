//! What every rollout is given.

use super::{
    archive::Archive,
    cells::Class,
    guide::{Guide, Purpose},
    lens::Lens,
};
use crate::tools::trial::Start;
use ratchet_sim::GameInfo;
use std::time::Duration;

/// What is searched, and how. It is the same for every rollout.
pub(crate) struct Ground {
    pub start: Start,
    pub guide: Option<Guide>,
    pub heeds_hint: bool,
    pub keeps_track: bool,
    pub timeout: Option<Duration>,
    /// Marks that are kept however many others there are.
    pub wanted: Vec<String>,
}

impl Ground {
    pub(super) fn info(&self) -> &GameInfo {
        self.start.game.entry.info()
    }

    pub(super) fn players(&self) -> u8 {
        self.start.setup.players
    }

    /// If it is to shorten a run, the one class of cells that it keeps.
    pub(super) fn shortens_by(&self) -> Option<Class> {
        match self.guide.as_ref()?.purpose {
            Purpose::FewestFrames(class) => Some(class),
            Purpose::FewestEdits => None,
        }
    }
}

/// What the search has learnt. It changes only between rounds.
#[derive(Clone)]
pub(super) struct Knowledge {
    pub archive: Archive,
    pub lens: Lens,
}
