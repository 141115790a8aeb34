//! Particles. Their motion has a closed form, so a step never touches the live ones.

mod particle;
mod wire;

pub use particle::Particle;
pub(crate) use particle::ParticleShape;

use crate::{Angle, Color, Fx, Rng, Vec2};
use particle::Style;
use std::collections::VecDeque;

/// Positions are kept in 1/128 px, which spans the coordinate limit in an `i32`.
const POSITION_SHIFT: u32 = 25;
/// Velocities are kept in 1/65,536 px a frame.
const VELOCITY_SHIFT: u32 = 16;

/// How a particle began. All the rest follows from its age.
#[derive(Clone, Copy, Debug)]
struct Birth {
    position: [i32; 2],
    velocity: [i32; 2],
    /// The value of the clock when it was emitted.
    born: u32,
    /// Its place in `Particles::styles`. These never go down from one birth to the next.
    style: u32,
    life_frames: u16,
}

/// A particle as it looks now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LiveParticle {
    pub(crate) position: Vec2,
    /// How far it moved in the last frame.
    pub(crate) moved: Vec2,
    pub(crate) width: Fx,
    pub(crate) shape: ParticleShape,
    pub(crate) color: Color,
    pub(crate) depth: i16,
}

pub(crate) struct Particles {
    /// Oldest first. The dead stay until there are enough of them to be worth a sweep.
    births: Vec<Birth>,
    styles: Vec<Style>,
    /// A cache: how many die in the next frame, in the one after, and so on.
    dying: VecDeque<u32>,
    alive: usize,
    limit: usize,
    /// How many frames have passed with the World not paused.
    clock: u32,
    /// Apart from the game's generator, so that new effects never change the gameplay.
    rng: Rng,
}

impl Particles {
    pub(crate) fn new(limit: u32, rng: Rng) -> Self {
        let (births, styles, dying) = Default::default();
        Self { births, styles, dying, alive: 0, limit: limit as usize, clock: 0, rng }
    }

    #[inline]
    pub(crate) fn emit(&mut self, particle: &Particle) {
        if particle.varies() {
            let varied = particle.varied(&mut self.rng);
            self.add(&varied);
        } else {
            self.add(particle);
        }
    }

    /// Emits `count` at even angles, on top of the particle's own velocity.
    pub(crate) fn explode(&mut self, count: u32, speed: Fx, particle: &Particle) {
        let room = self.limit.saturating_sub(self.alive) as u64;
        for index in 0..u64::from(count).min(room) {
            let angle = Angle::from_bits(((index << 32) / u64::from(count)) as u32);
            self.emit(&particle.velocity(particle.velocity + Vec2::from_angle(angle) * speed));
        }
    }

    #[inline]
    fn add(&mut self, particle: &Particle) {
        if self.alive >= self.limit || particle.life_frames == 0 {
            return;
        }
        self.make_room();
        if self.styles.last() != Some(&particle.style) {
            self.styles.push(particle.style);
        }
        let life_frames = u16::try_from(particle.life_frames).unwrap_or(u16::MAX);
        self.births.push(Birth {
            position: narrow(particle.position, POSITION_SHIFT),
            velocity: narrow(particle.velocity, VELOCITY_SHIFT),
            born: self.clock,
            style: (self.styles.len() - 1) as u32,
            life_frames,
        });
        self.count_until(usize::from(life_frames));
    }

    /// Counts one more particle, which moves this many more times.
    #[inline]
    fn count_until(&mut self, frames_left: usize) {
        if frames_left >= self.dying.len() {
            self.dying.resize(frames_left + 1, 0);
        }
        self.dying[frames_left] += 1;
        self.alive += 1;
    }

    /// There is always room for twice the living, so a sweep frees half and sweeps are rare.
    #[inline]
    fn make_room(&mut self) {
        let wanted = 2 * self.alive + 16;
        if self.births.capacity() < wanted {
            let size = wanted + wanted / 4;
            self.births.reserve_exact(size - self.births.len());
            self.styles.reserve_exact(size - self.styles.len());
        }
        if self.births.len() >= wanted {
            self.sweep();
        }
    }

    /// Drops the dead, and the styles that only they used.
    #[inline(never)]
    fn sweep(&mut self) {
        let mut kept = 0;
        for place in 0..self.births.len() {
            // Without a branch: deaths come in no pattern that a CPU can predict.
            let birth = self.births[place];
            self.births[kept] = birth;
            kept += usize::from(self.is_alive(&birth));
        }
        self.births.truncate(kept);

        let (mut styles_kept, mut last) = (0, None);
        for birth in &mut self.births {
            if last.replace(birth.style) != Some(birth.style) {
                self.styles[styles_kept] = self.styles[birth.style as usize];
                styles_kept += 1;
            }
            birth.style = styles_kept as u32 - 1;
        }
        self.styles.truncate(styles_kept);
    }

    #[inline]
    fn is_alive(&self, birth: &Birth) -> bool {
        self.age(birth) <= u32::from(birth.life_frames)
    }

    #[inline]
    fn age(&self, birth: &Birth) -> u32 {
        self.clock.wrapping_sub(birth.born)
    }

    pub(crate) fn advance(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        self.alive -= self.dying.pop_front().unwrap_or(0) as usize;
        // When births stop, drawing and snapshots should not go on paying for the dead.
        if self.births.len() > 4 * self.alive {
            self.sweep();
        }
    }

    /// How many are alive.
    pub(crate) fn len(&self) -> usize {
        self.alive
    }

    /// The live particles, oldest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = LiveParticle> + '_ {
        self.births.iter().filter(|birth| self.is_alive(birth)).map(|birth| self.now(birth))
    }

    #[inline(always)]
    fn now(&self, birth: &Birth) -> LiveParticle {
        let style = &self.styles[birth.style as usize];
        let age = self.age(birth);
        let velocity = widen(birth.velocity, VELOCITY_SHIFT);
        let moves_before = age.saturating_sub(1);
        // The sum of 0, 1, ... age - 1. It fits, as a life is at most 65,535 frames.
        let pushes = (age * moves_before / 2).cast_signed();
        let shown = match style.color_count {
            1 => 0,
            count => moves_before * u32::from(count) / u32::from(birth.life_frames),
        };
        let (age, moves_before) = (age.cast_signed(), moves_before.cast_signed());
        let moved = velocity + style.acceleration * moves_before;
        let start = widen(birth.position, POSITION_SHIFT);
        LiveParticle {
            position: start + velocity * age + style.acceleration * pushes,
            moved: if age == 0 { Vec2::ZERO } else { moved },
            width: (style.scale - style.shrink * age).max(Fx::ZERO),
            shape: style.shape,
            color: style.colors[shown as usize],
            depth: style.depth,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.births.clear();
        self.styles.clear();
        self.dying.clear();
        self.alive = 0;
    }

    /// Becomes a copy of `source`, reusing these buffers.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.births.clone_from(&source.births);
        self.styles.clone_from(&source.styles);
        self.dying.clone_from(&source.dying);
        (self.alive, self.limit, self.clock) = (source.alive, source.limit, source.clock);
        self.rng.clone_from(&source.rng);
    }
}

/// Rounds toward zero, so that a mirrored burst stays mirrored.
#[inline]
fn narrow(vector: Vec2, shift: u32) -> [i32; 2] {
    let most = i64::from(i32::MAX);
    [vector.x, vector.y].map(|part| (part.to_bits() / (1 << shift)).clamp(-most, most) as i32)
}

fn widen([x, y]: [i32; 2], shift: u32) -> Vec2 {
    Vec2::new(Fx::from_bits(i64::from(x) << shift), Fx::from_bits(i64::from(y) << shift))
}

#[cfg(test)]
mod tests;
