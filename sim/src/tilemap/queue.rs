//! The tiles that a search has yet to look at, in buckets of nearly equal total.
//!
//! Within a bucket the newest comes first, which runs straight across open ground. A tile that comes
//! out before its cost is final just goes in again, so the order needs to be no more exact.

/// A bucket is a sixteenth of a straight step wide.
const BUCKET_BITS: u32 = 20;
/// A ring of them spans more than the 2 · 255 · √2 by which one step can raise a total.
const BUCKETS: usize = 1 << 14;
const WORDS: usize = BUCKETS / 64;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The cost so far plus the estimate. It is never below that of the last entry taken.
    pub total: u64,
    pub index: u32,
    /// From the start.
    pub x: i16,
    pub y: i16,
}

pub(super) struct Queue {
    /// Each entry, with the place of the next in its bucket or in the list of free places.
    places: Vec<(Entry, u32)>,
    free: u32,
    newest: Box<[u32; BUCKETS]>,
    /// A bit for each bucket that has an entry, and perhaps for the current one.
    filled: [u64; WORDS],
    /// The number of the bucket being emptied, not wrapped round the ring.
    current: u64,
    length: usize,
}

impl Default for Queue {
    fn default() -> Self {
        let newest = Box::new([NONE; BUCKETS]);
        Self { places: Vec::new(), free: NONE, newest, filled: [0; WORDS], current: 0, length: 0 }
    }
}

impl Queue {
    /// Empties it for entries whose totals start at `least_total` or just above.
    pub fn reset(&mut self, least_total: u64) {
        for (word, buckets) in self.filled.iter_mut().zip(self.newest.chunks_mut(64)) {
            if std::mem::take(word) != 0 {
                buckets.fill(NONE);
            }
        }
        self.places.clear();
        (self.free, self.current, self.length) = (NONE, least_total >> BUCKET_BITS, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        let bucket = (entry.total >> BUCKET_BITS) as usize % BUCKETS;
        let linked = (entry, self.newest[bucket]);
        if let Some(place) = self.places.get_mut(self.free as usize) {
            self.newest[bucket] = self.free;
            self.free = std::mem::replace(place, linked).1;
        } else {
            self.newest[bucket] = self.places.len() as u32;
            self.places.push(linked);
        }
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        self.length += 1;
    }

    /// The next entry, or `None` once no entry can have a total below `limit`.
    #[inline(always)]
    pub fn pop(&mut self, limit: u64) -> Option<Entry> {
        self.length = self.length.checked_sub(1)?;
        let mut bucket = self.current as usize % BUCKETS;
        while self.newest[bucket] == NONE {
            self.filled[bucket / 64] &= !(1 << (bucket % 64));
            let ahead = (self.filled[bucket / 64] >> (bucket % 64)).trailing_zeros();
            self.current += u64::from(ahead.min(64 - bucket as u32 % 64));
            bucket = self.current as usize % BUCKETS;
        }
        let place = self.newest[bucket];
        let (entry, next) = &mut self.places[place as usize];
        self.newest[bucket] = std::mem::replace(next, self.free);
        self.free = place;
        (self.current <= limit >> BUCKET_BITS).then_some(*entry)
    }
}
