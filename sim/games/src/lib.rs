//! The games that ship with Ratchet. They use only its public API.

mod shump;

pub use shump::Shump;

use ratchet_sim::Games;

/// Every shipped game.
pub fn all() -> Games {
    Games::new().with::<Shump>()
}
