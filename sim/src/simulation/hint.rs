//! What a game tells `explore` about its state.

use crate::codec::digest;
use crate::{Transform, Vec2, World};
use serde::Serialize;
use std::any::Any;

/// What sets one state apart from another, for [`Game::explore_hint`](crate::Game::explore_hint).
///
/// The search takes states with the same value and nearly the same places to be alike, keeps the
/// best of them, and looks for new ones.
///
/// ```
/// # use ratchet_sim::{ExploreHint, prelude::*};
/// # let (level, has_key, lives, hero_position) = (1, false, 3, vec2(40, 8));
/// let hint = ExploreHint::new((level, has_key)).place(hero_position).score(lives);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct ExploreHint {
    pub(super) value: u64,
    pub(super) places: Vec<Vec2>,
    pub(super) score: i64,
}

impl ExploreHint {
    /// States differ if this does: a field, or a tuple of fields. Leave out what changes all the
    /// time.
    ///
    /// # Panics
    /// If the value could not be in a game's state, as a float cannot.
    #[track_caller]
    pub fn new(value: impl Serialize) -> Self {
        let Ok(value) = digest(&value) else {
            panic!("a hint cannot hold a float, a `HashMap` or a `HashSet`")
        };
        Self { value, places: Vec::new(), score: 0 }
    }

    /// Adds a position, which the search rounds to a grid. The map shows the first.
    pub fn place(mut self, position: Vec2) -> Self {
        self.places.push(position);
        self
    }

    /// Adds the [place](Self::place) of each entity that has this component.
    #[track_caller]
    pub fn places_of<T: Any>(mut self, world: &World) -> Self {
        let transforms = world.all::<T>().filter_map(|(id, _)| world.try_fetch::<Transform>(id));
        self.places.extend(transforms.map(|transform| transform.position));
        self
    }

    /// Of states that are alike, prefers that with the highest score, such as the most lives.
    pub fn score(self, score: impl Into<i64>) -> Self {
        Self { score: score.into(), ..self }
    }
}
