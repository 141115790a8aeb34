//! Games whose one fault lies too deep for random play, and which `explore` must find with no hint.

mod crates;
mod dungeon;
mod safe;
mod shop;
mod terminal;

pub use crates::Crates;
pub use dungeon::{KeyAndDoor, LeakyWall};
pub use safe::Safe;
pub use shop::Shop;
pub use terminal::Terminal;

use ratchet_sim::prelude::*;

const LEFT: Action = Action::new(0, "left");
const RIGHT: Action = Action::new(1, "right");
const UP: Action = Action::new(2, "up");
const DOWN: Action = Action::new(3, "down");
const ARROWS: [Action; 4] = [LEFT, RIGHT, UP, DOWN];

/// Each character of a plan, with its tile.
fn plan_tiles(plan: &[&'static str]) -> impl Iterator<Item = (Tile, char)> {
    let row = |(y, line): (i32, &&'static str)| {
        (0..).zip(line.chars()).map(move |(x, it)| (Tile::new(x, y), it))
    };
    (0..).zip(plan).flat_map(row)
}
