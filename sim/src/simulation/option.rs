//! The options that a game offers.

use crate::{Error, ErrorKind};
use std::{fmt, ops::RangeInclusive};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Values {
    Integer(RangeInclusive<i32>),
    Choice(&'static [&'static str]),
    Text,
}

/// Something that `--set name=value` can set. The game reads it from its
/// [`Setup`](crate::Setup), and a bad value is refused before the game starts.
///
/// ```
/// # use ratchet_sim::GameOption;
/// let level = GameOption::integer("level", 1, 1..=9).about("the level to start on");
/// assert_eq!(level.to_string(), "level=1 (1 to 9): the level to start on");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameOption {
    name: &'static str,
    default: String,
    values: Values,
    about: &'static str,
}

impl GameOption {
    /// A whole number in a range.
    pub fn integer(name: &'static str, default: i32, range: RangeInclusive<i32>) -> Self {
        Self { name, default: default.to_string(), values: Values::Integer(range), about: "" }
    }

    /// One of these words. The first is the default.
    pub fn choice(name: &'static str, choices: &'static [&'static str]) -> Self {
        let default = choices.first().copied().unwrap_or_default().to_owned();
        Self { name, default, values: Values::Choice(choices), about: "" }
    }

    /// Any text.
    pub fn text(name: &'static str, default: &str) -> Self {
        Self { name, default: default.to_owned(), values: Values::Text, about: "" }
    }

    /// Says what it is for, in the list of games.
    #[must_use]
    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// The name that `--set` knows it by.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The value that it has when it is not set.
    pub fn default_value(&self) -> &str {
        &self.default
    }

    /// The words that it takes, if it is a [`choice`](Self::choice), and otherwise none.
    pub fn choices(&self) -> &[&'static str] {
        if let Values::Choice(choices) = self.values { choices } else { &[] }
    }

    pub(super) fn check(&self, value: &str) -> Result<(), Error> {
        let fits = match &self.values {
            Values::Integer(range) => {
                value.parse::<i32>().is_ok_and(|number| range.contains(&number))
            }
            Values::Choice(choices) => choices.contains(&value),
            Values::Text => true,
        };
        if fits {
            return Ok(());
        }
        let message = format!("the option {} takes {}, not {value:?}", self.name, self.values);
        Err(Error::new(ErrorKind::Usage, message))
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(range) => write!(f, "{} to {}", range.start(), range.end()),
            Self::Choice(choices) => f.write_str(&choices.join(" or ")),
            Self::Text => f.write_str("any text"),
        }
    }
}

/// Its name, default, values and purpose, on one line.
impl fmt::Display for GameOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={} ({})", self.name, self.default, self.values)?;
        if self.about.is_empty() { Ok(()) } else { write!(f, ": {}", self.about) }
    }
}
