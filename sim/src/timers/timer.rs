//! What a game says when it adds a timer.

use crate::Id;
use serde::{Deserialize, Serialize};

/// A payload to hand back to the game some frames from now.
///
/// The payload's type selects the handler, which [`Rules::on_timer`](crate::Rules::on_timer)
/// registers. Timers are data, so they are saved with the World, and they stop while it is paused.
///
/// ```
/// # use ratchet_sim::prelude::*;
/// #[derive(Clone, Serialize, Deserialize)]
/// struct StopFlash(Id);
///
/// let mut world = World::new();
/// let alien = world.spawn(());
/// let timer = world.add_timer(Timer::after(3, StopFlash(alien)).owned_by(alien));
/// world.update_world();
/// assert_eq!(world.timer_frames_left(timer), Some(2));
/// ```
#[derive(Clone, Debug)]
#[must_use = "a timer does nothing until it is given to `add_timer`"]
pub struct Timer<P> {
    pub(super) delay_frames: u32,
    /// Zero for a timer that fires once.
    pub(super) period_frames: u32,
    pub(super) owner: Option<Id>,
    pub(super) payload: P,
}

impl<P> Timer<P> {
    /// Fires once. Added in `update`, a timer of 1 frame fires in that same step, and 0 acts as 1.
    /// Added by a handler, it counts from the next step.
    pub fn after(frames: u32, payload: P) -> Self {
        Self { delay_frames: frames.max(1), period_frames: 0, owner: None, payload }
    }

    /// Fires after `frames`, and again at that interval until it is cancelled.
    pub fn every(frames: u32, payload: P) -> Self {
        Self { period_frames: frames.max(1), ..Self::after(frames, payload) }
    }

    /// Sets the wait before a repeating timer first fires.
    pub fn first_after(self, frames: u32) -> Self {
        Self { delay_frames: frames.max(1), ..self }
    }

    /// Cancels the timer when this entity is destroyed.
    pub fn owned_by(self, owner: Id) -> Self {
        Self { owner: Some(owner), ..self }
    }
}

/// Names one timer, for ever. It can be kept in state, and is harmless once the timer is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TimerId(pub(crate) Id);
