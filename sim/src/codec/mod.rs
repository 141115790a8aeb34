//! The canonical encoding, which is hashed, and the named tree, which is stored.
//!
//! Both are serde formats, and neither knows the World. `docs/snapshot-format.md` specifies them.

mod canonical;
mod deserializer;
mod digest;
mod envelope;
mod fault;
mod names;
mod readings;
mod serializer;
mod tag;
mod tree;

pub(crate) use canonical::Refusal;
pub(crate) use deserializer::TreeReader;
pub(crate) use digest::{digest, digest_each};
pub(crate) use envelope::Envelope;
pub(crate) use fault::Fault;
pub(crate) use names::Names;
pub(crate) use readings::Reader;
pub use readings::{Reading, Sort, mix};
pub(crate) use serializer::TreeWriter;
pub(crate) use tree::{Bytes, Items, Node, Scalar, Value};

/// How many containers may lie one within another.
pub(crate) const MOST_DEPTH: usize = 64;

/// The size of the largest snapshot, and so of the largest value.
pub(crate) const MOST_BYTES: usize = 1 << 30;

#[cfg(test)]
mod tests;
