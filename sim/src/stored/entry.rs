//! One key and its value. The value is a named tree with a table of names of its own, so it can
//! be moved about by those who do not know its type.

use crate::codec::{Bytes, Fault, Names, Node, TreeWriter};
use crate::{Error, ErrorKind};
use serde::{Serialize, de::DeserializeOwned};
use std::fmt;

const MOST_KEY_BYTES: usize = 128;

#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) key: &'a str,
    /// The names, and then the tree.
    pub(super) value: &'a [u8],
}

/// Keys stand in dumps and messages, where anything else could be misread.
pub(super) fn check_key(key: &str) -> Result<(), Fault> {
    let allowed = |letter: u8| letter.is_ascii_alphanumeric() || b"_-.".contains(&letter);
    if (1..=MOST_KEY_BYTES).contains(&key.len()) && key.bytes().all(allowed) {
        return Ok(());
    }
    Err(Fault::new(format!("{key:?} is not a good key"))
        .with_help("use 1 to 128 ASCII letters, digits, `_`, `-` and `.`"))
}

/// The bytes that [`Entry::value`] holds for a value.
pub(super) fn encode(value: &impl Serialize) -> Result<Vec<u8>, Fault> {
    let mut writer = TreeWriter::new();
    writer.write(value)?;
    let ((names, tree), mut bytes) = (writer.finish(), Vec::new());
    names.write(&mut bytes)?;
    bytes.extend(tree);
    Ok(bytes)
}

impl<'a> Entry<'a> {
    pub(super) fn take(bytes: &mut Bytes<'a>) -> Result<Self, Fault> {
        Ok(Self { key: Names::read_one(bytes)?, value: bytes.sized()? })
    }

    /// The key must have been checked.
    pub(super) fn append_to(self, bytes: &mut Vec<u8>) {
        bytes.push(self.key.len() as u8);
        bytes.extend(self.key.as_bytes());
        bytes.extend((self.value.len() as u32).to_le_bytes());
        bytes.extend(self.value);
    }

    /// Checks that the value is well formed, and lends its tree.
    pub(crate) fn with_node<T>(self, borrower: impl FnOnce(Node) -> T) -> Result<T, Fault> {
        let mut bytes = Bytes(self.value);
        let names = Names::read(&mut bytes)?;
        let node = bytes.node(&names)?;
        if !bytes.0.is_empty() {
            return Err(Fault::new("bytes follow the value"));
        }
        Ok(borrower(node))
    }

    pub(super) fn read<T: DeserializeOwned>(self) -> Result<T, Error> {
        let value = self.with_node(|node| node.read()).flatten();
        value.map_err(|fault| error_in(self.key, fault.reading("the stored value")))
    }
}

/// Cuts well-formed entries into those before `key`, its own if it has one, and those after it.
/// It reads only lengths and keys, as a game may have thousands.
pub(super) fn split_at_key<'a>(entries: &'a [u8], key: &str) -> (&'a [u8], &'a [u8], &'a [u8]) {
    let first_of = |rest: &'a [u8]| {
        let (&key_length, rest) = rest.split_first()?;
        let (key, rest) = rest.split_at_checked(key_length.into())?;
        Some((key, 1 + key.len() + 4 + u32::from_le_bytes(*rest.first_chunk()?) as usize))
    };
    let (mut start, mut own_length) = (0, 0);
    while let Some((other, length)) = first_of(&entries[start..]) {
        if other >= key.as_bytes() {
            own_length = if other == key.as_bytes() { length } else { 0 };
            break;
        }
        start += length;
    }
    let (before, rest) = entries.split_at(start);
    (before, &rest[..own_length], &rest[own_length..])
}

/// An error of the form `stored.scores[2].name: cause`.
pub(super) fn error_in(key: impl fmt::Display, fault: Fault) -> Error {
    fault.into_error(ErrorKind::Stored, format_args!("stored.{key}"))
}
