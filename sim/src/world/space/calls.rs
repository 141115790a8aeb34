//! A list of handler calls, and how it is put in order.

use crate::storage::with_slack;

/// A handler's number and the indexes of its two entities, which sorts in the order of the calls.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Call(u64);

impl Call {
    #[inline(always)]
    pub(super) fn new(handler: usize, first: u32, second: u32) -> Self {
        Self((handler as u64) << 48 | u64::from(first) << 24 | u64::from(second))
    }

    #[inline(always)]
    pub(super) fn handler(self) -> usize {
        (self.0 >> 48) as usize
    }

    #[inline(always)]
    pub(super) fn entities(self) -> [u32; 2] {
        [self.0 >> 24, self.0].map(|bits| bits as u32 & 0xff_ffff)
    }
}

#[derive(Default)]
pub(super) struct Calls {
    list: Vec<Call>,
    /// Room for sorting.
    spare: Vec<Call>,
    places: Vec<u32>,
}

/// A list that is no longer than this is sorted by comparing.
const SHORT: usize = 200;

impl Calls {
    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    pub(super) fn clear(&mut self) {
        self.list.clear();
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Call> {
        self.list.iter()
    }

    #[inline]
    pub(super) fn extend(&mut self, calls: impl ExactSizeIterator<Item = Call>) {
        let needed = self.list.len() + calls.len();
        if needed > self.list.capacity() {
            self.grow(with_slack(needed).max(2 * SHORT));
        }
        self.list.extend(calls);
    }

    #[cold]
    fn grow(&mut self, capacity: usize) {
        self.list.reserve_exact(capacity - self.list.len());
        self.spare.reserve_exact(capacity - self.spare.len());
        self.places.resize(1 << most_digit_bits(capacity), 0);
    }

    /// Sorts them, and leaves each once.
    pub(super) fn sort(&mut self) {
        if self.list.len() <= SHORT {
            self.list.sort_unstable();
        } else {
            self.sort_by_digits();
        }
        self.list.dedup();
    }

    /// A radix sort, on only as many bits of each part as differ.
    fn sort_by_digits(&mut self) {
        let first = self.list[0].0;
        let varying = Call(self.list.iter().fold(0, |varying, call| varying | call.0 ^ first));
        let [first, second] = varying.entities();
        self.spare.resize(self.list.len(), Call::default());
        for (lowest_bit, varying) in [(0, second), (24, first), (48, varying.handler() as u32)] {
            let bits = 32 - varying.leading_zeros();
            let digits = bits.div_ceil(most_digit_bits(self.list.len()));
            for digit in 0..digits {
                let (low, high) = (bits * digit / digits, bits * (digit + 1) / digits);
                self.sort_by_digit(lowest_bit + low, high - low);
            }
        }
    }

    fn sort_by_digit(&mut self, shift: u32, bits: u32) {
        let last = (1_usize << bits) - 1;
        let places = &mut self.places[..=last];
        let digit = |call: &Call| call.0.wrapping_shr(shift) as usize & last;
        places.fill(0);
        for call in &self.list {
            places[digit(call)] = places[digit(call)].wrapping_add(1);
        }
        let mut total = 0_u32;
        for place in places.iter_mut() {
            (*place, total) = (total, total.wrapping_add(*place));
        }
        let sorted = self.spare.as_mut_slice();
        for call in &self.list {
            let place = &mut places[digit(call)];
            sorted[*place as usize] = *call;
            *place = place.wrapping_add(1);
        }
        std::mem::swap(&mut self.list, &mut self.spare);
    }
}

/// Wider digits take fewer passes, but only a long list pays for going over all their values.
fn most_digit_bits(calls: usize) -> u32 {
    calls.ilog2().clamp(10, 14)
}
