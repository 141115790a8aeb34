//! The command line.

use crate::{
    desktop,
    error::Result,
    game::Game,
    output::{self, Destination, File},
    serve::Server,
    toolchain::Toolchain,
    web,
};
use clap::{Args, Parser};
use std::{path::PathBuf, process::ExitCode};

const EXAMPLES: &str = "Examples:
  cargo ship web --serve
  cargo ship desktop
  cargo ship desktop --target x86_64-pc-windows-gnu --out builds/windows

The title and the icon are set under [package.metadata.ratchet] in the game's Cargo.toml.";

/// Packs a Ratchet game for its players
#[derive(Parser)]
#[command(name = "ratchet-ship", bin_name = "cargo ship", version, after_help = EXAMPLES)]
enum Command {
    /// Makes a folder for any static host, and its zip for itch.io
    Web {
        #[command(flatten)]
        choice: Choice,
        /// Then serves the folder, to this machine only, until Ctrl+C
        #[arg(long)]
        serve: bool,
        /// The port to serve on; 0 takes a free one
        #[arg(long, default_value_t = 8000, requires = "serve")]
        port: u16,
    },
    /// Makes one executable with the game's assets, title and icon, and its zip
    Desktop {
        #[command(flatten)]
        choice: Choice,
        /// The system to build for [default: this one]
        #[arg(long, value_name = "TRIPLE")]
        target: Option<String>,
    },
}

#[derive(Args)]
struct Choice {
    /// Which game, if the program has several
    game: Option<String>,
    /// The folder to fill. Its zip is DIR.zip [default: dist/GAME-PLATFORM]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Which package, if the workspace has several with a window
    #[arg(long, short, value_name = "NAME")]
    package: Option<String>,
}

impl Choice {
    fn resolve(self, platform: &str) -> Result<(Game, Destination)> {
        let game = Game::find(self.package.as_deref(), self.game.as_deref())?;
        let usual = || game.workspace.join("dist").join(format!("{}-{platform}", game.name));
        let destination = Destination::new(&self.out.unwrap_or_else(usual))?;
        Ok((game, destination))
    }
}

/// Runs `cargo ship` with the program's arguments, on the game in the current folder.
///
/// The status is 0 if the game was shipped, and 2 if it was not.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     ratchet_ship::main()
/// }
/// ```
pub fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> Result<()> {
    let toolchain = Toolchain::find()?;
    match command {
        Command::Web { choice, serve, port } => {
            let (game, destination) = choice.resolve("web")?;
            // Before the build, so that a port in use costs no wait.
            let server = serve.then(|| Server::bind(port)).transpose()?;
            deliver(&web::pack(&game, &toolchain)?, &destination)?;
            if let Some(server) = server {
                output::print(&format!("serving at {} until Ctrl+C\n", server.url()));
                server.serve(&destination.folder);
            }
            Ok(())
        }
        Command::Desktop { choice, target } => {
            let target = desktop::Target::new(target.as_ref().unwrap_or(&toolchain.host))?;
            let (game, destination) = choice.resolve(&target.label())?;
            deliver(&desktop::pack(&game, &target, &toolchain)?, &destination)
        }
    }
}

fn deliver(files: &[File], destination: &Destination) -> Result<()> {
    let zip_bytes = destination.write(files)?;
    output::print(&output::report(files, destination, zip_bytes));
    Ok(())
}
