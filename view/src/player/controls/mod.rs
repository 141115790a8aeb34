//! Devices to input frames.

mod bindings;
#[cfg(not(target_family = "wasm"))]
mod bindings_file;
mod queue;
mod rebinding;
#[cfg(test)]
mod tests;

pub(crate) use bindings::Bindings;
pub(crate) use queue::{Controls, Pointer};
pub(crate) use ratchet_sim::__viewer::Binding;
pub(crate) use rebinding::Rebindings;
