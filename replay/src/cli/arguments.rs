//! The command line's grammar.

use super::{OnlineFlags, explore::ExploreArguments, profile::ProfileArguments};
use crate::{replayer::DEFAULT_TIMEOUT_SECONDS, tools::explore::DEFAULT_STEPS};
use clap::{
    Args, Parser, Subcommand, ValueHint,
    builder::{PathBufValueParser, TypedValueParser},
};
use ratchet_host::{one_path, parse_option, parse_pair, parse_range};
use std::{num::NonZero, ops::Range, path::PathBuf, time::Duration};

#[derive(Parser)]
#[command(version, about = "Runs, records, verifies and compares games, with no window")]
#[command(arg_required_else_help = true, propagate_version = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object in place of text
    #[arg(long, global = true, help_heading = "Options of every command")]
    pub json: bool,
    /// Read assets from this folder, in place of the embedded ones
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(help_heading = "Options of every command")]
    pub assets: Option<PathBuf>,
    /// Take a step that lasts this long for a hang; 0 waits for ever
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(default_value = DEFAULT_TIMEOUT_SECONDS.to_string())]
    #[arg(help_heading = "Options of every command")]
    pub timeout: Duration,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// List the games, with their actions and options
    Games,
    /// Run a game, from a script, its bot or random input
    Run(Box<RunArguments>),
    /// Replay recordings and compare every frame
    Verify {
        /// Recordings, folders of them, or patterns such as golden/*.rec
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Also take each step after a load and after a rollback, to expose state that they miss
        #[arg(long)]
        sync: bool,
    },
    /// Show a file's header, length and marks, and whether it is whole
    Info {
        /// A recording, a snapshot or a file of stored values
        #[arg(value_parser = one_file())]
        file: PathBuf,
    },
    /// Print the state of one frame as text
    Dump(DumpArguments),
    /// Write the state of one frame as a snapshot file
    Save {
        /// A recording
        #[arg(value_parser = one_file())]
        file: PathBuf,
        /// A frame's number or a mark's name [default: the last frame]
        #[arg(long, value_name = "N")]
        frame: Option<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Find the first frame and the fields in which two files differ
    Diff {
        /// A recording or a snapshot
        #[arg(value_parser = one_file())]
        a: PathBuf,
        /// Another
        #[arg(value_parser = one_file())]
        b: PathBuf,
    },
    /// Print a recording's input as a script
    Script {
        /// A recording
        #[arg(value_parser = one_file())]
        file: PathBuf,
    },
    /// Cut a recording short, or save the intact part of a damaged one
    Trim {
        /// A recording
        #[arg(value_parser = one_file())]
        file: PathBuf,
        /// The last frame to keep, by number or by a mark's name [default: all that are intact]
        #[arg(long, value_name = "N")]
        to: Option<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Keep the input of recordings and renew the rest, after a change made on purpose
    Bless {
        /// Recordings, folders of them, or patterns such as golden/*.rec
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Renew one even if it loses a mark, an action or an option, or is damaged
        #[arg(long)]
        force: bool,
        /// If a mark is no longer reached, search for input that reaches it, close to the old
        #[arg(long)]
        repair: bool,
        /// How many steps that search may take for each file
        #[arg(long, value_name = "N", requires = "repair", default_value_t = DEFAULT_STEPS)]
        steps: u64,
    },
    /// Play many seeds with random input, and shrink each failure to a short recording
    Soak(SoakArguments),
    /// Let the engine play, to reach marks and to find the failures deep in a game
    Explore(ExploreArguments),
    /// Replay a recording, and show its slowest frames and where their time went
    Profile(ProfileArguments),
    /// Show what the engine reads from a sprite manifest, a sheet or a map
    Assets {
        /// sprites.json, an Aseprite or TexturePacker sheet, or a Tiled map
        #[arg(value_parser = one_file())]
        file: PathBuf,
    },
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(super) struct Output {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub(super) struct SetupArguments {
    /// The number of players [default: 1]
    #[arg(long, value_name = "N")]
    pub players: Option<u8>,
    /// Set one of the game's options; may be repeated
    #[arg(long = "set", value_name = "K=V", value_parser = parse_option)]
    pub options: Vec<(String, String)>,
}

#[derive(Args)]
pub(super) struct RunArguments {
    /// The game [default: that of the script or snapshot, or else the first]
    pub game: Option<String>,
    /// The seed [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub setup: SetupArguments,
    /// Start with the values of a .stored file, which is only read
    #[arg(long, value_name = "FILE")]
    pub stored: Option<PathBuf>,
    /// Start from a snapshot file
    #[arg(long, value_name = "SNAPSHOT")]
    pub load: Option<PathBuf>,
    /// How many steps to run [default: those of the script, or 600]
    #[arg(long, value_name = "N")]
    pub frames: Option<u32>,
    /// Take the input from a script; - is standard input
    #[arg(long, value_name = "FILE", group = "input")]
    pub script: Option<PathBuf>,
    /// Let the game's bot play
    #[arg(long, group = "input")]
    pub bot: bool,
    /// Play the random input that `soak` gives this seed
    #[arg(long, group = "input")]
    pub random: bool,
    /// Record the run
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Replace the recording if it exists
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub online: OnlineFlags,
}

#[derive(Args)]
pub(super) struct DumpArguments {
    /// A recording or a snapshot
    #[arg(value_parser = one_file())]
    pub file: PathBuf,
    /// A frame's number or a mark's name [default: the last frame]
    #[arg(long, value_name = "N")]
    pub frame: Option<String>,
    /// Show only this section, such as game, timers or a component; may be repeated
    #[arg(long = "section", value_name = "NAME", value_delimiter = ',')]
    pub sections: Vec<String>,
    /// Show only this entity, such as 17 or 17v2; may be repeated
    #[arg(long = "entity", value_name = "ID", value_delimiter = ',', value_parser = parse_entity)]
    pub entities: Vec<Entity>,
    /// Show every particle, not only their count
    #[arg(long)]
    pub particles: bool,
    /// Show every tile, not only their count
    #[arg(long)]
    pub tiles: bool,
}

/// An entity as the user names it. With no generation, it is whichever has the index.
#[derive(Clone, Copy)]
pub(super) struct Entity {
    pub index: u32,
    pub generation: Option<NonZero<u32>>,
}

#[derive(Args)]
pub(super) struct SoakArguments {
    /// The game [default: the first]
    pub game: Option<String>,
    /// The seeds to run, leaving out B
    #[arg(long, value_name = "A..B", value_parser = parse_range, default_value = "0..100")]
    pub seeds: Range<u64>,
    /// How many steps each run takes
    #[arg(long, value_name = "N", default_value_t = 3600)]
    pub frames: u32,
    #[command(flatten)]
    pub setup: SetupArguments,
    /// Play each seed as an online match, over a faulty network in memory [default players: all]
    #[arg(long)]
    pub online: bool,
    /// How many runs go at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZero<u16>>,
    /// Run only share I of N of the seeds, from 1/N to N/N; 0/N is N/N
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    pub shard: Option<(u64, u64)>,
    /// The folder for the recordings of failures
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, default_value = "soak")]
    pub out: PathBuf,
    /// Replace recordings of the same name, in place of numbering the new ones
    #[arg(long)]
    pub force: bool,
}

pub(super) fn one_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(one_path)
}

pub(super) fn parse_shard(text: &str) -> Result<(u64, u64), String> {
    let shard = parse_pair(text, "/").filter(|&(number, count)| count > 0 && number <= count);
    shard.ok_or_else(|| "write it as I/N, with I from 1 to N, such as 1/4".to_owned())
}

/// Takes an id as a report or a dump shows it: `17`, `17v2` or `#17`.
fn parse_entity(text: &str) -> Result<Entity, String> {
    let id = text.trim_start_matches('#');
    let parts = id.split_once('v').map_or((id, None), |(index, rest)| (index, Some(rest)));
    match (parts.0.parse(), parts.1.map(str::parse).transpose()) {
        (Ok(index), Ok(generation)) => Ok(Entity { index, generation }),
        _ => Err("write it as the entity's id, such as 17 or 17v2".to_owned()),
    }
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "write it as a number of seconds, such as 10 or 0.5".to_owned())
}
