//! `games`, `info`, `dump`, `script` and `assets`: the commands that only show something.

use super::{
    Context,
    arguments::{DumpArguments, Entity},
    output::{Status, failure_json},
};
use crate::{
    format::Mark,
    input::script::write_script,
    recording::{Ending, Recording},
    text::{count, describe_setup},
    tools::{asset_report::AssetReport, diff::RunFile},
};
use ratchet_host::{is_stored, read_stored};
use ratchet_sim::{DumpOptions, Error, ErrorKind, GameInfo, SavedState, StoredValues};
use serde_json::{Value, json};
use std::path::Path;

const MARKS_SHOWN: usize = 40;
const STORED_FIELDS_SHOWN: usize = 40;
const SCRIPT_BUFFER_BYTES: usize = 64 << 10;

impl Context {
    pub(super) fn games(&self) -> Result<Status, Error> {
        let games: Vec<&GameInfo> =
            self.replayer.games().iter().map(|entry| entry.info()).collect();
        games.iter().try_for_each(|info| self.console.text(game_text(info)))?;
        let games: Value = games.into_iter().map(game_json).collect();
        self.console.object(json!({ "games": games })).map(|()| Status::Success)
    }

    pub(super) fn info(&self, path: &Path) -> Result<Status, Error> {
        if is_stored(path) {
            let stored = read_stored(path)?;
            return self.show(
                stored_rows(&stored),
                json!({ "kind": "stored", "stored": stored_json(&stored) }),
            );
        }
        let (rows, object) = match self.open_either(path)? {
            RunFile::Recording(recording) => {
                let marks = recording.marks()?;
                (recording_rows(&recording, &marks), recording_json(&recording, &marks))
            }
            RunFile::Snapshot(state) => (snapshot_rows(&state), snapshot_json(&state)),
        };
        self.show(rows, object)
    }

    fn show(&self, rows: Rows, object: Value) -> Result<Status, Error> {
        let lines = rows.into_iter().map(|(label, value)| format!("{label:<10} {value}\n"));
        self.console.text(String::from_iter(lines))?;
        self.console.object(object).map(|()| Status::Success)
    }

    pub(super) fn dump(&self, arguments: DumpArguments) -> Result<Status, Error> {
        let DumpArguments { file, frame, sections, entities, particles, tiles } = arguments;
        let (state, failure) = match (self.open_either(&file)?, frame) {
            (RunFile::Recording(recording), frame) => {
                let frame =
                    frame.map_or(Ok(recording.last_frame()), |it| recording.find_frame(&it));
                self.replayer.replayed_state(&recording, frame?)?
            }
            (RunFile::Snapshot(state), Some(frame)) if frame.parse() != Ok(state.frame()) => {
                let message = format!("is a snapshot of frame {}, not of {frame}", state.frame());
                return Err(Error::new(ErrorKind::Usage, message).in_file(file.display()));
            }
            (RunFile::Snapshot(state), _) => (state, None),
        };
        let options = DumpOptions::new().particles(particles).tiles(tiles);
        let options = sections.into_iter().fold(options, DumpOptions::section);
        for &entity in &entities {
            require_generation(&state, entity).map_err(|error| error.in_file(file.display()))?;
        }
        let options = entities.iter().map(|it| it.index).fold(options, DumpOptions::entity);
        let dump = state.dump(&options).map_err(|error| error.in_file(file.display()))?;

        self.console.text(&dump)?;
        let (frame, hash) = (state.frame(), state.hash().to_string());
        self.console
            .object(json!({ "game": state.game(), "frame": frame, "hash": hash, "dump": dump }))?;
        let Some(failure) = failure else { return Ok(Status::Success) };
        let error = Error::from(failure).in_file(file.display());
        Err(error
            .with_help("the state shown is what today's game makes of it, not the recorded one"))
    }

    pub(super) fn script(&self, path: &Path) -> Result<Status, Error> {
        let recording = self.open(path)?;
        let (mut text, mut printed) = (String::new(), Ok(()));
        write_script(&recording, |line| {
            if !self.console.json && text.len() >= SCRIPT_BUFFER_BYTES {
                printed = printed.clone().and_then(|()| self.console.text(&text));
                text.clear();
            }
            text.extend([line, "\n"]);
        })?;
        printed.and_then(|()| self.console.text(&text))?;
        let (game, frames) = (recording.game(), recording.frames());
        self.console.object(json!({ "game": game, "frames": frames, "script": text }))?;
        Ok(Status::Success)
    }

    pub(super) fn assets(&self, path: &Path) -> Result<Status, Error> {
        let report = AssetReport::read(path)?;
        report.warnings().iter().for_each(|warning| self.console.warn(warning));
        self.console.text(&report)?;
        self.console.object(report.json()).map(|()| Status::Success)
    }
}

/// A dump picks entities by index alone, so its heading tells which generation has this one.
fn require_generation(
    state: &SavedState,
    Entity { index, generation }: Entity,
) -> Result<(), Error> {
    let Some(generation) = generation else { return Ok(()) };
    let wanted = format!("{index}v{generation}");
    let dump = state.dump(&DumpOptions::new().entity(index)).unwrap_or_default();
    let alive = dump.lines().find_map(|line| line.strip_prefix("entity "));
    // The first generation is shown with no suffix.
    if alive.is_some_and(|id| id == wanted || format!("{id}v1") == wanted) {
        return Ok(());
    }
    let message = format!("entity {wanted} is not alive at frame {}", state.frame());
    let error = Error::new(ErrorKind::Usage, message);
    Err(alive.iter().fold(error, |error, id| error.with_help(format!("entity {id} has its index"))))
}

fn game_text(info: &GameInfo) -> String {
    let about = if info.about.is_empty() { String::new() } else { format!(": {}", info.about) };
    let actions: Vec<&str> = info.actions.iter().map(|action| action.name()).collect();
    let actions = if actions.is_empty() { "none".to_owned() } else { actions.join(", ") };
    let mut text = format!("{}{about}\n  actions  {actions}", info.name);
    if info.max_players > 1 {
        text += &format!("\n  players  1 to {}", info.max_players);
    }
    if info.reads_text {
        text += "\n  reads    typed text";
    }
    if info.reads_any_button {
        text += "\n  reads    any button";
    }
    text.extend(info.options.iter().map(|option| format!("\n  option   {option}")));
    text
}

fn game_json(info: &GameInfo) -> Value {
    let options =
        info.options.iter().map(|it| json!({ "name": it.name(), "default": it.default_value() }));
    json!({
        "name": info.name,
        "about": info.about,
        "rules_version": info.rules_version,
        "tick_rate": info.tick_rate,
        "max_players": info.max_players,
        "reads_text": info.reads_text,
        "reads_any_button": info.reads_any_button,
        "actions": Value::from_iter(info.actions.iter().map(|action| action.name())),
        "options": Value::from_iter(options),
    })
}

type Rows = Vec<(&'static str, String)>;

fn versions(game: &str, rules_version: u32, engine_rules_version: u32) -> String {
    format!("{game}, rules version {rules_version}, engine rules version {engine_rules_version}")
}

fn recording_rows(recording: &Recording, marks: &[Mark]) -> Rows {
    let header = recording.header();
    let seconds = recording.frames() / recording.tick_rate();
    let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    let actions: Vec<&str> = header.actions.iter().map(|(_, name)| &**name).collect();
    let mut rows = vec![
        ("game", versions(&header.game, header.rules_version, header.engine_rules_version)),
        ("setup", describe_setup(recording.setup())),
        ("actions", actions.join(", ")),
        ("assets", count(header.fingerprints.len(), "fingerprint")),
        ("frames", format!("{} ({time} at {} a second)", recording.frames(), header.tick_rate)),
    ];
    if header.starts_from_snapshot {
        let (first, last) = (recording.first_frame(), recording.last_frame());
        rows.push(("start", format!("a snapshot of frame {first}, so the last frame is {last}")));
    }
    if !header.stored.is_empty() {
        rows.extend(stored_rows(&header.stored));
    }
    rows.push(("hash", recording.last_hash().to_string()));
    rows.push(("state", ending_text(recording)));
    let shown = marks.iter().take(MARKS_SHOWN);
    rows.extend(shown.map(|mark| ("mark", format!("frame {}: {}", mark.frame, mark.name))));
    if marks.len() > MARKS_SHOWN {
        rows.push(("", format!("and {} more; --json lists them", marks.len() - MARKS_SHOWN)));
    }
    rows
}

fn stored_rows(stored: &StoredValues) -> Rows {
    let text = if stored.is_empty() { "nothing".to_owned() } else { stored.to_string() };
    let mut lines = text.lines();
    let shown = lines.by_ref().take(STORED_FIELDS_SHOWN);
    let mut rows = Rows::from_iter(shown.map(|line| ("stored", line.to_owned())));
    if let more @ 1.. = lines.count() {
        rows.push(("", format!("and {more} more; --json lists them")));
    }
    rows
}

/// Each line of their dump.
fn stored_json(stored: &StoredValues) -> Value {
    stored.to_string().lines().collect()
}

fn ending_text(recording: &Recording) -> String {
    match recording.ending() {
        Ending::Finished => "complete".to_owned(),
        Ending::Failed(failure) => format!("complete, and ends in a failure: {failure}"),
        Ending::CutShort if recording.pending_input().is_some() => {
            format!("cut short, in the step after frame {}", recording.last_frame())
        }
        Ending::CutShort => "cut short".to_owned(),
        Ending::Damaged => "damaged".to_owned(),
    }
}

fn recording_json(recording: &Recording, marks: &[Mark]) -> Value {
    let header = recording.header();
    let (state, failure) = match recording.ending() {
        Ending::Finished => ("complete", None),
        Ending::Failed(failure) => ("complete", Some(failure_json(failure))),
        Ending::CutShort => ("cut_short", None),
        Ending::Damaged => ("damaged", None),
    };
    let fingerprints =
        header.fingerprints.iter().map(|(name, bits)| (name, format!("{bits:016x}")));
    json!({
        "kind": "recording",
        "game": header.game,
        "rules_version": header.rules_version,
        "engine_rules_version": header.engine_rules_version,
        "seed": header.setup.seed,
        "players": header.setup.players,
        "options": header.setup.options,
        "stored": stored_json(&header.stored),
        "tick_rate": header.tick_rate,
        "actions": Value::from_iter(header.actions.iter().map(|(_, name)| &**name)),
        "assets": Value::from_iter(fingerprints),
        "frames": recording.frames(),
        "first_frame": recording.first_frame(),
        "last_frame": recording.last_frame(),
        "hash": recording.last_hash().to_string(),
        "complete": recording.damage().is_none(),
        "state": state,
        "failure": failure,
        "marks": marks_json(marks),
    })
}

pub(super) fn marks_json(marks: &[Mark]) -> Value {
    marks.iter().map(|mark| json!({ "frame": mark.frame, "name": mark.name })).collect()
}

fn snapshot_rows(state: &SavedState) -> Rows {
    vec![
        ("game", versions(state.game(), state.rules_version(), state.engine_rules_version())),
        ("setup", describe_setup(state.setup())),
        ("snapshot", format!("frame {}", state.frame())),
        ("hash", state.hash().to_string()),
    ]
}

fn snapshot_json(state: &SavedState) -> Value {
    json!({
        "kind": "snapshot",
        "game": state.game(),
        "rules_version": state.rules_version(),
        "engine_rules_version": state.engine_rules_version(),
        "seed": state.setup().seed,
        "players": state.setup().players,
        "options": state.setup().options,
        "frames": 0,
        "first_frame": state.frame(),
        "last_frame": state.frame(),
        "hash": state.hash().to_string(),
        "complete": true,
        "state": "complete",
        "failure": null,
        "marks": [],
    })
}
