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
}

/// A list that is no longer than this is sorted by comparing.
const SHORT: usize = 300;
const MOST_DIGIT_BITS: u32 = 11;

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

    /// A radix sort, on only as many bits as the largest index has.
    fn sort_by_digits(&mut self) {
        let used = Call(self.list.iter().fold(0, |used, call| used | call.0));
        let [first_bits, second_bits] = used.entities().map(|index| 32 - index.leading_zeros());
        let handler_bits = usize::BITS - used.handler().leading_zeros();
        let bits = handler_bits + first_bits + second_bits;
        let pack = |call: &Call| {
            let [first, second] = call.entities().map(u64::from);
            Call(((call.handler() as u64) << first_bits | first) << second_bits | second)
        };
        self.list.iter_mut().for_each(|call| *call = pack(call));

        self.spare.resize(self.list.len(), Call::default());
        let digit_bits = bits.div_ceil(bits.div_ceil(MOST_DIGIT_BITS));
        let mut places = [0_u32; 1 << MOST_DIGIT_BITS];
        for shift in (0..bits).step_by(digit_bits as usize) {
            let last = ((1 << digit_bits) - 1) % places.len();
            let digit = |call: &Call| (call.0 >> (shift % 64)) as usize & last;
            places[..=last].fill(0);
            for call in &self.list {
                places[digit(call)] = places[digit(call)].wrapping_add(1);
            }
            let mut total = 0_u32;
            for place in &mut places[..=last] {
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

        let low = |packed: u64, bits: u32| (packed & !(u64::MAX << bits)) as u32;
        for call in &mut self.list {
            let rest = call.0 >> second_bits;
            *call = Call::new(
                (rest >> first_bits) as usize,
                low(rest, first_bits),
                low(call.0, second_bits),
            );
        }
    }
}
