//! Mending input that no longer reaches its marks.

use super::{
    search::{Ground, Guide, Hold, Purpose, Search, Tape},
    settings::Explore,
};
use crate::{
    failure::Failure,
    guard::guard,
    recording::Recording,
    replayer::{Progress, Replayer},
    tools::trial::Start,
};
use ratchet_sim::{
    __survey::{Reading, Sort, Survey},
    Error, InputFrame,
};
use std::{collections::BTreeSet, fmt, ops::Range};

/// Once it has a way, it looks for one with fewer edits for as long again, and at least this long.
const LEAST_POLISH_STEPS: u64 = 300_000;
/// How many of a long recording's keyframes are read to find its steady fields.
const MOST_KEYFRAMES: usize = 64;

/// What came of a search for input that reaches a recording's marks again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repair {
    /// How many steps it took.
    pub steps: u64,
    /// How the input was changed, in order. It is empty if no way was found.
    pub changes: Vec<InputChange>,
    /// The panics, hangs and broken invariants that the search ran into, and went round.
    pub failures: Vec<Failure>,
}

/// A stretch of a recording's input that a repair has replaced. Either side may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputChange {
    /// The frames whose input is gone, as the old recording counted them.
    pub old_frames: Range<u32>,
    /// The frames whose input is new, as the new recording counts them.
    pub new_frames: Range<u32>,
}

impl fmt::Display for InputChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // As a script would have it.
        let name = |frames: &Range<u32>| match frames.len() {
            1 => format!("frame {}", frames.start),
            _ => format!("frames {}-{}", frames.start, frames.end.saturating_sub(1)),
        };
        let Self { old_frames: old, new_frames: new } = self;
        match (old.is_empty(), new.is_empty()) {
            (true, _) => write!(f, "added {}", name(new)),
            (_, true) => write!(f, "dropped old {}", name(old)),
            _ => write!(f, "replaced old {} with {}", name(old), name(new)),
        }
    }
}

impl Replayer {
    /// Looks for input close to `old` that makes the recording's marks, in their order.
    pub(crate) fn mend(
        &self,
        recording: &Recording,
        start: &Start,
        old: &Tape,
        steps: u64,
    ) -> Result<(Option<Tape>, Repair), Error> {
        let (players, first_frame) = (start.setup.players, recording.first_frame());
        let mut seen = BTreeSet::new();
        let marks = recording.marks()?.into_iter().filter(|it| seen.insert(it.name.clone()));
        let marks = marks.filter(|mark| mark.frame > first_frame);
        let goals = Vec::from_iter(marks.map(|mark| (mark.name, mark.frame - first_frame)));
        let mut repair = Repair { steps: 0, changes: Vec::new(), failures: Vec::new() };
        let Some(&(_, last_goal_frame)) = goals.last() else { return Ok((None, repair)) };

        // First for a run that is as clean as the old one, and failing that for any.
        let steady = self.steady_fields(recording, start)?;
        let tries =
            [(!steady.is_empty()).then_some((steady, steps / 2)), Some((Vec::new(), steps))];
        for (steady, until_steps) in tries.into_iter().flatten() {
            let purpose = Purpose::FewestEdits;
            let guide = Guide { tape: old.clone(), goals: goals.clone(), steady, purpose };
            let search = self.search_near(guide, start, repair.steps..until_steps, steps)?;
            repair.steps += search.steps;
            repair.failures = Vec::from_iter(search.accidents.iter().map(|it| it.failure.clone()));
            if let Some(finish) = &search.finish {
                let mut new = finish.tape(players);
                let mut kept_from = last_goal_frame;
                for hold in old.holds(last_goal_frame..old.frames()) {
                    new.push(&Hold { kept_from: Some(kept_from), ..hold });
                    kept_from += hold.frames;
                }
                repair.changes = changes(old, &new, first_frame);
                return Ok((Some(new), repair));
            }
            if search.has_hung() {
                break;
            }
        }
        Ok((None, repair))
    }

    /// Spends this part of the `total` steps.
    fn search_near(
        &self,
        guide: Guide,
        start: &Start,
        part: Range<u64>,
        total: u64,
    ) -> Result<Search, Error> {
        let ground = Ground {
            start: start.clone(),
            guide: Some(guide),
            // A hint would hide the steady fields.
            heeds_hint: false,
            keeps_track: false,
            timeout: self.timeout,
            wanted: Vec::new(),
        };
        let mut search = Search::new(ground, Explore::new().means(start.setup.seed))?;
        let steps = part.end.saturating_sub(part.start);
        let report = |search: &Search| {
            self.report(Progress { done: part.start + search.steps, total, unit: "steps" });
        };
        search.follow_guide();
        search.run(steps, |search| {
            report(search);
            search.finish.is_some()
        });
        let polish_steps = search.steps + search.steps.max(LEAST_POLISH_STEPS);
        search.run(polish_steps.min(steps), |search| {
            report(search);
            false
        });
        Ok(search)
    }

    /// The numbers of the game's struct that are the same in all of a recording's keyframes, such
    /// as a count of falls that stays at 0. A run has gone astray once it changes one.
    fn steady_fields(&self, recording: &Recording, start: &Start) -> Result<Vec<Reading>, Failure> {
        let (recording, start) = (recording.clone(), start.clone());
        let read = self.watch(move |_| {
            let (mut simulation, mut survey) = (start.simulation()?, Survey::default());
            guard(simulation.frame(), || {
                survey.take(&simulation, false);
                Ok(())
            })?;
            let mut steady = survey.readings.clone();
            steady.retain(|it| it.is_of_game && it.sort == Sort::Number && it.pattern == 0);
            let keyframes = recording.keyframes();
            let stride = keyframes.len().div_ceil(MOST_KEYFRAMES).max(1);
            for keyframe in keyframes.iter().rev().step_by(stride) {
                let loaded = guard(keyframe.frame, || {
                    simulation.load(&recording.state_at(keyframe)?)?;
                    survey.take(&simulation, false);
                    Ok(())
                });
                // A state that today's game cannot load shows nothing to be steady.
                steady.retain(|it| loaded.is_ok() && survey.readings.contains(it));
            }
            Ok(steady)
        });
        read.flatten()
    }
}

/// The stretches between the parts of `new` that were kept from `old`.
fn changes(old: &Tape, new: &Tape, first_frame: u32) -> Vec<InputChange> {
    let input_at = |tape: &Tape, frame: u32| tape.holds(frame..frame + 1).next().map(|it| it.input);
    let is_same = |old_frame, new_frame| input_at(old, old_frame) == input_at(new, new_frame);
    let end = Hold { input: InputFrame::default(), frames: 0, kept_from: Some(old.frames()) };
    let (mut changes, mut frame, mut old_end, mut new_end) = (Vec::new(), 0, 0, 0);
    for Hold { frames, kept_from, .. } in new.holds(0..new.frames()).chain([end]) {
        // Old input that is played a second time counts as new.
        let repeated =
            kept_from.map_or(frames, |first| u32::saturating_sub(old_end, first).min(frames));
        if let Some(first) = kept_from.filter(|_| repeated < frames || frames == 0) {
            let (mut gone, mut come) = (old_end..first + repeated, new_end..frame + repeated);
            while !gone.is_empty() && !come.is_empty() && is_same(gone.start, come.start) {
                (gone.start, come.start) = (gone.start + 1, come.start + 1);
            }
            while !gone.is_empty() && !come.is_empty() && is_same(gone.end - 1, come.end - 1) {
                (gone.end, come.end) = (gone.end - 1, come.end - 1);
            }
            if !gone.is_empty() || !come.is_empty() {
                let [old_frames, new_frames] =
                    [gone, come].map(|it| first_frame + it.start..first_frame + it.end);
                changes.push(InputChange { old_frames, new_frames });
            }
            (old_end, new_end) = (first + frames, frame + frames);
        }
        frame += frames;
    }
    changes
}
