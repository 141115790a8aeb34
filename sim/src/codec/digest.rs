//! XXH3-64 of the canonical encoding, through a reused buffer.

use super::MOST_BYTES;
use super::canonical::{Encoder, Refusal};
use serde::Serialize;
use std::{cell::Cell, hash::Hasher};
use twox_hash::xxhash3_64::{self, RawHasher, SecretBuffer};

/// Items are hashed in batches of this size, which stay in the first-level cache.
const BATCH_BYTES: usize = 16 * 1024;

thread_local! {
    /// Scratch space only: no result depends on what it holds or on its size.
    static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// XXH3-64 with seed 0.
pub(crate) fn digest_bytes(bytes: &[u8]) -> u64 {
    xxhash3_64::Hasher::oneshot(bytes)
}

/// The digest of one value's canonical encoding.
pub(crate) fn digest(value: &impl Serialize) -> Result<u64, Refusal> {
    let mut buffer = BUFFER.take();
    let result = loop {
        let mut encoder = Encoder { rest: &mut buffer };
        match value.serialize(&mut encoder).map(|()| encoder.rest.len()) {
            Ok(unused) => break Ok(digest_bytes(&buffer[..buffer.len() - unused])),
            Err(Refusal::Full) if buffer.len() < MOST_BYTES => {
                buffer.resize((buffer.len() * 2).max(BATCH_BYTES), 0);
            }
            Err(refusal) => break Err(refusal),
        }
    };
    BUFFER.set(buffer);
    result
}

/// The digest of the items' canonical encodings, one after another with no count.
#[inline]
pub(crate) fn digest_each<T: Serialize>(
    mut items: impl Iterator<Item = T> + Clone,
) -> Result<u64, Refusal> {
    let mut buffer = BUFFER.take();
    let mut batch_bytes = BATCH_BYTES;
    let mut earlier_batches = None;
    let result = loop {
        if buffer.len() < batch_bytes {
            buffer.resize(batch_bytes, 0);
        }
        let (used, outcome) = fill(&mut buffer[..batch_bytes], &mut items);
        let batch = &buffer[..used];
        match (outcome, &mut earlier_batches) {
            (Ok(()), None) => break Ok(digest_bytes(batch)),
            (Ok(()), Some(hasher)) => {
                RawHasher::write(hasher, batch);
                break Ok(hasher.finish());
            }
            (Err(Refusal::Full), hasher) if used > 0 => {
                hasher.get_or_insert_with(|| RawHasher::new(SecretBuffer::default())).write(batch);
            }
            (Err(Refusal::Full), _) if batch_bytes < MOST_BYTES => batch_bytes *= 2,
            (Err(refusal), _) => break Err(refusal),
        }
    };
    BUFFER.set(buffer);
    result
}

/// Encodes as many whole items as fit, and leaves `items` at the first that did not.
#[inline(never)]
fn fill<T: Serialize, I: Iterator<Item = T> + Clone>(
    batch: &mut [u8],
    items: &mut I,
) -> (usize, Result<(), Refusal>) {
    let capacity = batch.len();
    let mut encoder = Encoder { rest: batch };
    let mut remaining = items.clone();
    loop {
        let (unused, before) = (encoder.rest.len(), remaining.clone());
        let Some(item) = remaining.next() else { return (capacity - unused, Ok(())) };
        if let Err(refusal) = item.serialize(&mut encoder) {
            *items = before;
            return (capacity - unused, Err(refusal));
        }
    }
}
