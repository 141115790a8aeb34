//! What a loop is lent while it has borrowed the World's components.
//!
//! Each part keeps its own books. The queue only holds them apart from the components, and passes
//! calls on.

use super::{Cue, Event, pending::Pending};
use crate::{Fx, Id, Particle, Rng, State, Timer, TimerId};
use crate::{particles::Particles, storage::Allocator, timers::Timers};
use std::{any::Any, borrow::Cow, fmt};

/// What the body of [`World::each`](crate::World::each) can do besides changing components.
///
/// Each method does what the World's method of the same name does.
pub struct Queue {
    pub(crate) ids: Allocator,
    pub(super) pending: Pending,
    pub(crate) timers: Timers,
    pub(crate) particles: Particles,
    pub(crate) rng: Rng,
    /// Not state: these are what the last step put out.
    pub(crate) events: Vec<Event>,
}

impl Queue {
    /// See [`World::queue_destroy`](crate::World::queue_destroy).
    #[inline]
    pub fn destroy(&mut self, id: Id) -> bool {
        self.pending.destroy(id, &mut self.ids)
    }

    /// See [`World::queue_remove`](crate::World::queue_remove).
    #[track_caller]
    pub fn remove<T: Any>(&mut self, id: Id) {
        self.pending.remove::<T>(id, &self.ids);
    }

    /// See [`World::add_timer`](crate::World::add_timer).
    #[track_caller]
    pub fn add_timer<P: State>(&mut self, timer: Timer<P>) -> TimerId {
        self.timers.add(timer, &self.ids)
    }

    /// See [`World::cancel_timer`](crate::World::cancel_timer).
    pub fn cancel_timer(&mut self, timer: TimerId) -> bool {
        self.timers.cancel(timer)
    }

    /// See [`World::emit`](crate::World::emit).
    #[inline]
    pub fn emit(&mut self, particle: Particle) {
        self.particles.emit(&particle);
    }

    /// See [`World::explode`](crate::World::explode).
    pub fn explode(&mut self, count: u32, speed: impl Into<Fx>, particle: Particle) {
        self.particles.explode(count, speed.into(), &particle);
    }

    /// See [`World::rng`](crate::World::rng).
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// See [`World::play_sound`](crate::World::play_sound).
    pub fn play_sound(&mut self, cue: impl Into<Cue>) {
        self.events.push(Event::Sound(cue.into()));
    }

    /// See [`World::mark`](crate::World::mark).
    pub fn mark(&mut self, name: impl Into<Cow<'static, str>>) {
        self.events.push(Event::Mark(name.into()));
    }
}

impl fmt::Debug for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queue").field("destroys", &self.pending.destroys).finish_non_exhaustive()
    }
}
