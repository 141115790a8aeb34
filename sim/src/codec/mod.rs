//! The canonical encoding and the named tree.
