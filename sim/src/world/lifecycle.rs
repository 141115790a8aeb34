//! How entities begin and end.

use super::{Bundle, Look, Transform, World};
use crate::storage::{MOST_ALIVE, with_slack};
use crate::{Collider, Id};
use std::{any::Any, mem};

impl World {
    /// Makes an entity from a tuple of components.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// let wall = world.spawn((Transform::at(8, 8), Look::rect(16, 16), Collider::rect(16, 16)));
    /// let nothing_yet = world.spawn(());
    /// ```
    ///
    /// # Panics
    /// If a component is not registered, or 4,194,304 entities are alive already.
    #[inline]
    #[track_caller]
    pub fn spawn(&mut self, components: impl Bundle) -> Id {
        let Some(id) = self.queue.ids.allocate() else {
            panic!("frame {}: {MOST_ALIVE} entities are alive, which is the limit", self.frame)
        };
        if id.slot() >= self.sets.slots {
            self.cover(with_slack(id.slot()));
        }
        components.add_to(self, id);
        id
    }

    /// Grows every index now, so that adding to or destroying any entity later allocates nothing.
    #[cold]
    fn cover(&mut self, slots: usize) {
        self.sets.slots = slots;
        self.sets.iter_mut().for_each(|set| set.cover_if_used(slots));
        self.queue.pending.cover(slots);
        self.queue.timers.cover_owners(slots);
    }

    /// [Spawns](Self::spawn) the usual kind of entity: somewhere, visible, and perhaps solid.
    #[track_caller]
    pub fn create_object(
        &mut self,
        transform: impl Into<Transform>,
        look: Look,
        collider: impl Into<Option<Collider>>,
    ) -> Id {
        let id = self.spawn((transform.into(), look));
        if let Some(collider) = collider.into() {
            self.add_to_living(id, collider);
        }
        id
    }

    /// Whether an entity exists. One that is queued to be destroyed still does.
    #[inline]
    pub fn is_alive(&self, id: Id) -> bool {
        self.queue.ids.is_alive(id)
    }

    /// Whether an entity is queued to be destroyed.
    #[inline]
    pub fn is_doomed(&self, id: Id) -> bool {
        self.queue.ids.is_doomed(id)
    }

    /// How many entities are alive.
    pub fn entity_count(&self) -> usize {
        self.queue.ids.len()
    }

    /// Destroys an entity, with its components, its timers and what is attached to it, when `update`
    /// next ends. Until then it is still there.
    ///
    /// It is true only the first time, so `if world.queue_destroy(bullet)` spends a bullet once.
    /// It is harmless on a dead id.
    #[inline]
    pub fn queue_destroy(&mut self, id: Id) -> bool {
        self.queue.destroy(id)
    }

    /// Removes a component at the next [`Self::flush_removes`], or when `update` next ends.
    #[track_caller]
    pub fn queue_remove<T: Any>(&mut self, id: Id) {
        self.queue.remove::<T>(id);
    }

    /// Carries out the queued removes now, in the order queued.
    pub fn flush_removes(&mut self) {
        let mut removes = mem::take(&mut self.queue.pending.removes);
        for (set_place, id) in removes.drain(..) {
            self.space.touched(id, &self.sets);
            if let Some(set) = self.sets.iter_mut().nth(set_place) {
                set.remove_all(&[id]);
            }
        }
        self.queue.pending.removes = removes;
    }

    /// Carries out the queued destroys, and then the queued removes.
    pub(super) fn flush(&mut self) {
        let doomed = &mut self.queue.pending.destroys;
        if !doomed.is_empty() {
            self.sets.iter_mut().for_each(|set| set.remove_all(doomed));
            self.space.touched_each(doomed, &self.sets);
            self.queue.timers.cancel_owned_by(doomed);
            doomed.drain(..).for_each(|id| self.queue.ids.free(id));
        }
        self.flush_removes();
    }
}
