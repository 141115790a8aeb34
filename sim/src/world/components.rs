//! Reading and changing the components of one entity.

use super::sets::{is_spatial, short_name};
use super::{Look, World};
use crate::{Error, Id, Walker, storage::Allocator};
use std::any::Any;

/// Each of these panics, at the caller's line, if `T` is neither built in nor registered.
impl World {
    /// Gives an entity a component, or a [`Look`]. One that it had of that type is replaced.
    ///
    /// # Panics
    /// If the entity has been destroyed.
    #[inline]
    #[track_caller]
    pub fn add<T: Any>(&mut self, id: Id, component: T) {
        if !self.is_alive(id) {
            missing::<T>(id, self.frame, &self.queue.ids, None, "add");
        }
        self.add_to_living(id, component);
    }

    #[inline]
    #[track_caller]
    pub(super) fn add_to_living<T: Any>(&mut self, id: Id, component: T) {
        if let Some(look) = (&component as &dyn Any).downcast_ref::<Look>() {
            return self.add_look(id, look);
        }
        if let Some(walker) = (&component as &dyn Any).downcast_ref::<Walker>() {
            self.add_walker(id, walker);
        }
        self.before_change::<T>(id);
        let slots = self.sets.slots;
        self.sets.of_mut().insert_among(slots, id, component);
    }

    /// Takes a component from an entity at once, if it has one.
    #[inline]
    #[track_caller]
    pub fn remove<T: Any>(&mut self, id: Id) -> Option<T> {
        self.before_change::<T>(id);
        self.sets.of_mut().remove(id)
    }

    /// Whether an entity is alive and has this component.
    #[inline]
    #[track_caller]
    pub fn has<T: Any>(&self, id: Id) -> bool {
        self.sets.of::<T>().contains(id)
    }

    /// A component that the entity is known to have.
    ///
    /// # Panics
    /// If it does not. The message names the type, the id and the frame, and says whether the
    /// entity has been destroyed.
    #[inline]
    #[track_caller]
    pub fn fetch<T: Any>(&self, id: Id) -> &T {
        match self.try_fetch(id) {
            Some(component) => component,
            None => missing::<T>(id, self.frame, &self.queue.ids, self.failure.as_ref(), "fetch"),
        }
    }

    /// [`Self::fetch`], to change the component.
    #[inline]
    #[track_caller]
    pub fn fetch_mut<T: Any>(&mut self, id: Id) -> &mut T {
        self.before_change::<T>(id);
        match self.sets.of_mut().get_mut(id) {
            Some(component) => component,
            None => missing::<T>(id, self.frame, &self.queue.ids, self.failure.as_ref(), "fetch"),
        }
    }

    /// A component, if the entity is alive and has it.
    #[inline]
    #[track_caller]
    pub fn try_fetch<T: Any>(&self, id: Id) -> Option<&T> {
        self.sets.of().get(id)
    }

    /// [`Self::try_fetch`], to change the component.
    #[inline]
    #[track_caller]
    pub fn try_fetch_mut<T: Any>(&mut self, id: Id) -> Option<&mut T> {
        self.before_change::<T>(id);
        self.sets.of_mut().get_mut(id)
    }

    /// How many entities have this component, counting those queued to be destroyed.
    #[track_caller]
    pub fn count<T: Any>(&self) -> usize {
        self.sets.of::<T>().len()
    }

    #[inline(always)]
    fn before_change<T: Any>(&mut self, id: Id) {
        if is_spatial::<T>() {
            self.space.touched(id, &self.sets);
        }
    }
}

#[cold]
#[track_caller]
fn missing<T>(id: Id, frame: u32, ids: &Allocator, failure: Option<&Error>, verb: &str) -> ! {
    let why = if ids.is_alive(id) { "it has none" } else { "the id is stale: it was destroyed" };
    // A misspelt sprite may be the reason, and the step will not get to say so.
    let after = failure.map(|error| format!(", after this error: {error}")).unwrap_or_default();
    panic!("frame {frame}: cannot {verb} the {} of entity {id}: {why}{after}", short_name::<T>())
}
