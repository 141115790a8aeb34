//! What stands round the contents of a file: a magic, a version, a length and a checksum.

use super::{Bytes, digest::digest_bytes};
use crate::{Error, ErrorKind};

/// One kind of file.
pub(crate) struct Envelope {
    pub(crate) magic: [u8; 8],
    pub(crate) version: u32,
    /// What errors call the file.
    pub(crate) noun: &'static str,
    pub(crate) kind: ErrorKind,
    pub(crate) most_bytes: usize,
    pub(crate) most_in_words: &'static str,
}

impl Envelope {
    /// The magic, the version and the length.
    pub(crate) const PREAMBLE_BYTES: usize = 16;
    pub(crate) const CHECKSUM_BYTES: usize = 8;

    /// Starts a file. Append its contents, and then [`seal`](Self::seal) it.
    pub(crate) fn begin(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.magic);
        bytes.extend(self.version.to_le_bytes());
        bytes.extend([0; 4]);
    }

    pub(crate) fn seal(bytes: &mut Vec<u8>) {
        let length = (bytes.len() + Self::CHECKSUM_BYTES) as u32;
        bytes[Self::PREAMBLE_BYTES - 4..][..4].copy_from_slice(&length.to_le_bytes());
        bytes.extend(digest_bytes(bytes).to_le_bytes());
    }

    /// Checks all that needs no allocation, and gives the bytes before the checksum.
    pub(crate) fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], Error> {
        let Self { magic, version, noun, kind, .. } = *self;
        let refuse = |why: String| Error::new(kind, format!("the {noun} is {why}"));
        let held = bytes.len();
        if bytes.is_empty() || !magic.starts_with(&bytes[..held.min(magic.len())]) {
            let why = if bytes.is_empty() { ": it is empty" } else { "" };
            return Err(Error::new(kind, format!("this is not a Ratchet {noun}{why}")));
        }
        if held > self.most_bytes {
            let message = format!("the {noun} is over the limit of {}", self.most_in_words);
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let cut_short = || refuse(format!("cut short: it has only {held} bytes"));
        let mut preamble = Bytes(bytes.get(magic.len()..).ok_or_else(cut_short)?);
        let mut number = || preamble.array().map(u32::from_le_bytes).map_err(|_| cut_short());
        let (stated_version, stated_length) = (number()?, number()? as usize);
        if held != stated_length {
            let fault = if held < stated_length { "cut short" } else { "damaged" };
            return Err(refuse(format!("{fault}: it has {held} bytes of {stated_length}")));
        }
        let (body, checksum) = bytes.split_last_chunk().ok_or_else(cut_short)?;
        if digest_bytes(body) != u64::from_le_bytes(*checksum) {
            return Err(refuse("damaged: its checksum is wrong".into()));
        }
        if stated_version != version {
            return Err(refuse(format!("in format {stated_version}, and this reads {version}"))
                .with_help("open it with a newer Ratchet"));
        }
        Ok(body)
    }
}
