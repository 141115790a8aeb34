//! What Ratchet's desktop programs ask of the system, made to work alike on every one.
//!
//! Files are read within limits, and written without ever losing an older one. Results go to
//! standard output, and everything else to standard error.
//!
//! This package serves `ratchet-replay` and `ratchet-view`. It is not API for games, and may
//! change in any release.

#![forbid(unsafe_code)]

mod arguments;
mod claim;
mod console;
mod error;
mod new_file;
mod patterns;
mod read;
mod stack;

pub use arguments::{parse_option, parse_pair, parse_range, program_name};
pub use claim::is_being_written;
pub use console::{Status, check_printed, note, print, report, warn};
pub use error::io_error;
pub use new_file::{IfTaken, NewFile, write_file};
pub use patterns::{expand_path, one_path};
pub use read::{
    TEXT_LIMIT_BYTES, decode_text, is_snapshot, is_stored, open_regular, read_all, read_file,
    read_snapshot, read_stored, read_text,
};
pub use stack::{GAME_STACK_BYTES, on_game_stack};
