//! Golden recordings and snapshots of the shipped games, and the examples of the manual.
//!
//! These tests are sized for a debug build. `scripts/test` also runs `verify --sync` on every
//! golden, and a soak of 200 seeds on every game, in a release build.

#[cfg(test)]
mod colony;
#[cfg(test)]
mod corrections;
#[cfg(test)]
mod explored;
#[cfg(test)]
mod horde;
#[cfg(test)]
mod imports;
#[cfg(test)]
mod released;
#[cfg(test)]
mod shump;
#[cfg(test)]
mod towers;

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
