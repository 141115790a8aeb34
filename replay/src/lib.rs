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

// The layers, from the top. Each imports only from those below it.
pub mod testing;

mod cli;

mod tools;

mod input;

mod replayer;

mod recording;

mod format;

mod guard;

mod files;

mod failure;
mod text;

pub use cli::main;
pub use failure::{Failure, FailureKind};
pub use files::{AssetFolder, Existing};
pub use format::Mark;
pub use input::script::Script;
pub use recording::{Ending, Recorder, Recording};
pub use replayer::{Replayer, playback::Playback, verify::Verdict};
pub use tools::{
    bless::Blessing,
    diff::Diff,
    run::{Outcome, Run},
    soak::{Soak, SoakFailure, SoakReport},
};

/// Shared with `ratchet-view`. This is not API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::find_frame;
    pub use crate::cli::{parse_option, parse_range, print, program_name, report, warn};
    pub use crate::files::{NewFile, is_snapshot, read_file, read_snapshot, read_text, write_file};
    pub use crate::guard::{guard, step};
    pub use crate::replayer::setup_to_load_over;
}
