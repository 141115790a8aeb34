//! Plays, watches and renders Ratchet games.

mod audio;
mod screen;
