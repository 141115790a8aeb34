//! The hash of a whole state.

use crate::Error;
use crate::codec::digest_each;
use crate::section::{Key, Section};
use smallvec::SmallVec;
use std::fmt;

/// A fingerprint of all the state that bears on play, the same on every machine.
///
/// Particles and the effects generator are left out. As text it is 16 hex digits.
///
/// ```
/// # use ratchet_sim::StateHash;
/// assert_eq!(StateHash::from_bits(0xbeef).to_string(), "000000000000beef");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateHash(u64);

impl StateHash {
    /// The hash that [`Self::to_bits`] gave.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The hash as a number.
    pub const fn to_bits(self) -> u64 {
        self.0
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Gathers the digests of sections, in any order.
#[derive(Default)]
pub(crate) struct StateHasher<'a>(SmallVec<[(Key<'a>, u64); 32]>);

impl<'a> StateHasher<'a> {
    pub(crate) fn add(&mut self, section: Section<'_>) -> Result<(), Error> {
        self.add_digest(section.key, section.digest()?);
        Ok(())
    }

    pub(super) fn add_digest(&mut self, key: Key<'a>, digest: u64) {
        if key.role.is_hashed() {
            self.0.push((key, digest));
        }
    }

    pub(crate) fn finish(mut self) -> StateHash {
        // By key, so that the order in which a game registers its types changes nothing.
        self.0.sort_unstable();
        let entries = self.0.iter().map(|(key, digest)| (key.role as u8, key.name, digest));
        StateHash(digest_each(entries).expect("names and numbers always encode"))
    }
}
