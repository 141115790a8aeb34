//! Golden recordings and snapshots of the shipped games, and the examples of the manual.

#[cfg(test)]
mod colony;
#[cfg(test)]
mod shump;

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
