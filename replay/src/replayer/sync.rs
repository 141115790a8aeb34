//! The check that a game keeps all of its state where a save and a snapshot can see it.

use crate::{
    failure::{Failure, FailureKind},
    guard,
};
use ratchet_sim::{InputFrame, SavedState, Simulation, Snapshot, StateHash};

const LOAD_HELP: &str = "the game keeps state that a snapshot does not hold: look for a `static`, a \
                    `#[serde(skip)]` field, or a loop over a `HashMap`";
const RESTORE_HELP: &str = "a clone of the game or of a component is not a whole copy of its own: \
                            look for a hand-written `Clone`, or for state shared through an `Arc`";

/// Saving and loading on every frame would be most of a soak's time. A prime, so that it does not
/// keep in step with a game's own rhythms. `verify` relies on it to show a soak's failure again.
pub(crate) const SOAK_RELOAD_FRAMES: u32 = 13;

/// Two more copies of a game, given the same input as the first.
pub(crate) struct Twin {
    /// Loaded from the first one's bytes, as by a saved game.
    loaded: Simulation,
    /// Restored from the first one's snapshot, as by a rewind or a rollback.
    restored: Simulation,
    /// Both are renewed on every frame that is a multiple of this.
    reload_frames: u32,
    /// Reused as a rollback would reuse it. `None` before the first step.
    snapshot: Option<Snapshot>,
}

impl Twin {
    pub fn new(
        start: impl Fn() -> Result<Simulation, Failure>,
        reload_frames: u32,
    ) -> Result<Self, Failure> {
        Ok(Self { loaded: start()?, restored: start()?, reload_frames, snapshot: None })
    }

    /// Makes the next step renew the copies, as it must once the original has been restored.
    pub fn forget(&mut self) {
        self.snapshot = None;
    }

    /// Steps all the copies, and returns the hash that they agree on.
    pub fn step(
        &mut self,
        original: &mut Simulation,
        input: &InputFrame,
    ) -> Result<StateHash, Failure> {
        let is_due = self.snapshot.is_none() || original.frame().is_multiple_of(self.reload_frames);
        let reloaded = if is_due {
            self.take_snapshot(original)?;
            self.reload(&guard::save(original)?)
        } else {
            Ok(())
        };
        guard::step(original, input)?;
        let (frame, hash) = (original.frame(), guard::hash(original)?);
        reloaded.map_err(|failure| {
            let message = format!("the saved state does not load: {}", failure.message);
            Failure::new(FailureKind::Unsynced, frame, message)
        })?;
        let (loaded, restored) = (&mut self.loaded, &mut self.restored);
        let stepped = guard::step(loaded, input);
        compare(original, hash, loaded, stepped, "a save and a load", LOAD_HELP)?;

        if let Some(snapshot) = self.snapshot.as_ref().filter(|_| is_due) {
            // Twice, since a rollback restores over a later state.
            let stepped = (0..2).try_for_each(|_| {
                guard::guard(frame, || restored.restore(snapshot))?;
                guard::step(restored, input)
            });
            // Not with the original, which a copy that shares its state has changed by now.
            compare(loaded, hash, restored, stepped, "a snapshot and a restore", RESTORE_HELP)?;
        }
        Ok(hash)
    }

    fn take_snapshot(&mut self, original: &Simulation) -> Result<(), Failure> {
        guard::guard(original.frame(), || {
            match &mut self.snapshot {
                Some(snapshot) => original.snapshot_into(snapshot),
                None => self.snapshot = Some(original.snapshot()),
            }
            Ok(())
        })
    }

    fn reload(&mut self, state: &SavedState) -> Result<(), Failure> {
        guard::guard(state.frame(), || self.loaded.load(&SavedState::from_bytes(state.as_bytes())?))
    }
}

/// Fails unless `copy`, which was made by `means`, has stepped to the `hash` of `model`.
fn compare(
    model: &Simulation,
    hash: StateHash,
    copy: &Simulation,
    stepped: Result<(), Failure>,
    means: &str,
    help: &str,
) -> Result<(), Failure> {
    let (message, fields) = match stepped.and_then(|()| guard::hash(copy)) {
        Ok(copy_hash) if copy_hash == hash => return Ok(()),
        Ok(_) => (
            format!("the same step gives another state after {means}"),
            guard::save(model)?.diff(&guard::save(copy)?),
        ),
        Err(failure) => (format!("only after {means}, {}", failure.message), Vec::new()),
    };
    let failure = Failure::new(FailureKind::Unsynced, model.frame(), message);
    Err(Failure { fields, ..failure }.with_help(help))
}
