//! The games that ship with Ratchet. They use only its public API.

mod colony;
mod shump;

pub use colony::Colony;
pub use shump::Shump;

use ratchet_sim::Games;

/// Every shipped game.
pub fn all() -> Games {
    Games::new().with::<Shump>().with::<Colony>()
}
