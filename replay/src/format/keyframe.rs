//! A stored state: the bytes of a snapshot file, deflated.

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use ratchet_sim::{Error, ErrorKind, SavedState};

const LIMIT_BYTES: usize = 1 << 30;
/// zlib's default: keyframes are made while the game is being played.
const COMPRESSION_LEVEL: u8 = 6;

pub(crate) fn encode_state(state: &SavedState) -> Vec<u8> {
    let bytes = state.to_bytes();
    let length = u32::try_from(bytes.len()).unwrap_or(u32::MAX);
    [&length.to_le_bytes()[..], &compress_to_vec(&bytes, COMPRESSION_LEVEL)].concat()
}

/// How many bytes the state says that it has, once inflated.
pub(crate) fn state_length(payload: &[u8]) -> Option<usize> {
    let length = u32::from_le_bytes(*payload.first_chunk()?) as usize;
    (length <= LIMIT_BYTES).then_some(length)
}

pub(crate) fn decode_state(payload: &[u8]) -> Result<SavedState, Error> {
    let inflated = state_length(payload).and_then(|length| {
        let deflated = &payload[size_of::<u32>()..];
        // The buffer grows with the real data, so a false length allocates nothing.
        decompress_to_vec_with_limit(deflated, length).ok().filter(|bytes| bytes.len() == length)
    });
    let damaged = || Error::new(ErrorKind::Recording, "a stored state cannot be decompressed");
    SavedState::from_bytes(&inflated.ok_or_else(damaged)?)
}
