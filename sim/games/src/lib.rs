//! The games that ship with Ratchet. They use only its public API.

mod colony;
mod shump;
mod towers;

pub use colony::Colony;
pub use shump::Shump;
pub use towers::Towers;

use ratchet_sim::Games;

/// Every shipped game.
pub fn all() -> Games {
    Games::new().with::<Shump>().with::<Colony>().with::<Towers>()
}
