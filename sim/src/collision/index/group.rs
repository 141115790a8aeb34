//! Bodies are filed apart by layer and mask, so those that ignore each other never meet.

use crate::{Collider, Layers};

/// A layer and a mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Group {
    pub(crate) layer: Layers,
    pub(crate) mask: Layers,
}

impl Group {
    /// Stands for the bodies of many groups at once, which must then be filtered one by one.
    pub(crate) const MIXED: Self = Self { layer: Layers::ALL, mask: Layers::ALL };

    #[inline(always)]
    pub(crate) fn of(collider: &Collider) -> Self {
        Self { layer: collider.layer, mask: collider.mask }
    }

    /// Whether a mask lets this group through.
    #[inline(always)]
    pub(crate) fn passes(self, mask: Layers) -> bool {
        mask.intersects(self.layer) | (mask == Layers::NONE) | (self.layer == Layers::NONE)
    }
}

/// With more groups than this, the later ones share [`Group::MIXED`].
pub(super) const MOST_GROUPS: usize = 128;

/// Numbers the groups in use.
pub(super) struct Groups {
    by_number: [Group; MOST_GROUPS],
    count: usize,
    /// An open hash table of numbers. Zero is a gap, and also the number of the mixed group.
    by_hash: [u8; 256],
}

impl Default for Groups {
    fn default() -> Self {
        Self { by_number: [Group::MIXED; MOST_GROUPS], count: 1, by_hash: [0; 256] }
    }
}

impl Groups {
    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> Group {
        self.by_number[number % MOST_GROUPS]
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub(super) fn number(&mut self, group: Group) -> usize {
        let bits = u64::from(group.layer.0) | u64::from(group.mask.0) << 32;
        let hash = (bits.wrapping_mul(super::GOLDEN_RATIO) >> 56) as u8;
        let number = usize::from(self.by_hash[usize::from(hash)]) % MOST_GROUPS;
        if self.get(number) == group { number } else { self.find_or_add(group, hash) }
    }

    #[cold]
    fn find_or_add(&mut self, group: Group, mut hash: u8) -> usize {
        loop {
            match usize::from(self.by_hash[usize::from(hash)]) {
                0 if self.count == MOST_GROUPS => return 0,
                0 => {
                    self.by_hash[usize::from(hash)] = self.count as u8;
                    self.by_number[self.count] = group;
                    self.count += 1;
                    return self.count - 1;
                }
                number if self.get(number) == group => return number,
                _ => hash = hash.wrapping_add(1),
            }
        }
    }
}
