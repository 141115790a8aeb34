//! The phases of a step, in order.

use super::World;
use crate::phase::Phase;

/// The phases that run a game's own code.
pub(crate) trait GamePhases {
    fn update(&mut self, world: &mut World);
    /// Runs in place of `update` in a hit-stop.
    fn wait(&mut self, world: &mut World);
    /// Ends the contacts of entities whose destroy is queued. False if they have none.
    fn handle_partings(&mut self, world: &mut World) -> bool;
    /// It must take each timer that is due.
    fn handle_timers(&mut self, world: &mut World);
    fn handle_collisions(&mut self, world: &mut World);
}

impl World {
    /// The order is part of every recording. `docs/world.md` has it in words.
    pub(crate) fn step(&mut self, game: &mut impl GamePhases) {
        let animate_before_update = self.settings.animate_before_update;
        self.forget_output();
        if self.hit_stop.stops_step() {
            self.was_stopped = true;
            game.wait(self);
            return self.camera.advance_shake();
        }
        if !self.paused {
            self.advance_flashes();
        }
        if animate_before_update && !self.paused {
            self.advance_animations();
        }
        Phase::Update.during(|| game.update(self));
        self.finish_doomed(game);
        self.flush();
        if self.paused {
            self.place_attached();
            self.teleport_attached();
            // A level may begin paused, and must be in view all the same.
            return self.finish_camera_cut();
        }
        self.queue.timers.tick();
        game.handle_timers(self);
        self.advance_tweens();
        self.place_attached();
        game.handle_collisions(self);
        self.check_tilemap();
        Phase::Walkers.during(|| self.advance_walkers());
        self.place_attached();
        self.teleport_attached();
        self.check_colliders();
        Phase::Particles.during(|| self.queue.particles.advance());
        if !animate_before_update {
            self.advance_animations();
        }
        self.advance_camera();
    }

    /// Ends a frame in a World that has no game, as a simulation does after `update`. There are
    /// no handlers here, so due timers just end or repeat, and collisions are not looked for.
    ///
    /// # Panics
    /// If the World belongs to a simulation.
    #[track_caller]
    pub fn update_world(&mut self) {
        assert!(self.is_standalone, "the simulation updates its World after `Game::update`");
        self.step(&mut NoGame);
        self.frame += 1;
    }

    /// Forgets what the last step put out.
    pub(super) fn forget_output(&mut self) {
        self.queue.events.clear();
        self.teleported.clear();
        self.has_new_tilemap = false;
        self.was_stopped = false;
    }

    /// A destroy takes what is attached, and ends contacts, whose handlers may queue more destroys.
    fn finish_doomed(&mut self, game: &mut impl GamePhases) {
        while !self.queue.pending.destroys.is_empty() {
            self.doom_attached();
            if !game.handle_partings(self) {
                break;
            }
        }
    }

    fn advance_camera(&mut self) {
        let position_of = |id| self.sets.transforms.get(id).map(|transform| transform.position);
        self.camera.advance(position_of, self.settings.canvas);
    }

    fn finish_camera_cut(&mut self) {
        let position_of = |id| self.sets.transforms.get(id).map(|transform| transform.position);
        self.camera.finish_cut(position_of, self.settings.canvas);
    }
}

struct NoGame;

impl GamePhases for NoGame {
    fn update(&mut self, _: &mut World) {}

    fn wait(&mut self, _: &mut World) {}

    fn handle_partings(&mut self, _: &mut World) -> bool {
        false
    }

    fn handle_timers(&mut self, world: &mut World) {
        while let Some(due) = world.queue.timers.next_due() {
            world.queue.timers.finish(due);
        }
    }

    fn handle_collisions(&mut self, _: &mut World) {}
}
