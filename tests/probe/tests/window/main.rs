//! The probe, in a real window, with real key events.

#![cfg(target_os = "linux")]

#[allow(dead_code)]
#[path = "../../../../view/tests/window/driver.rs"]
mod driver;
#[path = "../../src/game.rs"]
mod game;
#[path = "../../../../view/tests/window/hands.rs"]
mod hands;
#[path = "../../../../view/tests/support/mod.rs"]
mod support;

mod editing;
mod players;

const PROGRAM: &str = env!("CARGO_BIN_EXE_probe");

use game::all as games;

// A pixel of each quarter of the window, clear of the viewer's notices.
const SPRITE: [u32; 4] = [128, 250, 1, 1];
const TUNED: [u32; 4] = [384, 250, 1, 1];
const COUNT: [u32; 4] = [128, 400, 1, 1];
const WHOLE: [u32; 4] = [0, 0, 512, 512];
