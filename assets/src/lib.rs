//! Sprites, maps and sounds of the games that ship with Ratchet.
