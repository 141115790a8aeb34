//! Grids of tiles, and ways across them.
