//! State as named sections: the hash, the file, the dump and the diff.

mod diff;
mod dump;
mod file;
mod hash;
mod inspect;
mod loader;
mod saved_state;
mod section;
mod text;
mod world_sections;

pub use diff::Difference;
pub use dump::DumpOptions;
pub(crate) use file::{FileWriter, Header};
pub use hash::StateHash;
pub(crate) use hash::StateHasher;
pub use inspect::Field;
pub(crate) use loader::Loader;
pub use saved_state::SavedState;
pub(crate) use section::{GAME, Key};
pub(crate) use world_sections::{LAST_INPUT, Visit, show_single};
