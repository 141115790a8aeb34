//! All of a simulation's state, in memory.

use super::{GameInfo, Running, Simulation};
use crate::{Error, ErrorKind, InputFrame, SavedState, Setup, StoredValues, World};
use std::{fmt, sync::Arc};

/// A copy of all state, to [`restore`](Simulation::restore) later. It stays in memory, and is
/// nearly as quick as a `memcpy`. For a file, use [`Simulation::save`].
pub struct Snapshot {
    world: World,
    game: Box<dyn Running>,
    last_input: InputFrame,
    info: Arc<GameInfo>,
    setup: Arc<Setup>,
    stored_at_start: StoredValues,
}

impl Snapshot {
    /// The frame at which it was taken.
    pub fn frame(&self) -> u32 {
        self.world.frame
    }

    /// What [`Simulation::save`] would have given. It is for `ratchet-replay`, and is not API.
    #[doc(hidden)]
    pub fn into_saved(self) -> Result<SavedState, Error> {
        let Self { world, game, last_input, info, setup, stored_at_start } = self;
        let (pairs, game_type) = Default::default();
        let simulation: Simulation =
            Simulation { world, game, last_input, info, setup, stored_at_start, pairs, game_type };
        simulation.save()
    }
}

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        let (info, setup) = (self.info.clone(), self.setup.clone());
        let (world, game) = (copy_of(&self.world), self.game.boxed_copy());
        let stored_at_start = self.stored_at_start.clone();
        Self { world, game, last_input: self.last_input, info, setup, stored_at_start }
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("game", &self.info.name)
            .field("frame", &self.frame())
            .finish_non_exhaustive()
    }
}

fn copy_of(source: &World) -> World {
    let mut world = World::seeded(source.settings, source.assets.clone(), 0);
    world.copy_from(source);
    world
}

impl<G> Simulation<G> {
    /// Copies all state.
    pub fn snapshot(&self) -> Snapshot {
        let (info, setup) = (self.info.clone(), self.setup.clone());
        let (world, game) = (copy_of(&self.world), self.game.boxed_copy());
        let stored_at_start = self.stored_at_start.clone();
        Snapshot { world, game, last_input: self.last_input, info, setup, stored_at_start }
    }

    /// Copies all state over an old snapshot, reusing its buffers.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        if !snapshot.game.copy_from(&*self.game) {
            snapshot.game = self.game.boxed_copy();
        }
        snapshot.world.copy_from(&self.world);
        snapshot.last_input = self.last_input;
        snapshot.info.clone_from(&self.info);
        snapshot.setup.clone_from(&self.setup);
        snapshot.stored_at_start.clone_from(&self.stored_at_start);
    }

    /// Goes back, or forward, to a snapshot of any run of this game. Stepping on from it equals
    /// never having stopped there.
    ///
    /// # Errors
    /// If the snapshot is of another game. Nothing changes then.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        if !self.game.copy_from(&*snapshot.game) {
            let (ours, theirs) = (self.info.name, snapshot.info.name);
            let message = format!("a snapshot of {theirs} cannot be restored into {ours}");
            return Err(Error::new(ErrorKind::Snapshot, message));
        }
        self.world.copy_from(&snapshot.world);
        self.last_input = snapshot.last_input;
        self.setup.clone_from(&snapshot.setup);
        self.stored_at_start.clone_from(&snapshot.stored_at_start);
        Ok(())
    }
}
