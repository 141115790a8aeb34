//! The steps that a walker has yet to take.

use super::tile::Direction;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smallvec::SmallVec;
use std::{cell::RefCell, fmt, mem};

const MOST_INLINE_STEPS: usize = 64;
/// A thread keeps this much of each size, so one that only drops routes does not gather them.
const MOST_SPARE_BYTES: usize = 4 << 20;

thread_local! {
    /// Empty buffers of long routes, by the logarithm of their size, for later walkers and snapshots.
    static SPARE: RefCell<[Vec<Vec<u8>>; 23]> = RefCell::default();
}

/// One digit a step, so that a route is one line of a dump and is hashed in one piece.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Route(SmallVec<[u8; MOST_INLINE_STEPS]>);

impl Route {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = Direction> {
        self.0.iter().filter_map(|&digit| Direction::from_digit(digit))
    }

    pub fn set(&mut self, steps: &[Direction]) {
        self.clear_for(steps.len());
        self.0.extend(steps.iter().map(|step| step.digit()));
    }

    pub fn drop_first(&mut self) {
        self.0.remove(0);
    }

    fn clear_for(&mut self, step_count: usize) {
        self.0.clear();
        if step_count > self.0.capacity() {
            let size = step_count.next_power_of_two();
            let spare = SPARE.try_with(|spare| {
                spare.borrow_mut().iter_mut().skip(size.ilog2() as usize).find_map(Vec::pop)
            });
            let buffer = spare.ok().flatten().unwrap_or_else(|| Vec::with_capacity(size));
            *self = Self(SmallVec::from_vec(buffer));
        }
    }

    fn digits(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }

    fn from_digits(digits: &[u8]) -> Self {
        let mut route = Self::default();
        route.clear_for(digits.len());
        route.0.extend_from_slice(digits);
        route
    }
}

impl Clone for Route {
    fn clone(&self) -> Self {
        Self::from_digits(&self.0)
    }
}

impl Drop for Route {
    fn drop(&mut self) {
        if !self.0.spilled() {
            return;
        }
        let mut buffer = mem::take(&mut self.0).into_vec();
        buffer.clear();
        // While the thread is ending there is nowhere to put it, and it is simply freed.
        let _ = SPARE.try_with(|spare| {
            let size = buffer.capacity();
            if let Some(alike) = spare.borrow_mut().get_mut(size.ilog2() as usize)
                && alike.len() < MOST_SPARE_BYTES / size
            {
                alike.push(buffer);
            }
        });
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.steps()).finish()
    }
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.digits())
    }
}

impl<'de> Deserialize<'de> for Route {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = String::deserialize(deserializer)?;
        if digits.bytes().any(|digit| Direction::from_digit(digit).is_none()) {
            return Err(de::Error::custom("a route has only the digits of a keypad"));
        }
        Ok(Self::from_digits(digits.as_bytes()))
    }
}
