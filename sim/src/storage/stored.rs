//! Sets whose values can be hashed, saved and loaded.

use super::{AnySet, SparseSet, State};

/// A set of [`State`], whose type is not known here.
pub(crate) trait Stored: AnySet {}

impl<T: State> Stored for SparseSet<T> {}
