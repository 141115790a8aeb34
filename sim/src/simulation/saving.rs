//! A simulation's hash, its saved state and its dump.
