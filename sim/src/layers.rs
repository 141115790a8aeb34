//! Collision layers.

use serde::{Deserialize, Serialize};
use std::{fmt, ops::BitOr};

/// A set of the 32 collision layers: what a collider is, or what it looks for.
///
/// ```
/// # use ratchet_sim::Layers;
/// const PLAYER: Layers = Layers::bit(0);
/// const ENEMY: Layers = Layers::bit(1);
/// assert!((PLAYER | ENEMY).intersects(ENEMY));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "ratchet.Layers")]
pub struct Layers(pub(crate) u32);

impl Layers {
    /// The empty set. As a collider's layer or mask it means "not filtered".
    pub const NONE: Self = Self(0);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// The layer of this number.
    ///
    /// # Panics
    /// If `number` is above 31.
    #[track_caller]
    pub const fn bit(number: u32) -> Self {
        assert!(number < 32, "layers are numbered from 0 to 31");
        Self(1 << number)
    }

    /// The layers of both sets. It is `|` for constants.
    #[must_use]
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// These layers, less those of `other`.
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether the two sets share a layer.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

/// The layers' numbers, as in `{0, 3}`, or `all`.
impl fmt::Debug for Layers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ALL {
            return f.write_str("all");
        }
        f.debug_set().entries((0..32).filter(|&n| self.intersects(Self::bit(n)))).finish()
    }
}
