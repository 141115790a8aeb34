//! Values that outlast a run, as the World offers them.

use super::{Event, World};
use crate::{Error, State, StoredValues};

impl World {
    /// Keeps a value for later runs, such as a score or a setting. Call it when the value changes,
    /// and not in every frame.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let (mut world, score) = (World::new(), 70);
    /// let best: u32 = world.stored("best").unwrap_or(0);
    /// if score > best {
    ///     world.store("best", &score);
    /// }
    /// assert_eq!(world.stored("best"), Some(70_u32));
    /// ```
    ///
    /// An earlier value that does not fit a `T` is not lost: it moves to `KEY.old1`, or to the
    /// next number that is free, and the step puts out a [warning](Event::Warning).
    ///
    /// A key is 1 to 128 ASCII letters, digits, `_`, `-` and `.`. Any other makes the step fail.
    /// So does a value with a float or a `HashMap`, or more than 1 MB in all.
    #[track_caller]
    pub fn store<T: State>(&mut self, key: &str, value: &T) {
        if let Err(error) = self.try_store(key, value) {
            self.fail(error);
        }
    }

    fn try_store<T: State>(&mut self, key: &str, value: &T) -> Result<(), Error> {
        let mut changes = StoredValues::of(key, value)?;
        let mut warning = None;
        if let Err(misfit) = self.stored.get::<T>(key) {
            let aside = self.stored.set_aside(key)?;
            let new_key = aside.keys().next().unwrap_or_default();
            warning = Some(misfit.with_help(format!("the old value is kept as {new_key:?}")));
            changes = changes.merged(&aside)?;
        }
        self.stored = self.stored.merged(&changes)?;
        self.queue.events.extend(warning.map(Event::Warning));
        self.queue.events.push(Event::Store(changes));
        Ok(())
    }

    /// What was last [stored](Self::store) under a key, in this run or an earlier one.
    ///
    /// A value that does not fit a `T` gives `None`, and stays stored. The step then puts out a
    /// [warning](Event::Warning) that names the field, which is why this takes `&mut self`.
    pub fn stored<T: State>(&mut self, key: &str) -> Option<T> {
        self.stored.get(key).unwrap_or_else(|misfit| {
            self.queue.events.push(Event::Warning(misfit));
            None
        })
    }

    /// Drops a [stored](Self::store) value, for this run and later ones. It is harmless if there
    /// is none.
    pub fn forget(&mut self, key: &str) {
        self.stored = self.stored.without(key);
        self.queue.events.push(Event::Forget(key.to_owned()));
    }

    /// All that is stored now: to list the keys, to read in `draw`, or to try several types.
    pub fn stored_values(&self) -> &StoredValues {
        &self.stored
    }
}

impl StoredValues {
    /// Carries out the stores and forgets among a step's [events](crate::Simulation::events). True
    /// if that changed anything, so that it is time to write the file.
    ///
    /// # Errors
    /// If they would pass the limit, which they can only if the run held other values than these.
    /// Nothing changes then.
    pub fn apply(&mut self, events: &[Event]) -> Result<bool, Error> {
        let applied = events.iter().try_fold(self.clone(), |values, event| match event {
            Event::Store(changes) => values.merged(changes),
            Event::Forget(key) => Ok(values.without(key)),
            _ => Ok(values),
        })?;
        let has_changed = applied != *self;
        *self = applied;
        Ok(has_changed)
    }
}
