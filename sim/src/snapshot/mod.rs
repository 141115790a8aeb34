//! All the sections together: the hash, the file, the dump and the diff.

mod diff;
mod dump;
mod file;
mod hash;
mod inspect;
mod saved_state;
mod stored;
mod text;

pub use diff::Difference;
pub use dump::DumpOptions;
pub(crate) use file::{FileWriter, Header};
pub use hash::StateHash;
pub(crate) use hash::StateHasher;
pub use inspect::Field;
pub use saved_state::SavedState;
