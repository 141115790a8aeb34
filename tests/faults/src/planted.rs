//! One game for each fault.

use ratchet_sim::{State, prelude::*};
use std::{
    collections::HashMap,
    sync::atomic::{AtomicU32, Ordering},
    thread,
};

const ACTIONS: [Action; 6] = [
    Action::new(0, "left"),
    Action::new(1, "right"),
    Action::new(2, "up"),
    Action::new(3, "down"),
    Action::new(4, "fire"),
    Action::new(5, "jump"),
];
const LEFT: Action = ACTIONS[0];
const RIGHT: Action = ACTIONS[1];
const UP: Action = ACTIONS[2];
const DOWN: Action = ACTIONS[3];
pub(crate) const FIRE: Action = ACTIONS[4];
const JUMP: Action = ACTIONS[5];

/// The part of a game that is at fault.
pub trait Fault: State + Default {
    /// The game's name.
    const NAME: &str;

    /// As `Game::start`.
    fn start(_setup: &Setup) {}

    /// As `Game::update`.
    fn update(&mut self, world: &mut World, input: &Inputs);

    /// As `Game::check`.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    /// As `Game::bot`.
    fn bot(_world: &World) -> Option<PlayerInput> {
        None
    }
}

/// A game that is nothing but its fault.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Planted<F>(F);

// A derived one would not pass `clone_from` on.
impl<F: Clone> Clone for Planted<F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<F: Fault> Game for Planted<F> {
    fn info() -> GameInfo {
        GameInfo::new(F::NAME).actions(&ACTIONS)
    }

    fn start(_: &mut World, setup: &Setup) -> Self {
        F::start(setup);
        Self(F::default())
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        self.0.update(world, input);
    }

    fn check(&self, _: &World) -> Result<(), String> {
        self.0.check()
    }

    fn bot(&self, world: &World, _: Player) -> Option<PlayerInput> {
        F::bot(world)
    }
}

/// Numbers its shots from a `static`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StaticCounter {
    last_serial: u32,
}

impl Fault for StaticCounter {
    const NAME: &str = "static-counter";

    fn update(&mut self, _: &mut World, input: &Inputs) {
        static NEXT_SERIAL: AtomicU32 = AtomicU32::new(1);
        if input.pressed(FIRE) {
            self.last_serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        }
    }
}

/// Leaves its gun's cooldown out of its saves.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SkippedField {
    shots: u32,
    #[serde(skip)]
    cooldown_frames: u32,
}

impl Fault for SkippedField {
    const NAME: &str = "skipped-field";

    fn update(&mut self, _: &mut World, input: &Inputs) {
        self.cooldown_frames = self.cooldown_frames.saturating_sub(1);
        if input.held(FIRE) && self.cooldown_frames == 0 {
            (self.shots, self.cooldown_frames) = (self.shots + 1, 10);
        }
    }
}

/// Leaves a clock out of its saves. That shows only five steps after a load, late in a run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SkippedClock {
    bonuses: u32,
    #[serde(skip)]
    age_frames: u32,
}

impl Fault for SkippedClock {
    const NAME: &str = "skipped-clock";

    fn update(&mut self, world: &mut World, input: &Inputs) {
        self.age_frames += 1;
        self.bonuses += u32::from(self.age_frames == 5 && world.frame() > 5 && input.held(FIRE));
    }
}

/// Takes turns in the order of a `HashMap`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HashOrder {
    turns: Vec<u32>,
}

impl Fault for HashOrder {
    const NAME: &str = "hash-order";

    fn update(&mut self, _: &mut World, input: &Inputs) {
        if input.pressed(FIRE) {
            let speeds: HashMap<u32, u32> = (0..24).map(|unit| (unit, 1)).collect();
            self.turns = speeds.into_keys().collect();
        }
    }
}

/// Keeps a float, from the first jump on.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Float {
    jump_speed: Option<f32>,
}

impl Fault for Float {
    const NAME: &str = "float";

    fn update(&mut self, _: &mut World, input: &Inputs) {
        if input.pressed(JUMP) {
            self.jump_speed = Some(1.5);
        }
    }
}

/// Panics on a jump with four other buttons held, once the gun has been fired.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RarePanic {
    has_fired: bool,
}

impl Fault for RarePanic {
    const NAME: &str = "rare-panic";

    fn update(&mut self, _: &mut World, input: &Inputs) {
        let everywhere = [LEFT, RIGHT, UP, DOWN].iter().all(|&action| input.held(action));
        if self.has_fired && everywhere && input.pressed(JUMP) && !input.held(FIRE) {
            panic!("cannot jump every way at once");
        }
        self.has_fired |= input.pressed(FIRE);
    }
}

/// Lets the player spend a fourth coin of three.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Overdraft {
    spent: i32,
}

impl Fault for Overdraft {
    const NAME: &str = "overdraft";

    fn update(&mut self, _: &mut World, input: &Inputs) {
        self.spent += i32::from(input.pressed(FIRE));
    }

    fn check(&self) -> Result<(), String> {
        if self.spent <= 3 { Ok(()) } else { Err(format!("gold is {}", 3 - self.spent)) }
    }
}

/// Never ends a step with up and down held.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Hang;

impl Fault for Hang {
    const NAME: &str = "hang";

    fn update(&mut self, _: &mut World, input: &Inputs) {
        // Parked, not spinning, to spare the tests that run beside it.
        while input.held(UP) && input.held(DOWN) {
            thread::park();
        }
    }
}

/// Ends the process on a jump, as a stack overflow would.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Abort;

impl Fault for Abort {
    const NAME: &str = "abort";

    fn update(&mut self, _: &mut World, input: &Inputs) {
        if input.held(JUMP) {
            std::process::abort();
        }
    }
}

/// Panics before its first frame, with seed 3.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BadStart;

impl Fault for BadStart {
    const NAME: &str = "bad-start";

    fn start(setup: &Setup) {
        assert!(setup.seed != 3, "no room for the exit");
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {}
}

/// Has a bot that panics in frame 30.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BadBot;

impl Fault for BadBot {
    const NAME: &str = "bad-bot";

    fn update(&mut self, _: &mut World, _: &Inputs) {}

    fn bot(world: &World) -> Option<PlayerInput> {
        assert!(world.frame() != 30, "nothing to aim at");
        Some(PlayerInput::new())
    }
}

/// Needs the stack of a main thread, which is more than other threads get.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct DeepStack;

impl Fault for DeepStack {
    const NAME: &str = "deep-stack";

    fn update(&mut self, _: &mut World, _: &Inputs) {
        std::hint::black_box(&mut [0u8; 3 << 20]);
    }
}

/// Fires a sprite that it does not have.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct MissingSprite;

impl Fault for MissingSprite {
    const NAME: &str = "missing-sprite";

    fn update(&mut self, world: &mut World, input: &Inputs) {
        if input.pressed(FIRE) {
            world.spawn((Transform::at(0, 0), Look::sprite("rocket")));
        }
    }
}
