//! `play`, `watch` and `bindings`. Whatever can be refused is refused before a window opens.

use super::arguments::{
    BindingsArguments, BindingsFile, PlayArguments, WatchArguments, WindowArguments,
};
use crate::{
    desktop::{
        edits::Edits,
        shell::Shell,
        user_files::{UserFiles, bindings_path},
    },
    options::Options,
    player::{Bindings, Mode, Opening, Viewer},
};
use ratchet_host::{NewFile, print, read_text, warn};
use ratchet_replay::{Existing, Recording, Replayer};
use ratchet_sim::{Error, ErrorKind, GameInfo, Setup, Simulation};
use std::{
    hash::{BuildHasher, RandomState},
    path::Path,
};

/// What every command that opens a window starts from.
pub(super) struct Launch<'a> {
    pub(super) options: &'a Options,
    pub(super) replayer: Replayer,
    /// The folder of `--assets`.
    pub(super) assets: Option<&'a Path>,
}

/// A viewer in its window, about to run.
struct Launched {
    shell: Shell,
    viewer: Viewer,
    edits: Option<Edits>,
}

impl Launch<'_> {
    pub(super) fn play(&self, arguments: &PlayArguments) -> Result<(), Error> {
        let (window, replayer) = (&arguments.window, self.replayer.clone());
        #[cfg(not(feature = "online"))]
        arguments.online.require_none()?;
        #[cfg(feature = "online")]
        let plan = super::online::plan(arguments, self.options)?;
        let opening = match self.saved_game(arguments)? {
            Some(loaded) => {
                Opening::of_save(self.host(window, loaded.info().name)?, replayer, loaded)
            }
            None => {
                let (info, setup) =
                    (self.options.game(arguments.game.as_deref())?, setup(arguments, self.options));
                #[cfg(feature = "online")]
                let setup = match (&plan, arguments.players) {
                    (Some(plan), None) => setup.players(plan.usual_players(info)),
                    _ => setup,
                };
                Opening::of_game(self.host(window, info.name)?, replayer, info.name, &setup)?
            }
        };
        #[cfg(feature = "online")]
        let opening = super::online::connect(opening, plan, arguments, self.options)?;
        let Launched { mut shell, mut viewer, edits } = self.open(opening, window, false)?;
        arguments.frames.iter().for_each(|&steps| viewer.session.limit_steps(steps));
        shell.run(&mut viewer, edits);
        #[cfg(feature = "online")]
        super::online::part(&mut viewer.session);

        let is_author = self.options.mode == Mode::Author;
        if is_author
            && !window.no_record
            && let Some(state) = viewer.session.run.last_whole_state()
        {
            UserFiles::of_game(state.game()).save_for_resuming(&state).unwrap_or_else(|error| {
                warn(error.within("--resume will not go on from here"));
            });
        }
        let (outcome, farewell) = viewer.finish();
        // With --frames, a program is playing, and nobody would close the message.
        if let (Err(crash), false, None) = (&outcome, is_author, arguments.frames) {
            shell.say_farewell(farewell, crash);
        }
        outcome
    }

    pub(super) fn watch(&self, arguments: &WatchArguments) -> Result<(), Error> {
        let recording = Recording::open(&arguments.file)?;
        let frame =
            arguments.frame.as_deref().map(|text| recording.find_frame(text)).transpose()?;
        let record = arguments.window.record.as_ref().and_then(|path| path.canonicalize().ok());
        if record.is_some() && record == arguments.file.canonicalize().ok() {
            let message = "a take-over never replaces the recording watched";
            let error = Error::new(ErrorKind::Usage, message).in_file(arguments.file.display());
            return Err(error.with_help("give --record another name"));
        }
        let host = self.host(&arguments.window, recording.game())?;
        let opening = Opening::of_recording(host, self.replayer.clone(), &recording)?;
        let Launched { mut shell, mut viewer, edits } =
            self.open(opening, &arguments.window, true)?;
        if let Some(frame) = frame {
            viewer.session.pause_at(frame);
        }
        shell.run(&mut viewer, edits);
        viewer.finish().0
    }

    fn open(
        &self,
        opening: Opening,
        arguments: &WindowArguments,
        is_docked: bool,
    ) -> Result<Launched, Error> {
        let (simulation, mode) = (opening.simulation(), self.options.mode);
        let bindings = read_bindings(&arguments.bindings, simulation.info())?;
        let watch = || Edits::watch(&simulation.info().assets, self.assets);
        let edits = (mode == Mode::Author).then(watch).flatten();
        let (shell, media) = Shell::open(simulation, is_docked, self.options)?;
        let mut session = opening.begin(bindings, mode)?;
        if arguments.paused {
            session.pause();
        }
        session.switches.fullscreen |= arguments.fullscreen;
        Ok(Launched { shell, viewer: Viewer::new(session, media), edits })
    }

    /// The game of `--load` or `--resume`.
    fn saved_game(&self, arguments: &PlayArguments) -> Result<Option<Simulation>, Error> {
        let named = arguments.game.as_deref();
        if !arguments.resume {
            return arguments.load.as_deref().map(|path| self.load(path, named)).transpose();
        }
        let game = self.options.game(named)?.name;
        let path = UserFiles::of_game(game).resume_path()?;
        if !path.exists() {
            warn(format_args!("{game} has not been played yet, so it starts from the beginning"));
            return Ok(None);
        }
        self.load(&path, Some(game)).map(Some).map_err(|error| match error.help() {
            Some(_) => error,
            None => error.with_help("leave out --resume to start from the beginning"),
        })
    }

    fn load(&self, path: &Path, game: Option<&str>) -> Result<Simulation, Error> {
        let simulation = self.replayer.load(path)?;
        let saved = simulation.info().name;
        let Some(game) = game.filter(|&game| game != saved) else { return Ok(simulation) };
        let message = format!("this is a snapshot of {saved}, not {game}");
        Err(Error::new(ErrorKind::Usage, message).in_file(path.display()))
    }

    fn host(&self, arguments: &WindowArguments, game: &str) -> Result<Box<UserFiles>, Error> {
        let mut files = UserFiles::of_game(game);
        if self.options.mode == Mode::Player {
            files.keep_only_recent_recordings();
        }
        if arguments.no_record {
            files.record_nothing();
        }
        if let Some(path) = &arguments.record {
            let existing = Existing::replace_if(arguments.force);
            // A take-over may come much later. A file that is dropped unwritten tells now if it can.
            NewFile::create(path, existing)?;
            files.record_to(path.clone(), existing);
        }
        Ok(Box::new(files))
    }
}

pub(super) fn print_bindings(
    arguments: &BindingsArguments,
    options: &Options,
) -> Result<(), Error> {
    let info = options.game(arguments.game.as_deref())?;
    let (players, most) = (arguments.players.unwrap_or(options.players), info.max_players);
    if !(1..=most).contains(&players) {
        let message = format!("--players is from 1 to {most} for {}, not {players}", info.name);
        return Err(Error::new(ErrorKind::Usage, message));
    }
    print(&read_bindings(&arguments.bindings, info)?.to_text(players))
}

fn setup(arguments: &PlayArguments, options: &Options) -> Setup {
    // The standard library seeds its hash maps from the system. Six digits are easy to retype.
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let setup = Setup::new().seed(seed).players(arguments.players.unwrap_or(options.players));
    arguments.options.iter().fold(setup, |setup, (name, value)| setup.set(name, value))
}

fn read_bindings(file: &BindingsFile, info: &GameInfo) -> Result<Bindings, Error> {
    let standing = || bindings_path(info.name).filter(|path| path.exists());
    let Some(path) = file.path.clone().or_else(standing) else {
        return Ok(Bindings::defaults(info));
    };
    Bindings::parse(&read_text(&path)?, info).map_err(|error| error.in_file(path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_program_says_how_many_play_unless_the_command_line_does() {
        let usual = Options::as_built(Default::default());
        let for_two = Options { players: 2, ..Options::as_built(Default::default()) };
        let players = |players, options| {
            setup(&PlayArguments { players, ..PlayArguments::default() }, options).players
        };
        assert_eq!(players(None, &usual), 1);
        assert_eq!(players(None, &for_two), 2);
        assert_eq!(players(Some(1), &for_two), 1);
    }
}
