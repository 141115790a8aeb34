//! The largest tilemap beside one that just fills the canvas.

use crate::bench::{Bench, Goal};
use crate::race::Race;
use ratchet_sim::{Scene, SceneOptions, prelude::*};
use std::hint::black_box;

const TILE_SIZE: i32 = 8;
const SMALL: i32 = 64;

#[derive(Clone, Serialize, Deserialize)]
struct Field;

impl Game for Field {
    fn info() -> GameInfo {
        GameInfo::new("field")
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {}
}

/// Does its work, and answers with a number that both maps must agree on.
type Work = fn(&mut Simulation<Field>, &mut Scene) -> u64;

pub fn run(bench: &mut Bench) {
    for (case, work) in [("tiles/scene", draw as Work), ("tiles/step_and_hash", step_and_hash)] {
        if bench.wants(case) {
            let [small, large] = [SMALL, (bench.size(4096) as i32).max(2 * SMALL)].map(|side| {
                let (mut simulation, mut scene) = (field(side), Scene::default());
                move || work(&mut simulation, &mut scene)
            });
            let race = Race::ours(small).peer("the large map", large).frames_a_round(32);
            let times = race.run(case, bench.tiny);
            bench.report(case, times[1].1 / times[0].1, "times", Goal::None);
        }
    }
}

fn draw(simulation: &mut Simulation<Field>, scene: &mut Scene) -> u64 {
    simulation.scene_into(&SceneOptions::new(), scene).unwrap();
    assert!(!scene.items.is_empty());
    scene.items.len() as u64
}

fn step_and_hash(simulation: &mut Simulation<Field>, _: &mut Scene) -> u64 {
    simulation.step(&InputFrame::default()).unwrap();
    black_box(simulation.hash().unwrap());
    simulation.frame().into()
}

/// A chequered map, with the camera on its middle.
fn field(side: i32) -> Simulation<Field> {
    let mut map = Tilemap::new(side, side, TILE_SIZE)
        .with_layer("ground")
        .with_kind(TileKind::new("grass").color(Color::GREEN))
        .with_kind(TileKind::new("road").color(Color::GRAY));
    map.fill("ground", "grass");
    for tile in map.tiles().filter(|tile| (tile.x + tile.y) % 2 == 0) {
        map.set("ground", tile, "road");
    }
    let mut simulation = Simulation::<Field>::new(&Setup::new()).unwrap();
    simulation.edit(|_, world| {
        world.camera_mut().cut_to(map.bounds().center());
        world.set_tilemap(map);
    });
    simulation
}
