//! Golden recordings and snapshots of the shipped games.
