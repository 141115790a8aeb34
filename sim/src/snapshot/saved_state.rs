//! A snapshot that carries its field names.

use super::file::{File, MAGIC};
use super::hash::StateHasher;
use super::{Difference, DumpOptions, StateHash, diff, dump};
use crate::section::Loader;
use crate::{Error, Setup};
use std::fmt;

/// All of a simulation's state, in the form that goes into a file.
///
/// It carries its field names. So it can be dumped and compared with no game code at hand, and it
/// still loads after the game reorders a field, drops one, or adds one with `#[serde(default)]`.
/// For rollback in memory, a [`Snapshot`](crate::Snapshot) is far quicker.
///
/// ```
/// # use ratchet_sim::{prelude::*, InputFrame, SavedState, Simulation};
/// #[derive(Clone, Serialize, Deserialize)]
/// struct Counter { steps: u32 }
///
/// impl Game for Counter {
///     fn info() -> GameInfo { GameInfo::new("counter") }
///     fn start(_: &mut World, _: &Setup) -> Self { Self { steps: 0 } }
///     fn update(&mut self, _: &mut World, _: &Inputs) { self.steps += 1 }
/// }
///
/// let mut simulation = Simulation::<Counter>::new(&Setup::new())?;
/// let bytes = simulation.save()?.to_bytes();
/// simulation.step(&InputFrame::default())?;
///
/// let saved = SavedState::from_bytes(&bytes)?;
/// assert_eq!(saved.diff(&simulation.save()?)[0].to_string(), "game.steps: 0 against 1");
/// simulation.load(&saved)?;
/// assert_eq!(simulation.hash()?, saved.hash());
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
#[derive(Clone)]
pub struct SavedState {
    file: File,
    setup: Setup,
}

impl SavedState {
    /// The bytes that every snapshot file starts with.
    pub const MAGIC: [u8; 8] = MAGIC;

    /// The size of the largest snapshot, for refusing a file before it is read.
    pub const MAX_BYTES: usize = crate::codec::MOST_BYTES;

    pub(crate) fn new(file: File) -> Self {
        let header = &file.header;
        let setup =
            Setup { seed: header.seed, players: header.players, options: header.options.clone() };
        Self { file, setup }
    }

    /// Reads a snapshot file.
    ///
    /// # Errors
    /// If the bytes are not a snapshot, or are cut short, damaged or past a limit. Whether the
    /// state fits a game is found out by [`Simulation::load`](crate::Simulation::load).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        File::parse(bytes).map(Self::new)
    }

    /// The bytes of the snapshot file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.file.bytes
    }

    /// A copy of [`Self::as_bytes`].
    pub fn to_bytes(&self) -> Vec<u8> {
        self.file.bytes.clone()
    }

    /// The name of the game.
    pub fn game(&self) -> &str {
        &self.file.header.game
    }

    /// The game's rules version when this was saved.
    pub fn rules_version(&self) -> u32 {
        self.file.header.rules_version
    }

    /// The engine's rules version when this was saved.
    pub fn engine_rules_version(&self) -> u32 {
        self.file.header.engine_rules_version
    }

    /// What the run was started from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// How many steps had been taken.
    pub fn frame(&self) -> u32 {
        self.file.header.frame
    }

    /// The hash of the state when it was saved. A game whose fields have changed since then will
    /// have another after loading it.
    pub fn hash(&self) -> StateHash {
        let mut hasher = StateHasher::default();
        self.file.sections().for_each(|section| hasher.add_digest(section.key, section.digest));
        hasher.finish()
    }

    /// The state as text, by entity, one field a line.
    ///
    /// # Errors
    /// If `options` asks for an entity that the state does not have, or for a section that the
    /// game does not. A section that is only empty shows nothing.
    pub fn dump(&self, options: &DumpOptions) -> Result<String, Error> {
        dump::dump(&self.file, options)
    }

    /// The fields in which the two states differ: the game's, then those of each entity, then the
    /// engine's own. `self` is the left side.
    ///
    /// Like the hash, it leaves out particles. It stops at 100,000 differences.
    pub fn diff(&self, other: &Self) -> Vec<Difference> {
        diff::diff(&self.file, &other.file)
    }

    pub(crate) fn loader(&self) -> Loader<'_> {
        Loader::new(self.file.sections())
    }
}

impl fmt::Debug for SavedState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SavedState({}, frame {}, {})", self.game(), self.frame(), self.hash())
    }
}
