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
//! On WebAssembly there are no files, threads or command line: it records in a [`MemoryFile`],
//! plays back, and verifies.
//!
//! ```no_run
//! # use ratchet_games::Shump as MyGame;
//! fn main() -> std::process::ExitCode {
//!     ratchet_replay::main(ratchet_sim::Games::new().with::<MyGame>())
//! }
//! ```

#![forbid(unsafe_code)]
// The lower layers have parts that only the desktop's tools call.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// The layers, from the top. Each imports only from those below it.
#[cfg(not(target_family = "wasm"))]
pub mod testing;

#[cfg(not(target_family = "wasm"))]
mod cli;

#[cfg(not(target_family = "wasm"))]
mod tools;

#[cfg(not(target_family = "wasm"))]
mod input;

mod replayer;

mod recording;

mod format;

mod guard;

#[cfg(not(target_family = "wasm"))]
mod files;

mod failure;
mod text;

pub use failure::{Failure, FailureKind};
pub use format::Mark;
pub use guard::guard;
pub use recording::{Ending, MemoryFile, Recorder, Recording, Store};
pub use replayer::{Replayer, playback::Playback, verdict::Verdict, verify::Verification};

#[cfg(not(target_family = "wasm"))]
pub use {
    cli::main,
    files::{AssetFolder, Existing},
    input::script::Script,
    tools::{
        bless::Blessing,
        diff::Diff,
        run::{Outcome, Run},
        soak::{Soak, SoakFailure, SoakReport},
    },
};

/// Shared with `ratchet-view`. This is not API, and may change in any release.
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod internal {
    pub use crate::guard::{guard, step};
    pub use crate::replayer::setup_to_load_over;
    pub use ratchet_host::{
        NewFile, is_snapshot, parse_option, parse_range, program_name, read_file, read_snapshot,
        read_text, report, warn, write_file,
    };

    pub fn find_frame(recording: &crate::Recording, text: &str) -> Result<u32, ratchet_sim::Error> {
        recording.find_frame(text)
    }

    pub fn print(text: &str) {
        let _ = ratchet_host::print(text);
    }
}
