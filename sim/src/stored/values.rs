//! All the values that a game has stored.

use super::entry::{Entry, check_key, encode, error_in, split_at_key};
use crate::codec::{Bytes, Envelope, Fault};
use crate::order;
use crate::{Error, ErrorKind, State};
use std::collections::BTreeSet;
use std::{fmt, iter, sync::Arc};

const ENVELOPE: Envelope = Envelope {
    magic: StoredValues::MAGIC,
    version: 1,
    noun: "file of stored values",
    kind: ErrorKind::Stored,
    most_bytes: StoredValues::MAX_BYTES,
    most_in_words: "1 MB",
};
const MOST_ENTRY_BYTES: usize =
    StoredValues::MAX_BYTES - Envelope::PREAMBLE_BYTES - Envelope::CHECKSUM_BYTES;

/// All that a game has [stored](crate::World::store), by key. Clones share their bytes.
///
/// A game has no need of this type. Whoever runs the game reads it from a file, starts the run
/// [with it](crate::Simulation::with_stored), [applies](Self::apply) each step's events to it and
/// writes it back. A test makes one with [`with`](Self::with).
///
/// ```
/// # use ratchet_sim::StoredValues;
/// let stored = StoredValues::new().with("level", &3_u8);
/// let read_back = StoredValues::from_bytes(&stored.to_bytes())?;
/// assert_eq!(read_back.get::<u8>("level")?, Some(3));
/// assert_eq!(read_back.get::<u8>("score")?, None);
/// assert!(read_back.get::<String>("level").is_err());
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct StoredValues {
    /// Well-formed entries, in the order of their keys, and within the limit.
    pub(super) entries: Arc<[u8]>,
}

impl StoredValues {
    /// The bytes that every file of stored values starts with.
    pub const MAGIC: [u8; 8] = *b"RTCHSTOR";

    /// The most that [`to_bytes`](Self::to_bytes) gives, and so the most that a game can store.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Nothing stored.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a value, for a test.
    ///
    /// # Panics
    /// Where [`World::store`](crate::World::store) would make the step fail.
    #[must_use]
    #[track_caller]
    pub fn with<T: State>(self, key: &str, value: &T) -> Self {
        match Self::of(key, value).and_then(|new| self.merged(&new)) {
            Ok(values) => values,
            Err(error) => panic!("{error}"),
        }
    }

    /// The value under a key, if there is one.
    ///
    /// # Errors
    /// If it does not fit a `T`. The error names the field.
    pub fn get<T: State>(&self, key: &str) -> Result<Option<T>, Error> {
        self.entry(key).map(Entry::read).transpose()
    }

    /// Whether a value is stored under a key, as for a menu's Continue.
    pub fn contains(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    /// The keys, in order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries().map(|entry| entry.key)
    }

    /// Whether nothing is stored.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// If the bytes are something else, or are cut short, damaged or past the limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut body = Bytes(ENVELOPE.open(bytes)?);
        let values = body.take(Envelope::PREAMBLE_BYTES).and_then(|_| Self::parse(body.0));
        values.map_err(|fault| fault.into_error(ErrorKind::Stored, "malformed stored values"))
    }

    /// The bytes of a `.stored` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        ENVELOPE.begin(&mut bytes);
        bytes.extend(&*self.entries);
        Envelope::seal(&mut bytes);
        bytes
    }

    /// Checks entries that came from outside.
    pub(crate) fn parse(entries: &[u8]) -> Result<Self, Fault> {
        if entries.len() > MOST_ENTRY_BYTES {
            return Err(Fault::new("they are over the limit of 1 MB"));
        }
        let (mut rest, mut last_key) = (Bytes(entries), "");
        while !rest.0.is_empty() {
            let entry = Entry::take(&mut rest)?;
            check_key(entry.key)?;
            if entry.key <= last_key {
                return Err(Fault::new(format!("{:?} is out of order, or there twice", entry.key)));
            }
            entry.with_node(|_| ()).map_err(|fault| fault.in_field(entry.key))?;
            last_key = entry.key;
        }
        Ok(Self { entries: entries.into() })
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let mut rest = Bytes(&self.entries);
        iter::from_fn(move || Entry::take(&mut rest).ok())
    }

    fn entry(&self, key: &str) -> Option<Entry<'_>> {
        Entry::take(&mut Bytes(split_at_key(&self.entries, key).1)).ok()
    }

    /// One value alone.
    pub(crate) fn of<T: State>(key: &str, value: &T) -> Result<Self, Error> {
        let value = encode(value).map_err(|fault| error_in(key.escape_debug(), fault))?;
        Self::of_entry(Entry { key, value: &value })
    }

    /// The value of `key` alone, under the first of `key.old1`, `key.old2`, ... that is free.
    pub(crate) fn set_aside(&self, key: &str) -> Result<Self, Error> {
        let Some(Entry { value, .. }) = self.entry(key) else { return Ok(Self::new()) };
        let taken: BTreeSet<&str> = order::tree_of(self.keys());
        let mut keys = (1..).map(|number| format!("{key}.old{number}"));
        let key = keys.find(|key| !taken.contains(key.as_str())).unwrap_or_default();
        Self::of_entry(Entry { key: &key, value })
    }

    /// These values, with those of `newer` in place of any that have the same keys.
    pub(crate) fn merged(&self, newer: &Self) -> Result<Self, Error> {
        let (mut bytes, mut rest) = (Vec::new(), &*self.entries);
        for entry in newer.entries() {
            let (before, _, after) = split_at_key(rest, entry.key);
            bytes.extend(before);
            entry.append_to(&mut bytes);
            rest = after;
        }
        bytes.extend(rest);
        Self { entries: bytes.into() }.within_limit(newer.keys().next().unwrap_or_default())
    }

    pub(crate) fn without(&self, key: &str) -> Self {
        let (before, _, after) = split_at_key(&self.entries, key);
        Self { entries: [before, after].concat().into() }
    }

    fn of_entry(entry: Entry) -> Result<Self, Error> {
        check_key(entry.key).map_err(|fault| fault.into_error(ErrorKind::Usage, "stored"))?;
        let mut bytes = Vec::new();
        entry.append_to(&mut bytes);
        Self { entries: bytes.into() }.within_limit(entry.key)
    }

    fn within_limit(self, new_key: &str) -> Result<Self, Error> {
        if self.entries.len() <= MOST_ENTRY_BYTES {
            return Ok(self);
        }
        let message = format!("stored.{new_key}: the game would store more than 1 MB in all");
        Err(Error::new(ErrorKind::Limit, message))
    }
}

impl fmt::Debug for StoredValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("StoredValues ")?;
        f.debug_set().entries(self.keys()).finish()
    }
}
