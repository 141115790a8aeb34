//! What a step puts out besides its new state.

use crate::{Error, Fx, StoredValues};
use std::borrow::Cow;

/// Something that happened in a step, for whoever runs the game. Events are not state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A sound to play.
    Sound(Cue),
    /// A named moment, such as `boss_dead`. Recordings keep it, and the timeline shows it.
    Mark(Cow<'static, str>),
    /// The game asks to end.
    Quit,
    /// The game [stored](crate::World::store) these. [`StoredValues::apply`] carries it out.
    Store(StoredValues),
    /// The game [forgot](crate::World::forget) the value of this key.
    Forget(String),
    /// Something that the game's author should hear of, such as a stored value that no longer
    /// fits. The run goes on.
    Warning(Error),
}

/// A sound to play, by its name in the game's [`AssetList`](crate::AssetList).
///
/// ```
/// # use ratchet_sim::{prelude::*, Cue};
/// # let mut world = World::new();
/// world.play_sound("hit");
/// world.play_sound(Cue::new("step").volume(fx!(0.25)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cue {
    /// The name of the sound.
    pub name: Cow<'static, str>,
    /// From 0, which is silent, to 1.
    pub volume: Fx,
}

impl Cue {
    /// A sound at full volume.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), volume: Fx::ONE }
    }

    /// Sets the volume, from 0 to 1.
    #[must_use]
    pub fn volume(self, volume: impl Into<Fx>) -> Self {
        Self { volume: volume.into().clamp(0, 1), ..self }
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
