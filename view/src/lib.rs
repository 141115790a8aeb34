//! Plays, watches and renders Ratchet games.
//!
//! This is the only crate that opens a window. It turns keys, mice and gamepads into input frames,
//! and Scenes into pixels and sound, on the desktop and in a web page. [`main`] gives a program the
//! commands `play`, `watch` and `render` for its own games, and [`App`] has the options.

// Parts of the player serve only the desktop's shell. The linker leaves them out of a page.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod app;
#[cfg(any(target_family = "wasm", test))]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod options;
mod player;
mod screen;
mod sound;
#[cfg(test)]
mod test_game;

pub use app::{App, main};

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../docs/viewer.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
