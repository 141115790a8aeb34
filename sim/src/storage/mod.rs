//! Ids, and the sparse sets that hold values by id.

mod allocator;
mod any_set;
mod contents;
mod edition;
mod id;
mod sparse_set;
mod type_list;

pub(crate) use allocator::{Allocator, AllocatorWire, MOST_ALIVE};
pub(crate) use any_set::{AnySet, NamedSets, Order};
pub(crate) use contents::{ById, Contents, Misfit, Single, WithDigest};
pub use id::Id;
pub(crate) use sparse_set::SparseSet;

use serde::{Serialize, de::DeserializeOwned};

/// Anything that can be part of a game's state: the game itself, a component or a timer's payload.
///
/// Every type that derives `Clone`, `Serialize` and `Deserialize` is `State` already.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of a game's state",
    note = "put `#[derive(Clone, Serialize, Deserialize)]` on it"
)]
pub trait State: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static> State for T {}

/// The size to grow to. Growing by a 64th, not double, keeps big worlds small.
pub(crate) fn with_slack(size: usize) -> usize {
    size + size / 64 + 32
}

#[inline]
fn reserve_one<T>(items: &mut Vec<T>) {
    #[cold]
    fn grow<T>(items: &mut Vec<T>) {
        items.reserve_exact(with_slack(items.len()) - items.len());
    }
    if items.len() == items.capacity() {
        grow(items);
    }
}
