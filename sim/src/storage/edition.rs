//! Lets a copy skip what it holds already. Most of a World is the same from frame to frame.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const UNNUMBERED: u64 = 0;

/// Two buffers of the same edition hold the same. It is a cache: no result depends on its number.
///
/// A change only takes the number away, and the next copy gives a new one. That is done through a
/// shared borrow, so it is atomic. Two threads may each give one, and both are then true.
#[derive(Debug, Default)]
pub(super) struct Edition(AtomicU64);

impl Edition {
    /// Call it whenever the buffer may change.
    #[inline(always)]
    pub(super) fn end(&mut self) {
        *self.0.get_mut() = UNNUMBERED;
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        let own = self.0.load(Relaxed);
        own != UNNUMBERED && own == other.0.load(Relaxed)
    }

    /// Call it when the buffer has become a copy of the one that `source` stands for.
    pub(super) fn follow(&mut self, source: &Self) {
        static NEXT: AtomicU64 = AtomicU64::new(UNNUMBERED + 1);
        let mut number = source.0.load(Relaxed);
        if number == UNNUMBERED {
            number = NEXT.fetch_add(1, Relaxed);
            source.0.store(number, Relaxed);
        }
        *self.0.get_mut() = number;
    }
}
