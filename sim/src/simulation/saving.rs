//! A simulation's hash, its saved state and its dump.

use super::{ENGINE_RULES_VERSION, Simulation};
use crate::input::InputWire;
use crate::order;
use crate::section::{Key, LAST_INPUT, Role, Visit, show_single};
use crate::snapshot::{FileWriter, Header, StateHasher};
use crate::{DumpOptions, Error, ErrorKind, Field, Id, InputFrame, SavedState, StateHash, World};
use std::sync::Arc;

impl<G> Simulation<G> {
    /// The hash of the state. Two runs that agree on it play on alike.
    ///
    /// # Errors
    /// If the state holds a float, a `HashMap` or a `HashSet`. The error names the field.
    pub fn hash(&self) -> Result<StateHash, Error> {
        let mut hasher = StateHasher::default();
        self.visit_sections(Role::is_hashed, &mut |section| hasher.add(section))?;
        Ok(hasher.finish())
    }

    /// All of the state, with its field names, ready for a file.
    ///
    /// # Errors
    /// As for [`hash`](Self::hash), or if the state is over 1 GB or nested more than 64 deep. Also
    /// if the last step failed or panicked, as what it left is no frame of the run.
    pub fn save(&self) -> Result<SavedState, Error> {
        self.failure().map_err(|error| error.within("a failed run cannot be saved"))?;
        self.write_state()
    }

    fn write_state(&self) -> Result<SavedState, Error> {
        let components = self.world.sets.registered.sets().iter();
        let mut file = FileWriter::new(Header {
            game: self.info.name.to_owned(),
            rules_version: self.info.rules_version,
            engine_rules_version: ENGINE_RULES_VERSION,
            frame: self.frame(),
            seed: self.setup.seed,
            players: self.setup.players,
            options: self.setup.options.clone(),
            components: order::tree_of(components.map(|named| named.name.to_owned())),
        })?;
        self.visit_sections(|_| true, &mut |section| file.add(section))?;
        file.finish().map(SavedState::new)
    }

    /// Goes on from a saved state, and takes its [setup](Self::setup). The state may come from
    /// another rules version, if its fields fit.
    ///
    /// # Errors
    /// If it is of another game, contradicts itself, names an asset that the game lacks, or has a
    /// field of another type. The error names the section and the field, and the simulation is
    /// left as it was.
    pub fn load(&mut self, saved: &SavedState) -> Result<(), Error> {
        let refuse = |message: String| Err(Error::new(ErrorKind::Snapshot, message));
        if saved.game() != self.info.name {
            return refuse(format!("the snapshot is of {}, not {}", saved.game(), self.info.name));
        }
        if !(1..=self.info.max_players).contains(&saved.setup().players) {
            let (players, most) = (saved.setup().players, self.info.max_players);
            return refuse(format!("the snapshot has {players} players, not from 1 to {most}"));
        }

        let mut loader = saved.loader();
        let mut world = World::seeded(self.world.settings, self.world.assets.clone(), 0);
        let game = self.game.load(&mut loader, &mut world, &self.info)?;
        world.load_sections(&mut loader)?;
        let InputWire(last_input) = loader.optional(Key::single(LAST_INPUT))?.unwrap_or_default();
        loader.finish()?;
        if world.frame != saved.frame() {
            let (frame, stated) = (world.frame, saved.frame());
            return refuse(format!("clock.frame: it is {frame}, but the header says {stated}"));
        }

        // Copied, not moved, so that the buffers and caches of a long run stay warm.
        self.world.copy_from(&world);
        (self.game, self.last_input) = (game, last_input);
        self.stored_at_start = world.stored;
        self.setup = Arc::new(saved.setup().clone());
        Ok(())
    }

    /// The state as text, by entity, one field a line. [`SavedState::dump`] can filter it.
    ///
    /// # Errors
    /// As for [`save`](Self::save), but what a failed step left can be dumped.
    pub fn dump(&self) -> Result<String, Error> {
        self.write_state()?.dump(&DumpOptions::new())
    }

    /// The fields of each of an entity's components, as a dump shows them. A dead id has none.
    pub fn inspect(&self, id: Id) -> Vec<Field> {
        self.world.inspect(id)
    }

    fn visit_sections(&self, is_wanted: fn(Role) -> bool, visit: &mut Visit) -> Result<(), Error> {
        self.game.visit_section(visit)?;
        let is_idle = self.last_input == InputFrame::default();
        show_single(
            visit,
            Key::single(LAST_INPUT),
            (!is_idle).then_some(InputWire(self.last_input)),
        )?;
        self.world.visit_sections(is_wanted, visit)
    }
}
