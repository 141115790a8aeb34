//! The part of the World that stays usable while a loop has borrowed its components.

use super::sets::{Sets, unregistered};
use super::{Cue, Event};
use crate::{Fx, Id, Particle, Rng, State, Timer, TimerId};
use crate::{particles::Particles, storage::Allocator, timers::Timers};
use std::any::{Any, TypeId, type_name};
use std::{borrow::Cow, fmt};

/// Which stream of the run's seed the effects draw from. The gameplay draws from the first.
const EFFECTS_STREAM: u64 = 1;

/// What the body of [`World::each`](crate::World::each) can do besides changing components.
///
/// Each method does what the World's method of the same name does.
pub struct Queue {
    pub(crate) ids: Allocator,
    pub(crate) destroys: Vec<Id>,
    /// Each is the place of a set in `Sets::iter_mut`, and an entity.
    pub(crate) removes: Vec<(usize, Id)>,
    pub(crate) timers: Timers,
    pub(crate) particles: Particles,
    pub(crate) rng: Rng,
    /// Not state: these are what the last step put out.
    pub(crate) events: Vec<Event>,
    pub(crate) teleported: Vec<Id>,
    /// Not state: it counts calls of `clear`, so that a pass can tell that one came in between.
    pub(crate) clears: u64,
    pub(super) component_types: Vec<TypeId>,
    /// The World has no game, so nothing else registers its types, steps it or returns its errors.
    pub(super) standalone: bool,
}

impl Queue {
    pub(super) fn new(seed: u64, particle_limit: u32) -> Self {
        Self {
            ids: Allocator::default(),
            destroys: Vec::new(),
            removes: Vec::new(),
            timers: Timers::default(),
            particles: Particles::new(particle_limit, Rng::stream(seed, EFFECTS_STREAM)),
            rng: Rng::new(seed),
            events: Vec::with_capacity(32),
            teleported: Vec::with_capacity(32),
            clears: 0,
            component_types: Sets::default().types().collect(),
            standalone: false,
        }
    }

    /// See [`World::queue_destroy`](crate::World::queue_destroy).
    #[inline]
    pub fn destroy(&mut self, id: Id) -> bool {
        let first_time = self.ids.doom(id);
        if first_time {
            self.destroys.push(id);
        }
        first_time
    }

    /// See [`World::queue_remove`](crate::World::queue_remove).
    #[track_caller]
    pub fn remove<T: Any>(&mut self, id: Id) {
        let Some(set) = self.component_types.iter().position(|&held| held == TypeId::of::<T>())
        else {
            unregistered::<T>()
        };
        if self.ids.is_alive(id) {
            self.removes.push((set, id));
        }
    }

    /// See [`World::add_timer`](crate::World::add_timer).
    #[track_caller]
    pub fn add_timer<P: State>(&mut self, timer: Timer<P>) -> TimerId {
        if self.standalone && !self.timers.is_registered::<P>() {
            // If two types share a name, `add` says that this one is not registered.
            self.timers.register::<P>(type_name::<P>()).ok();
        }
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

    pub(crate) fn forget_events(&mut self) {
        self.events.clear();
        self.teleported.clear();
    }

    /// Makes room for the ids below `slots`. Pages that are never written cost no memory.
    pub(super) fn cover(&mut self, slots: usize) {
        self.destroys.reserve_exact(slots.saturating_sub(self.destroys.len()));
        self.timers.cover_owners(slots);
    }

    pub(super) fn clear(&mut self) {
        self.clears += 1;
        self.ids.free_all();
        self.destroys.clear();
        self.removes.clear();
        self.timers.clear();
        self.particles.clear();
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.ids.copy_from(&source.ids);
        self.destroys.clone_from(&source.destroys);
        self.removes.clone_from(&source.removes);
        self.timers.copy_from(&source.timers);
        self.particles.copy_from(&source.particles);
        self.rng.clone_from(&source.rng);
        self.component_types.clone_from(&source.component_types);
        self.standalone = source.standalone;
        self.forget_events();
    }
}

impl fmt::Debug for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queue").field("destroys", &self.destroys).finish_non_exhaustive()
    }
}
