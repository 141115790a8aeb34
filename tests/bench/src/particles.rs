//! Particles that are stepped and drawn, beside the plain way of keeping them.

use crate::{Bench, race::Race};
use ratchet_sim::{Scene, SceneOptions, prelude::*};

const CASE: &str = "particles/drawn";
/// Lives run from 30 to 88 frames, so about 1.7% of the particles end in each frame.
const MEAN_FRAMES_COUNTED: usize = 59;

/// The next particle's whole numbers: a position, a velocity in sixteenths, and a life.
fn next_birth(state: &mut u32) -> ([i32; 2], [i32; 2], u32) {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    let [a, b, c, d] = state.to_be_bytes().map(i32::from);
    ([a + 896, b + 896], [c - 128, d - 128], 30 + (*state >> 16) % 59)
}

#[derive(Clone, Serialize, Deserialize)]
struct Fountain {
    births_a_frame: i32,
    state: u32,
}

impl Game for Fountain {
    fn info() -> GameInfo {
        let births = GameOption::integer("births", 1, 1..=100_000);
        GameInfo::new("fountain").canvas(2048, 2048).particle_limit(1 << 21).option(births)
    }

    fn start(_: &mut World, setup: &Setup) -> Self {
        Self { births_a_frame: setup.integer("births"), state: 0 }
    }

    fn update(&mut self, world: &mut World, _: &Inputs) {
        for _ in 0..self.births_a_frame {
            let ([x, y], [right, down], life) = next_birth(&mut self.state);
            let particle = Particle::at(vec2(x, y)).velocity(vec2(right, down) * fx!(0.0625));
            world.emit(particle.life(life).scale(3).shrink(fx!(0.02)).color(Color::ORANGE));
        }
    }
}

struct Plain {
    position: [f32; 2],
    velocity: [f32; 2],
    frames_left: u32,
    scale: f32,
    shrink: f32,
    color: [u8; 4],
}

/// What the peer hands to a renderer: a position, a radius and a colour.
type Dot = ([f32; 2], f32, [u8; 4]);

impl Plain {
    fn drawn(&self) -> Option<Dot> {
        let is_in_view =
            self.position.iter().all(|at| (-self.scale..2048.0 + self.scale).contains(at));
        (is_in_view && self.scale > 0.0).then_some((self.position, self.scale / 2.0, self.color))
    }

    fn born(state: &mut u32) -> Self {
        let (position, velocity, frames_left) = next_birth(state);
        let position = position.map(|part| part as f32);
        let velocity = velocity.map(|part| part as f32 * 0.0625);
        Self {
            position,
            velocity,
            frames_left,
            scale: 3.0,
            shrink: 0.02,
            color: [255, 128, 0, 255],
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
    let births = bench.size(100_000) / MEAN_FRAMES_COUNTED;
    let mut simulation = Simulation::<Fountain>::new(&Setup::new().set("births", births)).unwrap();
    let (mut plain, mut state) = (Vec::new(), 0);
    let (mut scene, options, mut dots) = (Scene::default(), SceneOptions::new(), Vec::new());
    let race = Race::ours(|| {
        simulation.step(&InputFrame::default()).unwrap();
        simulation.scene_into(&options, &mut scene).unwrap();
        scene.items.len() as u64
    })
    .peer("Vec of f32 structs", || {
        plain.extend((0..births).map(|_| Plain::born(&mut state)));
        plain.retain_mut(Plain::advance);
        dots.clear();
        dots.extend(plain.iter().filter_map(Plain::drawn));
        std::hint::black_box(&dots).len() as u64
    });
    // We sweep out the dead about once in 60 frames, so each round must hold such sweeps.
    bench.race(CASE, 1.5, race.frames_a_round(120));
}
