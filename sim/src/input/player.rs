//! Tells the players apart.

use serde::{Deserialize, Deserializer, Serialize, de};
use std::fmt;

/// One of up to eight players. As text it is `p1`, `p2` and so on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename = "ratchet.Player")]
pub struct Player(u8);

impl Player {
    /// The first player, who has the mouse.
    pub const ONE: Self = Self(0);
    /// The second player.
    pub const TWO: Self = Self(1);

    pub(crate) const MOST: usize = 8;

    /// Every player that there can be, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::MOST as u8).map(Self)
    }

    /// The player at this index, counting from 0.
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::MOST { Some(Self(index as u8)) } else { None }
    }

    /// Counts from 0, to index a list with.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Counts from 1, to show to people.
    pub const fn number(self) -> i32 {
        self.0 as i32 + 1
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "p{}", self.number())
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "ratchet.Player")]
        struct Unchecked(u8);

        let Unchecked(index) = Unchecked::deserialize(deserializer)?;
        Self::from_index(index.into())
            .ok_or_else(|| de::Error::custom(format!("there is no player with index {index}")))
    }
}
