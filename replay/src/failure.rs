//! What went wrong in a run, and at which frame.

use ratchet_sim::{Difference, Error, ErrorKind};
use std::{fmt, path::Path};

/// How many differing fields a report lists before it only counts the rest.
pub(crate) const FIELDS_SHOWN: usize = 20;

/// A run that went wrong. Its `Display` is the report that `verify` prints:
///
/// ```text
/// frame 412: the state differs from the recording
///   frame 600: entity 17, alien.hp: 2, recorded 3
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Failure {
    /// The sort of failure.
    pub kind: FailureKind,
    /// The first bad frame: the one that is wrong, or that was never reached.
    pub frame: u32,
    /// What happened.
    pub message: String,
    /// The fields that differ. `left` is this run's value, `right` the other one.
    pub fields: Vec<Difference>,
    /// The frame at which `fields` were compared: for a divergence, that of the next keyframe.
    pub fields_frame: u32,
    pub(crate) help: Option<String>,
    /// The engine's own error, if that is what stopped the run.
    pub(crate) refusal: Option<Error>,
}

/// The sorts of [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FailureKind {
    /// A frame's hash is not the recorded one.
    Diverged,
    /// An asset that the rules depend on is not the recorded one.
    AssetChanged,
    /// A copy of the state, saved and loaded, did not take the same step.
    Unsynced,
    /// The game panicked.
    Panicked,
    /// A step did not end in time.
    Hung,
    /// The game's `check` failed.
    Invariant,
    /// The engine could not go on: an unknown sprite, a float in the state, a limit passed.
    Refused,
    /// Two machines of an online match came to different states.
    Desynced,
}

impl FailureKind {
    const ALL: [Self; 8] = [
        Self::Diverged,
        Self::AssetChanged,
        Self::Unsynced,
        Self::Panicked,
        Self::Hung,
        Self::Invariant,
        Self::Refused,
        Self::Desynced,
    ];

    /// The name in JSON and in recordings.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Diverged => "divergence",
            Self::AssetChanged => "asset",
            Self::Unsynced => "sync",
            Self::Panicked => "panic",
            Self::Hung => "hang",
            Self::Invariant => "invariant",
            Self::Refused => "error",
            Self::Desynced => "desync",
        }
    }

    /// A name from a later version reads as a plain error.
    pub(crate) fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|kind| kind.name() == name).unwrap_or(Self::Refused)
    }
}

impl Failure {
    pub(crate) fn new(kind: FailureKind, frame: u32, message: impl Into<String>) -> Self {
        let (message, fields) = (message.into(), Vec::new());
        Self { kind, frame, message, fields, fields_frame: frame, help: None, refusal: None }
    }

    pub(crate) fn refused(frame: u32, error: Error) -> Self {
        let message = without_frame(&error.to_string(), frame).to_owned();
        let lacks_frame =
            error.kind() == ErrorKind::State && !error.message().starts_with("frame ");
        let error = if lacks_frame { error.within(format_args!("frame {frame}")) } else { error };
        Self { refusal: Some(error), ..Self::new(FailureKind::Refused, frame, message) }
    }

    pub(crate) fn diverged(frame: u32) -> Self {
        Self::new(FailureKind::Diverged, frame, "the state differs from the recording")
    }

    /// Names the file in the engine's own error, if there is one.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { refusal: self.refusal.map(|error| error.in_file(path.display())), ..self }
    }

    /// The engine's own error, if that is what this is, and otherwise the failure again.
    pub(crate) fn unless_refused(self) -> Result<Self, Error> {
        if self.refusal.is_some() { Err(self.into()) } else { Ok(self) }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// The engine's errors often begin with a frame, and a report should not give two.
pub(crate) fn without_frame(message: &str, frame: u32) -> &str {
    let prefixes = [frame, frame.saturating_sub(1)].map(|frame| format!("frame {frame}: "));
    prefixes.iter().find_map(|prefix| message.strip_prefix(prefix)).unwrap_or(message)
}

/// A field's value, or a word for its absence.
pub(crate) fn shown(value: &Option<String>) -> &str {
    value.as_deref().unwrap_or("absent")
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            FailureKind::AssetChanged => write!(f, "before frame {}: {}", self.frame, self.message),
            _ => write!(f, "frame {}: {}", self.frame, self.message),
        }?;
        let other = match self.kind {
            FailureKind::Unsynced => "reloaded",
            FailureKind::Desynced => "theirs",
            _ => "recorded",
        };
        for field in self.fields.iter().take(FIELDS_SHOWN) {
            let (frame, left, right) = (self.fields_frame, shown(&field.left), shown(&field.right));
            write!(f, "\n  frame {frame}: {}: {left}, {other} {right}", field.place())?;
        }
        if self.fields.len() > FIELDS_SHOWN {
            write!(f, "\n  and {} more", self.fields.len() - FIELDS_SHOWN)?;
        }
        self.help.iter().try_for_each(|help| write!(f, "\n  help: {help}"))
    }
}

// `unwrap` prints this form, so it is the readable one.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}

/// The engine's own error if there was one, and otherwise the report as [`ErrorKind::Game`].
impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure.refusal {
            Some(error) => error,
            None => Self::new(ErrorKind::Game, failure.to_string()),
        }
    }
}
