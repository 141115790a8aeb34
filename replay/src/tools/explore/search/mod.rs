//! The search: keep a state for each cell, go back to a little-tried one, and play on at random.
//!
//! ```text
//!          ┌──────────── plan: which states, in what style ◀────────────┐
//!          ▼                                                            │
//! crew ─▶ rollout: restore, play with hands, look ─▶ cells ─▶ finds ─▶ archive
//!                                             └────▶ lens: which fields matter
//! ```
//!
//! It follows Go-Explore (Ecoffet et al., 2021), and its hints follow IJON (Aschermann et al.,
//! 2020).

mod archive;
mod cells;
mod crew;
mod ground;
mod guide;
mod hands;
mod key_map;
mod lens;
mod plan;
mod rollout;
mod sights;
mod spot;
mod tape;
mod task;
mod track;

pub(super) use ground::Ground;
pub(super) use guide::{Guide, Purpose};
pub(super) use spot::Spot;
pub(crate) use tape::{Hold, Tape};
pub(super) use track::{Chapter, Track};

use crate::{
    failure::{Failure, FailureKind},
    guard::{self, guard, watchdog},
    tools::trial::signature,
};
use archive::{Archive, Filed};
use crew::Crew;
use ground::Knowledge;
use hands::Style;
use lens::Lens;
use plan::Planner;
use ratchet_sim::{__survey::Survey, Error, Event, Rng};
use spot::{Course, Snapshots};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};
use task::{Haul, Kind, Task};

/// About what a cell takes with its spots and their input, and without their snapshots.
const CELL_BYTES: u64 = 1024;
const LEAST_CELLS: u64 = 8192;
/// A game may put a score in a mark's name, and each mark costs a recording.
pub(super) const MOST_MARKS: usize = 200;
const MOST_FAILURES: usize = 20;

/// What a search may use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Means {
    pub seed: u64,
    pub jobs: usize,
    pub memory_bytes: u64,
}

/// The quickest way that is known to a mark.
pub(super) struct Arrival {
    /// How many steps the search had taken when it first made the mark.
    pub steps: u64,
    pub spot: Arc<Spot>,
}

/// The quickest way that is known to one fault.
pub(super) struct Accident {
    pub steps: u64,
    pub failure: Failure,
    pub tape: Tape,
}

pub(super) struct Search {
    pub steps: u64,
    pub marks: BTreeMap<String, Arrival>,
    pub accidents: Vec<Accident>,
    /// The first failure outside a step.
    pub mishap: Option<Failure>,
    /// The best run that makes all the guide's marks.
    pub finish: Option<Arc<Spot>>,
    pub track: Track,
    ground: Arc<Ground>,
    crew: Crew,
    knowledge: Arc<Knowledge>,
    snapshots: Snapshots,
    start: Arc<Spot>,
    rng: Rng,
}

impl Search {
    pub fn new(ground: Ground, means: Means) -> Result<Self, Error> {
        let ground = Arc::new(ground);
        let shared = Arc::clone(&ground);
        let begun = watchdog::watch(ground.timeout, move || {
            let simulation = shared.start.simulation()?;
            guard::hash(&simulation).and_then(|_| guard::check(&simulation))?;
            let mut survey = Survey::default();
            let snapshot = guard(simulation.frame(), || {
                survey.take(&simulation, shared.heeds_hint);
                Ok(simulation.snapshot())
            })?;
            Ok((simulation, survey, snapshot))
        });
        let (simulation, survey, snapshot) = begun.flatten()?;
        let mut lens = Lens::new(ground.info().canvas.y.to_int());
        lens.note_values(&survey.readings, survey.is_hint);
        let mut course = Course { level: Survey::level(simulation.world()), ..Course::default() };
        let first_marks =
            Vec::from_iter(simulation.events().iter().filter_map(|event| match event {
                Event::Mark(name) if ground.start.state.is_none() => Some(name.to_string()),
                _ => None,
            }));
        first_marks.iter().for_each(|name| course.mark = spot::mark_hash(name));
        let start = Spot::start(course, snapshot);
        let arrival = |name| (name, Arrival { steps: 0, spot: Arc::clone(&start) });
        let archive = Archive::new((means.memory_bytes / 2 / CELL_BYTES).max(LEAST_CELLS) as usize);
        Ok(Self {
            steps: 0,
            marks: first_marks.into_iter().map(arrival).collect(),
            accidents: Vec::new(),
            mishap: None,
            finish: None,
            track: Track::new(&start),
            crew: Crew::hire(&ground, means.jobs)?,
            ground,
            knowledge: Arc::new(Knowledge { archive, lens }),
            snapshots: Snapshots::new(means.memory_bytes / 2),
            start,
            rng: Rng::new(means.seed),
        })
    }

    /// Takes over what an earlier search of the same game has learnt of its fields.
    pub fn learn_from(&mut self, earlier: &Self) {
        Arc::make_mut(&mut self.knowledge).lens.clone_from(&earlier.knowledge.lens);
    }

    /// The latest mark of the run to this spot.
    pub fn mark_before(&self, spot: &Spot) -> Option<&String> {
        self.marks.keys().find(|name| spot::mark_hash(name) == spot.course.mark)
    }

    /// A thread that hung is lost, so the search cannot go on.
    pub fn has_hung(&self) -> bool {
        self.accidents.iter().any(|it| it.failure.kind == FailureKind::Hung)
    }

    /// Plays rounds until it has taken `steps` in all, or `is_done`.
    pub fn run(&mut self, steps: u64, mut is_done: impl FnMut(&Self) -> bool) {
        while self.steps < steps && !self.has_hung() && !is_done(self) {
            let mut planner = Planner {
                ground: &self.ground,
                knowledge: Arc::make_mut(&mut self.knowledge),
                start: &self.start,
                rng: &mut self.rng,
            };
            let tasks = planner.round(self.steps, steps - self.steps);
            self.play(tasks);
        }
    }

    /// Plays the guide's input as it is, for as long as it keeps to the guide.
    pub fn follow_guide(&mut self) {
        let Some(guide) = &self.ground.guide else { return };
        let (frames, purpose) = (guide.goals.last().map_or(0, |goal| goal.1), guide.purpose);
        self.play(vec![Task {
            from: Arc::clone(&self.start),
            style: Style::WAIT,
            seed: 0,
            frames,
            most_steps: frames,
            kind: Kind::WHOLE_GUIDE,
            tape: Mutex::new(Tape::new(self.ground.players())),
        }]);
        // A shorter run is sought only along the way of this one.
        if purpose == Purpose::FewestFrames {
            Arc::make_mut(&mut self.knowledge).archive.close();
        }
    }

    fn play(&mut self, tasks: Vec<Task>) {
        self.snapshots.round += 1;
        let (round, hauls) = self.crew.play(tasks, &self.knowledge);
        let mut idle_probe = None;
        for (task, mut haul) in round.tasks.iter().zip(hauls) {
            self.steps += u64::from(haul.steps.max(1));
            self.learn(task, &haul);
            self.keep(task, &mut haul);
            self.track.add(&haul.track);
            let archive = &mut Arc::make_mut(&mut self.knowledge).archive;
            haul.passes.iter().for_each(|(cell, frame)| archive.pass(cell, *frame));
            if task.kind == Kind::Probe && !haul.last_survey.is_hint {
                match idle_probe.take() {
                    None => idle_probe = Some(haul.last_survey),
                    Some(idle) => {
                        let lens = &mut Arc::make_mut(&mut self.knowledge).lens;
                        lens.note_probe(&idle.readings, &haul.last_survey.readings);
                    }
                }
            }
        }
    }

    fn learn(&mut self, task: &Task, haul: &Haul) {
        let Knowledge { archive, lens } = Arc::make_mut(&mut self.knowledge);
        haul.visits.iter().for_each(|&index| archive.visit(index));
        lens.note_values(&haul.last_survey.readings, haul.last_survey.is_hint);
        if task.is_idle() {
            lens.note_idling(&haul.looks);
        }
        if let [before, after, ..] = &haul.looks[..] {
            lens.note_change(before, after);
        }
        lens.note_presses(haul.presses[0], false);
        lens.note_presses(haul.presses[1], true);
    }

    fn keep(&mut self, task: &Task, haul: &mut Haul) {
        self.snapshots.touch(&task.from);
        haul.rebuilt.take().into_iter().for_each(|it| self.snapshots.give(&task.from, it));
        self.mishap = self.mishap.take().or(haul.mishap.take());
        let tape = std::mem::take(&mut *task.tape());
        if let Some(failure) = haul.failure.take() {
            self.keep_accident(failure, &task.from, &tape);
        }
        let (tape, mut last) = (Arc::new(tape), Arc::clone(&task.from));
        for find in haul.finds.drain(..) {
            let spot = last.next((&tape, task.from.course.frames), find.course, task.style);
            let Knowledge { archive, lens } = Arc::make_mut(&mut self.knowledge);
            let filed = find.cells.iter().map(|cell| archive.file(cell, &spot, find.is_spare));
            let filed = filed.max().unwrap_or(Filed::No);
            if filed == Filed::OnNewShelf {
                lens.note_values(&find.readings, haul.last_survey.is_hint);
                self.track.enter(&spot);
            }
            find.marks.into_iter().for_each(|name| self.keep_mark(name, &spot));
            if filed != Filed::No {
                find.snapshot.into_iter().for_each(|it| self.snapshots.give(&spot, it));
                last = spot;
            }
        }
    }

    fn keep_mark(&mut self, name: String, spot: &Arc<Spot>) {
        let cost = |spot: &Spot| (spot.course.edits, spot.course.frames);
        if self.ground.guide.as_ref().is_some_and(|guide| spot.course.goals == guide.goals.len())
            && self.finish.as_ref().is_none_or(|best| cost(spot) < cost(best))
        {
            self.finish = Some(Arc::clone(spot));
        }
        let has_room = self.marks.len() < MOST_MARKS || self.ground.wanted.contains(&name);
        match self.marks.get_mut(&name) {
            Some(known) if cost(spot) < cost(&known.spot) => known.spot = Arc::clone(spot),
            None if has_room => {
                self.marks.insert(name, Arrival { steps: self.steps, spot: Arc::clone(spot) });
            }
            _ => {}
        }
    }

    fn keep_accident(&mut self, failure: Failure, from: &Arc<Spot>, rest: &Tape) {
        let fault = signature(&failure);
        let known = self.accidents.iter().position(|it| signature(&it.failure) == fault);
        let is_wanted = match known {
            Some(index) => failure.frame < self.accidents[index].failure.frame,
            None => self.accidents.len() < MOST_FAILURES || failure.kind == FailureKind::Hung,
        };
        if !is_wanted {
            return;
        }
        let mut tape = from.tape(self.ground.players());
        rest.holds(0..rest.frames()).for_each(|hold| tape.push(&hold));
        tape.cut(self.ground.start.steps_to(failure.frame));
        let steps = known.map_or(self.steps, |index| self.accidents.remove(index).steps);
        self.accidents
            .insert(known.unwrap_or(self.accidents.len()), Accident { steps, failure, tape });
    }
}
