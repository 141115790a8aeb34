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

pub(super) fn changed_versions(recording: &Recording, info: &GameInfo) -> Vec<String> {
    let header = recording.header();
    let versions = [
        ("the engine's", header.engine_rules_version, ENGINE_RULES_VERSION),
        (&format!("{}'s", info.name), header.rules_version, info.rules_version),
    ];
    let changed = versions.into_iter().filter(|(_, recorded, present)| recorded != present);
    changed
        .map(|(whose, recorded, present)| {
            format!("it was recorded with {whose} rules version {recorded}, and this is {present}")
        })
        .collect()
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
