//! The sparse sets beside three entity component systems, all holding the same types.

mod bevy;
mod hecs;
mod ours;
mod sparsey;

use crate::{Bench, race::Race};
use ratchet_sim::{Rng, Vec2, vec2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize, bevy_ecs::component::Component)]
struct Position(Vec2);

#[derive(Clone, Copy, Serialize, Deserialize, bevy_ecs::component::Component)]
struct Velocity(Vec2);

#[derive(Clone, Copy, Serialize, Deserialize, bevy_ecs::component::Component)]
struct Health(u32);

/// What `add_remove` adds and removes. Bevy is told to keep it in a sparse set, as it advises.
#[derive(Clone, Copy, Serialize, Deserialize, bevy_ecs::component::Component)]
#[component(storage = "SparseSet")]
struct Stunned(u32);

fn body(number: u32) -> (Position, Velocity, Health) {
    (Position(vec2(number % 1000, number / 1000)), Velocity(vec2(number % 7, 1)), Health(number))
}

/// One side. It keeps its ids in a list, and entities are named by their places in that.
trait Store {
    /// Holds `count` bodies. `joined` says that the case will loop over position and velocity.
    fn new(count: u32, joined: bool) -> Self;
    /// Shuffles the list of ids, so that going down it visits the entities at random.
    fn shuffle(&mut self, rng: &mut Rng);
    fn iterate(&mut self);
    /// The sum of these entities' health.
    fn get(&mut self, places: &[u32]) -> u64;
    /// Destroys these entities, and then spawns one in the place of each.
    fn churn(&mut self, places: &[u32]);
    /// Stuns each of these entities, and then cures each. Returns the sum of what it removed.
    fn add_remove(&mut self, places: &[u32]) -> u64;
    /// Takes the velocity from these entities.
    fn halt(&mut self, places: &[u32]);
    /// Gives it back.
    fn release(&mut self, places: &[u32]);
    fn position(&mut self, place: u32) -> Vec2;
}

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Iterate,
    Join,
    Get,
    Churn,
    AddRemove,
}

pub fn run(bench: &mut Bench) {
    let cases = [
        ("ecs/iterate", 0.6, Case::Iterate),
        ("ecs/join", 0.7, Case::Join),
        ("ecs/get", 0.9, Case::Get),
        ("ecs/churn", 1.0, Case::Churn),
        ("ecs/add_remove", 2.0, Case::AddRemove),
    ];
    let count = bench.size(100_000) as u32;
    for (name, target, case) in cases {
        if bench.wants(name) {
            let race = Race::ours(frames::<ours::Ours>(case, count))
                .peer("hecs", frames::<hecs::Hecs>(case, count))
                .peer("bevy_ecs", frames::<bevy::Bevy>(case, count))
                .peer("sparsey", frames::<sparsey::Sparsey>(case, count));
            bench.race(name, target, race);
        }
    }
}

fn frames<S: Store>(case: Case, count: u32) -> impl FnMut() -> u64 {
    let mut store = S::new(count, matches!(case, Case::Iterate | Case::Join));
    let mut rng = Rng::new(1);
    let places: Vec<u32> = (0..count).collect();
    // Every case starts after churn, when no order is left from the first spawns.
    let tenth = places.len() / 10;
    for _ in 0..20 {
        store.shuffle(&mut rng);
        store.churn(&places[..tenth]);
    }
    store.shuffle(&mut rng);
    if case == Case::Join {
        // Three in ten move, and their set is in an order of its own.
        store.halt(&places);
        store.release(&places[..3 * tenth]);
    }
    let mut frame = 0;
    move || {
        frame += 1;
        let some = &places[frame % 10 * tenth..][..tenth];
        match case {
            Case::Iterate | Case::Join => store.iterate(),
            Case::Get => return store.get(&places),
            Case::Churn => store.churn(some),
            Case::AddRemove => return store.add_remove(some),
        }
        store.position(some[0]).x.to_bits() as u64
    }
}
