//! A sound, and how to play it.

use crate::{Fx, Vec2};
use std::borrow::Cow;

/// A sound to play, by its name in the game's [`AssetList`](crate::AssetList).
///
/// [`World::play_sound`](crate::World::play_sound) plays it once, and
/// [`Draw::loop_sound`](crate::Draw::loop_sound) keeps it going.
///
/// ```
/// # use ratchet_sim::{prelude::*, Cue};
/// # let mut world = World::new();
/// world.play_sound("hit");
/// world.play_sound(Cue::new("step").volume(fx!(0.25)).vary_pitch(fx!(0.1)));
/// world.play_sound(Cue::new("roar").pitch(fx!(0.5)).at(vec2(40, 90)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cue {
    /// The name of the sound.
    pub name: Cow<'static, str>,
    /// From 0, which is silent, to 1.
    pub volume: Fx,
    /// Its speed, from 1/4 to 4. At 2 it is an octave higher, and half as long.
    pub pitch: Fx,
    /// The share by which the pitch may be higher or lower, from 0 to 1/2.
    pub pitch_variation: Fx,
    /// From -1, which is left, to 1.
    pub pan: Fx,
    /// Where in the world it comes from. The pan of that place on the screen adds to `pan`.
    pub position: Option<Vec2>,
    /// How long a loop takes to fade in, and to fade out.
    pub fade_frames: u32,
}

impl Cue {
    /// A sound as it was recorded, at full volume.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self {
            name: name.into(),
            volume: Fx::ONE,
            pitch: Fx::ONE,
            pitch_variation: Fx::ZERO,
            pan: Fx::ZERO,
            position: None,
            fade_frames: 0,
        }
    }

    /// Sets the volume, from 0 to 1.
    #[must_use]
    pub fn volume(self, volume: impl Into<Fx>) -> Self {
        Self { volume: volume.into().clamp(0, 1), ..self }
    }

    /// Sets the pitch, from 1/4 to 4. At 2 it is an octave higher, and half as long.
    #[must_use]
    pub fn pitch(self, pitch: impl Into<Fx>) -> Self {
        Self { pitch: pitch.into().clamp(Fx::ratio(1, 4), 4), ..self }
    }

    /// Makes the pitch higher or lower by up to this share, from 0 to 1/2, each time it starts.
    ///
    /// The viewer rolls its own dice for this, so the game's generator is left alone.
    #[must_use]
    pub fn vary_pitch(self, share: impl Into<Fx>) -> Self {
        Self { pitch_variation: share.into().clamp(0, Fx::HALF), ..self }
    }

    /// Sets the pan, from -1 (left) to 1.
    #[must_use]
    pub fn pan(self, pan: impl Into<Fx>) -> Self {
        Self { pan: pan.into().clamp(-1, 1), ..self }
    }

    /// Pans it by where this point of the world is on the player's screen.
    #[must_use]
    pub fn at(self, position: Vec2) -> Self {
        Self { position: Some(position), ..self }
    }

    /// Makes a loop fade in over this many frames, and out when it is no longer named.
    #[must_use]
    pub fn fade(self, frames: u32) -> Self {
        Self { fade_frames: frames, ..self }
    }
}

impl From<&'static str> for Cue {
    fn from(name: &'static str) -> Self {
        Self::new(name)
    }
}

impl From<String> for Cue {
    fn from(name: String) -> Self {
        Self::new(name)
    }
}
