//! The search: keep a state for each cell, go back to a little-tried one, and play on at random.
//!
//! ```text
//!          ┌──────────── plan: which states, in what style ◀────────────┐
//!          ▼                                                            │
//! crew ─▶ rollout: restore, play with hands, look ─▶ cells ─▶ finds ─▶ archive
//!                                             ├────▶ lens: which fields matter
//!                                             └────▶ gauge ─▶ beam: which run plays best
//! ```
//!
//! It follows Go-Explore (Ecoffet et al., 2021), and its hints follow IJON (Aschermann et al.,
//! 2020).

mod archive;
mod beam;
mod cells;
mod crew;
mod field;
mod front;
mod gauge;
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

pub(super) use cells::Class;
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
use beam::Beam;
use crew::Crew;
use front::Stride;
use ground::Knowledge;
use hands::Style;
use lens::Lens;
use plan::Planner;
use ratchet_sim::{
    __survey::{Reading, Survey},
    Error, Event, Rng,
};
use spot::{Course, Snapshots};
use std::{collections::BTreeMap, sync::Arc};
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
    beam: Option<Beam>,
    /// How many of the steps were taken by beams.
    beam_steps: u64,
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
        let mut lens = Lens::new(ground.info().canvas.y.to_int(), ground.players());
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
            beam: None,
            beam_steps: 0,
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

    pub fn has_cells(&self) -> bool {
        Class::ALL.into_iter().any(|class| self.knowledge.archive.weight(class) > 0)
    }

    /// A thread that hung is lost, so the search cannot go on.
    pub fn has_hung(&self) -> bool {
        self.accidents.iter().any(|it| it.failure.kind == FailureKind::Hung)
    }

    /// Plays rounds until it has taken `steps` in all, or `is_done`.
    pub fn run(&mut self, steps: u64, mut is_done: impl FnMut(&Self) -> bool) {
        let is_shortening = self.ground.shortens_by().is_some();
        while self.steps < steps && !self.has_hung() && !is_done(self) {
            let mut planner = Planner {
                ground: &self.ground,
                knowledge: Arc::make_mut(&mut self.knowledge),
                start: &self.start,
                rng: &mut self.rng,
                steps_taken: self.steps,
            };
            let (steps_before, steps_left) = (self.steps, steps - self.steps);
            if let Some(guide) = self.ground.guide.as_ref().filter(|_| is_shortening) {
                // The effort is spread evenly over the run's frames.
                let frame = u64::from(guide.tape.frames()) * self.steps / steps;
                let best = self.finish.as_ref().map_or(u32::MAX, |it| it.course.frames);
                if frame >= u64::from(best) {
                    return;
                }
                let tasks = planner.shortcuts(frame as u32);
                self.play(tasks, steps_left);
            } else if planner.is_beam_due(self.beam_steps) {
                let beam = self.beam.take().filter(|beam| !beam.is_over());
                let mut beam = beam.unwrap_or_else(|| planner.new_beam(self.beam_steps));
                let tasks = planner.stride(&mut beam);
                let ends = self.play(tasks, steps_left);
                beam.advance(ends, self.steps - steps_before, &mut self.rng);
                self.beam_steps += self.steps - steps_before;
                self.beam = Some(beam);
            } else {
                let tasks = planner.roam();
                self.play(tasks, steps_left);
            }
        }
    }

    /// Plays the guide's input as it is, for as long as it keeps to the guide.
    pub fn follow_guide(&mut self) {
        let Some(guide) = &self.ground.guide else { return };
        let (frames, players) = (guide.goals.last().map_or(0, |it| it.1), self.ground.players());
        let task = Task::new(&self.start, Style::WAIT, frames, Kind::WHOLE_GUIDE, players);
        self.play(vec![task], frames.into());
        // A shorter run is sought only along the way of this one.
        if self.ground.shortens_by().is_some() {
            Arc::make_mut(&mut self.knowledge).archive.close();
        }
    }

    /// Plays one round within so many steps. For each stride of a beam, it gives how that ended.
    fn play(&mut self, mut tasks: Vec<Task>, steps: u64) -> Vec<Option<Stride>> {
        tasks.truncate(usize::try_from(steps).unwrap_or(usize::MAX));
        let most_steps = u32::try_from(steps / tasks.len().max(1) as u64).unwrap_or(u32::MAX);
        tasks.iter_mut().for_each(|task| task.most_steps = most_steps);
        self.snapshots.round += 1;
        let (round, hauls) = self.crew.play(tasks, &self.knowledge);
        let (mut idle_probe, mut ends) = (None, Vec::new());
        for (task, mut haul) in round.tasks.iter().zip(hauls) {
            self.steps += u64::from(haul.steps.max(1));
            // The cells of the run to beat must stay what they are.
            if self.ground.shortens_by().is_none() {
                self.learn(task, &haul, &mut idle_probe);
            }
            let last = self.keep(task, &mut haul);
            ends.push(haul.tally.map(|tally| (last, tally)));
            self.track.add(&haul.track);
            let archive = &mut Arc::make_mut(&mut self.knowledge).archive;
            haul.passes.iter().for_each(|(cell, frame)| archive.pass(cell, *frame));
        }
        ends
    }

    fn learn(&mut self, task: &Task, haul: &Haul, idle_probe: &mut Option<Vec<Reading>>) {
        let Knowledge { archive, lens } = Arc::make_mut(&mut self.knowledge);
        let Survey { readings, is_hint, .. } = &haul.last_survey;
        haul.visits.iter().for_each(|&index| archive.visit(index));
        lens.note_values(readings, *is_hint);
        lens.note_presses(haul.presses[0], false);
        lens.note_presses(haul.presses[1], true);
        if task.is_studied && !is_hint {
            lens.note_looks(&haul.looks, task.is_idle());
        }
        if task.kind == Kind::Probe && !is_hint {
            match idle_probe.take() {
                None => *idle_probe = Some(readings.clone()),
                Some(idle) => lens.note_probe(&idle, readings),
            }
        }
    }

    /// Files a rollout's finds, and gives the last spot that it kept.
    fn keep(&mut self, task: &Task, haul: &mut Haul) -> Arc<Spot> {
        self.snapshots.touch(&task.from);
        haul.rebuilt.take().into_iter().for_each(|it| self.snapshots.give(&task.from, it));
        self.mishap = self.mishap.take().or(haul.mishap.take());
        let tape = std::mem::take(&mut *task.tape());
        if let Some(failure) = haul.failure.take() {
            self.keep_accident(failure, &task.from, &tape);
        }
        let (tape, mut last) = (Arc::new(tape), Arc::clone(&task.from));
        let stride_end = haul.tally.and(haul.finds.last()).map(|find| find.course.frames);
        for find in haul.finds.drain(..) {
            let spot = last.next((&tape, task.from.course.frames), find.course, task.style);
            let Knowledge { archive, lens } = Arc::make_mut(&mut self.knowledge);
            let filed = find.cells.iter().map(|cell| archive.file(cell, &spot, find.is_spare));
            let filed = filed.max().unwrap_or(Filed::No);
            if filed == Filed::OnNewShelf && self.ground.shortens_by().is_none() {
                lens.note_values(&find.readings, haul.last_survey.is_hint);
                self.track.enter(&spot);
            }
            find.marks.into_iter().for_each(|name| self.keep_mark(name, &spot));
            if filed != Filed::No || stride_end == Some(spot.course.frames) {
                find.snapshot.into_iter().for_each(|it| self.snapshots.give(&spot, it));
                last = spot;
            }
        }
        last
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
