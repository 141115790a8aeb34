//! Looking at the state in a rollout, to see what it would gain the archive.

use super::{Bench, Rollout};
use crate::{
    guard::guard,
    tools::explore::search::{
        cells::{Class, SAFE_FRAMES},
        guide::Purpose,
        lens::Look,
        spot::Weighed,
        task::{Find, Kind},
    },
};
use ratchet_sim::__survey::Survey;

/// The state is looked at this often, and up to twice as often if the input changes.
const LOOK_FRAMES: u32 = 8;
/// Reading this many values costs about a step, so a large state is looked at less often.
const VALUES_PER_STEP: u32 = 16;
/// A rollout that leads goes on to its next checkpoints, unless they are further apart than this.
const LONGEST_WAIT_FRAMES: u32 = 256;
const LOOKS_TO_LEARN_FROM: usize = 2;
/// A rollout goes on for at least this long after it finds something.
const PATIENCE_FRAMES: u32 = SAFE_FRAMES;

impl Rollout<'_> {
    pub(super) fn is_time_to_look(&self, input_changes: bool) -> bool {
        let gap_frames = LOOK_FRAMES.max(self.haul.last_survey.values / VALUES_PER_STEP);
        self.course.frames - self.looked_at >= gap_frames >> u32::from(input_changes)
            || self.course.is_at_checkpoint()
            || !self.marks.is_empty()
            || self.has_ended()
    }

    pub(super) fn look(&mut self, is_spare: bool) {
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
        }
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
        if !find.cells.is_empty() || !find.marks.is_empty() {
            self.haul.finds.push(find);
        }
    }

    fn file(&mut self) {
        let (Bench { simulation, filing, .. }, lens) = (&mut *self.bench, &self.knowledge.lens);
        let (world, survey, before) =
            (simulation.world(), &self.haul.last_survey, self.course.avatar);
        let works = lens.works(&survey.readings);
        self.course.undone_works += (self.course.works - works).max(0);
        self.course.works = works;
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
                if self.task.kind != Kind::WHOLE_GUIDE {
                    self.end = self.course.frames;
                }
                doom(&mut self.haul.finds, self.course.frames);
            }
        }
        self.course.avatar = filing.avatar;
        if self.ground.keeps_track {
            self.haul.track.extend(filing.avatar.map(|place| (self.course.chapter(), place)));
        }
        if !world.is_paused()
            && (self.task.is_idle() || self.haul.looks.len() < LOOKS_TO_LEARN_FROM)
        {
            let frames = self.course.frames - self.task.from.course.frames;
            self.haul.looks.push(Look { frames, readings: survey.readings.clone() });
        }
    }

    /// Fills in the cells that this state would gain, and decides whether to play on.
    fn compare(&mut self, find: &mut Find) {
        let Bench { simulation, filing, claimed, .. } = &mut *self.bench;
        let (archive, frames) = (&self.knowledge.archive, self.course.frames);
        let (mut is_progress, mut is_new) = (false, false);
        let is_shortening =
            self.ground.guide.as_ref().is_some_and(|it| it.purpose == Purpose::FewestFrames);
        let is_guide_itself = self.task.kind == Kind::WHOLE_GUIDE;
        for cell in &filing.cells {
            let is_by_place = matches!(cell.class, Class::Place | Class::Value);
            if is_shortening && !matches!(cell.class, Class::Place | Class::Time) {
                continue;
            }
            let entry = archive.find(cell);
            let gains = entry.map_or(archive.has_room_for(cell), |it| it.1.is_bettered_by(cell));
            if cell.class == Class::Time && self.task.kind == Kind::Timed {
                if gains {
                    self.end = self.end.max(frames.saturating_add(
                        2 * self.course.checkpoint_frames().min(LONGEST_WAIT_FRAMES),
                    ));
                } else if entry.is_some_and(|it| it.1.outlasts(cell)) {
                    self.end = frames;
                }
            }
            if gains && claimed.get(&cell.key).is_none_or(|&rank| cell.rank > rank) {
                claimed.insert(cell.key, cell.rank);
                is_progress |= cell.class == Class::Place
                    || cell.class == Class::Time && self.task.kind != Kind::Plain
                    || is_by_place && entry.is_none();
                is_new |= entry.is_none() && cell.class != Class::Whole;
                find.cells.push(*cell);
            } else if find.is_spare && entry.is_some_and(|it| it.1.takes_as_spare(cell, frames)) {
                find.cells.push(*cell);
            }
            if is_shortening && is_guide_itself {
                self.haul.passes.push((*cell, frames));
            }
            self.haul.visits.extend(entry.filter(|_| is_by_place).map(|it| it.0));
        }
        find.course = self.course;
        if is_new {
            find.readings.clone_from(&self.haul.last_survey.readings);
        }
        if is_progress
            && !matches!(self.task.kind, Kind::Probe | Kind::Synced)
            && !simulation.world().is_paused()
        {
            let planned_end = self.task.from.course.frames.saturating_add(self.task.frames);
            let latest = planned_end.saturating_add(8 * PATIENCE_FRAMES);
            self.end = self.end.max(latest.min(frames.saturating_add(PATIENCE_FRAMES)));
        }
        // Most other finds are never gone back to, and those that are need few steps to rebuild.
        if is_progress || !find.cells.is_empty() && frames - self.snapshot_at >= PATIENCE_FRAMES {
            let values = self.haul.last_survey.values;
            find.snapshot = guard(simulation.frame(), || Ok(Weighed::of(simulation, values))).ok();
            self.snapshot_at = frames;
        }
    }
}

/// Ranks down the finds that came just before the avatar was sent back, at this frame.
fn doom(finds: &mut [Find], frames: u32) {
    for find in finds.iter_mut().rev().take_while(|it| frames - it.course.frames < SAFE_FRAMES) {
        find.is_spare = false;
        find.cells.iter_mut().for_each(|it| it.rank.survived_frames = frames - find.course.frames);
    }
}
