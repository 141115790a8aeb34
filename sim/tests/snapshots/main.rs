//! The hash, saved states, dumps and diffs, through the public API.

mod changed_games;
mod damage;
mod dumps;
mod format;
mod hashes;
mod memory;
mod reader;
mod round_trips;
mod validation;
mod zoo;

use ratchet_sim::SavedState;
use ratchet_sim::prelude::*;

fn start<G: Game>() -> Simulation<G> {
    Simulation::new(&Setup::new()).unwrap()
}

/// The state as it comes back from a file.
fn through_bytes<G>(simulation: &Simulation<G>) -> SavedState {
    SavedState::from_bytes(simulation.save().unwrap().as_bytes()).unwrap()
}

/// Declares a game named `toy` that stands still, from its rules and its start.
macro_rules! toy {
    ($game:ty, |$world:pat_param| $start:expr) => {
        toy!($game, |_| (), |$world| $start);
    };
    ($game:ty, |$rules:pat_param| $register:expr, |$world:pat_param| $start:expr) => {
        impl Game for $game {
            fn info() -> GameInfo {
                GameInfo::new("toy").canvas(128, 64)
            }

            fn rules($rules: &mut Rules<Self>) {
                _ = $register;
            }

            fn start($world: &mut World, _: &Setup) -> Self {
                $start
            }

            fn update(&mut self, _: &mut World, _: &Inputs) {}
        }
    };
}
use toy;
