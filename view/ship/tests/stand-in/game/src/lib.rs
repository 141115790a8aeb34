//! It has no rules.
