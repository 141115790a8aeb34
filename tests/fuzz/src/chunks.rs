//! Takes a recording apart, and puts it together with checksums that are right.

use twox_hash::XxHash3_64;

pub const PREAMBLE: &[u8] = b"\x89RRC\r\n\x1a\n\x01\0\0\0";

#[derive(Clone)]
pub struct Chunk {
    pub kind: u8,
    pub frame: u32,
    pub payload: Vec<u8>,
}

/// The chunks up to the first that does not fit. No checksum is looked at.
pub fn split(bytes: &[u8]) -> Vec<Chunk> {
    let mut rest = bytes.get(PREAMBLE.len()..).unwrap_or_default();
    let next = || {
        let head = rest.split_off(..13)?;
        let word = |at: usize| u32::from_le_bytes(head[at..at + 4].try_into().unwrap());
        let payload = rest.split_off(..word(1) as usize)?.to_vec();
        rest.split_off(..8)?;
        Some(Chunk { kind: head[0], frame: word(5), payload })
    };
    std::iter::from_fn(next).collect()
}

pub fn join(chunks: &[Chunk]) -> Vec<u8> {
    let mut bytes = PREAMBLE.to_vec();
    for Chunk { kind, frame, payload } in chunks {
        let offset = bytes.len();
        let checksum = |bytes: &[u8]| XxHash3_64::oneshot_with_seed(offset as u64, bytes);
        bytes.push(*kind);
        bytes.extend((payload.len() as u32).to_le_bytes());
        bytes.extend(frame.to_le_bytes());
        bytes.extend((checksum(&bytes[offset..]) as u32).to_le_bytes());
        bytes.extend(payload);
        bytes.extend(checksum(payload).to_le_bytes());
    }
    bytes
}
