//! Plays, watches and renders Ratchet games.
