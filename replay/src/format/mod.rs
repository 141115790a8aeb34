//! The bytes of a recording, as `docs/formats.md` describes them. Knows no game and no file name.
//!
//! Released files must open for ever. To store something new, add a kind of chunk, an input
//! channel, or a field at the end of the header or the end mark.

mod chunk;
mod end_mark;
mod header;
mod keyframe;
mod marks;
mod steps;
mod varint;

pub(crate) use chunk::{ChunkHead, ChunkKind, ChunkReader, append_chunk, append_moved_chunks};
pub(crate) use end_mark::{decode_end_mark, encode_end_mark};
pub(crate) use header::Header;
pub(crate) use keyframe::{decode_state, encode_state, state_length};
pub use marks::Mark;
pub(crate) use marks::{append_mark, decode_marks};
pub(crate) use steps::{Step, StepsDecoder, StepsEncoder, decode_input, encode_input};
#[cfg(feature = "online")]
pub(crate) use varint::{append_varint, take_varint};

use bincode::config::{Configuration, Fixint, LittleEndian};
use std::io;

/// As in PNG, the odd bytes show when a file has been treated as text.
pub(crate) const MAGIC: [u8; 8] = *b"\x89RRC\r\n\x1a\n";
pub(crate) const FORMAT_VERSION: u32 = 1;
/// The magic and the version.
pub(crate) const PREAMBLE_BYTES: usize = 12;

const BINCODE: Configuration<LittleEndian, Fixint> = bincode::config::legacy();

/// Why bytes could not be read.
#[derive(Debug)]
pub(crate) enum Fault {
    /// The file ends too soon.
    CutShort,
    /// The bytes are not what any writer produces.
    Damaged(&'static str),
    /// The bytes are sound, but hold this thing that a later version added.
    Newer(String),
    Io(io::Error),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutShort,
            _ => Self::Io(error),
        }
    }
}
