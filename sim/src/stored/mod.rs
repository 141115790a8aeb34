//! What a game keeps between runs. `docs/snapshot-format.md` specifies the bytes.

mod entry;
mod values;
mod wire;

pub(crate) use entry::Entry;
pub use values::StoredValues;
pub(crate) use wire::StoredWire;
