//! Packs a Ratchet game for its players: a web page, or a program for Windows, macOS or Linux.
//!
//! Its whole interface is [`main`], which is `cargo ship`. It links neither the engine nor raylib.
//! It has Cargo build the game's window binary in player mode, and packs what comes out.

#![forbid(unsafe_code)]

mod cli;
mod compile;
mod desktop;
mod error;
mod game;
mod icon;
mod metadata;
mod notices;
mod output;
mod serve;
mod toolchain;
mod web;

pub use cli::main;
