//! Takes the sections of a saved state one by one, and refuses any that are left over.

use super::{Key, Role, SavedSection};
use crate::codec::{Fault, TreeReader};
use crate::order;
use crate::storage::{Allocator, Misfit, NamedSets, SparseSet};
use crate::{Error, ErrorKind, Id};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

pub(crate) struct Loader<'a> {
    untaken: BTreeMap<Key<'a>, SavedSection<'a>>,
}

/// A component belongs to a live entity, once, and so does a payload to a timer.
fn check_owner(id: Id, ids: &Allocator, is_held: bool) -> Result<(), Fault> {
    match (ids.is_alive(id), is_held) {
        (true, false) => Ok(()),
        (true, true) => Err(Fault::new("it is stored twice")),
        (false, _) => Err(Fault::new("it belongs to an id that is not alive")),
    }
}

impl<'a> Loader<'a> {
    pub(crate) fn new(sections: impl Iterator<Item = SavedSection<'a>>) -> Self {
        Self { untaken: order::tree_of(sections.map(|section| (section.key, section))) }
    }

    /// The value of a section that is left out when it is empty.
    pub(crate) fn optional<T: DeserializeOwned>(
        &mut self,
        key: Key<'a>,
    ) -> Result<Option<T>, Error> {
        let section = self.untaken.remove(&key);
        section.map(|section| section.node().read().map_err(|fault| key.refuse(fault))).transpose()
    }

    pub(crate) fn required<T: DeserializeOwned>(&mut self, key: Key<'a>) -> Result<T, Error> {
        self.optional(key)?
            .ok_or_else(|| key.refuse(Fault::new("the snapshot has no such section")))
    }

    /// Calls `read` for each id of a section. It must read exactly one value.
    pub(crate) fn each(
        &mut self,
        key: Key<'a>,
        mut read: impl FnMut(Id, &mut TreeReader) -> Result<(), Fault>,
    ) -> Result<(), Error> {
        let Some(mut reader) = self.untaken.remove(&key).map(SavedSection::reader) else {
            return Ok(());
        };
        while !reader.is_at_end() {
            let id = reader.read().map_err(|fault| key.refuse(fault))?;
            read(id, &mut reader).map_err(|fault| key.refuse(Misfit { id: Some(id), fault }))?;
        }
        Ok(())
    }

    /// Fills an empty set of one of the engine's components from its wire form.
    pub(crate) fn built_in<Wire: DeserializeOwned, T>(
        &mut self,
        name: &'a str,
        set: &mut SparseSet<T>,
        ids: &Allocator,
        from_wire: impl Fn(Wire) -> Result<T, Fault>,
    ) -> Result<(), Error> {
        self.each(Key { role: Role::Component, name }, |id, reader| {
            check_owner(id, ids, set.contains(id))?;
            set.insert(id, from_wire(reader.read()?)?);
            Ok(())
        })
    }

    /// Fills each of the empty sets that a game registered.
    pub(crate) fn named_sets(
        &mut self,
        role: Role,
        sets: &mut NamedSets,
        ids: &Allocator,
    ) -> Result<(), Error> {
        sets.sets_mut().iter_mut().try_for_each(|named| {
            self.each(Key { role, name: named.name }, |id, reader| {
                check_owner(id, ids, named.set.holds(id))?;
                named.set.read_one(id, reader)
            })
        })
    }

    /// Refuses any section of this role that has not been taken: to drop it would lose state.
    pub(crate) fn finish_role(&self, role: Role) -> Result<(), Error> {
        let Some(Key { name, .. }) = self.untaken.keys().find(|key| key.role == role) else {
            return Ok(());
        };
        let (what, help) = match role {
            Role::Component => {
                ("component", "register it in `Game::rules`, with `rules.component`")
            }
            Role::Timer => ("timer", "register it in `Game::rules`, with `rules.on_timer`"),
            Role::Single | Role::Effects => ("section", "load it with a newer Ratchet"),
        };
        let message = format!("the snapshot has the {what} {name:?}, which the game does not");
        Err(Error::new(ErrorKind::Snapshot, message).with_help(help))
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        self.untaken.keys().next().map_or(Ok(()), |key| self.finish_role(key.role))
    }
}
