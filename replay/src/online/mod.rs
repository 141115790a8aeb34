//! Online play: one log of input, which the host orders and the guests predict.
//!
//! ```text
//!  host    ────────────────●            has stepped this far, and never goes back
//!  guest   ──────────●┄┄┄┄┄┄┄○┄┄┄◆
//!                    │       │   └ the frame that a press made now is for
//!                    │       └ shown: predicted, and stepped again after a wrong guess
//!                    └ confirmed: the host's log, checked against the host's hashes
//! ```
//!
//! Nothing here has a socket or a clock: a [`Peer`] is given a `Network`, and told how much time
//! has passed.

mod guest;
mod host;
mod ledger;
mod plan;
mod presses;
mod status;
mod wire;

pub use guest::Guest;
pub use host::Host;
pub use ledger::Ledger;
pub use plan::{Part, Plan, Route, Sockets, Terms};
pub use status::{Ending, Status};

#[cfg(not(target_family = "wasm"))]
pub use plan::Udp;
pub(crate) use presses::{is_press, repeated, sent_part};

use crate::{failure::Failure, recording::Recorder};
use ratchet_sim::{Error, Event, InputFrame, Player, PlayerInput, Simulation, StateHash};
use std::time::Duration;

/// A host takes a guest for gone after this, and a guest calls the host again.
const LONGEST_SILENCE: Duration = Duration::from_secs(3);
/// Each side says something at least this often, and at most as often as the second.
const LONGEST_REST: Duration = Duration::from_millis(50);
const SHORTEST_REST: Duration = Duration::from_millis(5);

/// The host or a guest.
pub trait Peer {
    /// Lets time pass: hears, steps and sends.
    fn advance(&mut self, elapsed: Duration, local: &mut dyn Local);

    /// The frame to show, which may be predicted.
    fn shown(&self) -> &Simulation;

    /// The match as far as it is confirmed.
    fn ledger(&mut self) -> &mut Ledger;

    /// How it stands.
    fn status(&self) -> &Status;

    /// Ends its part. It should still be advanced until it [is done](Status::is_done).
    fn leave(&mut self);
}

/// The machine that a [`Peer`] runs on.
#[allow(unused_variables)]
pub trait Local {
    /// What its player does in the next tick.
    fn input(&mut self, shown: &Simulation, player: Player) -> Result<PlayerInput, Failure>;

    /// Begins the recording, if there is to be one. This machine has just entered the match.
    fn recorder(&mut self, first: &Simulation) -> Result<Option<Recorder>, Error> {
        Ok(None)
    }

    /// Is told of each step that is final, once. The simulation has that step's events.
    fn confirmed(&mut self, simulation: &Simulation, input: &InputFrame, hash: StateHash) {}

    /// Is told of each sound once, however often its frame is stepped.
    fn sound(&mut self, sound: &Event) {}

    /// Is shown a frame that was predicted wrongly, and then the same frame as it is now.
    fn correct(&mut self, simulation: &Simulation, is_corrected: bool) {}
}
