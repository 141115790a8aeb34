//! The check that a game keeps all of its state where a snapshot can see it.

use crate::{
    failure::{Failure, FailureKind},
    guard,
};
use ratchet_sim::{InputFrame, SavedState, Simulation, StateHash};

const HELP: &str = "the game keeps state that a snapshot does not hold: look for a `static`, a \
                    `#[serde(skip)]` field, or a loop over a `HashMap`";

/// Saving and loading on every frame would be most of a soak's time. A prime, so that it does not
/// keep in step with a game's own rhythms. `verify` relies on it to show a soak's failure again.
pub(crate) const SOAK_RELOAD_FRAMES: u32 = 13;

/// A second copy of a game, loaded from the first one's bytes and given the same input.
pub(crate) struct Twin {
    simulation: Simulation,
    /// It is loaded afresh on every frame that is a multiple of this.
    reload_frames: u32,
    is_loaded: bool,
}

impl Twin {
    pub fn new(simulation: Simulation, reload_frames: u32) -> Self {
        Self { simulation, reload_frames, is_loaded: false }
    }

    /// Steps both copies, and returns the hash that they agree on.
    pub fn step(
        &mut self,
        original: &mut Simulation,
        input: &InputFrame,
    ) -> Result<StateHash, Failure> {
        let reloaded = if !self.is_loaded || original.frame().is_multiple_of(self.reload_frames) {
            self.reload(&guard::save(original)?)
        } else {
            Ok(())
        };
        guard::step(original, input)?;
        let (frame, hash) = (original.frame(), guard::hash(original)?);
        let unsynced = |message| Failure::new(FailureKind::Unsynced, frame, message);
        reloaded
            .map_err(|it| unsynced(format!("the saved state does not load: {}", it.message)))?;

        let stepped = guard::step(&mut self.simulation, input);
        match stepped.and_then(|()| guard::hash(&self.simulation)) {
            Ok(twin_hash) if twin_hash == hash => Ok(hash),
            Ok(_) => {
                let fields = guard::save(original)?.diff(&guard::save(&self.simulation)?);
                let message = "the same step gives another state after a save and a load";
                Err(Failure { fields, ..unsynced(message.to_owned()) }.with_help(HELP))
            }
            Err(failure) => {
                let message = format!("only after a save and a load, {}", failure.message);
                Err(unsynced(message).with_help(HELP))
            }
        }
    }

    fn reload(&mut self, state: &SavedState) -> Result<(), Failure> {
        self.is_loaded = true;
        guard::guard(state.frame(), || {
            self.simulation.load(&SavedState::from_bytes(state.as_bytes())?)
        })
    }
}
