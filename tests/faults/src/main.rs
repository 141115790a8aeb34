//! The replay commands for the test games, as a user's own binary would have them.
//!
//! `EDITION=faster`, `harmless` or `reworked` stands for a rebuild with changed rules.

use ratchet_faults::{gallery::*, games};
use ratchet_replay::{Existing, Recorder, Replayer};
use ratchet_sim::{Error, Setup};
use std::{env, process::ExitCode};

fn main() -> Result<ExitCode, Error> {
    if let Ok(path) = env::var("PLAY_INTO") {
        return play(&path).map(|()| ExitCode::SUCCESS);
    }
    Ok(ratchet_replay::main(match env::var("EDITION").as_deref() {
        Ok("faster") => games::<FASTER>(),
        Ok("harmless") => games::<HARMLESS>(),
        Ok("reworked") => games::<REWORKED>(),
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
