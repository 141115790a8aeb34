//! The World and its built-in components.

mod attachment;
mod bundle;
mod camera;
mod components;
mod cue;
mod each;
mod effects;
mod entities;
mod event;
mod hit_stop;
mod lifecycle;
mod looks;
mod matches;
mod menu_focus;
mod overlaps;
mod pending;
mod queue;
mod sets;
mod space;
mod state;
mod step;
mod storing;
mod tiles;
mod transform;
mod tween;
mod wire;

pub use bundle::Bundle;
pub use camera::Camera;
pub use cue::Cue;
pub use each::Query;
pub use entities::{All, Entities};
pub use event::Event;
pub use looks::{Align, Appearance, Blend, Look, Primitive, PrimitiveShape, SpriteData};
pub use matches::MatchRequest;
pub(crate) use menu_focus::{MenuFocus, PagePlace};
pub(crate) use overlaps::{Overlap, Overlaps};
pub use queue::Queue;
pub use space::*;
pub use transform::Transform;
pub use tween::Tween;
pub(crate) use {state::section_names, step::GamePhases};

use crate::{Assets, Error, Fx, Id, Rng, State, StoredValues, Tilemap, Typeface, Vec2};
use crate::{particles::Particles, storage::Allocator, timers::Timers};
use attachment::Lineage;
use hit_stop::HitStop;
use pending::Pending;
use sets::Sets;
use std::{fmt, sync::Arc};

/// Which stream of the run's seed the effects draw from. The gameplay draws from the first.
const EFFECTS_STREAM: u64 = 1;

/// What a game fixes before it starts. None of it is state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) size: Vec2,
    pub(crate) canvas: Vec2,
    pub(crate) tick_rate: u32,
    pub(crate) particle_limit: u32,
    pub(crate) cell_size: Option<Fx>,
    pub(crate) animate_before_update: bool,
    pub(crate) has_menus: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let size = Vec2::ints(320, 180);
        Self {
            size,
            canvas: size,
            tick_rate: 60,
            particle_limit: 65_536,
            cell_size: None,
            animate_before_update: false,
            has_menus: false,
        }
    }
}

/// Everything in a game but the game's own struct: entities, timers, particles, tiles and camera.
///
/// A [`Simulation`](crate::Simulation) lends one to its game. A unit test can make its own:
///
/// ```
/// # use ratchet_sim::prelude::*;
/// #[derive(Clone, Serialize, Deserialize)]
/// struct Velocity(Vec2);
///
/// let mut world = World::new();
/// world.register::<Velocity>("velocity");
/// let ball = world.spawn((Transform::at(10, 10), Velocity(vec2(2, 0))));
/// world.each::<(&Velocity, &mut Transform)>(|_, (velocity, transform), _| {
///     transform.position += velocity.0;
/// });
/// assert_eq!(world.position(ball), vec2(12, 10));
/// ```
pub struct World {
    pub(crate) sets: Sets,
    /// Apart from the sets, so that a loop can hold both.
    pub(crate) queue: Queue,
    pub(crate) tilemap: Option<Tilemap>,
    pub(crate) camera: Camera,
    pub(crate) frame: u32,
    pub(crate) paused: bool,
    pub(crate) stored: StoredValues,
    pub(crate) overlaps: Overlaps,
    pub(crate) hit_stop: HitStop,
    pub(crate) menu: MenuFocus,
    // The fields above are state, which `state.rs` lists. Those below are not.
    /// A cache of where the colliders are.
    pub(crate) space: Space,
    lineage: Lineage,
    crowd: Crowd,
    pub(crate) assets: Assets,
    pub(crate) settings: Settings,
    /// The first error of this step, for the simulation to return.
    pub(crate) failure: Option<Error>,
    /// Seen between steps only if the last one panicked.
    pub(crate) is_mid_step: bool,
    /// It has no game, so nothing else registers its types, steps it or returns its errors.
    pub(crate) is_standalone: bool,
    /// The entities that were teleported in the last step.
    pub(crate) teleported: Vec<Id>,
    /// Counts calls of `clear`, so that a pass can tell that one came in between.
    pub(crate) clears: u64,
    /// Whether this step put a tilemap into play.
    pub(crate) has_new_tilemap: bool,
    /// Whether the last step was one of a hit-stop.
    pub(crate) was_stopped: bool,
}

impl World {
    /// An empty World with no game and no assets, for unit tests. [`World::for_game`] makes one
    /// with a game's size, assets and components.
    pub fn new() -> Self {
        Self::standalone(Settings::default(), Assets::default())
    }

    pub(crate) fn standalone(settings: Settings, assets: Assets) -> Self {
        let mut world = Self::seeded(settings, assets, 0);
        world.is_standalone = true;
        world.queue.timers.registers_on_first_use = true;
        world
    }

    pub(crate) fn seeded(settings: Settings, assets: Assets, seed: u64) -> Self {
        let sets = Sets::default();
        let queue = Queue {
            ids: Allocator::default(),
            pending: Pending::new(&sets),
            timers: Timers::default(),
            particles: Particles::new(settings.particle_limit, Rng::stream(seed, EFFECTS_STREAM)),
            rng: Rng::new(seed),
            events: Vec::with_capacity(32),
        };
        Self {
            sets,
            queue,
            tilemap: None,
            camera: Camera::new(settings.canvas / 2),
            frame: 0,
            paused: false,
            stored: StoredValues::new(),
            overlaps: Overlaps::default(),
            hit_stop: HitStop::default(),
            menu: MenuFocus::default(),
            space: Space::new(&settings),
            lineage: Lineage::default(),
            crowd: Crowd::default(),
            assets,
            settings,
            failure: None,
            is_mid_step: false,
            is_standalone: false,
            teleported: Vec::with_capacity(32),
            clears: 0,
            has_new_tilemap: false,
            was_stopped: false,
        }
    }

    /// Registers a component type in a World that has no game. A game does it in its
    /// [`rules`](crate::Game::rules).
    ///
    /// # Panics
    /// If the World belongs to a simulation, or the type or the name is taken.
    #[track_caller]
    pub fn register<T: State>(&mut self, name: &'static str) {
        assert!(self.is_standalone, "a game registers its components in `Game::rules`");
        if let Err(error) = self.register_component::<T>(name) {
            panic!("{error}");
        }
    }

    pub(crate) fn register_component<T: State>(&mut self, name: &'static str) -> Result<(), Error> {
        self.sets.register::<T>(name)?;
        self.queue.pending.learn_types(&self.sets);
        Ok(())
    }

    /// How many steps have been taken. In `start` and in the first `update` it is 0.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// The size that the game states. Entities may leave it.
    pub fn size(&self) -> Vec2 {
        self.settings.size
    }

    /// How many steps make a second.
    pub fn tick_rate(&self) -> u32 {
        self.settings.tick_rate
    }

    /// Stops or restarts timers, tweens, collision handlers, walkers, particles, animation and the
    /// camera. The game's `update` still runs, and queued destroys and removes still happen. A
    /// handler's call takes effect in the next step.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether the World is [paused](Self::set_paused).
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// The generator for everything that matters to the game. It starts from the run's seed.
    pub fn rng(&mut self) -> &mut Rng {
        self.queue.rng()
    }

    /// The camera that the game directs.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The camera, to direct it.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.camera
    }

    /// The game's assets.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The tuning file that was read into this type. It does not borrow the World.
    ///
    /// # Panics
    /// If the game's [`AssetList`](crate::AssetList) declares none.
    #[track_caller]
    pub fn tuning<T: Send + Sync + 'static>(&self) -> Arc<T> {
        match self.assets.tuning() {
            Ok(tuning) => tuning,
            Err(error) => panic!("{error}"),
        }
    }

    /// One of the game's fonts, to measure with.
    ///
    /// # Panics
    /// If the game's [`AssetList`](crate::AssetList) declares none of this name.
    #[track_caller]
    pub fn font(&self, name: &str) -> &Typeface {
        match self.assets.font(name) {
            Ok(font) => font,
            Err(error) => panic!("{error}"),
        }
    }

    /// Reports a missing asset or a passed limit, without making every call return a `Result`.
    /// The step goes on to its end, and then returns the first such error.
    #[cold]
    #[track_caller]
    pub(crate) fn fail(&mut self, error: Error) {
        assert!(!self.is_standalone, "{error}");
        self.failure.get_or_insert(error);
    }

    /// Whether this entity was [teleported](Self::teleport) in the last step.
    pub(crate) fn was_teleported(&self, id: Id) -> bool {
        self.teleported.binary_search(&id).is_ok()
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("frame", &self.frame)
            .field("entities", &self.entity_count())
            .finish_non_exhaustive()
    }
}
