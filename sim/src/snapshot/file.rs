//! The bytes of a stored snapshot. `docs/snapshot-format.md` specifies them.

use crate::codec::{Bytes, Envelope, Fault, MOST_BYTES, Names, Scalar, TreeWriter, Value};
use crate::order;
use crate::section::{Key, Role, SavedSection, Section};
use crate::{Error, ErrorKind};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

pub(super) const MAGIC: [u8; 8] = *b"RTCHSNAP";
const ENVELOPE: Envelope = Envelope {
    magic: MAGIC,
    version: 1,
    noun: "snapshot",
    kind: ErrorKind::Snapshot,
    most_bytes: MOST_BYTES,
    most_in_words: "1 GB",
};
const MOST_SECTIONS: usize = 65_535;

/// What a snapshot says of itself. It is a named tree, so that it can gain fields.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) game: String,
    pub(crate) rules_version: u32,
    pub(crate) engine_rules_version: u32,
    pub(crate) frame: u32,
    pub(crate) seed: u64,
    pub(crate) players: u8,
    pub(crate) options: BTreeMap<String, String>,
    /// Those that the game registered, so that a dump can tell an empty one from a misspelt one.
    #[serde(default)]
    pub(crate) components: BTreeSet<String>,
}

/// Where one section lies.
#[derive(Clone)]
struct Entry {
    role: Role,
    name: Box<str>,
    digest: u64,
    span: Range<usize>,
}

impl Entry {
    fn key(&self) -> Key<'_> {
        Key { role: self.role, name: &self.name }
    }
}

/// A snapshot's bytes, all of them well formed, and an index to them.
#[derive(Clone)]
pub(crate) struct File {
    pub(super) bytes: Vec<u8>,
    pub(super) header: Header,
    names: Names,
    entries: Vec<Entry>,
}

/// Builds a [`File`] in one pass. The names come last, as only then are they known.
pub(crate) struct FileWriter {
    writer: TreeWriter,
    header: Header,
    entries: Vec<Entry>,
}

impl FileWriter {
    pub(crate) fn new(header: Header) -> Result<Self, Error> {
        let mut writer = TreeWriter::new();
        writer.bytes.reserve(4096);
        ENVELOPE.begin(&mut writer.bytes);
        // Where the names start.
        writer.bytes.extend([0; 4]);
        writer.write(&header).map_err(|fault| fault.into_error(ErrorKind::State, "header"))?;
        Ok(Self { writer, header, entries: Vec::new() })
    }

    pub(crate) fn add(&mut self, section: Section<'_>) -> Result<(), Error> {
        let Key { role, name } = section.key;
        let digest = section.digest()?;
        let bytes = &mut self.writer.bytes;
        bytes.push(role as u8);
        Names::write_one(name, bytes).map_err(|fault| fault.into_error(ErrorKind::State, name))?;
        bytes.extend(digest.to_le_bytes());
        bytes.extend([0; 4]);
        let start = bytes.len();
        section.write(&mut self.writer)?;
        let span = start..self.writer.bytes.len();
        put_u32(&mut self.writer.bytes, start - 4, span.len());
        self.entries.push(Entry { role, name: name.into(), digest, span });
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<File, Error> {
        let (names, mut bytes) = self.writer.finish();
        let names_start = bytes.len();
        names.write(&mut bytes).map_err(|fault| fault.into_error(ErrorKind::State, "names"))?;
        if bytes.len() + Envelope::CHECKSUM_BYTES > MOST_BYTES || self.entries.len() > MOST_SECTIONS
        {
            return Err(Error::new(ErrorKind::Limit, "the snapshot would take more than 1 GB"));
        }
        put_u32(&mut bytes, Envelope::PREAMBLE_BYTES, names_start);
        Envelope::seal(&mut bytes);
        Ok(File { bytes, header: self.header, names, entries: self.entries })
    }
}

fn put_u32(bytes: &mut [u8], at: usize, number: usize) {
    bytes[at..at + 4].copy_from_slice(&(number as u32).to_le_bytes());
}

impl File {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let body = ENVELOPE.open(bytes)?;
        let (header, names, entries) = parse_body(body)
            .map_err(|fault| fault.into_error(ErrorKind::Snapshot, "the snapshot is malformed"))?;
        Ok(Self { bytes: bytes.to_vec(), header, names, entries })
    }

    /// The sections, in the order stored.
    pub(super) fn sections(&self) -> impl Iterator<Item = SavedSection<'_>> + Clone {
        self.entries.iter().map(|entry| SavedSection {
            key: entry.key(),
            digest: entry.digest,
            bytes: &self.bytes[entry.span.clone()],
            names: &self.names,
        })
    }
}

fn parse_body(body: &[u8]) -> Result<(Header, Names, Vec<Entry>), Fault> {
    let mut rest = Bytes(body);
    rest.take(Envelope::PREAMBLE_BYTES)?;
    let names_start = u32::from_le_bytes(rest.array()?) as usize;
    let mut sections = Bytes(rest.take(names_start.wrapping_sub(Envelope::PREAMBLE_BYTES + 4))?);
    let names = Names::read(&mut rest)?;
    if !rest.0.is_empty() {
        return Err(Fault::new("bytes follow the names"));
    }

    let header: Header = sections.node(&names)?.read().map_err(|fault| fault.in_field("header"))?;
    if header.components.iter().chain([&header.game]).any(|name| name.contains(char::is_control)) {
        return Err(Fault::new("a name in the header has a control character"));
    }
    let mut entries = Vec::new();
    while !sections.0.is_empty() {
        if entries.len() == MOST_SECTIONS {
            return Err(Fault::new(format!("there are more than {MOST_SECTIONS} sections")));
        }
        let number = sections.byte()?;
        let role = Role::from_number(number)
            .ok_or_else(|| Fault::new(format!("no section has the role {number}")))?;
        let name = Names::read_one(&mut sections)?;
        let digest = u64::from_le_bytes(sections.array()?);
        let contents = sections.sized()?;
        check_contents(role, Bytes(contents), &names).map_err(|fault| fault.in_field(name))?;
        let end = names_start - sections.0.len();
        entries.push(Entry { role, name: name.into(), digest, span: end - contents.len()..end });
    }

    let mut keys: Vec<Key> = entries.iter().map(Entry::key).collect();
    order::sort_by(&mut keys, Ord::cmp);
    if let Some(twins) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(Fault::new(format!("there are two sections {:?}", twins[0].name)));
    }
    Ok((header, names, entries))
}

fn check_contents<'a>(role: Role, mut contents: Bytes<'a>, names: &'a Names) -> Result<(), Fault> {
    loop {
        if role.is_by_id()
            && !matches!(contents.node(names)?.value(), Value::Scalar(Scalar::Id(1..)))
        {
            return Err(Fault::new("a value has no id before it"));
        }
        contents.node(names)?;
        match (contents.0.is_empty(), role.is_by_id()) {
            (true, _) => return Ok(()),
            (false, true) => {}
            (false, false) => return Err(Fault::new("bytes follow the value")),
        }
    }
}
