//! What a shell lends to the player.

use super::clock::{Clock, Slice};
use ratchet_replay::{__viewer::Verification, Destination, Verdict};
use ratchet_sim::{Button, Error, SavedState};
use std::path::Path;

/// Who is at the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// With every tool.
    Author,
    /// A game in play has no tools. A recording still opens on the timeline.
    Player,
}

/// Something that lasts from one run of a game to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kept {
    /// What the game has stored.
    Values,
    /// The player's choices of sound, fullscreen and buttons.
    Settings,
}

impl Kept {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Values => "values",
            Self::Settings => "settings",
        }
    }
}

/// A system's storage, log and clock, for one game.
pub(crate) trait Host {
    fn clock(&self) -> Clock;

    /// Says something where it stays to be read.
    fn warn(&mut self, message: &str);

    /// Likewise, for news that is no cause for worry.
    #[cfg(feature = "online")]
    fn tell(&mut self, message: &str) {
        self.warn(message);
    }

    /// What a key types in the user's layout, if that is known.
    fn key_cap(&self, key: Button) -> Option<String>;

    /// Where one more recording goes. None is to be kept if this gives nothing.
    fn next_recording(&mut self) -> Option<Result<Destination, Error>>;

    /// The recording has begun, and until it ends is at `interim`.
    fn recording_began(&mut self, interim: &Path);

    /// Whether the recording has grown so large that another should take its place.
    fn is_recording_full(&self) -> bool;

    /// What to do with the recording of a crash.
    fn crash_advice(&self) -> Option<String>;

    fn quick_save(&mut self, state: &SavedState) -> Result<(), Error>;

    /// The newest, after a name for errors.
    fn last_quick_save(&self) -> Result<Option<(String, SavedState)>, Error>;

    /// Nothing, if nothing was ever written.
    fn read(&mut self, kept: Kept) -> Result<Option<Vec<u8>>, Error>;

    /// Whenever the program ends, a later `read` gives all of the old bytes or all of these.
    fn write(&mut self, kept: Kept, bytes: &[u8]) -> Result<(), Error>;

    /// Moves damaged bytes to where nothing overwrites them, and names that place.
    fn set_aside(&mut self, kept: Kept) -> Result<String, Error>;

    /// Starts to check a recording. With no thread to spare, that is a slice of each frame.
    fn start_check(&self, verification: Verification) -> Box<dyn Check> {
        Box::new(verification)
    }
}

/// A verification under way.
pub(crate) trait Check {
    /// The verdict, if it has come. It is not asked again after that.
    fn poll(&mut self, slice: Slice) -> Option<Verdict>;
}

impl Check for Verification {
    fn poll(&mut self, slice: Slice) -> Option<Verdict> {
        slice.spend(|| self.advance(8))
    }
}
