//! Tilemaps, paths and walkers.

#[path = "../common/counting.rs"]
mod counting;
mod flows;
mod maps;
mod paths;
mod walkers;

use ratchet_sim::prelude::*;

/// A map of 16-pixel tiles: `#` is a wall, a digit is a move cost, and anything else costs 1.
fn drawn(rows: &[&str]) -> Tilemap {
    let mut map = Tilemap::new(rows[0].len() as i32, rows.len() as i32, 16)
        .with_layer("ground")
        .with_kind(TileKind::new("#").blocked());
    (1..=9)
        .chain(254..=255)
        .for_each(|cost| map.set_kind(TileKind::new(cost.to_string()).cost(cost)));
    for (tile, letter) in map.tiles().zip(rows.concat().chars()) {
        if letter == '#' || letter.is_ascii_digit() {
            map.set("ground", tile, &letter.to_string());
        }
    }
    map
}

fn at(x: i32, y: i32) -> Tile {
    Tile::new(x, y)
}
