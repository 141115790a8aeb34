//! The section of stored values, whose bytes hold trees of their own.

use crate::StoredValues;
use crate::codec::{Scalar, Value};
use crate::section::{Key, STORED, SavedSection};

/// The values of a section, if it is that of the stored values and is well formed.
pub(super) fn stored_in(section: SavedSection) -> Option<StoredValues> {
    match (section.key == Key::single(STORED)).then(|| section.node().value())? {
        Value::Scalar(Scalar::Bytes(entries)) => StoredValues::parse(entries).ok(),
        _ => None,
    }
}
