//! The World's tilemap, and the walkers on it.

mod map;
mod sprites;
mod walking;
