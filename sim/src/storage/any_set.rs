//! Sparse sets of a game's own types, which the engine cannot name.

use super::{ById, Contents, Id, SparseSet, State, type_list::TypeList};
use crate::codec::{Fault, Reader, TreeReader};
use crate::{Error, ErrorKind};
use std::any::{Any, TypeId, type_name};

/// What can be done to a set without knowing what it holds.
pub(crate) trait AnySet: Any + Send + Sync {
    fn ids(&self) -> &[Id];
    fn remove_all(&mut self, ids: &[Id]);
    fn cover_if_used(&mut self, slots: usize);
    fn clear(&mut self);
    /// Becomes a copy of `source`, which holds the same type.
    fn copy_from(&mut self, source: &dyn Any);
}

impl<T: Clone + Send + Sync + 'static> AnySet for SparseSet<T> {
    fn ids(&self) -> &[Id] {
        self.ids()
    }

    fn remove_all(&mut self, ids: &[Id]) {
        if !self.is_empty() {
            ids.iter().for_each(|&id| drop(self.remove(id)));
        }
    }

    fn cover_if_used(&mut self, slots: usize) {
        self.cover_if_used(slots);
    }

    fn clear(&mut self) {
        self.clear();
    }

    fn copy_from(&mut self, source: &dyn Any) {
        self.copy_from(source.downcast_ref().expect("a set is copied from one of its own type"));
    }
}

type Borrower<'a> = dyn FnMut(&dyn Contents) -> Result<(), Error> + 'a;

/// The order in which a set's values are hashed and saved.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// As they stand in the set, where that is state.
    Loop,
    /// By id, where the set's own order is an accident.
    ById,
}

/// A set of [`State`], whose type is not known here.
pub(crate) trait StateSet: AnySet {
    /// Lends the set as the contents of a section.
    fn lend(&self, order: Order, borrower: &mut Borrower) -> Result<(), Error>;

    fn holds(&self, id: Id) -> bool;

    /// Appends the readings of its values, summed if there are several.
    fn read(&self, key: u64, reader: &mut Reader);

    /// Appends the next value of `reader`, as that of an id which the set does not hold.
    fn read_one(&mut self, id: Id, reader: &mut TreeReader) -> Result<(), Fault>;
}

impl<T: State> StateSet for SparseSet<T> {
    fn lend(&self, order: Order, borrower: &mut Borrower) -> Result<(), Error> {
        match order {
            Order::Loop => borrower(&ById(self.ids().iter().copied().zip(self.values()))),
            Order::ById => borrower(&ById(self.iter_by_id())),
        }
    }

    fn holds(&self, id: Id) -> bool {
        self.contains(id)
    }

    fn read(&self, key: u64, reader: &mut Reader) {
        match self.values() {
            _ if !Reader::IS_USED => {}
            [lone] => reader.read(key, lone),
            values => reader.read_each(key, values),
        }
    }

    fn read_one(&mut self, id: Id, reader: &mut TreeReader) -> Result<(), Fault> {
        self.insert(id, reader.read()?);
        Ok(())
    }
}

/// A set, and the name that stored state knows it by.
pub(crate) struct NamedSet {
    pub(crate) name: &'static str,
    pub(crate) set: Box<dyn StateSet>,
    empty: fn() -> Box<dyn StateSet>,
}

/// One set for each type that a game registered, in the order registered.
#[derive(Default)]
pub(crate) struct NamedSets {
    types: TypeList,
    sets: Vec<NamedSet>,
}

impl NamedSets {
    pub(crate) fn register<T: State>(&mut self, name: &'static str) -> Result<(), Error> {
        let refuse = |why: String| Err(Error::new(ErrorKind::Usage, why));
        if let Some(place) = self.place_of::<T>() {
            let first = self.sets[place].name;
            let name_of_type = type_name::<T>();
            return refuse(format!("{name_of_type} is registered as both {first:?} and {name:?}"));
        }
        if self.sets.iter().any(|other| other.name == name) {
            return refuse(format!("two types are registered as {name:?}"));
        }
        let empty = || Box::new(SparseSet::<T>::default()) as Box<dyn StateSet>;
        self.types.push(TypeId::of::<T>());
        self.sets.push(NamedSet { name, set: empty(), empty });
        Ok(())
    }

    pub(crate) fn types(&self) -> &[TypeId] {
        self.types.as_slice()
    }

    pub(crate) fn sets(&self) -> &[NamedSet] {
        &self.sets
    }

    pub(crate) fn sets_mut(&mut self) -> &mut [NamedSet] {
        &mut self.sets
    }

    #[inline]
    pub(crate) fn place_of<T: Any>(&self) -> Option<usize> {
        self.types.place_of(TypeId::of::<T>())
    }

    #[inline]
    pub(crate) fn get<T: Any>(&self) -> Option<&SparseSet<T>> {
        let set: &dyn Any = &*self.sets.get(self.types.only_place_for(TypeId::of::<T>()))?.set;
        set.downcast_ref()
    }

    #[inline]
    pub(crate) fn get_mut<T: Any>(&mut self) -> Option<&mut SparseSet<T>> {
        let place = self.types.only_place_for(TypeId::of::<T>());
        let set: &mut dyn Any = &mut *self.sets.get_mut(place)?.set;
        set.downcast_mut()
    }

    /// Becomes a copy of `source`, reusing these buffers if it has the same types.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        if self.types() != source.types() {
            self.types.clone_from(&source.types);
            let emptied = |named: &NamedSet| NamedSet { set: (named.empty)(), ..*named };
            self.sets = source.sets.iter().map(emptied).collect();
        }
        for (ours, theirs) in self.sets.iter_mut().zip(&source.sets) {
            ours.name = theirs.name;
            ours.set.copy_from(&*theirs.set);
        }
    }
}
