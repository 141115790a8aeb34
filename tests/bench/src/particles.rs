//! A million particles, beside the plain way of keeping them.

use crate::{Bench, race::Race};
use ratchet_sim::prelude::*;

const CASE: &str = "particles/1m";
/// Lives run from 30 to 88 frames, so about 1.7% of the particles end in each frame.
const MEAN_FRAMES_COUNTED: usize = 59;

/// The next particle's whole numbers: a position, a velocity in sixteenths, and a life.
fn next_birth(state: &mut u32) -> ([i32; 2], [i32; 2], u32) {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    let [a, b, c, d] = state.to_be_bytes().map(i32::from);
    ([a, b], [c - 128, d - 128], 30 + (*state >> 16) % 59)
}

#[derive(Clone, Serialize, Deserialize)]
struct Fountain {
    births_a_frame: i32,
    state: u32,
}

impl Game for Fountain {
    fn info() -> GameInfo {
        let births = GameOption::integer("births", 1, 1..=100_000);
        GameInfo::new("fountain").particle_limit(1 << 21).option(births)
    }

    fn start(_: &mut World, setup: &Setup) -> Self {
        Self { births_a_frame: setup.integer("births"), state: 0 }
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        for _ in 0..self.births_a_frame {
            let ([x, y], [right, down], life) = next_birth(&mut self.state);
            let particle = Particle::at(vec2(x, y)).velocity(vec2(right, down) * fx!(0.0625));
            world.emit(particle.life(life).scale(3).shrink(fx!(0.05)).color(Color::ORANGE));
        }
    }
}

struct Plain {
    position: [f32; 2],
    velocity: [f32; 2],
    frames_left: u32,
    scale: f32,
    shrink: f32,
    _color: [u8; 4],
}

impl Plain {
    fn born(state: &mut u32) -> Self {
        let (position, velocity, frames_left) = next_birth(state);
        let position = position.map(|part| part as f32);
        let velocity = velocity.map(|part| part as f32 * 0.0625);
        Self {
            position,
            velocity,
            frames_left,
            scale: 3.0,
            shrink: 0.05,
            _color: [255, 128, 0, 255],
        }
    }

    /// False once it is over.
    fn advance(&mut self) -> bool {
        self.position[0] += self.velocity[0];
        self.position[1] += self.velocity[1];
        self.scale = (self.scale - self.shrink).max(0.0);
        let alive = self.frames_left > 0;
        self.frames_left = self.frames_left.saturating_sub(1);
        alive
    }
}

pub fn run(bench: &mut Bench) {
    if !bench.wants(CASE) {
        return;
    }
    let births = bench.size(1_000_000) / MEAN_FRAMES_COUNTED;
    let mut simulation = Simulation::<Fountain>::new(&Setup::new().set("births", births)).unwrap();
    let (mut plain, mut state) = (Vec::new(), 0);
    let race = Race::ours(|| {
        simulation.step(&InputFrame::default()).unwrap();
        simulation.particle_count() as u64
    })
    .peer("Vec of f32 structs", || {
        plain.extend((0..births).map(|_| Plain::born(&mut state)));
        plain.retain_mut(Plain::advance);
        std::hint::black_box(&plain).len() as u64
    });
    // We sweep out the dead about once in 60 frames, so each round must hold such sweeps.
    bench.race(CASE, 3.0, race.frames_a_round(120));
}
