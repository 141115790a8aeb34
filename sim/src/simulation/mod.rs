//! A game, its World, and the step that moves them on.

mod collisions;
mod drawing;
mod game;
mod games;
mod hint;
mod info;
mod option;
mod rules;
mod running;
mod saving;
mod setup;
mod snapshot;
mod survey;

pub use game::Game;
pub use games::{GameEntry, Games};
pub use hint::ExploreHint;
pub use info::GameInfo;
pub use option::GameOption;
pub use rules::Rules;
pub use snapshot::Snapshot;
pub use survey::Survey;

use crate::world::Pairs;
use crate::{Assets, Error, ErrorKind, Event, InputFrame, Setup, StoredValues, World};
use running::{Running, Step, Typed};
use std::{any::Any, fmt, marker::PhantomData, sync::Arc};

/// The version of the engine's own rules. It rises only when a wrong result is corrected, which
/// is the one change of the engine that can make an old recording stop verifying.
pub const ENGINE_RULES_VERSION: u32 = 2;

const KEEPS_ITS_TYPE: &str = "a simulation keeps the type of game that it started with";

/// Stands for the game's type in a [`Simulation`] that was started by name, as the tools do.
#[derive(Debug)]
#[non_exhaustive]
pub struct AnyGame;

/// A running game: `state' = step(state, input)`, with the same bits on every machine.
///
/// The tools drive one for you. You can also drive it from a loop of your own:
///
/// ```
/// # use ratchet_sim::prelude::*;
/// # #[derive(Clone, Serialize, Deserialize)]
/// # struct Dice { total: i32 }
/// # impl Game for Dice {
/// #     fn info() -> GameInfo { GameInfo::new("dice") }
/// #     fn start(_: &mut World, _: &Setup) -> Self { Self { total: 0 } }
/// #     fn update(&mut self, world: &mut World, _: &Inputs) { self.total += world.rng().range(1..=6) }
/// # }
/// let mut simulation = Simulation::<Dice>::new(&Setup::new().seed(7))?;
/// let start = simulation.snapshot();
/// simulation.step(&InputFrame::default())?;
/// let first_roll = simulation.game().total;
///
/// simulation.restore(&start)?;
/// simulation.step(&InputFrame::default())?;
/// assert_eq!(simulation.game().total, first_roll);
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
pub struct Simulation<G = AnyGame> {
    world: World,
    game: Box<dyn Running>,
    last_input: InputFrame,
    info: Arc<GameInfo>,
    setup: Arc<Setup>,
    stored_at_start: StoredValues,
    /// Not state: kept only for its buffers.
    pairs: Pairs,
    game_type: PhantomData<fn() -> G>,
}

impl<G: Game> Simulation<G> {
    /// Loads the game's own assets and starts it, at frame 0.
    ///
    /// # Errors
    /// If the setup does not fit the game, an asset is bad, or the game's rules contradict
    /// themselves.
    pub fn new(setup: &Setup) -> Result<Self, Error> {
        Self::with_stored(setup, &StoredValues::new())
    }

    /// As [`new`](Self::new), with what earlier runs have [stored](World::store).
    ///
    /// # Errors
    /// As for `new`.
    pub fn with_stored(setup: &Setup, stored: &StoredValues) -> Result<Self, Error> {
        let info = G::info();
        let assets = info.assets.load(None)?;
        Self::start(Arc::new(info), setup, &assets, stored)
    }

    fn start(
        info: Arc<GameInfo>,
        setup: &Setup,
        assets: &Assets,
        stored: &StoredValues,
    ) -> Result<Self, Error> {
        info.validate()?;
        let complete_setup = setup.completed_for(&info)?;
        let mut world = World::seeded(info.settings(), assets.clone(), setup.seed);
        world.stored = stored.clone();
        let handlers = Arc::new(Rules::<G>::apply_to(&mut world, &info)?);
        let game = Box::new(Typed { game: G::start(&mut world, &complete_setup), handlers });
        world.place_attached();
        let transforms = &world.sets.transforms;
        world.camera.settle(|id| transforms.get(id).map(|it| it.position), info.canvas);
        let mut simulation = Self {
            world,
            game,
            last_input: InputFrame::default(),
            info,
            setup: Arc::new(setup.clone()),
            stored_at_start: stored.clone(),
            pairs: Pairs::default(),
            game_type: PhantomData,
        };
        simulation.conclude().map(|()| simulation)
    }

    /// The game's own struct.
    pub fn game(&self) -> &G {
        self.game_as().expect(KEEPS_ITS_TYPE)
    }

    /// Changes the game and its World between two steps, to stage a scene for a test.
    ///
    /// A recording holds only inputs, so it cannot repeat what this does, unless it starts from a
    /// save that was made afterward.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut G, &mut World) -> T) -> T {
        let typed = (&mut *self.game as &mut dyn Any).downcast_mut::<Typed<G>>();
        change(&mut typed.expect(KEEPS_ITS_TYPE).game, &mut self.world)
    }

    /// The same simulation, in the form that the tools take.
    pub fn erase(self) -> Simulation {
        self.retyped()
    }
}

impl Simulation {
    /// The same simulation, with its [`game`](Simulation::game) in reach.
    ///
    /// # Errors
    /// If it runs a game of another type.
    pub fn downcast<G: Game>(self) -> Result<Simulation<G>, Error> {
        if self.game_as::<G>().is_none() {
            let (ours, wanted) = (self.info.name, std::any::type_name::<G>());
            return Err(Error::new(ErrorKind::Usage, format!("{ours} is not a {wanted}")));
        }
        Ok(self.retyped())
    }
}

impl<G> Simulation<G> {
    /// Turns frame N into frame N + 1: the game's `update`, the queued destroys and removes, and
    /// then, unless the World is paused, timers, tweens, collision handlers, walkers,
    /// particles, animation and the camera.
    ///
    /// # Errors
    /// If the game names an asset that it lacks, or passes a limit. Every later step gives the
    /// same error, until a [`restore`](Self::restore) or a [`load`](Self::load).
    ///
    /// # Panics
    /// If the game does. The state is then halfway through a step, so later steps fail likewise.
    pub fn step(&mut self, input: &InputFrame) -> Result<(), Error> {
        self.failure()?;
        let Some(next_frame) = self.world.frame.checked_add(1) else {
            let message = format!("a run has at most {} frames", u32::MAX);
            return Err(Error::new(ErrorKind::Limit, message));
        };
        let input = &self.info.filter_input(input);
        let Self { world, game, last_input, pairs, .. } = self;
        world.is_mid_step = true;
        world.step(&mut Step { game: &mut **game, input, last_input, pairs });
        self.conclude()?;
        self.world.frame = next_frame;
        Ok(())
    }

    /// Checks what the game put out, and returns the first error that it ran into.
    fn conclude(&mut self) -> Result<(), Error> {
        assert!(
            !self.world.is_standalone,
            "a game may not replace its World\n  help: empty it with `world.clear()`"
        );
        self.world.is_mid_step = false;
        self.world.teleported.sort_unstable();
        let unknown_sound = self.world.queue.events.iter().find_map(|event| match event {
            Event::Sound(cue) => self.world.assets.sound(&cue.name).err(),
            _ => None,
        });
        if let Some(error) = unknown_sound {
            self.world.fail(error);
        }
        self.failure()
    }

    fn failure(&self) -> Result<(), Error> {
        let error = match &self.world.failure {
            Some(error) => error.clone(),
            None if self.world.is_mid_step => {
                Error::new(ErrorKind::Game, "the game panicked halfway through this step")
            }
            None => return Ok(()),
        };
        Err(error.within(format_args!("frame {}", self.frame())))
    }

    /// How many steps have been taken.
    pub fn frame(&self) -> u32 {
        self.world.frame
    }

    /// The World, to read.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What the game states about itself.
    pub fn info(&self) -> &GameInfo {
        &self.info
    }

    /// The setup that this run started from, as it was given.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The stored values that this run started with, or that its last [load](Self::load) brought.
    /// [`World::stored_values`] has them as they are now.
    pub fn stored_at_start(&self) -> &StoredValues {
        &self.stored_at_start
    }

    /// The input of the last step.
    pub fn last_input(&self) -> &InputFrame {
        &self.last_input
    }

    /// What the last step put out, in order. At frame 0 it is what `start` put out.
    pub fn events(&self) -> &[Event] {
        &self.world.queue.events
    }

    /// For the viewer, which takes such a step for the start of a level. It is not part of the API.
    #[doc(hidden)]
    pub fn has_just_loaded_a_map(&self) -> bool {
        self.world.has_new_tilemap
    }

    /// How many particles are alive. The game itself cannot know, so they can never steer it.
    pub fn particle_count(&self) -> usize {
        self.world.queue.particles.len()
    }

    /// Checks the game's [invariants](Game::check).
    ///
    /// # Errors
    /// With the game's own words, if one is broken.
    pub fn check(&self) -> Result<(), Error> {
        self.game.check(&self.world).map_err(|broken| {
            let message = format!("frame {}: broken invariant: {broken}", self.frame());
            Error::new(ErrorKind::Game, message)
        })
    }

    /// What the game's [bot](Game::bot) would do next for each player, or `None` if it has none.
    pub fn bot_input(&self) -> Option<InputFrame> {
        let mut frame = None::<InputFrame>;
        for player in self.setup.each_player() {
            if let Some(input) = self.game.bot(&self.world, player) {
                frame.get_or_insert_default()[player] = input;
            }
        }
        frame
    }

    fn game_as<T: Game>(&self) -> Option<&T> {
        (&*self.game as &dyn Any).downcast_ref::<Typed<T>>().map(|typed| &typed.game)
    }

    fn retyped<T>(self) -> Simulation<T> {
        let Self { world, game, last_input, info, setup, stored_at_start, pairs, game_type: _ } =
            self;
        Simulation {
            world,
            game,
            last_input,
            info,
            setup,
            stored_at_start,
            pairs,
            game_type: PhantomData,
        }
    }
}

impl<G> fmt::Debug for Simulation<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("game", &self.info.name)
            .field("world", &self.world)
            .finish_non_exhaustive()
    }
}
