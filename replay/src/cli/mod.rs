//! The command line: thin commands over [`Replayer`].

mod arguments;
mod check;
mod edit;
mod examples;
mod explore;
mod inspect;
#[cfg(feature = "online")]
mod online;
mod online_flags;
mod output;
mod play;
mod profile;

pub use online_flags::OnlineFlags;

use crate::{
    files::AssetFolder,
    recording::Recording,
    replayer::{DEFAULT_TIMEOUT_SECONDS, Invocation, Replayer},
    text::shell_word,
};
use arguments::{Arguments, Command};
use clap::{CommandFactory, FromArgMatches};
use output::{Console, Status};
use ratchet_host::{check_printed, expand_path, on_game_stack, program_name};
use ratchet_sim::{Error, ErrorKind, Games};
use serde_json::json;
use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
    time::Duration,
};

/// The whole `ratchet-replay` command line, for these games. Return it from your `main`.
///
/// `docs/commands.md` describes the commands. Help and messages name your binary.
pub fn main(games: Games) -> ExitCode {
    on_game_stack(|| run_command(games)).into()
}

fn run_command(games: Games) -> Status {
    let mut grammar = grammar(&games);
    let parsed = grammar.try_get_matches_from_mut(env::args_os());
    let arguments = match parsed.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => arguments,
        Err(message) => return explain_usage(&message),
    };
    let console = Console::new(arguments.json);
    let status =
        Context::new(games, &arguments, &console).and_then(|it| it.execute(arguments.command));
    console.clear_progress();
    status.unwrap_or_else(|error| {
        console.error_object(&error);
        console.error(&error)
    })
}

/// Prints the help or version that was asked for, or what is wrong with the arguments.
fn explain_usage(message: &clap::Error) -> Status {
    let printed = message.print();
    if !message.use_stderr() {
        let failed = |error| Console::new(false).error(&error);
        return check_printed(printed).map_or_else(failed, |()| Status::Success);
    }
    let json = env::args_os().take_while(|word| word != "--").any(|word| word == "--json");
    // The first paragraph is the cause, and the rest is advice.
    let text = message.to_string();
    let cause = text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
    let cause = Vec::from_iter(cause.map(str::trim)).join(" ");
    Console::new(json).error_object(&Error::new(ErrorKind::Usage, cause));
    Status::Bad
}

fn grammar(games: &Games) -> clap::Command {
    let (program, first_game) =
        (program_name(), games.iter().next().map(|entry| entry.info().name));
    // So that `--seed -1` is told what a seed is, and not that it is an unknown flag.
    let takes_negatives = |argument: clap::Arg| {
        let takes_value = argument.get_action().takes_values();
        argument.allow_negative_numbers(takes_value)
    };
    let command =
        Arguments::command().name(&program).mut_subcommands(|it| it.mut_args(takes_negatives));
    examples::with_examples(command, &program, first_game.unwrap_or("GAME"))
}

/// What every command works with.
struct Context {
    replayer: Replayer,
    console: Console,
}

impl Context {
    fn new(games: Games, arguments: &Arguments, console: &Console) -> Result<Self, Error> {
        let mut replayer = Replayer::new(games).timeout(arguments.timeout);
        let mut flags = String::new();
        if let Some(folder) = &arguments.assets {
            replayer = replayer.assets(AssetFolder::open(folder)?);
            flags = format!(" --assets {}", shell_word(folder.display()));
        }
        if arguments.timeout != Duration::from_secs(DEFAULT_TIMEOUT_SECONDS) {
            flags += &format!(" --timeout {}", arguments.timeout.as_secs_f64());
        }
        // As it was called, folder and all, so that a printed command can be pasted.
        let program =
            env::args_os().next().map_or_else(program_name, |it| shell_word(it.display()));
        replayer.invocation = Some(Invocation { program, flags });
        let shared = console.clone();
        replayer.progress = Some(Arc::new(move |progress| shared.show_progress(progress)));
        let shared = console.clone();
        replayer.warn = Some(Arc::new(move |warning| shared.warn_once(warning)));
        Ok(Self { replayer, console: console.clone() })
    }

    fn execute(&self, command: Command) -> Result<Status, Error> {
        match command {
            Command::Games => self.games(),
            Command::Run(arguments) => self.run(*arguments),
            Command::Verify { files, sync } => self.verify(&files, sync),
            Command::Info { file } => self.info(&file),
            Command::Dump(arguments) => self.dump(arguments),
            Command::Save { file, frame, output } => self.save(&file, frame.as_deref(), &output),
            Command::Diff { a, b } => self.diff(&a, &b),
            Command::Script { file } => self.script(&file),
            Command::Trim { file, to, output } => self.trim(&file, to.as_deref(), &output),
            Command::Bless { files, force, repair, steps } => {
                self.bless(&files, force, repair.then_some(steps))
            }
            Command::Soak(arguments) => self.soak(arguments),
            Command::Explore(arguments) => self.explore(arguments),
            Command::Profile(arguments) => self.profile(arguments),
            Command::Assets { file } => self.assets(&file),
            Command::Completions { shell } => {
                let (mut grammar, mut script) = (grammar(self.replayer.games()), Vec::new());
                clap_complete::generate(shell, &mut grammar, program_name(), &mut script);
                let script = String::from_utf8_lossy(&script);
                self.console.text(&script)?;
                self.console.object(json!({ "script": script })).map(|()| Status::Success)
            }
        }
    }

    /// Opens a recording to work on its intact part, with a warning if that is not all of it.
    fn open(&self, path: &Path) -> Result<Recording, Error> {
        Recording::open(path).inspect(|recording| self.warn_of_damage(recording))
    }

    fn warn_of_damage(&self, recording: &Recording) {
        self.damage(recording).into_iter().for_each(|damage| self.console.warn(damage));
    }

    fn damage(&self, recording: &Recording) -> Option<Error> {
        recording.damage().map(|damage| damage.with_help(self.replayer.trim_help(recording)))
    }
}

/// The recordings that these arguments stand for. An argument that stands for none comes with the
/// reason, so that it is reported in its turn.
fn recordings_in(arguments: &[PathBuf]) -> Vec<(PathBuf, Result<(), Error>)> {
    let expand = |argument: &PathBuf| match expand_path(argument, "rec") {
        Ok(paths) => Vec::from_iter(paths.into_iter().map(|path| (path, Ok(())))),
        Err(error) => vec![(argument.clone(), Err(error))],
    };
    arguments.iter().flat_map(expand).collect()
}
