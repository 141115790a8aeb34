//! `export-job RECORDING JOB` verifies a recording, writes it as a job, and prints its transcript.
//! In place of a recording, `--canary` takes five frames of the canary.

use ratchet_replay::{Recording, Replayer};
use ratchet_sim::{InputFrame, Setup};
use ratchet_targets::{Canary, Job, Transcript, games, start};
use std::{env, error::Error, ffi::OsStr, fs, process::ExitCode};

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    export().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn export() -> Fallible<()> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [source, out] = &arguments[..] else {
        return Err("usage: export-job RECORDING JOB".into());
    };
    let (job, transcript) = if source == "--canary" { canary()? } else { recorded(source)? };
    fs::write(out, serde_json::to_vec(&job)?)?;
    print!("{transcript}");
    Ok(())
}

fn canary() -> Fallible<(Job, String)> {
    let simulation = ratchet_sim::Simulation::<Canary>::new(&Setup::new())?.erase();
    let mut job = Job::new(&simulation, false)?;
    (0..5).for_each(|_| job.push(&InputFrame::default()));
    let transcript = job.run()?;
    Ok((job, transcript))
}

fn recorded(path: &OsStr) -> Fallible<(Job, String)> {
    let recording = Recording::open(path)?;
    recording.damage().map_or(Ok(()), Err)?;
    let mut playback = Replayer::new(games()).playback(&recording)?;
    let first = playback.simulation();
    let fresh = start(recording.game(), recording.setup(), first.stored_at_start())?;
    let is_loaded = fresh.hash()? != first.hash()?;
    let mut job = Job::new(first, is_loaded)?;
    let mut transcript = Transcript::default();
    transcript.add_frame(first)?;
    while playback.failure().is_none() && playback.step()? {
        job.push(playback.simulation().last_input());
        transcript.add_frame(playback.simulation())?;
    }
    match playback.failure() {
        Some(failure) => Err(failure.to_string().into()),
        None => Ok((job, transcript.finish(playback.into_simulation())?)),
    }
}
