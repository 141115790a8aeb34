//! Chunks: a head that checks itself, a payload, and a checksum.

use super::Fault;
use ratchet_sim::StoredValues;
use std::io::{BufReader, Read, Seek, SeekFrom};
use twox_hash::XxHash3_64;

const HEAD_BYTES: usize = 13;
const CHECKSUM_BYTES: usize = 8;

/// A letter. A reader may skip a lower-case kind that it does not know, but no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ChunkKind(pub u8);

impl ChunkKind {
    pub const HEADER: Self = Self(b'H');
    pub const START: Self = Self(b'S');
    pub const STORED: Self = Self(b'V');
    pub const STEPS: Self = Self(b'F');
    pub const PENDING: Self = Self(b'P');
    pub const END: Self = Self(b'E');
    pub const MARKS: Self = Self(b'm');
    pub const KEYFRAME: Self = Self(b'k');

    pub fn is_optional(self) -> bool {
        self.0.is_ascii_lowercase()
    }

    pub fn limit_bytes(self) -> u32 {
        match self {
            Self::HEADER | Self::STEPS | Self::PENDING | Self::END | Self::MARKS => 16 << 20,
            Self::STORED => StoredValues::MAX_BYTES as u32,
            _ => 1 << 30,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ChunkHead {
    pub kind: ChunkKind,
    pub frame: u32,
    pub offset: u64,
    length: u32,
}

impl ChunkHead {
    /// Where the next chunk begins.
    pub fn end_offset(&self) -> u64 {
        self.offset + u64::from(self.length) + (HEAD_BYTES + CHECKSUM_BYTES) as u64
    }
}

/// Seeded with the chunk's offset, so that a chunk that is dropped, doubled or moved shows too.
fn checksum(offset: u64, bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot_with_seed(offset, bytes)
}

/// Appends a chunk to `bytes`, whose first byte will lie at `base_offset` in the file.
pub(crate) fn append_chunk(
    bytes: &mut Vec<u8>,
    base_offset: u64,
    kind: ChunkKind,
    frame: u32,
    payload: &[u8],
) {
    let start = bytes.len();
    let offset = base_offset + start as u64;
    bytes.push(kind.0);
    bytes.extend((payload.len() as u32).to_le_bytes());
    bytes.extend(frame.to_le_bytes());
    bytes.extend((checksum(offset, &bytes[start..]) as u32).to_le_bytes());
    bytes.extend(payload);
    bytes.extend(checksum(offset, payload).to_le_bytes());
}

/// Appends whole chunks that were made for another offset, with checksums for their new one.
pub(crate) fn append_moved_chunks(bytes: &mut Vec<u8>, base_offset: u64, mut chunks: &[u8]) {
    while let Some((head, rest)) = chunks.split_first_chunk() {
        let (payload, rest) = rest.split_at(word(head, 1) as usize);
        append_chunk(bytes, base_offset, ChunkKind(head[0]), word(head, 5), payload);
        chunks = &rest[CHECKSUM_BYTES..];
    }
}

fn word(head: &[u8; HEAD_BYTES], at: usize) -> u32 {
    u32::from_le_bytes([0, 1, 2, 3].map(|index| head[at + index]))
}

/// Reads one chunk after another, holding one payload at a time.
pub(crate) struct ChunkReader<R> {
    source: BufReader<R>,
    /// How far `source` has been read.
    position: u64,
    next_offset: u64,
    end_offset: u64,
    payload: Vec<u8>,
}

impl<R: Read + Seek> ChunkReader<R> {
    pub fn new(mut source: R, offset: u64, end_offset: u64) -> Result<Self, Fault> {
        source.seek(SeekFrom::Start(offset))?;
        let source = BufReader::with_capacity(32 << 10, source);
        Ok(Self { source, position: offset, next_offset: offset, end_offset, payload: Vec::new() })
    }

    pub fn next_offset(&self) -> u64 {
        self.next_offset
    }

    /// The next head, skipping the last payload if it was not read. `None` at the very end.
    pub fn next_head(&mut self) -> Result<Option<ChunkHead>, Fault> {
        let offset = self.next_offset;
        if offset >= self.end_offset {
            return Ok(None);
        }
        self.source.seek_relative((offset - self.position) as i64)?;
        let mut bytes = [0; HEAD_BYTES];
        self.source.read_exact(&mut bytes)?;
        self.position = offset + HEAD_BYTES as u64;

        let word = |at| word(&bytes, at);
        if word(9) != checksum(offset, &bytes[..9]) as u32 {
            return Err(Fault::Damaged("a chunk's head fails its check"));
        }
        let head = ChunkHead { kind: ChunkKind(bytes[0]), length: word(1), frame: word(5), offset };
        if head.length > head.kind.limit_bytes() {
            return Err(Fault::Damaged("a chunk is larger than the limit"));
        }
        if head.end_offset() > self.end_offset {
            return Err(Fault::CutShort);
        }
        self.next_offset = head.end_offset();
        Ok(Some(head))
    }

    /// The payload of the head just read. After a failed checksum, later chunks can still be read.
    pub fn payload(&mut self, head: &ChunkHead) -> Result<&[u8], Fault> {
        self.payload.resize(head.length as usize + CHECKSUM_BYTES, 0);
        self.source.read_exact(&mut self.payload)?;
        self.position = head.end_offset();
        let (payload, stored) = self.payload.split_at(head.length as usize);
        if stored != checksum(head.offset, payload).to_le_bytes() {
            return Err(Fault::Damaged("a chunk fails its checksum"));
        }
        Ok(payload)
    }
}
