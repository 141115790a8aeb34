//! The camera, and what a Scene holds.

mod camera;
mod contents;
