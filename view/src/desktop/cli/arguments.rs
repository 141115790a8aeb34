//! The command line.

use crate::desktop::render::RenderArguments;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueHint};
use clap_complete::Shell;
use ratchet_host::{one_path, parse_option};
use ratchet_replay::__online::OnlineFlags;
use std::path::PathBuf;

/// Plays games, watches their recordings, and makes pictures of them
#[derive(Parser)]
#[command(version)]
pub(super) struct Arguments {
    /// Read the game's assets from this folder, in place of the embedded ones
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(display_order = 100)]
    pub(super) assets: Option<PathBuf>,
    #[command(subcommand)]
    pub(super) command: Option<Subcommands>,
}

#[derive(Subcommand)]
pub(super) enum Subcommands {
    /// Play a game in a window, and record it
    Play(Box<PlayArguments>),
    /// Replay a recording on a timeline: seek, step, inspect, take over
    Watch(WatchArguments),
    /// Draw a frame as a PNG, or a range of frames as a GIF
    Render(RenderArguments),
    /// Print a game's key bindings, as a file to edit
    Bindings(BindingsArguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
}

#[derive(Args, Default)]
pub(super) struct PlayArguments {
    /// The game [default: the first, or that of the snapshot]
    pub(super) game: Option<String>,
    /// The seed of the game's random numbers [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// How many play on this machine, or in the match that it hosts [default: usually 1; 2 in a match]
    #[arg(long, value_name = "N")]
    pub(super) players: Option<u8>,
    /// Set one of the game's options; may be repeated
    #[arg(long = "set", value_name = "K=V", value_parser = parse_option)]
    pub(super) options: Vec<(String, String)>,
    /// Start from a snapshot, such as a quick save
    #[arg(long, value_name = "SNAPSHOT", conflicts_with_all = ["seed", "players", "options"])]
    pub(super) load: Option<PathBuf>,
    /// Go on from where the last play of this game stopped, even after a change of its code
    #[arg(long, conflicts_with_all = ["load", "seed", "players", "options"])]
    pub(super) resume: bool,
    /// Quit after this many steps
    #[arg(long, value_name = "N")]
    pub(super) frames: Option<u32>,
    #[command(flatten)]
    pub(super) window: WindowArguments,
    #[command(flatten)]
    pub(super) online: OnlineFlags,
}

#[derive(Args)]
pub(super) struct WatchArguments {
    /// A recording
    #[arg(value_parser = PathBufValueParser::new().try_map(one_path))]
    pub(super) file: PathBuf,
    /// Open at this frame, paused: a frame's number or a mark's name
    #[arg(long, value_name = "FRAME")]
    pub(super) frame: Option<String>,
    #[command(flatten)]
    pub(super) window: WindowArguments,
}

#[derive(Args, Default)]
pub(super) struct WindowArguments {
    /// Record what is played to this file [default: a new one in the user's data folder]
    #[arg(long, value_name = "FILE")]
    pub(super) record: Option<PathBuf>,
    /// Keep no recording
    #[arg(long, conflicts_with = "record")]
    pub(super) no_record: bool,
    /// Let --record replace a file
    #[arg(long)]
    pub(super) force: bool,
    /// Open paused
    #[arg(long)]
    pub(super) paused: bool,
    /// Open in fullscreen
    #[arg(long)]
    pub(super) fullscreen: bool,
    #[command(flatten)]
    pub(super) bindings: BindingsFile,
}

#[derive(Args)]
pub(super) struct BindingsArguments {
    /// The game [default: the first]
    pub(super) game: Option<String>,
    /// How many players to list [default: as many as `play` has]
    #[arg(long, value_name = "N")]
    pub(super) players: Option<u8>,
    #[command(flatten)]
    pub(super) bindings: BindingsFile,
}

#[derive(Args, Default)]
pub(super) struct BindingsFile {
    /// Read key bindings from this file [default: ratchet/GAME/bindings.toml in the user's
    /// configuration folder, if it is there]
    #[arg(long = "bindings", value_name = "FILE")]
    pub(super) path: Option<PathBuf>,
}

/// For each command, lines that follow the program's name. `GAME` stands for the first game.
pub(super) const EXAMPLES: &[(&str, &[&str])] = &[
    (
        "play",
        &[
            "play GAME --seed 7 --record boss.rec",
            "play --load boss.save --no-record",
            "play --resume",
            "play GAME --host 127.0.0.1:7777",
            "play GAME --join 127.0.0.1:7777 --lag 100 --loss 5",
        ],
    ),
    ("watch", &["watch boss.rec", "watch boss.rec --frame 412 --record retry.rec"]),
    (
        "render",
        &[
            "render boss.rec --frame 412 --out boss.png",
            "render boss.rec --frames 0..300 --out boss.gif",
        ],
    ),
    ("bindings", &["bindings GAME > keys.toml", "play GAME --bindings keys.toml"]),
    ("completions", &["completions bash"]),
];
