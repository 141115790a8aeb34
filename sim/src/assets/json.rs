//! JSON, as the manifest and the sheets use it.

use super::asset_error;
use crate::Error;
use serde::{Deserialize, Deserializer, de};
use std::fmt;

/// Parses JSON, with the error's place in the engine's form.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause = if error.is_eof() { "the file is cut short" } else { cause };
        asset_error(format!("{cause}, at column {}", error.column())).at_line(error.line() as u32)
    })
}

/// Reads `2`, and also `2.0` and `"2"`, which some exporters write.
pub(super) fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    deserializer.deserialize_any(WholeVisitor)
}

/// As `whole`, where `null` is `None`.
pub(super) fn optional_whole<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<u32>, D::Error> {
    #[derive(Deserialize)]
    struct Whole(#[serde(deserialize_with = "whole")] u32);

    Ok(Option::deserialize(deserializer)?.map(|Whole(number)| number))
}

/// As `whole`, for a number that may be negative.
pub(super) fn signed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    let written = serde_json::Value::deserialize(deserializer)?.to_string();
    let digits = written.trim_matches('"');
    let number = digits.strip_suffix(".0").unwrap_or(digits).parse();
    number.map_err(|_| de::Error::custom(format!("{written} is not a whole number")))
}

struct WholeVisitor;

impl de::Visitor<'_> for WholeVisitor {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, 0 or more")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<u32, E> {
        text.parse().map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<u32, E> {
        number.try_into().map_err(|_| E::invalid_value(de::Unexpected::Unsigned(number), &self))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<u32, E> {
        let text = number.to_string();
        text.parse().map_err(|_| E::invalid_value(de::Unexpected::Float(number), &self))
    }
}
