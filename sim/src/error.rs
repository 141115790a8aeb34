//! The one error type of the engine.

use std::fmt;

/// What went wrong, where, and what to do about it.
///
/// ```
/// # use ratchet_sim::{Error, ErrorKind};
/// let error = Error::new(ErrorKind::Script, "shump has no action \"fier\"")
///     .in_file("boss.txt")
///     .at_line(7)
///     .with_help("its actions are left, right, fire");
/// assert_eq!(
///     error.to_string(),
///     "boss.txt:7: shump has no action \"fier\"\n  help: its actions are left, right, fire"
/// );
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<String>,
    line: Option<u32>,
    help: Option<String>,
}

/// The sort of thing that an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A bad argument: an unknown game or option, a concave polygon, a malformed number.
    Usage,
    /// A sprite, map, sound or tuning file is missing or damaged.
    Asset,
    /// State that cannot be hashed or saved, such as a float.
    State,
    /// A stored snapshot is damaged, or does not fit the game.
    Snapshot,
    /// A recording is damaged, or does not fit the game.
    Recording,
    /// A script has a mistake.
    Script,
    /// One of the engine's limits was passed.
    Limit,
    /// A file or a device failed.
    Io,
    /// The game itself failed: it panicked, hung or broke an invariant.
    Game,
    /// What a game has stored is damaged, or does not fit the game.
    Stored,
}

impl Error {
    /// An error with a cause, and no place yet.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message, file: None, line: None, help: None }))
    }

    /// Names the file at fault. An error that already names one keeps it, as that is the nearer.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Names the line at fault, counting from 1.
    #[must_use]
    pub fn at_line(mut self, line: u32) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Says what to do about it.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Puts `context: ` before the cause, such as `frame 12`.
    #[must_use]
    pub fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause alone, without place or help.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file at fault, if one is known.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, if one is known.
    pub fn line(&self) -> Option<u32> {
        self.0.line
    }

    /// What to do about it, if that is known.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Help of the form `its sprites are ship, alien`, cut short when there are many.
    #[must_use]
    pub fn with_choices<'a>(self, plural: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_SHOWN: usize = 24;
        let names: Vec<&str> = names.into_iter().collect();
        self.with_help(match names.len() {
            0 => format!("it has no {plural}"),
            1..=MOST_SHOWN => format!("its {plural} are {}", names.join(", ")),
            count => {
                let shown = names[..MOST_SHOWN].join(", ");
                format!("its {plural} are {shown} and {} more", count - MOST_SHOWN)
            }
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.0.message)?;
        self.0.help.iter().try_for_each(|help| write!(f, "\n  help: {help}"))
    }
}

// `unwrap` and a `main` that returns an error print this form, so it is the readable one.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
