//! The real `ratchet-view`, in a real window, with real key and mouse events.

#![cfg(target_os = "linux")]

mod command_line;
mod driver;
mod hands;
mod mouse;
mod online;
mod playing;
#[path = "../support/mod.rs"]
mod support;
mod watching;
mod window;

const PROGRAM: &str = env!("CARGO_BIN_EXE_ratchet-view");

use ratchet_games::all as games;
