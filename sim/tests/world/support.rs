//! A game whose `update` is whatever a test hands it.

use ratchet_sim::prelude::*;
use std::cell::RefCell;

pub const FIRE: Action = Action::new(0, "fire");
pub const SHIP: Layers = Layers::bit(0);
pub const ROCK: Layers = Layers::bit(1);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Apple(pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Berry(pub i32);

/// A timer that writes its number in the log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ring(pub i32);

/// A timer that writes its number in the log, and adds a [`Ring`] of the next with no delay.
#[derive(Clone, Serialize, Deserialize)]
pub struct Relay(pub i32);

/// What a collision writes in the log.
pub const CRASH: i32 = -1;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Puppet {
    /// What the handlers did in the last step.
    pub log: Vec<i32>,
    pub clear_on_crash: bool,
}

type Deed = Box<dyn FnOnce(&mut Puppet, &mut World, &Inputs)>;

thread_local! {
    static NEXT_DEED: RefCell<Option<Deed>> = const { RefCell::new(None) };
}

impl Game for Puppet {
    fn info() -> GameInfo {
        GameInfo::new("puppet").actions(&[FIRE]).max_players(2)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Apple>("apple").component::<Berry>("berry");
        rules.on_timer("ring", |game, _, Ring(number)| game.log.push(number));
        rules.on_timer("relay", |game, world, Relay(number)| {
            game.log.push(number);
            world.add_timer(Timer::after(0, Ring(number + 1)));
        });
        rules.on_collision(SHIP, ROCK, |game, world, _, _| {
            game.log.push(CRASH);
            if game.clear_on_crash {
                world.clear();
            }
        });
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self::default()
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        self.log.clear();
        if let Some(deed) = NEXT_DEED.take() {
            deed(self, world, input);
        }
    }
}

pub fn puppet() -> Simulation<Puppet> {
    Simulation::new(&Setup::new()).unwrap()
}

/// Makes `deed` the next `update`.
pub fn plan(deed: impl FnOnce(&mut Puppet, &mut World, &Inputs) + 'static) {
    NEXT_DEED.set(Some(Box::new(deed)));
}

/// Takes one step whose `update` is `deed`, and returns what that returned.
pub fn act<T: Send + 'static>(
    simulation: &mut Simulation<Puppet>,
    deed: impl FnOnce(&mut World) -> T + 'static,
) -> T {
    let (sender, receiver) = std::sync::mpsc::channel();
    plan(move |_, world, _| sender.send(deed(world)).unwrap());
    idle(simulation, 1);
    receiver.recv().unwrap()
}

pub fn idle<G>(simulation: &mut Simulation<G>, frames: u32) {
    (0..frames).for_each(|_| simulation.step(&InputFrame::default()).unwrap());
}

/// A new simulation, loaded from the bytes that this one saves.
pub fn reloaded<G: Game>(simulation: &Simulation<G>) -> Simulation<G> {
    let bytes = simulation.save().unwrap().to_bytes();
    let mut loaded = Simulation::new(&Setup::new()).unwrap();
    loaded.load(&ratchet_sim::SavedState::from_bytes(&bytes).unwrap()).unwrap();
    loaded
}

/// A new simulation, restored from a snapshot of this one.
pub fn restored<G: Game>(simulation: &Simulation<G>) -> Simulation<G> {
    let mut restored = Simulation::new(&Setup::new()).unwrap();
    restored.restore(&simulation.snapshot()).unwrap();
    restored
}

/// A World with no game that knows apples and berries.
pub fn orchard() -> World {
    World::for_game::<Puppet>().unwrap()
}

/// A small game that keeps every part of the World busy.
#[derive(Clone, Serialize, Deserialize)]
pub struct Swarm {
    pub crashes: u32,
    pub rings: u32,
}

impl Game for Swarm {
    fn info() -> GameInfo {
        GameInfo::new("swarm").canvas(96, 96)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Apple>("apple").component::<Berry>("berry");
        rules.on_timer("ring", |game, _, Ring(_)| game.rings += 1);
        rules.on_collision(SHIP, ROCK, |game, world, ship, rock| {
            game.crashes += 1;
            world.add(rock, Berry(1));
            if world.queue_destroy(ship) {
                world.explode(6, 1, Particle::at(world.position(ship)).life(8).vary_life(3));
                world.mark("crash");
            }
        });
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self { crashes: 0, rings: 0 }
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        // It begins crowded, so that the first frames are the peak of everything.
        let population = if world.frame() < 40 { 120 } else { 30 };
        while world.entity_count() < population {
            let position = vec2(world.rng().range(0..96), world.rng().range(0..96));
            let (layer, mask) = world.rng().pick(&[(SHIP, ROCK), (ROCK, SHIP)]);
            let collider = Collider::rect(6, 4).layer(layer).mask(mask);
            let id = world.create_object(position, Look::rect(6, 4).centered(), collider);
            let speed = world.rng().range(1..4);
            world.add(id, Apple(speed));
            world.add_timer(Timer::every(7, Ring(0)).owned_by(id));
        }
        world.each::<(&Apple, &mut Transform)>(|id, (apple, transform), queue| {
            transform.position.x += apple.0;
            transform.rotation += Angle::degrees(7);
            if transform.position.x > 100 {
                queue.destroy(id);
            }
        });
        for id in world.entities::<Berry>() {
            let below = world.position(id) + vec2(0, 1);
            if !world.place_meeting(id, below) {
                world.set_position(id, below);
                world.queue_remove::<Berry>(id);
            }
        }
    }
}
