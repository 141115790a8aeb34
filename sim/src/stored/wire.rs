//! Stored values as a section of the state: the bytes of their entries.

use super::StoredValues;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

#[derive(Default)]
pub(crate) struct StoredWire(pub(crate) StoredValues);

impl StoredValues {
    /// Nothing, if nothing is stored.
    pub(crate) fn to_wire(&self) -> Option<StoredWire> {
        (!self.is_empty()).then(|| StoredWire(self.clone()))
    }
}

impl Serialize for StoredWire {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0.entries)
    }
}

impl<'de> Deserialize<'de> for StoredWire {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Self::default())
    }
}

impl de::Visitor<'_> for StoredWire {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("stored values")
    }

    fn visit_bytes<E: de::Error>(self, entries: &[u8]) -> Result<Self, E> {
        let values = StoredValues::parse(entries);
        values.map(Self).map_err(|fault| E::custom(format_args!("malformed{fault}")))
    }
}
