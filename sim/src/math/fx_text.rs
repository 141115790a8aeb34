//! [`Fx`] as text and through serde.

use super::Fx;
use crate::{Error, ErrorKind};
use fixed::types::I32F32;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{fmt, str::FromStr};

/// The shortest decimal that reads back to the same bits. `{:.2}` rounds as usual.
impl fmt::Display for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads a decimal such as `2` or `-1.5`, to the nearest step.
impl FromStr for Fx {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let problem = match I32F32::overflowing_from_str(text) {
            Ok((number, false)) if number != I32F32::MIN => return Ok(Self(number)),
            Ok(_) => format!("{text} is too large: numbers lie between -2147483648 and 2147483648"),
            Err(_) => format!("{text:?} is not a number such as 2 or -1.5"),
        };
        Err(Error::new(ErrorKind::Usage, problem))
    }
}

/// The name tells the named tree to show these bits as a decimal.
#[derive(Deserialize)]
#[serde(rename = "ratchet.Fx")]
struct Bits(i64);

/// In text formats it is a string, because their numbers pass through floats and lose bits.
impl Serialize for Fx {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_newtype_struct("ratchet.Fx", &self.to_bits())
        }
    }
}

/// Text formats may say `1.5`, `"1.5"` or `2`.
impl<'de> Deserialize<'de> for Fx {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return deserializer.deserialize_any(DecimalVisitor);
        }
        match Bits::deserialize(deserializer)? {
            Bits(i64::MIN) => Err(de::Error::custom("a number is below Fx::MIN")),
            Bits(bits) => Ok(Self::from_bits(bits)),
        }
    }
}

struct DecimalVisitor;

impl de::Visitor<'_> for DecimalVisitor {
    type Value = Fx;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number such as 2 or -1.5")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Fx, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Fx, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Fx, E> {
        self.visit_str(&number.to_string())
    }

    // The shortest text of the float is what the file said, so no float arithmetic is needed.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Fx, E> {
        self.visit_str(&number.to_string())
    }
}
