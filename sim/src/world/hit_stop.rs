//! A short freeze that gives a blow its weight.

use super::World;
use crate::input::Backlog;
use crate::{InputFrame, Inputs};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct HitStop {
    frames_left: u32,
    /// From the first stopped step, until `update` has seen all that it missed.
    backlog: Option<Backlog>,
}

impl HitStop {
    pub(super) fn is_in_use(&self) -> bool {
        self.frames_left > 0 || self.backlog.is_some()
    }

    /// Counts a step off. False if there is none left to stop.
    pub(super) fn stops_step(&mut self) -> bool {
        self.frames_left.checked_sub(1).map(|left| self.frames_left = left).is_some()
    }

    /// Keeps the input of a stopped step.
    pub(crate) fn keep(&mut self, before: &InputFrame, now: &InputFrame) {
        self.backlog.get_or_insert_with(|| Backlog::after(before)).add(before, now);
    }
}

impl World {
    /// Freezes the game for the next `frames` steps, in which only the camera's shake goes on.
    /// Not even `update` runs. A longer stop that is under way goes on instead.
    ///
    /// No press is lost: the first `update` afterward sees what was pressed, turned and typed.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// world.hit_stop(4);
    /// world.camera_mut().shake(3, 10);
    /// ```
    pub fn hit_stop(&mut self, frames: u32) {
        self.hit_stop.frames_left = self.hit_stop.frames_left.max(frames);
    }

    /// Calls `update` with this step's input, and with what a hit-stop has kept.
    pub(crate) fn with_inputs(
        &mut self,
        before: &InputFrame,
        now: &InputFrame,
        update: &mut dyn FnMut(&mut World, &Inputs),
    ) {
        let Some(backlog) = &mut self.hit_stop.backlog else {
            return update(self, &Inputs::new(before, now));
        };
        backlog.add(before, now);
        let (shown_before, shown) = backlog.frames(now);
        // A tap is shown as held, so the next step must show its release.
        self.hit_stop.backlog = Some(Backlog::after(&shown)).filter(|it| !it.is_settled_by(now));
        update(self, &Inputs::new(&shown_before, &shown));
    }
}
