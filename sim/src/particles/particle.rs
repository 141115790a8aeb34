//! What a game says when it emits a particle.

use crate::{Angle, Color, Fx, Rng, Vec2};

const MOST_COLORS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ParticleShape {
    Circle,
    Rect,
}

/// What the particles of one burst have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Style {
    pub(super) acceleration: Vec2,
    pub(super) scale: Fx,
    pub(super) shrink: Fx,
    pub(super) colors: [Color; MOST_COLORS],
    /// How many of `colors` are used: at least 1.
    pub(super) color_count: u8,
    pub(super) shape: ParticleShape,
    pub(super) depth: i16,
}

/// A speck for the eye alone: a spark, a puff of smoke, a trail.
///
/// A game can emit particles but not read them, and they vary by a generator of their own. They
/// are left out of the hash, so adding or changing one never breaks a recording.
///
/// ```
/// # use ratchet_sim::prelude::*;
/// # let mut world = World::new();
/// let spark = Particle::at(vec2(64, 64)).scale(3).shrink(fx!(0.1)).life(20).vary_life(5);
/// world.emit(spark.velocity(vec2(0, 1)).color(Color::GRAY));
/// world.explode(24, 2, spark.palette(&[Color::WHITE, Color::YELLOW, Color::RED]));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a particle does nothing until it is given to `emit` or `explode`"]
pub struct Particle {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    pub(super) life_frames: u32,
    pub(super) style: Style,
    scatter: Fx,
    vary_angle: Angle,
    vary_speed: Fx,
    vary_life_frames: u32,
}

impl Particle {
    /// A white circle, one pixel wide, that stands still for 30 frames.
    #[inline]
    pub const fn at(position: Vec2) -> Self {
        let style = Style {
            acceleration: Vec2::ZERO,
            scale: Fx::ONE,
            shrink: Fx::ZERO,
            colors: [Color::WHITE; MOST_COLORS],
            color_count: 1,
            shape: ParticleShape::Circle,
            depth: 0,
        };
        Self {
            position,
            velocity: Vec2::ZERO,
            life_frames: 30,
            style,
            scatter: Fx::ZERO,
            vary_angle: Angle::ZERO,
            vary_speed: Fx::ZERO,
            vary_life_frames: 0,
        }
    }

    /// Sets its motion, in pixels a frame.
    #[inline]
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Sets its motion as a direction and a speed.
    pub fn heading(self, angle: Angle, speed: impl Into<Fx>) -> Self {
        self.velocity(Vec2::from_angle(angle) * speed.into())
    }

    /// Sets what is added to its velocity in each frame, such as gravity.
    #[inline]
    pub fn acceleration(mut self, acceleration: Vec2) -> Self {
        self.style.acceleration = acceleration;
        self
    }

    /// Sets for how many frames it moves and shows, up to 65,535.
    #[inline]
    pub fn life(self, frames: u32) -> Self {
        Self { life_frames: frames, ..self }
    }

    /// Sets its width, in pixels.
    #[inline]
    pub fn scale(mut self, pixels: impl Into<Fx>) -> Self {
        self.style.scale = pixels.into();
        self
    }

    /// Sets how much narrower it gets in each frame. It stops at zero. A negative value grows it.
    #[inline]
    pub fn shrink(mut self, pixels: impl Into<Fx>) -> Self {
        self.style.shrink = pixels.into();
        self
    }

    /// Makes it a circle, which it is at first.
    #[inline]
    pub fn circle(mut self) -> Self {
        self.style.shape = ParticleShape::Circle;
        self
    }

    /// Makes it a square.
    #[inline]
    pub fn rect(mut self) -> Self {
        self.style.shape = ParticleShape::Rect;
        self
    }

    /// Gives it one colour for all its life.
    #[inline]
    pub fn color(self, color: Color) -> Self {
        self.palette(&[color])
    }

    /// Shows each of these colours in turn, for an equal share of its life.
    ///
    /// # Panics
    /// If there are none, or more than eight.
    #[inline]
    #[track_caller]
    pub fn palette(mut self, colors: &[Color]) -> Self {
        let count = colors.len();
        assert!((1..=MOST_COLORS).contains(&count), "a palette has 1 to 8 colours, not {count}");
        self.style.colors = [Color::WHITE; MOST_COLORS];
        self.style.colors[..count].copy_from_slice(colors);
        self.style.color_count = count as u8;
        self
    }

    /// Sets its depth. Greater is in front. At equal depth, particles are behind sprites.
    #[inline]
    pub fn depth(mut self, depth: i16) -> Self {
        self.style.depth = depth;
        self
    }

    /// Starts it at a random place, up to this far away on each axis.
    pub fn scatter(self, pixels: impl Into<Fx>) -> Self {
        Self { scatter: pixels.into().abs(), ..self }
    }

    /// Turns its motion at random, by up to this much either way. A half turn is any direction.
    pub fn vary_angle(self, angle: Angle) -> Self {
        Self { vary_angle: angle, ..self }
    }

    /// Changes its speed at random, by up to this much either way.
    pub fn vary_speed(self, speed: impl Into<Fx>) -> Self {
        Self { vary_speed: speed.into().abs(), ..self }
    }

    /// Changes its life at random, by up to this many frames either way.
    pub fn vary_life(self, frames: u32) -> Self {
        Self { vary_life_frames: frames, ..self }
    }

    #[inline]
    pub(super) fn varies(&self) -> bool {
        self.scatter != Fx::ZERO
            || self.vary_angle != Angle::ZERO
            || self.vary_speed != Fx::ZERO
            || self.vary_life_frames != 0
    }

    /// One particle of the many that this describes.
    pub(super) fn varied(mut self, rng: &mut Rng) -> Self {
        let mut within = |most: Fx| if most == Fx::ZERO { most } else { rng.range(-most..=most) };
        self.position += Vec2::new(within(self.scatter), within(self.scatter));
        if self.vary_speed != Fx::ZERO {
            let still = self.velocity == Vec2::ZERO;
            let direction = if still { Vec2::ints(1, 0) } else { self.velocity.normalize() };
            self.velocity += direction * within(self.vary_speed);
        }
        if self.vary_angle != Angle::ZERO {
            let most = self.vary_angle.to_bits();
            let most = Fx::from_bits(most.min(most.wrapping_neg()).into());
            self.velocity = self.velocity.rotate(Angle::from_bits(within(most).to_bits() as u32));
        }
        if self.vary_life_frames != 0 {
            let shortest = self.life_frames.saturating_sub(self.vary_life_frames);
            let longest = self.life_frames.saturating_add(self.vary_life_frames);
            self.life_frames = rng.range(shortest..=longest);
        }
        self
    }
}
