//! From a command line to a session.

mod arguments;
mod launch;
#[cfg(feature = "online")]
mod online;

use super::{last_words, render::render};
use crate::{options::Options, player::Mode};
use arguments::{Arguments, EXAMPLES, Subcommands};
use clap::{Command, CommandFactory, FromArgMatches};
use launch::Launch;
use ratchet_host::{check_printed, on_game_stack, print, program_name, report};
use ratchet_replay::{AssetFolder, Replayer};
use ratchet_sim::{Error, ErrorKind};
use std::process::ExitCode;

pub(crate) fn main(options: Options) -> ExitCode {
    let mut command = command_line(&options);
    let matches = command.try_get_matches_from_mut(std::env::args_os());
    let arguments = match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => arguments,
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        Err(help) => {
            return check_printed(help.print())
                .map_or_else(|it| report(&it), |()| ExitCode::SUCCESS);
        }
    };
    on_game_stack(move || match run(arguments, &options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            if options.mode == Mode::Player && error.kind() != ErrorKind::Game {
                last_words::show_refusal(options.title.as_deref().unwrap_or("Error"), &error);
            }
            report(&error)
        }
    })
}

fn run(arguments: Arguments, options: &Options) -> Result<(), Error> {
    let (mut replayer, assets) =
        (Replayer::new(options.games.clone()), arguments.assets.as_deref());
    if let Some(folder) = assets {
        replayer = replayer.assets(AssetFolder::open(folder)?);
    }
    let launch = Launch { options, replayer, assets };
    match arguments.command.unwrap_or_else(|| Subcommands::Play(Box::default())) {
        Subcommands::Play(play) => launch.play(&play),
        Subcommands::Watch(watch) => launch.watch(&watch),
        Subcommands::Render(picture) => render(&picture, &launch.replayer),
        Subcommands::Bindings(bindings) => launch::print_bindings(&bindings, options),
        Subcommands::Completions { shell } => {
            // Into memory first, because `generate` panics on a closed pipe.
            let (mut command, mut script) = (command_line(options), Vec::new());
            clap_complete::generate(shell, &mut command, program_name(), &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}

/// The arguments, with help that names this program and its games.
fn command_line(options: &Options) -> Command {
    let program = program_name();
    let names: Vec<&str> = options.games.iter().map(|game| game.info().name).collect();
    let first = options.game(None).map_or("GAME", |info| info.name);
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
        let command = command_line(&Options::as_built(Default::default()));
        command.clone().debug_assert();
        for line in EXAMPLES.iter().flat_map(|(_, lines)| *lines) {
            let words = line.split(' ').take_while(|&word| word != ">");
            let parsed = command.clone().try_get_matches_from(["view"].into_iter().chain(words));
            assert!(parsed.is_ok(), "{line}");
        }
    }
}
