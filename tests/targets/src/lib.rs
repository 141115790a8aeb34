//! Replays a recording with nothing but the simulation, so that it runs on any target.
//!
//! `export-job` turns a recording into a [`Job`] and the [`Transcript`] that it must give.
//! `scripts/targets` runs the job everywhere, and compares the transcripts.

mod canary;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use canary::Canary;

use ratchet_pinned::Pinned;
use ratchet_pinned2::Pinned2;
use ratchet_sim::{Channel, DumpOptions, Error, Games, InputFrame, Player, SavedState};
use ratchet_sim::{ErrorKind, Setup, Simulation, StoredValues};
use ratchet_starter::Platformer;
use serde::{Deserialize, Serialize};

/// The shipped games, the pinned ones, the starter and the canary.
pub fn games() -> Games {
    ratchet_games::all().with::<Pinned>().with::<Pinned2>().with::<Platformer>().with::<Canary>()
}

/// A run to repeat. It holds no hashes, so a target has none to copy.
#[derive(Serialize, Deserialize)]
pub struct Job {
    game: String,
    setup: Setup,
    stored: Vec<u8>,
    start: Option<Vec<u8>>,
    /// For each step, the channels that are not zero.
    inputs: Vec<Vec<(Player, u8, i32)>>,
}

impl Job {
    /// A run from the simulation's setup and stored values, or from its present state if `is_loaded`.
    pub fn new(simulation: &Simulation, is_loaded: bool) -> Result<Self, Error> {
        let start = is_loaded.then(|| simulation.save()).transpose()?.map(|it| it.to_bytes());
        let (game, setup) = (simulation.info().name.to_owned(), simulation.setup().clone());
        let stored = simulation.stored_at_start().to_bytes();
        Ok(Self { game, setup, stored, start, inputs: Vec::new() })
    }

    /// Adds a step.
    pub fn push(&mut self, input: &InputFrame) {
        let channels = Player::all().flat_map(|player| {
            Channel::KNOWN
                .iter()
                .map(move |&each| (player, each.tag(), input[player].channel(each)))
        });
        self.inputs.push(channels.filter(|&(_, _, value)| value != 0).collect());
    }

    /// Runs it, and gives the text of its transcript.
    pub fn run(&self) -> Result<String, Error> {
        let mut simulation =
            start(&self.game, &self.setup, &StoredValues::from_bytes(&self.stored)?)?;
        if let Some(bytes) = &self.start {
            simulation.load(&SavedState::from_bytes(bytes)?)?;
        }
        let mut transcript = Transcript::default();
        transcript.add_frame(&simulation)?;
        for channels in &self.inputs {
            let mut input = InputFrame::default();
            for &(player, tag, value) in channels {
                let channel = Channel::from_tag(tag).ok_or_else(|| bad_job("no such channel"))?;
                input[player].set_channel(channel, value);
            }
            simulation.step(&input)?;
            transcript.add_frame(&simulation)?;
        }
        transcript.finish(simulation)
    }
}

/// Starts one of [`games`].
pub fn start(game: &str, setup: &Setup, stored: &StoredValues) -> Result<Simulation, Error> {
    let games = games();
    let entry = games.get(game)?;
    entry.start_with_stored(setup, &entry.load_assets(None)?, stored)
}

/// Runs a job that is given as JSON.
pub fn run_json(json: &[u8]) -> Result<String, Error> {
    serde_json::from_slice::<Job>(json).map_err(bad_job)?.run()
}

fn bad_job(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Usage, format!("this is not a job: {cause}"))
}

/// Every frame's hash, the last frame's whole dump, and the checksum of its snapshot file.
#[derive(Default)]
pub struct Transcript(String);

impl Transcript {
    /// Adds the hash of the present frame.
    pub fn add_frame(&mut self, simulation: &Simulation) -> Result<(), Error> {
        self.0 += &format!("frame {}: {}\n", simulation.frame(), simulation.hash()?);
        Ok(())
    }

    /// Adds the final state, and checks that it can be read back and loaded.
    pub fn finish(mut self, mut simulation: Simulation) -> Result<String, Error> {
        let saved = SavedState::from_bytes(simulation.save()?.as_bytes())?;
        self.0 += &saved.dump(&DumpOptions::new().particles(true).tiles(true))?;
        let checksum = saved.as_bytes().last_chunk().map_or(0, |last| u64::from_le_bytes(*last));
        simulation.load(&saved)?;
        let hash = simulation.hash()?;
        Ok(format!("{}\nsnapshot checksum: {checksum:016x}\nafter loading: {hash}\n", self.0))
    }
}
