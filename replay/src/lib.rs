//! Records, replays and compares runs of Ratchet games.
//!
//! A game is a pure function of its input, so a bug is a short file, and a divergence is a frame
//! and a field.
//!
//! | To | Use |
//! |---|---|
//! | get the whole command line for your games | [`main`] |
//! | test a game | [`testing`] |
//! | run, verify, bless, trim, compare, soak or explore from code | [`Replayer`] |
//! | record from a game loop of your own | [`Recorder`] |
//! | read a recording, or seek in it | [`Recording`], [`Playback`] |
//!
//! The feature `online` adds online play to the command line and to [`testing`].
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

#[cfg(feature = "online")]
mod online;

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
pub use recording::{Destination, Ending, MemoryFile, Recorder, Recording};
pub use replayer::{Replayer, playback::Playback, verdict::Verdict};

#[cfg(not(target_family = "wasm"))]
pub use {
    cli::main,
    files::{AssetFolder, Existing},
    input::script::Script,
    tools::{
        bless::Blessing,
        diff::Diff,
        explore::{Explore, ExploreFailure, ExploreReport, InputChange, Reached, Repair},
        run::{Outcome, Run},
        soak::{Soak, SoakFailure, SoakReport},
    },
};

/// Shared with `ratchet-view`. This is not API, and may change in any release.
#[doc(hidden)]
pub mod __viewer {
    pub use crate::{guard::guard, replayer::verify::Verification};
}

/// Shared with `ratchet-view`. This is not API, and may change in any release.
#[doc(hidden)]
pub mod __online {
    #[cfg(not(target_family = "wasm"))]
    pub use crate::cli::OnlineFlags;
    #[cfg(feature = "online")]
    pub use {crate::online::*, ratchet_net as net};
}
