//! Records, replays and compares runs of Ratchet games.
//!
//! A game is a pure function of its input, so a bug is a short file, and a divergence is a frame
//! and a field.
//!
//! | To | Use |
//! |---|---|
//! | get the whole command line for your games | [`main`] |
//! | test a game | [`testing`] |
//! | run, verify, bless, trim, compare or soak from code | [`Replayer`] |
//! | record from a game loop of your own | [`Recorder`] |
//! | read a recording, or seek in it | [`Recording`], [`Playback`] |
//!
//! ```no_run
//! # use ratchet_games::Shump as MyGame;
//! fn main() -> std::process::ExitCode {
//!     ratchet_replay::main(ratchet_sim::Games::new().with::<MyGame>())
//! }
//! ```

#![forbid(unsafe_code)]

mod asset_report;
mod bless;
mod checkpoints;
mod cli;
mod diff;
mod failure;
mod files;
mod format;
mod guard;
mod input_log;
mod playback;
mod random_input;
mod recording;
mod replayer;
mod run;
mod script;
mod soak;
mod sync;
pub mod testing;
mod text;
mod trim;
mod verify;
mod watchdog;

pub use bless::Blessing;
pub use cli::main;
pub use diff::Diff;
pub use failure::{Failure, FailureKind};
pub use files::{AssetFolder, Existing};
pub use format::Mark;
pub use playback::Playback;
pub use recording::{Ending, Recorder, Recording};
pub use replayer::Replayer;
pub use run::{Outcome, Run};
pub use script::Script;
pub use soak::{Soak, SoakFailure, SoakReport};
pub use verify::Verdict;

/// Shared with `ratchet-view`. This is not API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::find_frame;
    pub use crate::cli::{parse_option, parse_range, print, program_name, report, warn};
    pub use crate::files::{NewFile, is_snapshot, read_file, read_snapshot, read_text, write_file};
    pub use crate::guard::{guard, step};
    pub use crate::replayer::setup_to_load_over;
}
