//! Replaying a recording and comparing every frame.

use super::{
    Replayer,
    sync::{SOAK_RELOAD_FRAMES, Twin},
};
use crate::{
    failure::{Failure, FailureKind},
    format::Mark,
    guard,
    recording::{Cursor, Recording},
    text::count,
};
use ratchet_sim::{ENGINE_RULES_VERSION, Error, GameInfo, InputFrame, Simulation, StateHash};
use std::path::Path;

/// What [`Replayer::verify`] found.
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

/// What a replay does besides comparing hashes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras {
    pub sync: bool,
    /// Only on request, so that the memory of a plain replay does not grow with its length.
    pub keep_marks: bool,
}

/// The game at the end of a replay, and the marks that it made on the way if they were kept.
pub(crate) struct Replayed {
    pub simulation: Simulation,
    pub marks: Vec<Mark>,
}

/// Why a replay stopped short.
enum Stop {
    Failed(Failure),
    /// The simulation is kept, to go on to the next keyframe.
    Diverged(Box<Simulation>),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl Replayer {
    /// Replays a recording, comparing the hash and checking the invariants of every frame.
    ///
    /// If the recorded run crashed or hung in a step, it takes that step too. The error is for a
    /// replay that cannot be made at all, as when the game or one of its sprites is unknown.
    pub fn verify(&self, recording: &Recording) -> Result<Verdict, Error> {
        Ok(self.replay(recording, Extras::default())?.0)
    }

    /// Verifies, and on every frame also loads a copy from bytes and steps that too.
    ///
    /// This exposes state kept outside the World, and names the fields that it reaches.
    pub fn verify_sync(&self, recording: &Recording) -> Result<Verdict, Error> {
        Ok(self.replay(recording, Extras { sync: true, ..Extras::default() })?.0)
    }

    /// The verdict, and the game at the end if it got there.
    pub(crate) fn replay(
        &self,
        recording: &Recording,
        Extras { sync, keep_marks }: Extras,
    ) -> Result<(Verdict, Option<Replayed>), Error> {
        let info = self.game_of(recording.game(), recording.path())?.info();
        let recorded_failure = recording.failure();
        let was_unsynced = recorded_failure.is_some_and(|it| it.kind == FailureKind::Unsynced);
        let (shared, sync) = (recording.clone(), sync || was_unsynced);
        let replayed = self.watch(move |replayer| {
            let replayed = replay_frames(replayer, &shared, sync.then_some(1), keep_marks)?;
            // Some faults show only a few steps after a load, as the soak that found them saw it.
            if was_unsynced {
                replay_frames(replayer, &shared, Some(SOAK_RELOAD_FRAMES), false)?;
            }
            Ok(replayed)
        });

        let mut notes = changed_versions(recording, info);
        let (failure, replayed) = match replayed.unwrap_or_else(|hang| Err(hang.into())) {
            Ok(replayed) => {
                if let Some(failure) = recorded_failure {
                    notes.push(format!("this no longer happens: {failure}"));
                    notes.extend(renumbered_actions(recording, info));
                }
                (None, Some(replayed))
            }
            Err(Stop::Diverged(simulation)) => {
                notes.extend(renumbered_actions(recording, info));
                let failure = self.explain(recording, *simulation, &mut notes);
                (Some(failure.with_help(self.divergence_help(recording, sync))), None)
            }
            Err(Stop::Failed(failure)) if failure.kind == FailureKind::AssetChanged => {
                (Some(failure.with_help(self.bless_help("bless", recording))), None)
            }
            Err(Stop::Failed(failure)) => {
                (Some(failure.in_file(recording.path()).unless_refused()?), None)
            }
        };
        let (frames, hash, damage) =
            (recording.frames(), recording.last_hash(), recording.damage());
        Ok((Verdict { frames, hash, failure, damage, notes }, replayed))
    }

    /// Plays on from a divergence to the next keyframe, the nearest recorded state to compare with.
    fn explain(
        &self,
        recording: &Recording,
        mut simulation: Simulation,
        notes: &mut Vec<String>,
    ) -> Failure {
        let failure = Failure::diverged(simulation.frame());
        let mut keyframes = recording.keyframes_from(failure.frame).iter();
        let Some(recorded) = keyframes.find_map(|keyframe| recording.state_at(keyframe).ok())
        else {
            notes.push("no keyframe follows, so the fields cannot be named".to_owned());
            return failure;
        };
        let (fields_frame, steps) = (recorded.frame(), Cursor::at(recording, failure.frame));
        let compared = self.watch(move |_| {
            for step in steps.take((fields_frame - simulation.frame()) as usize) {
                guard::step(&mut simulation, &step?.input)?;
            }
            Ok::<_, Error>(guard::save(&simulation)?.diff(&recorded))
        });
        let fields = compared.map_err(Error::from).flatten().inspect_err(|error| {
            notes.push(format!("the keyframe at frame {fields_frame} was not reached: {error}"));
        });
        if fields.as_ref().is_ok_and(Vec::is_empty) {
            notes.push(format!("by the next keyframe, at frame {fields_frame}, they agree again"));
        }
        Failure { fields: fields.unwrap_or_default(), fields_frame, ..failure }
    }

    fn divergence_help(&self, recording: &Recording, sync: bool) -> String {
        let otherwise = if sync { "" } else { "; if nothing has changed, try `verify --sync`" };
        format!("{}{otherwise}", self.bless_help("bless", recording))
    }
}

fn replay_frames(
    replayer: &Replayer,
    recording: &Recording,
    reload_frames: Option<u32>,
    keep_marks: bool,
) -> Result<Replayed, Stop> {
    let mut simulation = replayer.start_recorded(recording)?;
    if let Some(failure) = recording.header().changed_asset(&simulation) {
        return Err(failure.into());
    }
    if guard::hash(&simulation)? != recording.header().first_hash {
        return Err(Stop::Diverged(Box::new(simulation)));
    }
    guard::check(&simulation)?;
    let twin = reload_frames
        .map(|frames| replayer.start_recorded(recording).map(|it| Twin::new(it, frames)));
    let (mut twin, mut marks) = (twin.transpose()?, Vec::new());
    if keep_marks && !recording.header().starts_from_snapshot {
        marks.extend(Mark::made_by(&simulation));
    }
    let mut step = |simulation: &mut Simulation, input: &InputFrame| {
        let hash = match &mut twin {
            Some(twin) => twin.step(simulation, input),
            None => guard::step(simulation, input).and_then(|()| guard::hash(simulation)),
        };
        if keep_marks {
            marks.extend(Mark::made_by(simulation));
        }
        hash
    };

    for (done, recorded) in (0..recording.frames()).zip(Cursor::at(recording, simulation.frame())) {
        replayer.report_frames(done, recording.frames());
        let recorded = recorded.map_err(|error| Failure::refused(simulation.frame(), error))?;
        if step(&mut simulation, &recorded.input)? != recorded.hash {
            return Err(Stop::Diverged(Box::new(simulation)));
        }
        guard::check(&simulation)?;
    }
    if let Some(input) = recording.pending_input() {
        step(&mut simulation, input)?;
        guard::check(&simulation)?;
    } else if recording.failure().is_some_and(|it| it.frame > recording.last_frame()) {
        // A step that failed before it had any input failed in the bot.
        guard::bot_input(&simulation)?;
    }
    Ok(Replayed { simulation, marks })
}

fn changed_versions(recording: &Recording, info: &GameInfo) -> Vec<String> {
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

fn renumbered_actions(recording: &Recording, info: &GameInfo) -> Option<String> {
    recording.header().actions.iter().find_map(|(recorded, name)| {
        let present = info.actions.iter().find(|action| action.name() == name)?.number();
        (present != *recorded).then(|| {
            format!(
                "the action {name} was number {recorded} and is now {present}; `bless` follows it"
            )
        })
    })
}
