//! Collision, through the public API.

mod allocation;
mod brute_force;
mod contacts;
#[path = "../common/counting.rs"]
mod counting;
mod crowds;
mod descents;
mod exact_fits;
mod handlers;
mod hordes;
mod limits;
mod movers;
mod oracle;
mod platformer;
mod queries;
mod seams;
mod shapes;
mod support;
mod terrain;
mod tile_shapes;
mod top_down;
