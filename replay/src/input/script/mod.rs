//! Scripts: the text form of an input log.

mod axes;
mod parse;
mod resolve;
mod tokens;
mod typing;
mod write;

pub(crate) use write::write_script;

use crate::input::spans::Span;
use ratchet_host::{TEXT_LIMIT_BYTES, decode_text, read_text};
use ratchet_sim::{Error, ErrorKind, SavedState, StoredValues};
use std::{fmt, path::Path, str::FromStr};

/// The word for a press of some button, whether or not it has an action.
const ANY_BUTTON: &str = "any_button";

/// Input written as text, to give to a [`Run`](crate::Run).
///
/// Input N turns frame N into frame N + 1. Ranges include both ends, buttons on overlapping lines
/// combine, and a pointer stays until it is moved. `docs/formats.md` has the whole grammar.
///
/// ```
/// # use ratchet_replay::Script;
/// let script: Script = "
///     game shump
///     seed 7
///     0-59   right fire    # a comment
///     60     fire pointer=40,12.5
/// "
/// .parse()?;
/// assert_eq!(script.game(), Some("shump"));
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Script {
    /// The file that errors name.
    file: Option<String>,
    game: Option<Stated<String>>,
    seed: Option<Stated<u64>>,
    players: Option<Stated<u8>>,
    frames: Option<Stated<u32>>,
    options: Vec<OptionLine>,
    state: Option<SavedState>,
    stored: StoredValues,
    /// The actions that the lines name. Only the game can say which buttons they are.
    names: Vec<String>,
    entries: Vec<Entry>,
    /// The frame after the last input of any line.
    end: u32,
}

/// A value from a head line.
#[derive(Clone)]
struct Stated<T> {
    value: T,
    line: u32,
}

#[derive(Clone)]
struct OptionLine {
    name: String,
    value: String,
    line: u32,
    /// Whether a `#` follows the value with no space, and so may have been meant as part of it.
    touches_comment: bool,
}

/// One control on one line. For a button, `name` is an index into the script's names.
#[derive(Clone, Copy)]
struct Entry {
    span: Span,
    name: Option<u32>,
    line: u32,
}

impl Script {
    /// Reads a file in UTF-8 or UTF-16, with any line ends.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_text(&read_text(&path)?, Some(path.as_ref().display().to_string()))
    }

    /// The game that its `game` line names.
    pub fn game(&self) -> Option<&str> {
        self.game.as_ref().map(|game| game.value.as_str())
    }

    pub(crate) fn from_bytes(bytes: &[u8], file: Option<&str>) -> Result<Self, Error> {
        let named = |error: Error| file.iter().fold(error, Error::in_file);
        if bytes.len() as u64 > TEXT_LIMIT_BYTES {
            let message = format!("a script may hold at most {} MB", TEXT_LIMIT_BYTES >> 20);
            return Err(named(Error::new(ErrorKind::Limit, message)));
        }
        Self::from_text(&decode_text(bytes).map_err(named)?, file.map(str::to_owned))
    }

    /// Gives an error the place of a line of this script.
    fn locate(&self, line: u32, error: Error) -> Error {
        self.file.iter().fold(error.at_line(line), Error::in_file)
    }
}

impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_bytes(text.as_bytes(), None)
    }
}

fn mistake(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Script, message)
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Script")
            .field("file", &self.file)
            .field("game", &self.game())
            .finish_non_exhaustive()
    }
}
