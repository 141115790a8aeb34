//! Records, replays and compares runs of Ratchet games.
