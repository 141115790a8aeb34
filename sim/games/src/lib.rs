//! The games that ship with Ratchet.
