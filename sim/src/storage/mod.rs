//! Ids and sparse sets.
