//! A section of a running simulation.

use super::{Key, Role};
use crate::codec::{Refusal, TreeWriter};
use crate::storage::{Contents, NamedSets, Order, Single};
use crate::{Error, ErrorKind};
use serde::Serialize;

/// A section of a running simulation. It is never empty.
#[derive(Clone, Copy)]
pub(crate) struct Section<'a> {
    pub(crate) key: Key<'static>,
    pub(crate) contents: &'a dyn Contents,
}

impl Section<'_> {
    pub(crate) fn digest(self) -> Result<u64, Error> {
        self.contents.digest().map_err(|refusal| self.explain(refusal))
    }

    pub(crate) fn write(self, writer: &mut TreeWriter) -> Result<(), Error> {
        self.contents.write(writer).map_err(|misfit| self.key.error(ErrorKind::State, misfit))
    }

    /// The canonical encoding keeps no path, so the named tree is asked to meet the same fault.
    #[cold]
    fn explain(self, refusal: Refusal) -> Error {
        let vague = || Error::new(ErrorKind::State, format!("{}: {refusal}", self.key.root(None)));
        match refusal {
            Refusal::Full => vague(),
            Refusal::Forbidden => self.write(&mut TreeWriter::new()).err().unwrap_or_else(vague),
        }
    }
}

/// Is shown each section that is not empty.
pub(crate) type Visit<'a> = dyn FnMut(Section<'_>) -> Result<(), Error> + 'a;

pub(crate) fn show(
    visit: &mut Visit,
    key: Key<'static>,
    contents: &dyn Contents,
) -> Result<(), Error> {
    visit(Section { key, contents })
}

pub(crate) fn show_single(
    visit: &mut Visit,
    key: Key<'static>,
    value: Option<impl Serialize>,
) -> Result<(), Error> {
    value.map_or(Ok(()), |value| show(visit, key, &Single(value)))
}

pub(crate) fn show_sets(
    visit: &mut Visit,
    role: Role,
    sets: &NamedSets,
    order: Order,
) -> Result<(), Error> {
    sets.sets().iter().filter(|named| !named.set.ids().is_empty()).try_for_each(|named| {
        let key = Key { role, name: named.name };
        named.set.lend(order, &mut |contents| show(visit, key, contents))
    })
}
