//! A game's components and handlers.

use super::collisions::{Collisions, Handler};
use super::{Game, GameInfo, info::check_name};
use crate::{Error, ErrorKind, Id, Layers, State, World, phase::Phase, timers::Due};
use std::{fmt, panic::Location};

type TimerHandler<G> = Box<dyn Fn(&mut G, &mut World, Due) + Send + Sync>;
type Registration = Box<dyn FnOnce(&mut World) -> Result<(), Error>>;

pub(super) struct Handlers<G> {
    pub(super) collisions: Collisions<G>,
    /// One for each type of payload, in the order registered.
    pub(super) timers: Vec<TimerHandler<G>>,
}

/// Where a game registers its components and handlers, in [`Game::rules`].
///
/// The names are how stored state knows a type, so keep them when you rename the type. They are
/// lower-case letters, digits and `_`. A mistake here is an error when the game starts.
pub struct Rules<G> {
    handlers: Handlers<G>,
    registrations: Vec<Registration>,
}

impl<G: Game> Rules<G> {
    /// Lets entities have a component of this type.
    pub fn component<T: State>(&mut self, name: &'static str) -> &mut Self {
        self.registrations.push(Box::new(move |world| {
            check_name("component", name)?;
            world.register_component::<T>(name)
        }));
        self
    }

    /// Calls `handler` in each frame for each overlapping pair that has one entity on each layer,
    /// if the mask of the one on `first` lets it. That one is the handler's first id.
    ///
    /// Each of `first` and `second` is a single layer. If they are the same, a pair is handled
    /// once, lower id first. Handlers run in the order registered, and each takes its pairs by id.
    /// All pairs are found before any handler runs, so a handler may do anything.
    #[track_caller]
    pub fn on_collision(
        &mut self,
        first: Layers,
        second: Layers,
        handler: fn(&mut G, &mut World, Id, Id),
    ) -> &mut Self {
        let handler = Handler::new("on_collision", (first, second), handler);
        self.handlers.collisions.add_on_collision((first, second), handler);
        self
    }

    /// As [`on_collision`](Self::on_collision), but only in the first frame of each overlap.
    #[track_caller]
    pub fn on_enter(
        &mut self,
        first: Layers,
        second: Layers,
        handler: fn(&mut G, &mut World, Id, Id),
    ) -> &mut Self {
        let handler = Handler::new("on_enter", (first, second), handler);
        self.handlers.collisions.add_on_enter((first, second), handler);
        self
    }

    /// Calls `handler` once for each pair that has [entered](Self::on_enter): when they no longer
    /// overlap, or just before either is destroyed. So both are still alive in it.
    /// [`World::clear`] ends every overlap with no call.
    #[track_caller]
    pub fn on_leave(
        &mut self,
        first: Layers,
        second: Layers,
        handler: fn(&mut G, &mut World, Id, Id),
    ) -> &mut Self {
        let handler = Handler::new("on_leave", (first, second), handler);
        self.handlers.collisions.add_on_leave((first, second), handler);
        self
    }

    /// Calls `handler` with the payload of each [`Timer`](crate::Timer) of this type as it fires.
    #[track_caller]
    pub fn on_timer<P: State>(
        &mut self,
        name: &'static str,
        handler: fn(&mut G, &mut World, P),
    ) -> &mut Self {
        self.registrations.push(Box::new(move |world| {
            check_name("timer", name)?;
            world.queue.timers.register::<P>(name)
        }));
        let phase = Phase::OnTimer(name, Location::caller());
        self.handlers.timers.push(Box::new(move |game, world, due| {
            if let Some(payload) = world.queue.timers.take(due) {
                phase.during(|| handler(game, world, payload));
            }
        }));
        self
    }

    /// Registers the game's types in a new World, and returns its handlers.
    pub(super) fn apply_to(world: &mut World, info: &GameInfo) -> Result<Handlers<G>, Error> {
        let handlers = Handlers { collisions: Collisions::new(), timers: Vec::new() };
        let mut rules = Self { handlers, registrations: Vec::new() };
        G::rules(&mut rules);
        let registered = rules.registrations.into_iter().try_for_each(|register| register(world));
        let mut keys = rules.handlers.collisions.keys.iter().flat_map(|&(a, b)| [a, b]);
        registered
            .and_then(|()| keys.try_for_each(check_key))
            .map_err(|error| error.within(format_args!("the rules of {}", info.name)))?;
        Ok(rules.handlers)
    }
}

fn check_key(key: Layers) -> Result<(), Error> {
    if key.0.is_power_of_two() {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::Usage,
        format!("a collision handler takes single layers, not {key:?}"),
    )
    .with_help("register the handler once for each layer"))
}

impl<G> fmt::Debug for Rules<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules")
            .field("collisions", &self.handlers.collisions.keys)
            .finish_non_exhaustive()
    }
}

impl World {
    /// An empty World with a game's size, assets and components, to unit test the game's
    /// functions in. The game is not started, and its handlers never run.
    ///
    /// # Errors
    /// As for [`Simulation::new`](crate::Simulation::new).
    pub fn for_game<G: Game>() -> Result<Self, Error> {
        let info = G::info();
        let mut world = Self::with_info(&info)?;
        Rules::<G>::apply_to(&mut world, &info).map(|_| world)
    }

    /// An empty World with these sizes and assets, and no game.
    ///
    /// # Errors
    /// If a size is out of range, or an asset is bad.
    pub fn with_info(info: &GameInfo) -> Result<Self, Error> {
        info.validate()?;
        Ok(Self::standalone(info.settings(), info.assets.load(None)?))
    }
}
