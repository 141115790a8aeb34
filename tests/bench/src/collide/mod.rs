//! Overlaps and queries, beside broccoli, parry2d and rapier2d.

mod broccoli;
mod floats;
mod ours;
mod parry;
#[cfg(feature = "rapier")]
mod rapier;
mod rays;
mod scene;

use crate::bench::{Bench, Goal};
use crate::{memory, race::Race};
use scene::{Family, Scene};

const SIZES: [(&str, usize); 3] = [("1k", 1_000), ("10k", 10_000), ("100k", 100_000)];

const FAMILIES: [(&str, Family, f64); 5] = [
    ("boxes", Family::Boxes, 2.2),
    ("rotated", Family::Rotated, 1.7),
    ("huge", Family::Huge, 1.3),
    ("static", Family::Static, 2.0),
    ("clustered", Family::Clustered, 1.0),
];

/// An `f32` can put a turned pair that all but touches on the other side.
const FLOAT_TOLERANCE: f64 = 0.001;

pub fn run(bench: &mut Bench) {
    for (name, family, target) in FAMILIES {
        for (size, count) in SIZES {
            let case = format!("collide/{name}/{size}");
            if bench.wants(&case) && (family != Family::Clustered || size == "10k") {
                let target = match (size, family) {
                    ("100k", _) => (target * 80.0_f64).round() / 100.0,
                    ("10k", Family::Boxes | Family::Rotated | Family::Static) => 3.0,
                    ("10k", Family::Huge) => 2.2,
                    _ => target,
                };
                bench.race(&case, target, pairs_race(&Scene::new(family, bench.size(count))));
            }
        }
    }
    #[cfg(feature = "rapier")]
    if bench.wants("rapier/10k") {
        let scene = Scene::new(Family::Rotated, bench.size(10_000));
        let race = Race::ours(ours::side(&scene)).peer("rapier2d", rapier::side(&scene));
        bench.race("rapier/10k", 7.0, race.tolerance(FLOAT_TOLERANCE));
    }
    if bench.wants("query/movers/10k") {
        let scene = Scene::new(Family::Movers, bench.size(10_000));
        let race = Race::ours(ours::side(&scene)).peer("parry2d", parry::movers(&scene));
        let race = race.frames_a_round(parry::frames_a_rebuild(&scene));
        bench.race("query/movers/10k", 2.0, race);
    }
    if bench.wants("ray/10k") {
        let race = rays::race(&Scene::new(Family::Boxes, bench.size(10_000)), bench.size(1000));
        bench.race("ray/10k", 1.5, race.tolerance(FLOAT_TOLERANCE));
    }
    growth(bench);
    if bench.wants("memory/entity") {
        // Arrays grow in steps, so the worst of several sizes is taken.
        let counts = (10..=20).map(|thousands| thousands * 1000).chain([100_000]);
        let bytes_each = counts.map(|count| {
            let scene = Scene::new(Family::Boxes, bench.size(count));
            memory::measure(|| ours::with_sprites(&scene)).1.kept as f64 / scene.bodies.len() as f64
        });
        let most = bytes_each.fold(0.0, f64::max);
        bench.report("memory/entity", most, "bytes", Goal::AtMost(256.0));
    }
}

fn pairs_race(scene: &Scene) -> Race<'static> {
    Race::ours(ours::side(scene))
        .peer("broccoli", broccoli::side(scene))
        .peer("parry2d", parry::pairs(scene))
        .frames_a_round(parry::frames_a_rebuild(scene))
        .tolerance(if scene.turns() { FLOAT_TOLERANCE } else { 0.0 })
}

/// What ten times the bodies cost, in the same density.
fn growth(bench: &mut Bench) {
    for (name, family) in [("boxes", Family::Boxes), ("rotated", Family::Rotated)] {
        let scenes = |bench: &Bench| [10_000, 100_000].map(|n| Scene::new(family, bench.size(n)));
        let case = format!("growth/{name}/time");
        if bench.wants(&case) {
            let [small, large] = scenes(bench).map(|scene| {
                let mut frame = ours::side(&scene);
                // Their counts differ, and the races above have checked them.
                move || frame().min(1)
            });
            let times = Race::ours(small).peer("100k", large).run(&case, bench.tiny);
            bench.report(&case, times[1].1 / times[0].1, "times", Goal::AtMost(16.0));
        }
        let case = format!("growth/{name}/memory");
        if bench.wants(&case) {
            let [small, large] = scenes(bench).map(|scene| {
                let run = || {
                    let mut frame = ours::side(&scene);
                    (0..10).map(|_| frame()).sum::<u64>()
                };
                memory::measure(run).1.peak as f64
            });
            bench.report(&case, large / small, "times", Goal::AtMost(11.0));
        }
    }
}
