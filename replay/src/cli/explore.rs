//! `explore`: the command that lets the engine play.

use super::{
    Context,
    arguments::{SetupArguments, one_file, parse_shard},
    output::{Status, found_failure_json},
};
use crate::{
    files::Existing,
    tools::explore::{DEFAULT_STEPS, Explore, ExploreFailure, Reached},
};
use clap::{Args, ValueHint};
use ratchet_sim::Error;
use serde_json::{Value, json};
use std::{
    num::NonZero,
    path::PathBuf,
    process,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

const INTERRUPTED_STATUS: i32 = 130;

#[derive(Args)]
pub(super) struct ExploreArguments {
    /// The game [default: that of --from, or else the first]
    game: Option<String>,
    /// Fail unless this mark is reached, and stop once it is; may be repeated
    #[arg(long, value_name = "MARK")]
    reach: Vec<String>,
    /// How many steps the search may take
    #[arg(long, value_name = "N", default_value_t = DEFAULT_STEPS)]
    steps: u64,
    /// The seed of the game and of the search [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    setup: SetupArguments,
    /// Start from a snapshot, or from the last frame of a recording
    #[arg(long, value_name = "FILE", value_parser = one_file())]
    from: Option<PathBuf>,
    /// Ignore the game's hint
    #[arg(long)]
    no_hint: bool,
    /// How many threads play [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<u16>>,
    /// Be search I of N, each with other input and all the steps; 0/N is N/N
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(u64, u64)>,
    /// About how much memory the search may fill [default: 512]
    #[arg(long, value_name = "MB")]
    memory: Option<NonZero<u32>>,
    /// The folder for the recordings of marks and failures
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, default_value = "explore")]
    out: PathBuf,
    /// Draw where the search has been, as a PNG
    #[arg(long, value_name = "PICTURE")]
    map: Option<PathBuf>,
    /// Replace the map, and recordings of the same name in place of numbering the new ones
    #[arg(long)]
    force: bool,
}

impl ExploreArguments {
    fn into_explore(self) -> Explore {
        let (existing, (number, shards)) =
            (Existing::replace_if(self.force), self.shard.unwrap_or((1, 1)));
        let mut explore = (self.game.map_or_else(Explore::new, Explore::game))
            .steps(self.steps)
            .jobs(self.jobs.map_or(0, |jobs| jobs.get().into()))
            .shard(number, shards)
            .out(self.out, existing);
        explore = self.reach.into_iter().fold(explore, Explore::reach);
        explore = self.seed.into_iter().fold(explore, Explore::seed);
        explore = self.setup.players.into_iter().fold(explore, Explore::players);
        explore =
            self.setup.options.into_iter().fold(explore, |it, (name, value)| it.set(name, value));
        explore = self.from.into_iter().fold(explore, Explore::start_from);
        explore = self.map.into_iter().fold(explore, |it, path| it.map(path, existing));
        explore = self
            .memory
            .into_iter()
            .fold(explore, |it, size| it.memory_bytes(u64::from(size.get()) << 20));
        if self.no_hint { explore.without_hint() } else { explore }
    }
}

impl Context {
    pub(super) fn explore(&self, arguments: ExploreArguments) -> Result<Status, Error> {
        let report = self.replayer.explore(arguments.into_explore().stop_on(interruption()))?;
        report.notes.iter().for_each(|note| self.console.warn(note));
        self.console.text(&report)?;
        self.console.object(json!({
            "game": report.game,
            "steps": report.steps,
            "stopped_early": report.stopped_early,
            "reached": Value::from_iter(report.reached.iter().map(reached_json)),
            "unreached": report.unreached,
            "failures": Value::from_iter(report.failures.iter().map(failure_json)),
            "map": report.map.as_ref().map(|path| path.display().to_string()),
        }))?;
        Ok(Status::failed_if(!report.is_ok()))
    }
}

/// A flag that the first Ctrl-C sets. The second ends the process.
fn interruption() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let shared = Arc::clone(&flag);
    // This fails only if the program has a handler of its own, which then stands.
    _ = ctrlc::set_handler(move || {
        if shared.swap(true, Relaxed) {
            process::exit(INTERRUPTED_STATUS);
        }
    });
    flag
}

fn reached_json(Reached { mark, steps, frames, recording, .. }: &Reached) -> Value {
    let recording = recording.as_ref().map(|path| path.display().to_string());
    json!({ "mark": mark, "steps": steps, "frames": frames, "recording": recording })
}

fn failure_json(found: &ExploreFailure) -> Value {
    let ExploreFailure { failure, seed, found_at_frame, recording, command, .. } = found;
    let mut object = found_failure_json(
        failure,
        *seed,
        *found_at_frame,
        recording.as_deref(),
        command.as_deref(),
    );
    object["steps"] = found.steps.into();
    object
}
