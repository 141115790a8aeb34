//! The worst step of a live recording, in a game with a patterned map of 4096×4096 tiles.

use crate::{Bench, bench::Goal};
use ratchet_replay::{Existing, Recorder};
use ratchet_sim::prelude::*;
use std::{
    fs,
    time::{Duration, Instant},
};

const CASE: &str = "record/keyframe";
const ROUNDS: usize = 3;
const DIG_FRAMES: u32 = 10;
/// No step adds this much to the file, unless it writes a keyframe.
const KEYFRAME_BYTES: u64 = 400;

/// It changes a tile now and then, so that no keyframe equals the last.
#[derive(Clone, Serialize, Deserialize)]
struct Mine;

impl Game for Mine {
    fn info() -> GameInfo {
        GameInfo::new("mine").option(GameOption::integer("side", 4096, 1..=4096))
    }

    fn start(world: &mut World, setup: &Setup) -> Self {
        let (side, kinds) = (setup.integer("side"), ["rock", "sand", "clay"]);
        let map = Tilemap::new(side, side, 8).with_layer("ground");
        let mut map = kinds.into_iter().map(TileKind::new).fold(map, Tilemap::with_kind);
        for tile in Tile::area(Tile::new(0, 0), Tile::new(side - 1, side - 1)) {
            map.set("ground", tile, kinds[(tile.x + tile.y) as usize % kinds.len()]);
        }
        world.set_tilemap(map);
        Self
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        if world.frame().is_multiple_of(DIG_FRAMES) {
            let side = world.tilemap().width();
            let tile = Tile::new(world.rng().range(0..side), world.rng().range(0..side));
            world.tilemap_mut().clear("ground", tile);
        }
    }
}

pub fn run(bench: &mut Bench) {
    if !bench.wants(CASE) {
        return;
    }
    let setup = Setup::new().set("side", bench.size(4096));
    let mut simulation = Simulation::<Mine>::new(&setup).expect("a game");
    let rounds = if bench.tiny { 1 } else { ROUNDS };
    let mut rounds = Vec::from_iter((0..rounds).map(|_| record(&mut simulation)));
    rounds.sort();
    let (worst, median) = rounds[rounds.len() / 2];
    let most_ms = (4.0 * median.as_secs_f64() * 1e3).max(2.0);
    bench.report(CASE, worst.as_secs_f64() * 1e3, "ms, the worst step", Goal::AtMost(most_ms));
}

/// The worst step and the median one, with no pause between steps, until the file has got a
/// keyframe after the one that it starts with.
fn record(simulation: &mut Simulation<Mine>) -> (Duration, Duration) {
    let folder = tempfile::tempdir().expect("a folder to record in");
    let path = folder.path().join("mine.rec");
    let mut recorder = Recorder::create(&path, simulation, Existing::Keep).expect("a recorder");
    let file_bytes = || fs::metadata(&path).expect("the recording's size").len();
    let mut times = Vec::new();
    loop {
        let (bytes_before, begun) = (file_bytes(), Instant::now());
        recorder.step(simulation, &InputFrame::default()).expect("a step");
        times.push(begun.elapsed());
        assert_eq!(recorder.take_error(), None);
        if file_bytes() > bytes_before + KEYFRAME_BYTES {
            times.sort();
            return (times[times.len() - 1], times[times.len() / 2]);
        }
    }
}
