//! Who is there, as part of a player's input.

use super::{Channel, PlayerInput};

impl PlayerInput {
    /// The input of an empty seat in an online match. It holds nothing.
    pub fn absent() -> Self {
        let mut input = Self::new();
        input.set_channel(Channel::Absent, 1);
        input
    }

    /// Whether someone has this seat. Outside an online match, everyone does.
    pub fn is_present(&self) -> bool {
        self.channel(Channel::Absent) == 0
    }
}
