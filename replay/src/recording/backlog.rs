//! Keyframes that are encoded on another thread, so that a large state does not stall a game.
//!
//! How long a keyframe makes the next one wait depends on its size. Until that is known, a
//! snapshot is kept of each frame at which the next might be due.

use crate::{format::encode_state, guard::guard};
use ratchet_host::GAME_STACK_BYTES;
use ratchet_sim::Snapshot;
use std::{
    collections::VecDeque,
    panic::AssertUnwindSafe,
    thread::{self, JoinHandle},
};

/// Only a run that is far quicker than real time gets this far ahead.
const MOST_WAITING: usize = 512;

/// A keyframe's frame, and the offset in the file at which it belongs.
pub(super) type Place = (u32, u64);

#[derive(Default)]
pub(super) struct Backlog(AssertUnwindSafe<Queue>);

#[derive(Default)]
struct Queue {
    first: Option<(Place, Encoding)>,
    waiting: VecDeque<(Place, Snapshot)>,
}

/// Keyframes are a cache, so no thread, or no payload, is only a slower seek.
type Encoding = Option<JoinHandle<Option<Vec<u8>>>>;

impl Backlog {
    pub const HAS_THREADS: bool = true;

    pub fn first_offset(&self) -> Option<u64> {
        self.0.first.as_ref().map(|&((_, offset), _)| offset)
    }

    pub fn is_first_ready(&self) -> bool {
        self.0.first.as_ref().is_some_and(|(_, it)| it.as_ref().is_none_or(JoinHandle::is_finished))
    }

    pub fn is_full(&self) -> bool {
        self.0.waiting.len() >= MOST_WAITING
    }

    pub fn add(&mut self, place: Place, snapshot: Snapshot) {
        match self.0.first {
            Some(_) => self.0.waiting.push_back((place, snapshot)),
            None => self.0.first = Some((place, encode(snapshot))),
        }
    }

    /// Waits for the first keyframe's payload. Follow it with [`go_on`](Self::go_on).
    pub fn take_first(&mut self) -> Option<(Place, Option<Vec<u8>>)> {
        let (place, encoding) = self.0.first.take()?;
        Some((place, encoding.and_then(|thread| thread.join().ok()?)))
    }

    /// Begins the first keyframe that is due, now that the last has moved the rest of the file.
    pub fn go_on(&mut self, due_frame: u32, moved_bytes: u64) {
        let Queue { first, waiting } = &mut *self.0;
        let early = waiting.partition_point(|&((frame, _), _)| frame < due_frame);
        let unneeded = Vec::from_iter(waiting.drain(..early));
        // Even freeing a large snapshot takes a while.
        if !unneeded.is_empty() {
            spawn(|| drop(unneeded));
        }
        waiting.iter_mut().for_each(|((_, offset), _)| *offset += moved_bytes);
        *first = waiting.pop_front().map(|(place, snapshot)| (place, encode(snapshot)));
    }
}

fn encode(snapshot: Snapshot) -> Encoding {
    spawn(|| Some(encode_state(&guard(snapshot.frame(), || snapshot.into_saved()).ok()?)))
}

fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<JoinHandle<T>> {
    thread::Builder::new().name("keyframe".to_owned()).stack_size(GAME_STACK_BYTES).spawn(work).ok()
}
