//! A section of a saved state.

use super::Key;
use crate::Id;
use crate::codec::{Items, Names, Node, Scalar, TreeReader, Value};

/// One section of a [`SavedState`](crate::SavedState). Its bytes are well formed.
#[derive(Clone, Copy)]
pub(crate) struct SavedSection<'a> {
    pub(crate) key: Key<'a>,
    pub(crate) digest: u64,
    pub(crate) bytes: &'a [u8],
    pub(crate) names: &'a Names,
}

impl<'a> SavedSection<'a> {
    /// The value of a section that has only one.
    pub(crate) fn node(self) -> Node<'a> {
        Node::trusted(self.bytes, self.names)
    }

    /// The ids and values of a section that is by id.
    pub(crate) fn entries(self) -> impl Iterator<Item = (Id, Node<'a>)> + Clone {
        let pairs = Items::trusted(self.bytes, self.names).pairs();
        pairs.filter_map(|(id, value)| match id.value() {
            Value::Scalar(Scalar::Id(bits)) => Some((Id::from_bits(bits)?, value)),
            _ => None,
        })
    }

    pub(crate) fn reader(self) -> TreeReader<'a> {
        TreeReader::new(self.bytes, self.names)
    }
}
