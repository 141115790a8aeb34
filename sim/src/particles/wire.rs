//! Particles as they are stored: only the live ones, so that it never shows when a sweep ran.

use super::particle::{ParticleShape, Style};
use super::{Birth, POSITION_SHIFT, Particles, VELOCITY_SHIFT, narrow, widen};
use crate::codec::Fault;
use crate::{Color, Fx, Particle, Rng, Vec2};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct ParticlesWire {
    rng: Rng,
    bursts: Vec<Burst>,
}

/// Particles in a row that share a style.
#[derive(Serialize, Deserialize)]
struct Burst {
    shape: Shape,
    colors: Vec<Color>,
    scale: Fx,
    shrink: Fx,
    acceleration: Vec2,
    depth: i16,
    particles: Vec<Speck>,
}

#[derive(Serialize, Deserialize)]
enum Shape {
    Circle,
    Rect,
}

/// Its position and velocity are those that it was emitted with.
#[derive(Serialize, Deserialize)]
struct Speck {
    position: Vec2,
    velocity: Vec2,
    age_frames: u16,
    life_frames: u16,
}

impl Burst {
    fn new(style: &Style) -> Self {
        Self {
            shape: match style.shape {
                ParticleShape::Circle => Shape::Circle,
                ParticleShape::Rect => Shape::Rect,
            },
            colors: style.colors[..style.color_count.into()].to_vec(),
            scale: style.scale,
            shrink: style.shrink,
            acceleration: style.acceleration,
            depth: style.depth,
            particles: Vec::new(),
        }
    }

    fn style(&self) -> Result<Style, Fault> {
        let plain = Particle::at(Vec2::ZERO);
        let (count, most) = (self.colors.len(), plain.style.colors.len());
        if !(1..=most).contains(&count) {
            let message = format!("a palette has 1 to {most} colours, not {count}");
            return Err(Fault::new(message).in_field("colors"));
        }
        let Self { scale, shrink, acceleration, depth, .. } = *self;
        let shape = match self.shape {
            Shape::Circle => ParticleShape::Circle,
            Shape::Rect => ParticleShape::Rect,
        };
        Ok(Style { scale, shrink, acceleration, depth, shape, ..plain.palette(&self.colors).style })
    }
}

impl Particles {
    pub(crate) fn to_wire(&self) -> ParticlesWire {
        let (mut bursts, mut last_style) = (Vec::new(), None);
        for birth in self.births.iter().filter(|birth| self.is_alive(birth)) {
            let style = &self.styles[birth.style as usize];
            if last_style.replace(style) != Some(style) {
                bursts.push(Burst::new(style));
            }
            let last = bursts.len() - 1;
            bursts[last].particles.push(Speck {
                position: widen(birth.position, POSITION_SHIFT),
                velocity: widen(birth.velocity, VELOCITY_SHIFT),
                age_frames: self.age(birth) as u16,
                life_frames: birth.life_frames,
            });
        }
        ParticlesWire { rng: self.rng.clone(), bursts }
    }

    /// Fills a set that is new. Particles past its limit are dropped, as they are when emitted.
    pub(crate) fn load(&mut self, wire: ParticlesWire) -> Result<(), Fault> {
        self.rng = wire.rng;
        for (place, burst) in wire.bursts.iter().enumerate() {
            self.load_burst(burst).map_err(|fault| fault.at_index(place).in_field("bursts"))?;
        }
        Ok(())
    }

    fn load_burst(&mut self, burst: &Burst) -> Result<(), Fault> {
        let style = burst.style()?;
        for (place, speck) in burst.particles.iter().enumerate().take(self.limit - self.alive) {
            let Speck { age_frames, life_frames, .. } = *speck;
            if life_frames == 0 || age_frames > life_frames {
                let message = format!("at age {age_frames} of {life_frames}, it is not alive");
                return Err(Fault::new(message).at_index(place).in_field("particles"));
            }
            if place == 0 {
                self.styles.push(style);
            }
            self.births.push(Birth {
                position: narrow(speck.position, POSITION_SHIFT),
                velocity: narrow(speck.velocity, VELOCITY_SHIFT),
                born: self.clock.wrapping_sub(age_frames.into()),
                style: (self.styles.len() - 1) as u32,
                life_frames,
            });
            self.count_until((life_frames - age_frames).into());
        }
        Ok(())
    }
}
