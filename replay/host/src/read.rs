//! Reading whole files.

use crate::error::io_error;
use ratchet_sim::{Error, ErrorKind, SavedState, StoredValues};
use std::{fs::File, io::Read, path::Path};

/// The most that a script or an asset may hold.
pub const TEXT_LIMIT_BYTES: u64 = 64 << 20;
/// Only to tell a user who has mixed up two files. The format itself is `ratchet-replay`'s.
const RECORDING_MAGIC: &[u8] = b"\x89RRC\r\n\x1a\n";

/// Opens a file that can be read more than once. A pipe is refused first, as opening it can block.
pub fn open_regular(path: &Path) -> Result<File, Error> {
    let metadata = path.metadata().map_err(|error| io_error(path, "read", &error))?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "a folder" } else { "a pipe or a device" };
        let message = format!("is {what}, not a file");
        return Err(Error::new(ErrorKind::Io, message).in_file(path.display()));
    }
    File::open(path).map_err(|error| io_error(path, "read", &error))
}

/// Reads a file, a pipe or a device to its end, unless it holds more than `limit_bytes`.
pub fn read_file(path: impl AsRef<Path>, limit_bytes: u64) -> Result<Vec<u8>, Error> {
    let path = path.as_ref();
    let file = File::open(path).map_err(|error| io_error(path, "read", &error))?;
    read_all(file, path, limit_bytes)
}

/// As [`read_file`], for a file that is open already.
pub fn read_all(file: File, path: &Path, limit_bytes: u64) -> Result<Vec<u8>, Error> {
    let too_large = || {
        let message = format!("is larger than the limit of {} MB", limit_bytes >> 20);
        Error::new(ErrorKind::Limit, message).in_file(path.display())
    };
    if file.metadata().is_ok_and(|metadata| metadata.len() > limit_bytes) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let length = (file.take(limit_bytes.saturating_add(1)).read_to_end(&mut bytes))
        .map_err(|error| io_error(path, "read", &error))?;
    if length as u64 > limit_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Reads text in UTF-8 or UTF-16, with or without a byte order mark. Line ends become `\n`.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Error> {
    let path = path.as_ref();
    decode_text(&read_file(path, TEXT_LIMIT_BYTES)?).map_err(|error| error.in_file(path.display()))
}

/// Bytes that are not UTF-8 become U+FFFD, so that a comment in an older code page does no harm.
pub fn decode_text(bytes: &[u8]) -> Result<String, Error> {
    let text = match bytes {
        _ if bytes.starts_with(RECORDING_MAGIC) => return Err(not_text("a recording")),
        _ if bytes.starts_with(&SavedState::MAGIC) => return Err(not_text("a snapshot")),
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => decode_utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => decode_utf16(bytes, u16::from_be_bytes)?,
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    if text.contains('\0') {
        return Err(not_text("binary data"));
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, rest) = bytes.as_chunks::<2>();
    if !rest.is_empty() {
        return Err(not_text("binary data, or UTF-16 that was cut short"));
    }
    let characters = char::decode_utf16(pairs.iter().copied().map(unit));
    Ok(characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}

fn not_text(what: &str) -> Error {
    Error::new(ErrorKind::Usage, format!("is {what}, not text"))
}

/// Whether the file begins as a snapshot does.
pub fn is_snapshot(path: impl AsRef<Path>) -> bool {
    begins_with(path.as_ref(), &SavedState::MAGIC)
}

/// Whether the file begins as a file of stored values does.
pub fn is_stored(path: impl AsRef<Path>) -> bool {
    begins_with(path.as_ref(), &StoredValues::MAGIC)
}

fn begins_with(path: &Path, magic: &[u8]) -> bool {
    let mut first = vec![0; magic.len()];
    open_regular(path).is_ok_and(|mut file| file.read_exact(&mut first).is_ok()) && first == magic
}

/// Reads a snapshot file.
pub fn read_snapshot(path: impl AsRef<Path>) -> Result<SavedState, Error> {
    let path = path.as_ref();
    if begins_with(path, RECORDING_MAGIC) {
        return Err(Error::new(ErrorKind::Snapshot, "is a recording, not a snapshot")
            .with_help("the `save` command makes a snapshot from any frame of a recording")
            .in_file(path.display()));
    }
    // Of a foreign file, which may be huge, the first bytes are enough to say what is wrong.
    let file = open_regular(path)?;
    let bytes = if is_snapshot(path) {
        read_all(file, path, SavedState::MAX_BYTES as u64)?
    } else {
        let mut first = Vec::new();
        file.take(64).read_to_end(&mut first).map_err(|error| io_error(path, "read", &error))?;
        first
    };
    SavedState::from_bytes(&bytes).map_err(|error| error.in_file(path.display()))
}

/// Reads a file of stored values.
pub fn read_stored(path: impl AsRef<Path>) -> Result<StoredValues, Error> {
    let bytes = read_file(&path, StoredValues::MAX_BYTES as u64)?;
    StoredValues::from_bytes(&bytes).map_err(|error| error.in_file(path.as_ref().display()))
}
