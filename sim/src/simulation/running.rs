//! A game whose type is hidden, so that one `Simulation` and one set of tools serve every game.

use super::{ExploreHint, Game, GameInfo, Rules, rules::Handlers};
use crate::codec::Reader;
use crate::section::{GAME, Key, Loader, Visit, show_single};
use crate::world::{GamePhases, Pairs};
use crate::{Draw, Error, InputFrame, Inputs, Player, PlayerInput, Vec2, World};
use std::{any::Any, sync::Arc};

pub(super) trait Running: Any + Send + Sync {
    fn update(&mut self, world: &mut World, input: &Inputs);
    fn handle_timers(&mut self, world: &mut World);
    fn handle_collisions(&mut self, world: &mut World, pairs: &mut Pairs);
    fn handle_partings(&mut self, world: &mut World) -> bool;
    fn draw(&self, world: &World, draw: &mut Draw);
    fn camera_for(&self, world: &World, player: Player) -> Option<Vec2>;
    fn check(&self, world: &World) -> Result<(), String>;
    fn bot(&self, world: &World, player: Player) -> Option<PlayerInput>;
    fn explore_hint(&self, world: &World) -> Option<ExploreHint>;
    fn read(&self, key: u64, reader: &mut Reader);
    fn boxed_copy(&self) -> Box<dyn Running>;
    /// False, with nothing changed, if `source` is a game of another type.
    fn copy_from(&mut self, source: &dyn Any) -> bool;
    fn visit_section(&self, visit: &mut Visit) -> Result<(), Error>;
    /// Another game of this type, from a saved state. Its rules are applied to `world`.
    fn load(
        &self,
        loader: &mut Loader,
        world: &mut World,
        info: &GameInfo,
    ) -> Result<Box<dyn Running>, Error>;
}

/// A game with what it needs for one step.
pub(super) struct Step<'a> {
    pub(super) game: &'a mut dyn Running,
    pub(super) input: &'a InputFrame,
    pub(super) last_input: &'a mut InputFrame,
    pub(super) pairs: &'a mut Pairs,
}

impl GamePhases for Step<'_> {
    fn update(&mut self, world: &mut World) {
        let update = &mut |world: &mut World, inputs: &Inputs| self.game.update(world, inputs);
        world.with_inputs(self.last_input, self.input, update);
        *self.last_input = *self.input;
    }

    fn wait(&mut self, world: &mut World) {
        world.hit_stop.keep(self.last_input, self.input);
        *self.last_input = *self.input;
    }

    fn handle_partings(&mut self, world: &mut World) -> bool {
        self.game.handle_partings(world)
    }

    fn handle_timers(&mut self, world: &mut World) {
        self.game.handle_timers(world);
    }

    fn handle_collisions(&mut self, world: &mut World) {
        self.game.handle_collisions(world, self.pairs);
    }
}

pub(super) struct Typed<G> {
    pub(super) game: G,
    pub(super) handlers: Arc<Handlers<G>>,
}

impl<G: Game> Running for Typed<G> {
    fn update(&mut self, world: &mut World, input: &Inputs) {
        self.game.update(world, input);
    }

    fn handle_timers(&mut self, world: &mut World) {
        while let Some(due) = world.queue.timers.next_due() {
            (self.handlers.timers[due.kind])(&mut self.game, world, due);
        }
    }

    fn handle_collisions(&mut self, world: &mut World, pairs: &mut Pairs) {
        self.handlers.collisions.handle(&mut self.game, world, pairs);
    }

    fn handle_partings(&mut self, world: &mut World) -> bool {
        self.handlers.collisions.handle_partings(&mut self.game, world)
    }

    fn draw(&self, world: &World, draw: &mut Draw) {
        self.game.draw(world, draw);
    }

    fn camera_for(&self, world: &World, player: Player) -> Option<Vec2> {
        self.game.camera_for(world, player)
    }

    fn check(&self, world: &World) -> Result<(), String> {
        self.game.check(world)
    }

    fn bot(&self, world: &World, player: Player) -> Option<PlayerInput> {
        self.game.bot(world, player)
    }

    fn explore_hint(&self, world: &World) -> Option<ExploreHint> {
        self.game.explore_hint(world)
    }

    fn read(&self, key: u64, reader: &mut Reader) {
        if Reader::IS_USED {
            reader.read(key, &self.game);
        }
    }

    fn boxed_copy(&self) -> Box<dyn Running> {
        Box::new(Self { game: self.game.clone(), handlers: self.handlers.clone() })
    }

    fn copy_from(&mut self, source: &dyn Any) -> bool {
        source.downcast_ref::<Self>().map(|source| self.game.clone_from(&source.game)).is_some()
    }

    fn visit_section(&self, visit: &mut Visit) -> Result<(), Error> {
        show_single(visit, Key::single(GAME), Some(&self.game))
    }

    fn load(
        &self,
        loader: &mut Loader,
        world: &mut World,
        info: &GameInfo,
    ) -> Result<Box<dyn Running>, Error> {
        let handlers = Arc::new(Rules::<G>::apply_to(world, info)?);
        Ok(Box::new(Self { game: loader.required(Key::single(GAME))?, handlers }))
    }
}
