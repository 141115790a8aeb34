//! Custom properties, as set in a map editor.

use crate::{Color, Fx};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, str::FromStr};

/// The custom properties of a map, a layer, a kind of tile or an object.
///
/// Values are kept as text. A member of a class is `outer.inner`, and an item of a list is `list.0`.
///
/// A reader gives `None` if the property is absent or empty. If it is of another type, the reader
/// panics at the caller's line, so that a mistyped value never falls back to a default.
/// [`text`](Self::text) reads any.
///
/// ```
/// # use ratchet_sim::{Properties, fx};
/// let properties = Properties::from_iter([("speed", "1.5"), ("boss", "true")]);
/// assert_eq!(properties.number("speed"), Some(fx!(1.5)));
/// assert!(properties.flag("boss") && !properties.flag("asleep"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Properties(pub(crate) BTreeMap<String, String>);

impl Properties {
    /// The value as text, whatever its type.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// A whole number, or the id of the object that the property points to.
    #[track_caller]
    pub fn integer(&self, name: &str) -> Option<i32> {
        self.read(name, "a whole number of 32 bits")
    }

    /// A number, whole or not.
    #[track_caller]
    pub fn number(&self, name: &str) -> Option<Fx> {
        self.read(name, "a number such as 2 or -1.5")
    }

    /// A colour.
    #[track_caller]
    pub fn color(&self, name: &str) -> Option<Color> {
        self.read(name, "a colour")
    }

    /// Whether the property is there and `true`.
    #[track_caller]
    pub fn flag(&self, name: &str) -> bool {
        self.read(name, "true or false").unwrap_or(false)
    }

    #[track_caller]
    fn read<T: FromStr>(&self, name: &str, expected: &str) -> Option<T> {
        let text = self.text(name).filter(|text| !text.is_empty())?;
        match text.trim().parse() {
            Ok(value) => Some(value),
            Err(_) => panic!("the property {name:?} is {text:?}, not {expected}"),
        }
    }

    /// Names and values, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

impl<Name: Into<String>, Value: Into<String>> FromIterator<(Name, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }
}
