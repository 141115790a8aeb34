//! `run` and `soak`: the commands that make new runs.

use super::{
    Context,
    arguments::{RunArguments, SoakArguments},
    output::{Status, failure_json, found_failure_json},
};
use crate::{
    failure::FailureKind,
    files::Existing,
    input::script::Script,
    text::count,
    tools::{
        run::{Outcome, Run},
        soak::{Soak, SoakFailure},
    },
};
use ratchet_host::{TEXT_LIMIT_BYTES, io_error, read_stored};
use ratchet_sim::Error;
use serde_json::{Value, json};
use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

impl Context {
    pub(super) fn run(&self, arguments: RunArguments) -> Result<Status, Error> {
        #[cfg(feature = "online")]
        if let Some(plan) = arguments.online.plan(None, arguments.setup.players.is_some())? {
            return self.run_online(arguments, plan);
        }
        arguments.online.require_none()?;
        let recording = arguments.record.clone();
        self.report_run(self.replayer.run(run_of(arguments)?)?, recording, None)
    }

    pub(super) fn report_run(
        &self,
        outcome: Outcome,
        recording: Option<PathBuf>,
        online: Option<Value>,
    ) -> Result<Status, Error> {
        outcome.notes.iter().for_each(|note| self.console.warn(note));
        let recording = recording.filter(|_| outcome.is_recorded);

        if let Some(hash) = outcome.hash {
            let frames = count(outcome.frames, "frame");
            let place = recording.iter().map(|path| format!(", recorded in {}", path.display()));
            self.console.text(format!(
                "{}: {frames}, hash {hash}{}",
                outcome.game,
                String::from_iter(place)
            ))?;
        }
        let mut object = json!({
            "game": outcome.game,
            "frames": outcome.frames,
            "hash": outcome.hash.map(|hash| hash.to_string()),
            "last_frame": outcome.simulation.map(|simulation| simulation.frame()),
            "marks": super::inspect::marks_json(&outcome.marks),
            "failure": outcome.failure.as_ref().map(failure_json),
        });
        if let Some(online) = online {
            object["online"] = online;
        }
        self.console.object(object)?;
        let Some(failure) = outcome.failure else { return Ok(Status::Success) };
        // Each side of a desync verifies where it was made.
        let recording = recording.filter(|_| failure.kind != FailureKind::Desynced);
        let replay = recording.map(|path| self.replayer.command_on("verify", &path));
        let error = Error::from(failure).within(&outcome.game);
        Err(replay.iter().fold(error, |error, it| error.with_help(format!("`{it}` replays it"))))
    }

    pub(super) fn soak(&self, arguments: SoakArguments) -> Result<Status, Error> {
        let SoakArguments { game, seeds, frames, setup, online, jobs, shard, out, force } =
            arguments;
        let first_game = self.replayer.games().iter().next().map(|entry| entry.info().name);
        let game = game.unwrap_or_else(|| first_game.unwrap_or_default().to_owned());
        let (number, shards) = shard.unwrap_or((1, 1));
        let players = if online { self.replayer.games().get(&game)?.info().max_players } else { 1 };
        let soak = Soak::new(&game, seeds, frames);
        #[cfg(feature = "online")]
        let soak = if online { soak.online() } else { soak };
        #[cfg(not(feature = "online"))]
        if online {
            return Err(super::online_flags::lacks_online_play());
        }
        let soak = soak
            .players(setup.players.unwrap_or(players))
            .jobs(jobs.map_or(0, |jobs| jobs.get().into()))
            .shard(number, shards)
            .out(out, Existing::replace_if(force));
        let soak =
            setup.options.into_iter().fold(soak, |soak, (name, value)| soak.set(name, value));
        let report = self.replayer.soak(soak)?;

        for SoakFailure { seed, failure, found_at_frame, command, .. } in &report.failures {
            let shrunk = (failure.frame < *found_at_frame)
                .then(|| format!("\n  shrunk from {}", count(found_at_frame, "frame")));
            let shrunk = shrunk.unwrap_or_default();
            self.console.text(format!("seed {seed}: {failure}{shrunk}\n  replay: {command}"))?;
        }
        report.notes.iter().for_each(|note| self.console.warn(note));
        if let Some(last) = report.failures.last().filter(|_| report.stopped_early) {
            self.console.warn(format!("the seeds after {} were not run, as it hung", last.seed));
        }
        let (runs, failures) = (count(report.runs, "run"), count(report.failures.len(), "failure"));
        self.console.text(format!("{game}: {runs} of {}, {failures}", count(frames, "frame")))?;
        let failures: Value = report.failures.iter().map(soak_failure_json).collect();
        self.console.object(json!({
            "game": game,
            "runs": report.runs,
            "stopped_early": report.stopped_early,
            "failures": failures,
        }))?;
        Ok(Status::failed_if(!report.failures.is_empty()))
    }
}

pub(super) fn run_of(arguments: RunArguments) -> Result<Run, Error> {
    let RunArguments {
        game,
        seed,
        setup,
        stored,
        load,
        frames,
        script,
        bot,
        random,
        record,
        force,
        online: _,
    } = arguments;
    let mut run = game.map_or_else(Run::new, Run::game);
    run = seed.into_iter().fold(run, Run::seed);
    run = setup.players.into_iter().fold(run, Run::players);
    run = setup.options.into_iter().fold(run, |run, (name, value)| run.set(name, value));
    run = stored.map(read_stored).transpose()?.into_iter().fold(run, Run::stored);
    run = load.into_iter().fold(run, Run::load);
    run = frames.into_iter().fold(run, Run::frames);
    run = record.into_iter().fold(run, |run, path| run.record(path, Existing::replace_if(force)));
    Ok(match script {
        Some(path) => run.script(read_script(&path)?),
        None if bot => run.bot(),
        None if random => run.random(),
        None => run,
    })
}

fn read_script(path: &Path) -> Result<Script, Error> {
    const NAME: &str = "standard input";
    if path != Path::new("-") {
        return Script::read(path);
    }
    let mut bytes = Vec::new();
    let read = io::stdin().take(TEXT_LIMIT_BYTES + 1).read_to_end(&mut bytes);
    read.map_err(|error| io_error(Path::new(NAME), "read", &error))?;
    Script::from_bytes(&bytes, Some(NAME))
}

fn soak_failure_json(found: &SoakFailure) -> Value {
    let SoakFailure { failure, seed, found_at_frame, recording, command, .. } = found;
    found_failure_json(failure, *seed, *found_at_frame, recording.as_deref(), Some(command))
}
