//! The name of an entity.

use serde::{Deserialize, Serialize};
use std::{fmt, num::NonZeroU64};

/// Names one entity, for ever: once that entity is destroyed, its id never names another.
///
/// An id is an index, which counts from 1 and is reused, and a generation, which tells the uses
/// apart. Ids are ordered by index. As text, the first entity at index 17 is `17` and the second
/// is `17v2`. For "no entity", use an `Option<Id>`, which is no larger.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename = "ratchet.Id")]
pub struct Id(NonZeroU64);

impl Id {
    /// Generations count from 1.
    #[inline]
    pub(crate) fn new(index: u32, generation: u32) -> Self {
        Self::from_bits(u64::from(index) << 32 | u64::from(generation))
            .expect("an id's index is never zero")
    }

    /// The number that dumps and reports show. No two live entities share one.
    #[inline]
    pub const fn index(self) -> u32 {
        (self.0.get() >> 32) as u32
    }

    #[inline]
    pub(crate) const fn generation(self) -> u32 {
        self.0.get() as u32
    }

    /// The index, for looking up in tables.
    #[inline]
    pub(crate) const fn slot(self) -> usize {
        self.index() as usize
    }

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.generation() {
            1 => write!(f, "{}", self.index()),
            generation => write!(f, "{}v{generation}", self.index()),
        }
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
