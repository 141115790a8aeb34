//! A game that differs between targets on purpose.

use ratchet_sim::prelude::*;

/// From frame 3 its state holds the width of a pointer. `scripts/targets` must catch that on
/// wasm32, or its comparison is worth nothing.
#[derive(Clone, Serialize, Deserialize)]
pub struct Canary {
    pointer_bits: u32,
}

impl Game for Canary {
    fn info() -> GameInfo {
        GameInfo::new("canary")
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self { pointer_bits: 0 }
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        if world.frame() == 2 {
            self.pointer_bits = usize::BITS;
        }
    }
}
