//! Loops over the entities that have one component.

use super::World;
use crate::Id;
use crate::storage::{Allocator, SparseSet};
use std::{any::Any, cell::RefCell, fmt, iter::FusedIterator, mem, ops::Range};

thread_local! {
    /// The lists of loops that have ended, so that a warm loop allocates nothing.
    static SPARE_LISTS: RefCell<Vec<Vec<Id>>> = const { RefCell::new(Vec::new()) };
}

impl World {
    /// The entities that have a component, as of this call. It does not borrow the World, so the
    /// body of the loop may do anything.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// world.spawn((Transform::at(1, 2),));
    /// for id in world.entities::<Transform>() {
    ///     world.spawn((Transform::from(-world.position(id)),));
    /// }
    /// assert_eq!(world.count::<Transform>(), 2);
    /// ```
    #[track_caller]
    pub fn entities<T: Any>(&self) -> Entities {
        let current = self.sets.of::<T>().ids();
        let mut ids = SPARE_LISTS.with_borrow_mut(Vec::pop).unwrap_or_default();
        ids.clear();
        ids.reserve(self.sets.slots);
        ids.extend_from_slice(current);
        Entities { places: 0..ids.len(), ids }
    }

    /// Every component of one type with its entity, to read.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// let high = world.spawn((Transform::at(0, 1),));
    /// world.spawn((Transform::at(0, 9),));
    /// let highest = world.all::<Transform>().min_by_key(|(_, transform)| transform.position.y);
    /// assert_eq!(highest.map(|(id, _)| id), Some(high));
    /// ```
    #[inline]
    #[track_caller]
    pub fn all<T: Any>(&self) -> All<'_, T> {
        let set = self.sets.of::<T>();
        All { set, living: &self.queue.ids, places: 0..set.len() }
    }
}

/// The ids that [`World::entities`] found.
#[derive(Clone, Debug)]
pub struct Entities {
    ids: Vec<Id>,
    places: Range<usize>,
}

impl Iterator for Entities {
    type Item = Id;

    #[inline]
    fn next(&mut self) -> Option<Id> {
        self.places.next().map(|place| self.ids[place])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl DoubleEndedIterator for Entities {
    fn next_back(&mut self) -> Option<Id> {
        self.places.next_back().map(|place| self.ids[place])
    }
}

impl ExactSizeIterator for Entities {}

impl FusedIterator for Entities {}

impl Drop for Entities {
    fn drop(&mut self) {
        // Loops seldom nest deeper. Without a bound, clones would pile up here.
        const MOST_SPARE: usize = 16;
        let ids = mem::take(&mut self.ids);
        // It fails only while the thread is ending, when no list is wanted.
        let _ = SPARE_LISTS.try_with(|lists| {
            let mut lists = lists.borrow_mut();
            if lists.len() < MOST_SPARE {
                lists.push(ids);
            }
        });
    }
}

/// The components that [`World::all`] found.
pub struct All<'w, T> {
    set: &'w SparseSet<T>,
    living: &'w Allocator,
    places: Range<usize>,
}

impl<'w, T> All<'w, T> {
    /// [`World::try_fetch`], with the type looked up once for many fetches.
    #[inline]
    pub fn get(&self, id: Id) -> Option<&'w T> {
        // Over many ids, this reads less memory than comparing with the set's own ids.
        if self.living.is_alive(id) { self.set.value_at(id.index()) } else { None }
    }

    #[inline]
    fn at(&self, place: usize) -> (Id, &'w T) {
        (self.set.ids()[place], &self.set.values()[place])
    }
}

impl<'w, T> Iterator for All<'w, T> {
    type Item = (Id, &'w T);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.places.next().map(|place| self.at(place))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl<T> DoubleEndedIterator for All<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.places.next_back().map(|place| self.at(place))
    }
}

impl<T> ExactSizeIterator for All<'_, T> {}

impl<T> FusedIterator for All<'_, T> {}

impl<T> Clone for All<'_, T> {
    fn clone(&self) -> Self {
        Self { places: self.places.clone(), ..*self }
    }
}

impl<T: fmt::Debug> fmt::Debug for All<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.clone()).finish()
    }
}
