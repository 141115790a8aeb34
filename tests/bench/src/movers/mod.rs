//! `move_and_slide` beside rapier2d's character controller.
//!
//! The two slide by different rules, so their bodies do not end in the same places. What is compared
//! is how many are still in the scene.

mod ours;
mod rapier;
mod scene;

use crate::Bench;
use crate::race::{Race, Worst};
use ratchet_sim::Angle;

const PILE_FRAMES: usize = 3;

pub fn run(bench: &mut Bench) {
    let count = bench.size(1000);
    if bench.wants("move/level") {
        let level = scene::Level::new(count);
        let race = Race::ours(ours::level(&level)).peer("rapier2d", rapier::level(&level));
        // A lift that carries nothing can press a body through a floor.
        bench.race("move/level", 3.0, race.tolerance(0.05));
    }
    if bench.wants("move/crowd") {
        let places = scene::crowd(count);
        let race = Race::ours(ours::throng(&places)).peer("rapier2d", rapier::throng(&places));
        bench.race("move/crowd", 3.0, race);
    }
    if bench.wants("move/pile") {
        let (places, worst) = (scene::pile(count), Worst::default());
        let run = |frame: &mut dyn FnMut() -> u64| {
            (0..PILE_FRAMES).map(|_| worst.step(&mut *frame)).sum()
        };
        let race = Race::ours(|| run(&mut ours::throng(&places)))
            .peer("rapier2d", || run(&mut rapier::throng(&places)));
        bench.race("move/pile", 1.0, race.warm_up_frames(1).by_worst_step(&worst));
    }
    if bench.wants("move/diagonal") {
        let [turned, level] = [45, 0].map(|turn| ours::among_walls(count, Angle::degrees(turn)));
        let race = Race::ours(turned).peer("level walls", level).frames_a_round(120);
        bench.race("move/diagonal", 0.7, race.tolerance(0.02));
    }
}
