//! Games by name, for the tools.

use super::{Game, GameInfo, Simulation};
use crate::{AssetSource, Assets, Error, ErrorKind, Setup, StoredValues};
use std::sync::Arc;

type Start = fn(Arc<GameInfo>, &Setup, &Assets, &StoredValues) -> Result<Simulation, Error>;

/// One game, which can be started without naming its type.
#[derive(Clone, Debug)]
pub struct GameEntry {
    info: Arc<GameInfo>,
    start: Start,
}

impl GameEntry {
    /// The entry of this game.
    pub fn of<G: Game>() -> Self {
        let start: Start = |info, setup, assets, stored| {
            Simulation::<G>::start(info, setup, assets, stored).map(Simulation::erase)
        };
        Self { info: Arc::new(G::info()), start }
    }

    /// What the game states about itself.
    pub fn info(&self) -> &GameInfo {
        &self.info
    }

    /// Reads the game's assets from `source`, or from its own files if that is `None`. They can
    /// serve any number of runs.
    ///
    /// # Errors
    /// If a file is missing or damaged.
    pub fn load_assets(&self, source: Option<&dyn AssetSource>) -> Result<Assets, Error> {
        self.info.assets.load(source)
    }

    /// Starts a run, at frame 0.
    ///
    /// # Errors
    /// As for [`Simulation::new`].
    pub fn start(&self, setup: &Setup, assets: &Assets) -> Result<Simulation, Error> {
        self.start_with_stored(setup, assets, &StoredValues::new())
    }

    /// Starts a run with what earlier runs have [stored](crate::World::store).
    ///
    /// # Errors
    /// As for [`Simulation::new`].
    pub fn start_with_stored(
        &self,
        setup: &Setup,
        assets: &Assets,
        stored: &StoredValues,
    ) -> Result<Simulation, Error> {
        (self.start)(self.info.clone(), setup, assets, stored)
    }
}

/// The games that one program can play and replay: `Games::new().with::<MyGame>()`.
#[derive(Clone, Debug, Default)]
pub struct Games {
    entries: Vec<GameEntry>,
}

impl Games {
    /// No games yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game. The first is the one that plays when none is named.
    ///
    /// # Panics
    /// If there is a game of that name already.
    #[must_use]
    #[track_caller]
    pub fn with<G: Game>(mut self) -> Self {
        let entry = GameEntry::of::<G>();
        let name = entry.info.name;
        assert!(self.get(name).is_err(), "two games are named {name:?}");
        self.entries.push(entry);
        self
    }

    /// The game of this name.
    ///
    /// # Errors
    /// If there is none. The help lists those that there are.
    pub fn get(&self, name: &str) -> Result<&GameEntry, Error> {
        self.iter().find(|entry| entry.info.name == name).ok_or_else(|| {
            Error::new(ErrorKind::Usage, format!("this program has no game {name:?}"))
                .with_choices("games", self.iter().map(|entry| entry.info.name))
        })
    }

    /// The games, in the order added.
    pub fn iter(&self) -> impl Iterator<Item = &GameEntry> {
        self.entries.iter()
    }
}
