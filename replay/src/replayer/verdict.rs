//! What a verification found, and the notes that may explain it.

use crate::{failure::Failure, recording::Recording, text::count};
use ratchet_sim::{ENGINE_RULES_VERSION, Error, GameInfo, StateHash};
use std::path::Path;

/// What [`Replayer::verify`](crate::Replayer::verify) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// How many steps the recording holds intact.
    pub frames: u32,
    /// The recorded hash of the last of them.
    pub hash: StateHash,
    /// The first thing that went wrong in the replay.
    pub failure: Option<Failure>,
    /// What is wrong with the file, if it is cut short or damaged.
    pub damage: Option<Error>,
    /// What may explain the result, such as a rules version that has changed.
    pub notes: Vec<String>,
}

impl Verdict {
    /// Whether the file is whole and every frame matches.
    pub fn is_ok(&self) -> bool {
        self.failure.is_none() && self.damage.is_none()
    }

    /// The engine's own error, if that is what stopped the replay.
    pub(crate) fn unless_refused(self) -> Result<Self, Error> {
        Ok(Self { failure: self.failure.map(Failure::unless_refused).transpose()?, ..self })
    }

    /// The result as `verify` prints it. A damaged file whose intact part matches has none.
    pub(crate) fn report(&self, path: &Path) -> Option<String> {
        let result = match (&self.failure, &self.damage) {
            (Some(failure), _) => failure.to_string(),
            (None, None) => format!("ok, {}, hash {}", count(self.frames, "frame"), self.hash),
            (None, Some(_)) => return None,
        };
        let notes: String = self.notes.iter().map(|note| format!("\n  note: {note}")).collect();
        Some(format!("{}: {result}{notes}", path.display()))
    }
}

/// For each rules version of the engine after the first, the wrong results that it corrected.
const CORRECTIONS: [&str; ENGINE_RULES_VERSION as usize - 1] =
    ["walks down stairs, at leaning walls and under slanted ceilings; moves at exact fits and \
     symmetric squeezes; rays from a tile seam; and some sprite sheets and Tiled maps"];

/// An earlier engine is left to [`corrections_since`], as most of its recordings still verify.
pub(super) fn changed_versions(recording: &Recording, info: &GameInfo) -> Vec<String> {
    let (engine, game) =
        (recording.header().engine_rules_version, recording.header().rules_version);
    let mut notes = Vec::new();
    if !(1..=ENGINE_RULES_VERSION).contains(&engine) {
        notes.push(changed_version("the engine", engine, ENGINE_RULES_VERSION));
    }
    if game != info.rules_version {
        notes.push(changed_version(info.name, game, info.rules_version));
    }
    notes
}

/// What may explain a failure, if an earlier engine made the recording.
pub(super) fn corrections_since(recording: &Recording) -> Vec<String> {
    let recorded = recording.header().engine_rules_version;
    if !(1..ENGINE_RULES_VERSION).contains(&recorded) {
        return Vec::new();
    }
    let since = (2..).zip(CORRECTIONS).filter(|&(version, _)| version > recorded);
    let mut notes = vec![changed_version("the engine", recorded, ENGINE_RULES_VERSION)];
    notes.extend(since.map(|(version, cases)| format!("version {version} corrected {cases}")));
    notes.push(
        "if the run meets one of those, check that it still plays as it should, and `bless` it; \
         Ratchet's docs/determinism.md lists them, under \"Corrected results\""
            .to_owned(),
    );
    notes
}

fn changed_version(owner: &str, recorded: u32, present: u32) -> String {
    format!("it was recorded with {owner}'s rules version {recorded}, and this is {present}")
}

pub(super) fn renumbered_actions(recording: &Recording, info: &GameInfo) -> Option<String> {
    recording.header().actions.iter().find_map(|(recorded, name)| {
        let present = info.actions.iter().find(|action| action.name() == name)?.number();
        (present != *recorded).then(|| {
            format!(
                "the action {name} was number {recorded} and is now {present}; `bless` follows it"
            )
        })
    })
}
