//! Values and sets that can be hashed, saved and loaded.

use super::{AnySet, Id, SparseSet, State};
use crate::Error;
use crate::codec::{Fault, Refusal, TreeReader, TreeWriter, digest, digest_each};
use serde::Serialize;

/// A fault, and whose value it is in.
pub(crate) struct Misfit {
    pub(crate) id: Option<Id>,
    pub(crate) fault: Fault,
}

impl From<Fault> for Misfit {
    fn from(fault: Fault) -> Self {
        Self { id: None, fault }
    }
}

/// What a section of the state holds, whatever its type.
pub(crate) trait Contents {
    /// XXH3-64 of the canonical encoding.
    fn digest(&self) -> Result<u64, Refusal>;

    /// Appends the named tree.
    fn write(&self, writer: &mut TreeWriter) -> Result<(), Misfit>;

    /// Appends only the value that belongs to `id`, if there is one.
    fn write_one(&self, _id: Id, _writer: &mut TreeWriter) -> Result<(), Fault> {
        Ok(())
    }
}

/// Contents that are one value.
pub(crate) struct Single<T>(pub(crate) T);

impl<T: Serialize> Contents for Single<T> {
    fn digest(&self) -> Result<u64, Refusal> {
        digest(&self.0)
    }

    fn write(&self, writer: &mut TreeWriter) -> Result<(), Misfit> {
        Ok(writer.write(&self.0)?)
    }
}

/// Contents that are ids, each with a value.
pub(crate) struct ById<I>(pub(crate) I);

impl<T: Serialize, I: Iterator<Item = (Id, T)> + Clone> Contents for ById<I> {
    fn digest(&self) -> Result<u64, Refusal> {
        digest_each(self.0.clone())
    }

    fn write(&self, writer: &mut TreeWriter) -> Result<(), Misfit> {
        self.0.clone().try_for_each(|(id, value)| {
            writer.write(&id)?;
            writer.write(&value).map_err(|fault| Misfit { id: Some(id), fault })
        })
    }

    fn write_one(&self, id: Id, writer: &mut TreeWriter) -> Result<(), Fault> {
        self.0.clone().find(|entry| entry.0 == id).map_or(Ok(()), |entry| writer.write(&entry.1))
    }
}

/// Contents whose digest comes by a quicker way than their canonical encoding.
pub(crate) struct WithDigest<C, F>(pub(crate) C, pub(crate) F);

impl<C: Contents, F: Fn() -> Result<u64, Refusal>> Contents for WithDigest<C, F> {
    fn digest(&self) -> Result<u64, Refusal> {
        self.1()
    }

    fn write(&self, writer: &mut TreeWriter) -> Result<(), Misfit> {
        self.0.write(writer)
    }

    fn write_one(&self, id: Id, writer: &mut TreeWriter) -> Result<(), Fault> {
        self.0.write_one(id, writer)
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
pub(crate) trait Stored: AnySet {
    /// Lends the set as the contents of a section.
    fn lend(&self, order: Order, borrower: &mut Borrower) -> Result<(), Error>;

    fn holds(&self, id: Id) -> bool;

    /// Appends the next value of `reader`, as that of an id which the set does not hold.
    fn read_one(&mut self, id: Id, reader: &mut TreeReader) -> Result<(), Fault>;
}

impl<T: State> Stored for SparseSet<T> {
    fn lend(&self, order: Order, borrower: &mut Borrower) -> Result<(), Error> {
        match order {
            Order::Loop => borrower(&ById(self.ids().iter().copied().zip(self.values()))),
            Order::ById => borrower(&ById(self.iter_by_id())),
        }
    }

    fn holds(&self, id: Id) -> bool {
        self.contains(id)
    }

    fn read_one(&mut self, id: Id, reader: &mut TreeReader) -> Result<(), Fault> {
        self.insert(id, reader.read()?);
        Ok(())
    }
}
