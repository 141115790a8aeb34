//! Timers, particles and events, as the World offers them.

use super::{Cue, Event, World};
use crate::{Fx, Particle, Player, PreferenceChange, State, Timer, TimerId};
use std::borrow::Cow;

impl World {
    /// Starts a timer. Timers that are due together fire in the order added.
    ///
    /// # Panics
    /// If the game's rules have no handler for the payload's type.
    #[track_caller]
    pub fn add_timer<P: State>(&mut self, timer: Timer<P>) -> TimerId {
        self.queue.add_timer(timer)
    }

    /// Stops a timer. True if it was still waiting.
    pub fn cancel_timer(&mut self, timer: TimerId) -> bool {
        self.queue.cancel_timer(timer)
    }

    /// How many more steps until a timer fires, or `None` if it is over.
    pub fn timer_frames_left(&self, timer: TimerId) -> Option<u32> {
        self.queue.timers.frames_left(timer)
    }

    /// Emits one particle. Past the game's [limit](crate::GameInfo::particle_limit) it is dropped.
    #[inline]
    pub fn emit(&mut self, particle: Particle) {
        self.queue.emit(particle);
    }

    /// Emits `count` of a particle outward at even angles. `speed` adds to its own velocity.
    pub fn explode(&mut self, count: u32, speed: impl Into<Fx>, particle: Particle) {
        self.queue.explode(count, speed, particle);
    }

    /// Plays a sound, by its name or as a [`Cue`]. An unknown name makes the step fail.
    pub fn play_sound(&mut self, cue: impl Into<Cue>) {
        self.queue.play_sound(cue);
    }

    /// Names this moment, such as `boss_dead`, in the recording and on the timeline.
    pub fn mark(&mut self, name: impl Into<Cow<'static, str>>) {
        self.queue.mark(name);
    }

    /// Asks for a change of a player's [preferences](crate::Preferences). Only live play carries it
    /// out, and only on that player's machine. It changes no state.
    pub fn change_preference(&mut self, player: Player, change: PreferenceChange) {
        self.queue.events.push(Event::Preference(player, change));
    }

    /// Asks whoever runs the game to stop after this step.
    pub fn quit(&mut self) {
        self.queue.events.push(Event::Quit);
    }
}
