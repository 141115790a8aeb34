//! Devices to input frames.

mod bindings;
#[cfg(not(target_family = "wasm"))]
mod bindings_file;
mod queue;
#[cfg(test)]
mod tests;

pub(crate) use bindings::{Binding, Bindings};
pub(crate) use queue::{Controls, Pointer};
