//! What a step puts out besides its new state.

use super::{Cue, MatchRequest};
use crate::{Error, Player, PreferenceChange, StoredValues};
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
    /// A player [asks](crate::World::change_preference) to change their preferences.
    Preference(Player, PreferenceChange),
    /// The game asks to host, join or leave an online match.
    Match(MatchRequest),
}
