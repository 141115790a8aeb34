//! A run of a game, whether it is being played or watched.

mod live;
#[cfg(feature = "online")]
mod online;
mod retake;
mod step_times;
mod trails;
mod watched;

pub(crate) use live::{LevelStart, Live};
#[cfg(feature = "online")]
pub(crate) use online::{Match, Surroundings};
pub(crate) use step_times::{StepTimes, budget, negligible};
pub(crate) use trails::Trails;
pub(crate) use watched::Watched;

use super::{clock::Slice, controls::Controls, host::Host};
use ratchet_replay::{Failure, Replayer};
use ratchet_sim::{Error, Id, Player, SavedState, Simulation};
use std::{ops::RangeInclusive, path::Path};

/// A mark that the game made, and the frame that it belongs to.
pub(crate) type NamedFrame = (u32, String);

/// What can be done with a run. The session asks this, and never what kind of run it has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities {
    /// It steps on the players' input.
    pub(crate) plays: bool,
    /// What the game stores in it lasts.
    pub(crate) stores: bool,
    pub(crate) pauses: bool,
    pub(crate) seeks: bool,
    /// Play can go on from its present frame, as another run.
    pub(crate) is_taken_over: bool,
    /// It can be saved, and left for a save.
    pub(crate) saves: bool,
}

/// How a run stands, for the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Live,
    Incomplete,
    Verifying,
    Verified,
    /// The input is being played again with edited assets.
    Retaking,
    Retaken,
    /// A match is not under way yet, or has lost its host.
    #[cfg(feature = "online")]
    Waiting,
    #[cfg(feature = "online")]
    Ended,
}

/// What background work did in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Work {
    None,
    /// There is something new to draw.
    Progress,
    /// The same frame number now means another state.
    Replaced,
}

pub(crate) trait Run {
    fn abilities(&self) -> Abilities;

    fn standing(&self) -> Standing;

    /// The simulation at the current frame.
    fn simulation(&self) -> &Simulation;

    /// The frames on the timeline.
    fn frames(&self) -> RangeInclusive<u32>;

    /// In order of frame.
    fn marks(&self) -> &[NamedFrame];

    /// The recording that it writes to be kept, or that it reads.
    fn path(&self) -> Option<&Path>;

    /// Takes one step. False if there is none to take. An error is a crash, and ends the run.
    fn step(&mut self, controls: &mut Controls, host: &mut dyn Host) -> Result<bool, Error>;

    /// Goes to one of its frames, or as near as a failure allows.
    fn seek(&mut self, frame: u32) -> Result<(), Error>;

    /// Trouble that it can go on through, once.
    fn take_warning(&mut self) -> Option<Error>;

    /// Goes on with another replayer, whose assets were edited. After an error nothing has changed.
    fn take_edit(&mut self, replayer: &Replayer, host: &mut dyn Host) -> Result<(), Error>;

    /// A whole recording of it, up to now.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "the desktop has the file"))]
    fn to_bytes(&mut self) -> Result<Vec<u8>, Error>;

    /// Which player of the controls plays this seat, unless it is played on another machine.
    fn local_player(&self, seat: Player) -> Option<Player> {
        Some(seat)
    }

    /// How it stands with the other machines, if it is part of a match.
    #[cfg(feature = "online")]
    fn connection(&self) -> Option<&ratchet_replay::__online::Status> {
        None
    }

    /// For a run with a connection, in place of [`step`](Self::step). It gives each sound once, and
    /// the other events once they are confirmed.
    #[cfg(feature = "online")]
    fn keep_time(&mut self, _: std::time::Duration, _: Surroundings) -> Vec<ratchet_sim::Event> {
        Vec::new()
    }

    /// Whether no step can follow the current frame.
    fn is_at_end(&self) -> bool {
        false
    }

    /// What is known to be wrong with it, and the frame to stop at for that.
    fn failure(&self) -> Option<(u32, &Failure)> {
        None
    }

    /// Does a slice of its background work.
    fn work(&mut self, _slice: Slice, _inspected: Option<Id>) -> Work {
        Work::None
    }

    /// How long its steps took, if it can go back to them.
    fn step_times(&self) -> Option<&StepTimes> {
        None
    }

    /// Has its steps timed again in the background, if that is due.
    fn confirm_step_times(&mut self, _host: &dyn Host) {}

    /// The inspected entity's way before and after an edit.
    fn trails(&self) -> Option<&Trails> {
        None
    }

    /// A live run that goes on from the current frame.
    fn take_over(&self, _host: &mut dyn Host) -> Option<Result<Live, Error>> {
        None
    }

    /// The step that loaded the map in play, unless the game's `start` did.
    fn level_start(&mut self) -> Result<Option<LevelStart>, Error> {
        Ok(None)
    }

    /// The last state that is whole, to play on from another time.
    fn last_whole_state(&mut self) -> Option<SavedState> {
        None
    }

    /// Ends its recording.
    fn finish(&mut self) -> Result<(), Error> {
        Ok(())
    }

    fn frame(&self) -> u32 {
        self.simulation().frame()
    }

    /// How many players the controls serve.
    fn local_players(&self) -> u8 {
        let seats = self.simulation().setup().each_player();
        seats
            .filter_map(|seat| self.local_player(seat))
            .last()
            .map_or(1, |last| last.number() as u8)
    }

    fn is_playing(&self) -> bool {
        self.abilities().plays
    }
}
