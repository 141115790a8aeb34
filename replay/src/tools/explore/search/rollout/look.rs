//! Looking at the state in a rollout, to see what it would gain the archive.

use super::{Bench, Rollout};
use crate::{
    guard::guard,
    tools::explore::search::{
        cells::{Cell, Class, SAFE_FRAMES},
        lens::Look,
        spot::Weighed,
        task::{Find, Kind},
    },
};
use ratchet_sim::__survey::{Survey, mix};

/// The state is looked at this often, and up to twice as often if the input changes.
const LOOK_FRAMES: u32 = 8;
/// Reading this many values costs about a step, so a large state is looked at less often.
const VALUES_PER_STEP: u32 = 16;
/// A rollout goes on for at least this long after it finds something.
const PATIENCE_FRAMES: u32 = SAFE_FRAMES;
/// A state that is unlikely to be gone back to has a snapshot only this long after the last.
const SNAPSHOT_FRAMES: u32 = 32;

impl Rollout<'_> {
    pub(super) fn is_time_to_look(&self, input_changes: bool) -> bool {
        let gap_frames = LOOK_FRAMES.max(self.haul.last_survey.values / VALUES_PER_STEP);
        // A race for frames needs a finer clock, and all the cells of the run to beat.
        let halvings = match self.ground.shortens_by() {
            Some(_) if self.task.kind == Kind::WHOLE_GUIDE => 3,
            Some(_) => 1,
            None => u32::from(input_changes),
        };
        self.course.frames - self.looked_at >= gap_frames >> halvings
            || !self.marks.is_empty()
            || self.has_ended()
    }

    pub(super) fn look_at_start(&mut self) {
        if self.keeps_looks() {
            self.survey();
        }
    }

    fn keeps_looks(&self) -> bool {
        self.task.gauge.is_some() || self.task.is_studied
    }

    fn survey(&mut self) {
        let keeps_looks = self.keeps_looks();
        let (simulation, survey) = (&self.bench.simulation, &mut self.haul.last_survey);
        let read = guard(simulation.frame(), || {
            survey.take(simulation, self.ground.heeds_hint);
            Ok(())
        });
        self.looked_at = self.course.frames;
        let is_astray =
            self.ground.guide.as_ref().is_some_and(|it| !it.is_kept_by(&survey.readings));
        if read.is_err() || is_astray {
            self.haul.mishap = read.err().or(self.haul.mishap.take());
            self.is_over = true;
            // A mark counts though the hint failed.
            self.marks.retain(|_| !is_astray);
        } else if keeps_looks {
            let (frames, clears) = (self.running_frames, Survey::clears(simulation.world()));
            self.haul.looks.push(Look { frames, clears, readings: survey.readings.clone() });
        }
    }

    pub(super) fn look(&mut self, is_spare: bool) {
        self.survey();
        let mut find = Find {
            course: self.course,
            cells: Vec::new(),
            is_spare,
            marks: std::mem::take(&mut self.marks),
            readings: Vec::new(),
            snapshot: None,
        };
        if !self.is_over {
            self.file();
            self.compare(&mut find);
        }
        if let Some(gauge) = self.task.gauge.filter(|_| self.has_ended() && !self.is_over) {
            let mut tally = gauge.tally(&self.haul.looks, &self.knowledge.lens);
            tally.loss = tally.loss.saturating_add(self.setbacks);
            tally.is_lively &= self.running_frames >= self.task.frames;
            self.haul.tally = Some(tally);
            find.snapshot = find.snapshot.or_else(|| self.snapshot());
        }
        let is_at_goal = self.is_over && !find.marks.is_empty();
        if !find.cells.is_empty() || !find.marks.is_empty() || self.haul.tally.is_some() {
            self.haul.finds.push(find);
        }
        // A place is not known to be safe until the avatar has lasted from there.
        if self.has_ended() && !is_at_goal && self.task.kind != Kind::WHOLE_GUIDE {
            doom(&mut self.haul.finds, self.course.frames, |class| class == Class::Place);
        }
    }

    fn file(&mut self) {
        let (Bench { simulation, filing, .. }, lens) = (&mut *self.bench, &self.knowledge.lens);
        let (world, survey, before) =
            (simulation.world(), &self.haul.last_survey, self.course.avatar);
        if std::mem::take(&mut self.has_rolled_level) {
            self.course.deal = Some(mix(self.course.mark, lens.situation(&survey.readings)));
        }
        filing.file(survey, lens, &self.course);
        if let Some(([x, y], [old_x, old_y])) = filing.avatar.zip(before)
            && x.abs_diff(old_x).max(y.abs_diff(old_y)) >= lens.jump_distance()
        {
            let level = world.try_tilemap().map(|_| Survey::level(world));
            // A game may go to another level by changing its tiles, with no `clear`.
            if let Some(level) = level.filter(|&level| level != self.course.level) {
                (self.course.last_chapter, self.course.level) = (self.course.chapter(), level);
                self.course.age_frames = 0;
                filing.file(survey, lens, &self.course);
            } else {
                // It was probably sent back, to ground that is well known.
                self.setbacks += 1;
                if self.task.kind != Kind::WHOLE_GUIDE && self.task.gauge.is_none() {
                    self.end = self.course.frames;
                }
                let finds = doom(&mut self.haul.finds, self.course.frames, |_| true);
                finds.iter_mut().for_each(|find| find.is_spare = false);
            }
        }
        self.course.avatar = filing.avatar;
        if !self.knowledge.archive.admits(&self.course) {
            filing.cells.clear();
        }
        if self.ground.keeps_track {
            self.haul.track.extend(filing.avatar.map(|place| (self.course.chapter(), place)));
        }
    }

    /// Fills in the cells that this state would gain, and decides whether to play on.
    fn compare(&mut self, find: &mut Find) {
        let Bench { simulation, filing, claimed, .. } = &mut *self.bench;
        let (archive, frames) = (&self.knowledge.archive, self.course.frames);
        let (mut is_progress, mut is_new) = (false, false);
        let only_class = self.ground.shortens_by();
        for cell in filing.cells.iter().filter(|it| only_class.is_none_or(|only| only == it.class))
        {
            let entry = archive.find(cell);
            let gains = entry.map_or(archive.has_room_for(cell), |it| it.1.is_bettered_by(cell));
            if gains && claimed.get(&cell.key).is_none_or(|&rank| cell.rank > rank) {
                claimed.insert(cell.key, cell.rank);
                is_progress |= cell.class == Class::Place
                    || only_class.is_some()
                    || cell.class == Class::Value && entry.is_none();
                self.has_gained_place |= cell.class == Class::Place;
                is_new |= entry.is_none() && cell.class != Class::Whole;
                find.cells.push(*cell);
            } else if find.is_spare && entry.is_some_and(|it| it.1.takes_as_spare(cell, frames)) {
                find.cells.push(*cell);
            }
            if only_class.is_some() && self.task.kind == Kind::WHOLE_GUIDE {
                self.haul.passes.push((*cell, frames));
            }
            self.haul.visits.extend(entry.filter(|_| cell.class != Class::Extreme).map(|it| it.0));
        }
        find.course = self.course;
        if is_new {
            find.readings.clone_from(&self.haul.last_survey.readings);
        }
        if is_progress
            && self.task.gauge.is_none()
            && !matches!(self.task.kind, Kind::Probe | Kind::Synced)
            && !simulation.world().is_paused()
        {
            let planned_end = self.task.from.course.frames.saturating_add(self.task.frames);
            let latest = planned_end.saturating_add(5 * PATIENCE_FRAMES);
            self.end = self.end.max(latest.min(frames.saturating_add(PATIENCE_FRAMES)));
        }
        // Most other finds are never gone back to, and those that are need few steps to rebuild.
        let is_far = !find.cells.is_empty() && frames - self.snapshot_at >= SNAPSHOT_FRAMES;
        if is_far || is_progress && self.task.gauge.is_none() {
            find.snapshot = self.snapshot();
        }
    }

    fn snapshot(&mut self) -> Option<Weighed> {
        let (simulation, values) = (&self.bench.simulation, self.haul.last_survey.values);
        self.snapshot_at = self.course.frames;
        guard(simulation.frame(), || Ok(Weighed::of(simulation, values))).ok()
    }
}

/// Ranks down the finds that came just before this frame, in some classes, and gives them.
fn doom(finds: &mut [Find], frames: u32, in_class: fn(Class) -> bool) -> &mut [Find] {
    let first = finds.partition_point(|it| frames - it.course.frames >= SAFE_FRAMES);
    for Find { cells, course, .. } in &mut finds[first..] {
        for Cell { rank, .. } in cells.iter_mut().filter(|cell| in_class(cell.class)) {
            rank.survived_frames = rank.survived_frames.min(frames - course.frames);
        }
    }
    &mut finds[first..]
}
