//! A game whose state grows large in play, and whose keyframes a test can hold up.

use ratchet_sim::prelude::*;
use serde::Serializer;
use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

const SIDE: i32 = 400;
const KINDS: [&str; 9] = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];

static GATE: Mutex<()> = Mutex::new(());

/// Until this is dropped, no keyframe of this game is encoded on a thread of its own.
pub fn hold_keyframes() -> MutexGuard<'static, ()> {
    GATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It loads a map in frame 100, whose keyframes take from 64 to 128 KB.
#[derive(Clone, Serialize, Deserialize)]
pub struct Quarry {
    #[serde(serialize_with = "pass_gate")]
    digs: i32,
}

fn pass_gate<S: Serializer>(digs: &i32, serializer: S) -> Result<S::Ok, S::Error> {
    if thread::current().name() == Some("keyframe") {
        drop(hold_keyframes());
    }
    digs.serialize(serializer)
}

impl Game for Quarry {
    fn info() -> GameInfo {
        GameInfo::new("quarry")
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        world.spawn((Transform::at(0, 0), Collider::circle(4)));
        Self { digs: 0 }
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        if world.frame() == 100 {
            let map = Tilemap::new(SIDE, SIDE, 8).with_layer("ground");
            let mut map = KINDS.into_iter().map(TileKind::new).fold(map, Tilemap::with_kind);
            for tile in Tile::area(Tile::new(0, 0), Tile::new(SIDE - 1, SIDE - 1)) {
                map.set("ground", tile, KINDS[world.rng().range(0..9_u32) as usize]);
            }
            world.set_tilemap(map);
        } else if world.frame() % 100 == 1 && world.try_tilemap().is_some() {
            self.digs += 1;
            world.tilemap_mut().clear("ground", Tile::new(self.digs, 0));
            world.mark("dug");
        }
    }
}
