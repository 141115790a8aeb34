//! The replay commands for the test games, as a user's own binary would have them.
//!
//! `EDITION=faster`, `harmless` or `reworked` stands for a rebuild with changed rules.
//! `EDITION=notebook` or `tug` has that game alone.

use ratchet_faults::{gallery::*, games, notebook::Notebook, quarry, tug::Tug};
use ratchet_replay::{Destination, Existing, MemoryFile, Recorder, Replayer};
use ratchet_sim::{Error, Games, InputFrame, Setup, Simulation};
use std::{
    env, fs, panic,
    process::{self, ExitCode},
};

fn main() -> Result<ExitCode, Error> {
    if let Ok(path) = env::var("PLAY_INTO") {
        return play(&path).map(|()| ExitCode::SUCCESS);
    }
    if let Ok(path) = env::var("PLAY_QUARRY_INTO") {
        return play_with_a_late_keyframe(&path).map(|()| ExitCode::SUCCESS);
    }
    if let Ok(game) = env::var("PLAY_IN_MEMORY") {
        return play_in_memory(&game).map(|()| ExitCode::SUCCESS);
    }
    Ok(ratchet_replay::main(match env::var("EDITION").as_deref() {
        Ok("faster") => games::<FASTER>(),
        Ok("harmless") => games::<HARMLESS>(),
        Ok("reworked") => games::<REWORKED>(),
        Ok("notebook") => Games::new().with::<Notebook>(),
        Ok("tug") => Games::new().with::<Tug>(),
        _ => games::<ORIGINAL>(),
    }))
}

/// A game loop like the viewer's, which must outlive its recording.
fn play(path: &str) -> Result<(), Error> {
    let mut simulation = Replayer::new(games::<ORIGINAL>()).start("gallery", &Setup::new())?;
    let mut recorder = Recorder::create(path, &simulation, Existing::Keep)?;
    for _ in 0..2000 {
        let input = simulation.bot_input().unwrap_or_default();
        recorder.step(&mut simulation, &input)?;
        recorder.take_error().into_iter().for_each(|error| eprintln!("warning: {error}"));
    }
    println!("played to frame {}", simulation.frame());
    recorder.finish(&simulation)
}

/// The keyframe of frame 600 is not ready until frame 1000.
fn play_with_a_late_keyframe(path: &str) -> Result<(), Error> {
    let mut simulation = Simulation::<quarry::Quarry>::new(&Setup::new())?;
    let mut recorder = Recorder::create(path, &simulation, Existing::Keep)?;
    let held = quarry::hold_keyframes();
    (0..1000).try_for_each(|_| recorder.step(&mut simulation, &InputFrame::default()))?;
    drop(held);
    recorder.finish(&simulation)
}

/// A game loop like a web page's, where a panic ends all, and only its hook can save the run.
fn play_in_memory(game: &str) -> Result<(), Error> {
    let mut simulation = Replayer::new(games::<CRASHING>()).start(game, &Setup::new())?;
    let memory = MemoryFile::new("play.rec");
    let mut recorder = Recorder::create_in(&Destination::Memory(memory.clone()), &simulation)?;
    panic::set_hook(Box::new(move |panic| {
        fs::write("raw.rec", memory.bytes()).unwrap();
        fs::write("ended.rec", memory.bytes_after_panic(panic)).unwrap();
        process::exit(3);
    }));
    loop {
        let input = simulation.bot_input().unwrap_or_default();
        recorder.step(&mut simulation, &input)?;
    }
}
