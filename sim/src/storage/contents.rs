//! Values that can be hashed and saved, whatever their type.

use super::Id;
use crate::codec::{Fault, Refusal, TreeWriter, digest, digest_each};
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
