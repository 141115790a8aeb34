//! `play`, `watch` and `bindings`. Whatever can be refused is refused before a window opens.

use super::arguments::{
    BindingsArguments, BindingsFile, PlayArguments, WatchArguments, WindowArguments,
};
use crate::{
    controls::Bindings,
    run::{Live, Run, UserFiles, Watched, bindings_path},
    session::Session,
    viewer::Viewer,
};
use ratchet_replay::{Existing, Recording, Replayer, internal};
use ratchet_sim::{Error, ErrorKind, GameInfo, Games, Setup, Simulation};
use std::{
    hash::{BuildHasher, RandomState},
    path::Path,
};

pub(super) fn play(arguments: &PlayArguments, replayer: Replayer) -> Result<(), Error> {
    let simulation = match &arguments.load {
        Some(path) => load(path, arguments.game.as_deref(), &replayer)?,
        None => {
            let info = choose_game(arguments.game.as_deref(), replayer.games())?;
            replayer.start(info.name, &setup(arguments))?
        }
    };
    let bindings = read_bindings(&arguments.window.bindings, simulation.info())?;
    let mut files = user_files(&arguments.window, simulation.info())?;
    let viewer = Viewer::open(&simulation, false)?;
    let begin = if arguments.load.is_some() { Live::after_load } else { Live::start };
    let live = begin(&replayer, simulation, files.next_recording())?;
    let mut session = Session::new(replayer, Run::Playing(Box::new(live)), bindings, files);
    if let Some(steps) = arguments.frames {
        session.limit_steps(steps);
    }
    show(viewer, session, &arguments.window)
}

pub(super) fn watch(arguments: &WatchArguments, replayer: Replayer) -> Result<(), Error> {
    let recording = Recording::open(&arguments.file)?;
    if let Some(damage) = recording.damage() {
        internal::warn(damage);
    }
    let frame = arguments.frame.as_deref().map(|text| internal::find_frame(&recording, text));
    let frame = frame.transpose()?;
    let record = arguments.window.record.as_ref().and_then(|path| path.canonicalize().ok());
    if record.is_some() && record == arguments.file.canonicalize().ok() {
        return Err(Error::new(
            ErrorKind::Usage,
            "a take-over never replaces the recording watched",
        )
        .in_file(arguments.file.display())
        .with_help("give --record another name"));
    }
    let watched = Watched::open(&replayer, &recording)?;
    let bindings = read_bindings(&arguments.window.bindings, watched.simulation().info())?;
    let files = user_files(&arguments.window, watched.simulation().info())?;
    let viewer = Viewer::open(watched.simulation(), true)?;
    let mut session = Session::new(replayer, Run::Watching(Box::new(watched)), bindings, files);
    if let Some(frame) = frame {
        session.pause();
        session.seek(frame);
    }
    show(viewer, session, &arguments.window)
}

pub(super) fn print_bindings(arguments: &BindingsArguments, games: &Games) -> Result<(), Error> {
    let info = choose_game(arguments.game.as_deref(), games)?;
    let (players, most) = (arguments.players, info.max_players);
    if !(1..=most).contains(&players) {
        let message = format!("--players is from 1 to {most} for {}, not {players}", info.name);
        return Err(Error::new(ErrorKind::Usage, message));
    }
    internal::print(&read_bindings(&arguments.bindings, info)?.to_text(players));
    Ok(())
}

fn show(viewer: Viewer, mut session: Session, arguments: &WindowArguments) -> Result<(), Error> {
    if arguments.paused {
        session.pause();
    }
    session.switches.fullscreen = arguments.fullscreen;
    viewer.run(session)
}

fn choose_game<'a>(name: Option<&str>, games: &'a Games) -> Result<&'a GameInfo, Error> {
    let none = || {
        Error::new(ErrorKind::Usage, "this program has no games")
            .with_help("add one with `Games::new().with::<MyGame>()`")
    };
    let entry = name.map_or_else(|| games.iter().next().ok_or_else(none), |name| games.get(name));
    Ok(entry?.info())
}

fn setup(arguments: &PlayArguments) -> Setup {
    // The standard library seeds its hash maps from the system. Six digits are easy to retype.
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let setup = Setup::new().seed(seed).players(arguments.players.unwrap_or(1));
    arguments.options.iter().fold(setup, |setup, (name, value)| setup.set(name, value))
}

fn load(path: &Path, game: Option<&str>, replayer: &Replayer) -> Result<Simulation, Error> {
    let simulation = replayer.load(path)?;
    let saved = simulation.info().name;
    match game.filter(|&game| game != saved) {
        Some(game) => {
            Err(Error::new(ErrorKind::Usage, format!("this is a snapshot of {saved}, not {game}"))
                .in_file(path.display()))
        }
        None => Ok(simulation),
    }
}

fn read_bindings(file: &BindingsFile, info: &GameInfo) -> Result<Bindings, Error> {
    let standing = || bindings_path(info.name).filter(|path| path.exists());
    match file.path.clone().or_else(standing) {
        Some(path) => Bindings::read(&path, info),
        None => Ok(Bindings::defaults(info)),
    }
}

fn user_files(arguments: &WindowArguments, info: &GameInfo) -> Result<UserFiles, Error> {
    let mut files = UserFiles::of_game(info.name);
    if arguments.no_record {
        files.record_nothing();
    }
    if let Some(path) = &arguments.record {
        let existing = Existing::replace_if(arguments.force);
        // A take-over may come much later. A file that is dropped unwritten tells now if it can.
        internal::NewFile::create(path, existing)?;
        files.record_to(path.clone(), existing);
    }
    Ok(files)
}
