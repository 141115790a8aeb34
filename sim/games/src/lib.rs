//! The games that ship with Ratchet. They use only its public API.

mod colony;
mod horde;
mod shump;
mod towers;

pub use colony::Colony;
pub use horde::{Horde, Night};
pub use shump::Shump;
pub use towers::Towers;

use ratchet_sim::Games;

/// Every shipped game.
pub fn all() -> Games {
    Games::new().with::<Shump>().with::<Colony>().with::<Towers>().with::<Horde>()
}
