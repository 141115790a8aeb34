//! The choice of each round's rollouts.

use super::{
    beam::Beam,
    cells::Class,
    field::Role,
    gauge::Gauge,
    ground::{Ground, Knowledge},
    guide::Follower,
    hands::{Manner, Style},
    spot::Spot,
    task::{Kind, Task},
};
use ratchet_sim::{Fx, Rng};
use std::sync::Arc;

const PROBE_FRAMES: u32 = 16;
const SYNCED_FRAMES: u32 = 32;
/// Until this many steps are taken, more of them go to learning the fields, and none to a beam.
const LEARNING_STEPS: u64 = 8000;
/// A random level may be one that cannot be won, so another is let in this often.
const REDEAL_STEPS: u64 = 1_000_000;
const SHORTCUTS_PER_ROUND: usize = 8;

pub(super) struct Planner<'a> {
    pub ground: &'a Ground,
    pub knowledge: &'a mut Knowledge,
    pub start: &'a Arc<Spot>,
    pub rng: &'a mut Rng,
    pub steps_taken: u64,
}

impl Planner<'_> {
    /// Rollouts from the archive's cells. Rounds are small at first, when each find opens the
    /// next, and grow to keep many cores busy.
    pub fn roam(&mut self) -> Vec<Task> {
        self.knowledge.archive.redeals = (self.steps_taken / REDEAL_STEPS) as usize;
        let count = (self.steps_taken / 16_384).clamp(8, 256) as usize;
        let mut tasks = Vec::with_capacity(count + 1);
        while tasks.len() < count {
            self.add(&mut tasks);
        }
        tasks
    }

    fn add(&mut self, tasks: &mut Vec<Task>) {
        let (from, steps_taken) = (self.spot(), self.steps_taken);
        let style = self.style(&from);
        let (lens, rng) = (&self.knowledge.lens, &mut *self.rng);
        // In a menu or at a lock, it is the first press that counts.
        let is_brief = lens.avatar.is_none() && rng.chance(Fx::HALF);
        let frames = if is_brief { 6 } else { rng.pick(&[16, 32, 32, 64, 64, 128]) };
        let seeks_avatar =
            lens.lacks_avatar() && steps_taken < 16 * LEARNING_STEPS && rng.chance(Fx::HALF);
        let odds = if steps_taken < LEARNING_STEPS { 16 } else { 128 };
        let plans: &[_] = match if seeks_avatar { 0 } else { rng.range(0..odds) } {
            0 | 1 => {
                &[(Style::WAIT, PROBE_FRAMES, Kind::Probe), (style, PROBE_FRAMES, Kind::Probe)]
            }
            2 if self.ground.guide.is_none() => &[(style, SYNCED_FRAMES, Kind::Synced)],
            // To learn what changes by itself, and since there may be a lift to wait for.
            3..11 => &[(Style::WAIT, 2 * frames.max(32), Kind::Plain)],
            _ if self.ground.guide.is_some() && rng.chance(Fx::ratio(3, 4)) => {
                let course = &from.course;
                let frame = course.guide_frame + rng.range(0..=course.unguided_frames * 3 / 2);
                &[(style, frames, Kind::Guided(Follower::editing(frame, rng)))]
            }
            _ => &[(style, frames, Kind::Plain)],
        };
        for &(style, frames, kind) in plans {
            tasks.push(self.task(&from, style, frames, kind));
        }
    }

    /// Whether beams have had less than their share, which is large if there is something to lose.
    pub fn is_beam_due(&self, beam_steps: u64) -> bool {
        let lens = &self.knowledge.lens;
        let sixteenths = match lens.has(&[Role::Reserve, Role::Hinted]) {
            true => 10,
            false if lens.has(&[Role::Score, Role::Quarry, Role::Doubtful]) => 5,
            false => 1,
        };
        beam_steps < self.steps_taken.saturating_sub(4 * LEARNING_STEPS) / 16 * sixteenths
    }

    /// A beam from the start has wasted nothing. One from a cell is past what a beam cannot do.
    pub fn new_beam(&mut self, beam_steps: u64) -> Beam {
        let is_from_start = beam_steps == 0 || self.rng.chance(Fx::HALF);
        let origin = if is_from_start { Arc::clone(self.start) } else { self.spot() };
        Beam::new(origin, (beam_steps > 0).then(|| self.rng.next_u64()))
    }

    pub fn stride(&mut self, beam: &mut Beam) -> Vec<Task> {
        let (starts, frames) = beam.next_stride(self.rng);
        let gauge = Gauge { doubts: beam.doubts, is_real_time: self.knowledge.lens.is_real_time() };
        let tasks = starts.iter().enumerate().map(|(index, from)| {
            let mut style = if index == 0 { Style::WAIT } else { self.style(from) };
            style.aim = style.aim.map(|own| beam.aim.unwrap_or(own));
            let frame = from.course.guide_frame + from.course.unguided_frames;
            let kind = match self.ground.guide {
                Some(_) if index == 0 => Kind::Guided(Follower::faithful(frame)),
                Some(_) => Kind::Guided(Follower::editing(frame, self.rng)),
                None => Kind::Plain,
            };
            Task { gauge: Some(gauge), ..self.task(from, style, frames, kind) }
        });
        tasks.collect()
    }

    /// Rollouts that may come to the guide's next cells sooner than any has, from the furthest
    /// cells that can be reached by this frame.
    pub fn shortcuts(&mut self, frame: u32) -> Vec<Task> {
        let leaders = self.knowledge.archive.leaders(frame, SHORTCUTS_PER_ROUND);
        let starts = if leaders.is_empty() { vec![(Arc::clone(self.start), 0)] } else { leaders };
        let tasks = starts.iter().map(|(from, last_pass)| {
            let (style, rng) = (self.style(from), &mut *self.rng);
            // To go on from the guide's last pass through a cell cuts out a loop.
            let follower = match rng.range(0..3) {
                0 => Follower::faithful(u32::MAX),
                _ => Follower::editing(last_pass.saturating_sub(rng.range(0..8)), rng),
            };
            // If none has come further since, the way may have been shut until now.
            let early_frames = frame.saturating_sub(from.course.frames);
            let waits = early_frames > 24 && rng.chance(Fx::HALF);
            let wait_frames = if waits { early_frames - rng.range(0..24u32) } else { 0 };
            let frames = wait_frames + rng.pick(&[16, 32, 32, 64]);
            self.task(from, style, frames, Kind::Guided(follower.after(wait_frames)))
        });
        tasks.collect()
    }

    fn task(&mut self, from: &Arc<Spot>, style: Style, frames: u32, kind: Kind) -> Task {
        let task = Task::new(from, style, frames, kind, self.ground.players());
        // To go on studying every rollout would cost too much.
        let is_studied = self.ground.shortens_by().is_none()
            && (task.is_idle()
                || self.steps_taken < 16 * LEARNING_STEPS
                || self.rng.chance(Fx::ratio(1, 8)));
        Task { seed: self.rng.next_u64(), is_studied, ..task }
    }

    /// What has led to a state is likely to suit what follows it.
    fn style(&mut self, from: &Spot) -> Style {
        let shunned = if from.course.is_paused { 0 } else { self.knowledge.lens.pausing_buttons() };
        let inherited =
            from.style.filter(|it| it.manner != Manner::Wait && self.rng.chance(Fx::ratio(2, 5)));
        inherited.unwrap_or_else(|| {
            Style::random(self.ground.info(), shunned, from.course.is_out_of_menus, self.rng)
        })
    }

    fn spot(&mut self) -> Arc<Spot> {
        let Knowledge { archive, lens } = self.knowledge;
        let weights = Class::ALL.map(|class| archive.weight(class));
        let mut ticket = self.rng.range(0..weights.iter().sum::<i32>().max(1));
        let drawn = Class::ALL.into_iter().zip(weights).find(|&(_, weight)| {
            ticket -= weight;
            ticket < 0
        });
        let chosen = drawn.and_then(|(class, _)| archive.choose(class, lens, self.rng));
        chosen.unwrap_or_else(|| Arc::clone(self.start))
    }
}
