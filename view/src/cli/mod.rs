//! From a command line to a session.

mod arguments;
mod launch;

use crate::render::render;
use arguments::{Arguments, EXAMPLES, Subcommands};
use clap::{Command, CommandFactory, FromArgMatches};
use ratchet_replay::{AssetFolder, Replayer, internal};
use ratchet_sim::{Error, Games};
use std::process::ExitCode;

/// The whole command line of `ratchet-view`, for your own games.
///
/// With no arguments it plays the first of them. The exit status is 0 for success, 1 if a game
/// panics or a watched recording fails, and 2 for bad usage, a bad file or no display. Call it
/// from the main thread, which is the only one that may open a window on some systems.
///
/// ```no_run
/// use ratchet_sim::prelude::*;
///
/// #[derive(Clone, Serialize, Deserialize)]
/// struct Empty;
///
/// impl Game for Empty {
///     fn info() -> GameInfo {
///         GameInfo::new("empty")
///     }
///
///     fn start(_: &mut World, _: &Setup) -> Self {
///         Self
///     }
///
///     fn update(&mut self, _: &mut World, _: &Inputs) {}
/// }
///
/// fn main() -> std::process::ExitCode {
///     ratchet_view::main(Games::new().with::<Empty>())
/// }
/// ```
#[must_use = "return it from the program's `main`"]
pub fn main(games: Games) -> ExitCode {
    let mut command = command_line(&games);
    let matches = command.get_matches_mut();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match run(arguments, games) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => internal::report(&error),
    }
}

fn run(arguments: Arguments, games: Games) -> Result<(), Error> {
    let mut replayer = Replayer::new(games);
    if let Some(folder) = &arguments.assets {
        replayer = replayer.assets(AssetFolder::open(folder)?);
    }
    let games = replayer.games();
    match arguments.command.unwrap_or_else(|| Subcommands::Play(Default::default())) {
        Subcommands::Play(play) => launch::play(&play, replayer),
        Subcommands::Watch(watch) => launch::watch(&watch, replayer),
        Subcommands::Render(picture) => render(&picture, games, arguments.assets.as_deref()),
        Subcommands::Bindings(bindings) => launch::print_bindings(&bindings, games),
        Subcommands::Completions { shell } => {
            // Into memory first, because `generate` panics on a closed pipe.
            let (mut command, mut script) = (command_line(games), Vec::new());
            clap_complete::generate(shell, &mut command, internal::program_name(), &mut script);
            internal::print(&String::from_utf8_lossy(&script));
            Ok(())
        }
    }
}

/// The arguments, with help that names this program and its games.
fn command_line(games: &Games) -> Command {
    let program = internal::program_name();
    let names: Vec<&str> = games.iter().map(|game| game.info().name).collect();
    let first = names.first().copied().unwrap_or("GAME");
    let examples = |lines: &[&str]| {
        let lines =
            lines.iter().map(|line| format!("\n  {program} {}", line.replace("GAME", first)));
        format!("Examples:{}", String::from_iter(lines))
    };
    let first_of_each: Vec<&str> = EXAMPLES.iter().map(|(_, lines)| lines[0]).collect();
    let mut command = Arguments::command().name(program.clone()).after_help(format!(
        "Games: {}. With no command it plays {first}. In the window, F1 lists the keys.\n\n{}",
        names.join(", "),
        examples(&first_of_each),
    ));
    for (name, lines) in EXAMPLES {
        command = command.mut_subcommand(name, |command| command.after_help(examples(lines)));
    }
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_in_the_help_is_a_valid_command_line() {
        let command = command_line(&Games::new());
        command.clone().debug_assert();
        for line in EXAMPLES.iter().flat_map(|(_, lines)| *lines) {
            let words = line.split(' ').take_while(|&word| word != ">");
            let parsed = command.clone().try_get_matches_from(["view"].into_iter().chain(words));
            assert!(parsed.is_ok(), "{line}");
        }
    }
}
