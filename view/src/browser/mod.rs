//! The browser's shell: WebGL2, WebAudio and localStorage.
//!
//! Its other half is `web/shell.js`, which calls [`exports`] and provides [`page`]. The two are
//! shipped together under one name, so neither ever meets another version of the other.

#[cfg(target_family = "wasm")]
mod canvas;
#[cfg(target_family = "wasm")]
mod exports;
#[cfg(target_family = "wasm")]
mod host;
mod inputs;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(all(target_family = "wasm", feature = "online"))]
mod sockets;
#[cfg(target_family = "wasm")]
mod speakers;

#[cfg(target_family = "wasm")]
pub(crate) use exports::main;
