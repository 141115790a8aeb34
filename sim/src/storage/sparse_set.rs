//! Values packed in an array, and found by id.

use super::{Id, edition::Edition, reserve_one, with_slack};

/// Out of bounds for any set, so that one bounds check also finds absence.
const ABSENT: u32 = u32::MAX;

/// Appends and swap-removes. That order is loop order, and is state.
#[derive(Debug)]
pub(crate) struct SparseSet<T> {
    ids: Vec<Id>,
    values: Vec<T>,
    /// For each id's index, its place in the two arrays. A cache: it follows from `ids`.
    places: Vec<u32>,
    /// Of `ids` and `places`.
    order_edition: Edition,
    values_edition: Edition,
}

impl<T> Default for SparseSet<T> {
    fn default() -> Self {
        let (ids, values, places, order_edition, values_edition) = Default::default();
        Self { ids, values, places, order_edition, values_edition }
    }
}

impl<T> SparseSet<T> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    #[inline]
    pub(crate) fn ids(&self) -> &[Id] {
        &self.ids
    }

    #[inline]
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    #[inline]
    pub(crate) fn values_mut(&mut self) -> &mut [T] {
        self.values_edition.end();
        &mut self.values
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        self.ids.iter().copied().zip(&self.values)
    }

    /// In the order of ids, not loop order.
    pub(crate) fn iter_by_id(&self) -> impl Iterator<Item = (Id, &T)> + Clone {
        let entry = |place: usize| Some((*self.ids.get(place)?, self.values.get(place)?));
        self.places.iter().filter_map(move |&place| entry(place as usize))
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (Id, &mut T)> {
        self.values_edition.end();
        self.ids.iter().copied().zip(&mut self.values)
    }

    /// Where `id` stands in [`Self::ids`] and [`Self::values`].
    #[inline]
    pub(crate) fn place_of(&self, id: Id) -> Option<usize> {
        let place = *self.places.get(id.slot())? as usize;
        (*self.ids.get(place)? == id).then_some(place)
    }

    /// [`Self::place_of`], trying `guess` first. Sets that were filled together stay in step, so
    /// a join seldom needs the lookup.
    #[inline]
    pub(crate) fn place_near(&self, id: Id, guess: usize) -> Option<usize> {
        if self.ids.get(guess) == Some(&id) { Some(guess) } else { self.place_of(id) }
    }

    /// The set as plain slices, which a loop can keep in registers.
    #[inline]
    pub(crate) fn columns(&mut self) -> Columns<'_, T> {
        self.values_edition.end();
        let values = &mut self.values[..self.ids.len()];
        Columns { ids: &self.ids, values, places: &self.places }
    }

    /// The value of whichever entity has this index.
    #[inline]
    pub(crate) fn value_at(&self, index: u32) -> Option<&T> {
        self.values.get(*self.places.get(index as usize)? as usize)
    }

    /// [`value_at`](Self::value_at), with the entity's id.
    #[inline]
    pub(crate) fn entry_at(&self, index: u32) -> Option<(Id, &T)> {
        let place = *self.places.get(index as usize)? as usize;
        Some((*self.ids.get(place)?, self.values.get(place)?))
    }

    /// Above the index of every entity in the set.
    #[inline]
    pub(crate) fn slots(&self) -> usize {
        self.places.len()
    }

    #[inline]
    pub(crate) fn contains(&self, id: Id) -> bool {
        self.place_of(id).is_some()
    }

    #[inline]
    pub(crate) fn get(&self, id: Id) -> Option<&T> {
        self.values.get(self.place_of(id)?)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        let place = self.place_of(id)?;
        self.values_mut().get_mut(place)
    }

    #[inline(always)]
    fn end_editions(&mut self) {
        self.order_edition.end();
        self.values_edition.end();
    }

    /// Appends the value of a live id, or replaces it where it stands.
    #[inline]
    pub(crate) fn insert(&mut self, id: Id, value: T) {
        self.insert_among(with_slack(id.slot()), id, value);
    }

    /// [`Self::insert`], which makes room for the ids below `slots` if it has none for this one.
    #[inline(always)]
    pub(crate) fn insert_among(&mut self, slots: usize, id: Id, value: T) {
        self.end_editions();
        let place = match self.places.get_mut(id.slot()) {
            Some(place) => place,
            None => {
                self.cover(slots.max(id.slot() + 1));
                &mut self.places[id.slot()]
            }
        };
        if let Some(old) = self.values.get_mut(*place as usize) {
            *old = value;
            return;
        }
        *place = self.ids.len() as u32;
        reserve_one(&mut self.ids);
        self.ids.push(id);
        reserve_one(&mut self.values);
        self.values.push(value);
    }

    /// Makes room in the index for ids below `slots`.
    #[cold]
    fn cover(&mut self, slots: usize) {
        if slots > self.places.len() {
            self.order_edition.end();
            self.places.reserve_exact(slots - self.places.len());
            self.places.resize(slots, ABSENT);
        }
    }

    /// [`Self::cover`], unless the set has never held anything.
    pub(crate) fn cover_if_used(&mut self, slots: usize) {
        if !self.places.is_empty() {
            self.cover(slots);
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: Id) -> Option<T> {
        let place = self.place_of(id)?;
        self.end_editions();
        let last = self.ids.pop()?;
        if let Some(gap) = self.ids.get_mut(place) {
            *gap = last;
            self.places[last.slot()] = place as u32;
        }
        self.places[id.slot()] = ABSENT;
        Some(self.values.swap_remove(place))
    }

    pub(crate) fn clear(&mut self) {
        if !self.is_empty() {
            self.end_editions();
        }
        for id in self.ids.drain(..) {
            self.places[id.slot()] = ABSENT;
        }
        self.values.clear();
    }
}

impl<T: Clone> SparseSet<T> {
    /// Becomes a copy of `source`, reusing these buffers.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.copy_order_from(source);
        self.values_edition.end();
        self.values.clone_from(&source.values);
    }

    /// [`copy_from`](Self::copy_from) for the engine's own types. A game's type could change behind
    /// a shared borrow, which no edition would show.
    pub(crate) fn copy_changes_from(&mut self, source: &Self) {
        self.copy_order_from(source);
        if !self.values_edition.is(&source.values_edition) {
            self.values.clone_from(&source.values);
            self.values_edition.follow(&source.values_edition);
        }
    }

    fn copy_order_from(&mut self, source: &Self) {
        if !self.order_edition.is(&source.order_edition) {
            self.ids.clone_from(&source.ids);
            self.places.clone_from(&source.places);
            self.order_edition.follow(&source.order_edition);
        }
    }
}

impl<T: PartialEq> SparseSet<T> {
    /// Visits each id that has another value or place in `other`, or is in only one of the two,
    /// until `visit` gives false. Some may come twice.
    #[inline]
    pub(crate) fn all_differences(&self, other: &Self, mut visit: impl FnMut(Id) -> bool) -> bool {
        if self.order_edition.is(&other.order_edition) {
            let mut entries = self.iter().zip(&other.values);
            return self.values_edition.is(&other.values_edition)
                || entries.all(|((id, ours), theirs)| ours == theirs || visit(id));
        }
        let shared = self.len().min(other.len());
        self.iter().zip(other.iter()).all(|(ours, theirs)| {
            ours == theirs || visit(ours.0) && (ours.0 == theirs.0 || visit(theirs.0))
        }) && self.ids[shared..].iter().chain(&other.ids[shared..]).all(|&id| visit(id))
    }
}

/// A set that is lent to a join.
pub(crate) struct Columns<'a, T> {
    ids: &'a [Id],
    values: &'a mut [T],
    places: &'a [u32],
}

impl<T> Columns<'_, T> {
    /// The value of `id`, which may well stand at `guess`: see [`SparseSet::place_near`].
    #[inline(always)]
    pub(crate) fn get_near(&mut self, id: Id, guess: usize) -> Option<&mut T> {
        if self.ids.get(guess) == Some(&id) {
            return self.values.get_mut(guess);
        }
        // The id is alive, and a set holds no dead ones, so its generation needs no check.
        self.values.get_mut(*self.places.get(id.slot())? as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn a_copy_that_skips_what_it_holds_equals_its_source_after_any_change() {
        let (rng, mut sets) = (&mut Rng::new(1), [(); 3].map(|()| SparseSet::<u32>::default()));
        for turn in 0..20_000 {
            rng.shuffle(&mut sets);
            let ([set, other, _], id) = (&mut sets, Id::new(rng.range(1..5), 1));
            match rng.range(0..16) {
                0 => set.insert(id, turn),
                1 => _ = set.remove(id),
                2 => set.get_mut(id).into_iter().for_each(|value| *value = turn),
                3 => set.values_mut().fill(turn),
                4 => set.iter_mut().for_each(|(_, value)| *value = turn),
                5 => set.columns().get_near(id, 0).into_iter().for_each(|value| *value = turn),
                6 if turn % 4 == 0 => set.clear(),
                7 => set.cover_if_used(turn as usize / 8),
                choice => {
                    let differs = !set.iter().eq(other.iter());
                    assert_eq!(!set.all_differences(other, |_| false), differs);
                    if choice == 8 {
                        set.copy_from(other)
                    } else {
                        set.copy_changes_from(other)
                    }
                    assert!(set.iter().eq(other.iter()) && set.places == other.places);
                }
            }
        }
    }
}
