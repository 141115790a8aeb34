//! Plays, watches and renders Ratchet games.
//!
//! This is the only crate that opens a window. It turns keys, mice and gamepads into input frames,
//! and Scenes into pixels and sound. Its whole interface is [`main`], which gives a program the
//! commands `play`, `watch` and `render` for its own games.

mod audio;
mod camera;
mod cli;
mod controls;
mod devices;
mod interrupt;
mod numbers;
mod pace;
mod render;
mod run;
mod screen;
mod session;
#[cfg(test)]
mod test_game;
mod ui;
mod viewer;

pub use cli::main;

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../docs/viewer.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
