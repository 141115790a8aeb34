//! The choice of each round's rollouts.

use super::{
    cells::Class,
    ground::{Ground, Knowledge},
    guide::Purpose,
    hands::{Manner, Style},
    spot::Spot,
    tape::Tape,
    task::{Kind, Task},
};
use ratchet_sim::{Fx, Rng};
use std::sync::{Arc, Mutex};

const PROBE_FRAMES: u32 = 16;
const SYNCED_FRAMES: u32 = 48;
/// Until this many steps are taken, more of them go to learning the fields.
const LEARNING_STEPS: u64 = 8000;

pub(super) struct Planner<'a> {
    pub ground: &'a Ground,
    pub knowledge: &'a mut Knowledge,
    pub start: &'a Arc<Spot>,
    pub rng: &'a mut Rng,
}

impl Planner<'_> {
    /// Rounds are small at first, when each find opens the next, and grow to keep many cores busy.
    pub fn round(&mut self, steps_taken: u64, steps_left: u64) -> Vec<Task> {
        let count = (steps_taken / 16_384).clamp(8, 256).min(steps_left) as usize;
        let mut tasks = Vec::with_capacity(count + 1);
        while tasks.len() < count {
            self.add(&mut tasks, steps_taken);
        }
        tasks.truncate(count);
        let most_steps = u32::try_from(steps_left / count as u64).unwrap_or(u32::MAX);
        tasks.iter_mut().for_each(|task| task.most_steps = most_steps);
        tasks
    }

    fn add(&mut self, tasks: &mut Vec<Task>, steps_taken: u64) {
        let class = self.class();
        let Knowledge { archive, lens } = self.knowledge;
        let chosen = archive.choose(class, lens, self.rng);
        let (from, last_pass) = chosen.unwrap_or_else(|| (Arc::clone(self.start), 0));
        let (rng, ground) = (&mut *self.rng, self.ground);
        let shunned = if from.course.is_paused { 0 } else { lens.pausing_buttons() };
        let inherited =
            from.style.filter(|it| it.manner != Manner::Wait && rng.chance(Fx::ratio(2, 5)));
        let style = inherited.unwrap_or_else(|| Style::random(ground.info(), shunned, rng));
        let (frames, kind) = match class {
            Class::Time if lens.has_reserves() => (rng.pick(&[64, 128, 256, 512]), Kind::Timed),
            Class::Time => (rng.pick(&[128, 128, 512]), Kind::Timed),
            _ => (rng.pick(&[16, 32, 32, 64, 64, 128]), Kind::Plain),
        };
        let seeks_avatar =
            lens.lacks_avatar() && steps_taken < 16 * LEARNING_STEPS && rng.chance(Fx::HALF);
        let odds = if steps_taken < LEARNING_STEPS { 8 } else { 48 };
        let plans: &[_] = match if seeks_avatar { 0 } else { rng.range(0..odds) } {
            0 => &[(Style::WAIT, PROBE_FRAMES, Kind::Probe), (style, PROBE_FRAMES, Kind::Probe)],
            1 if ground.guide.is_none() => &[(style, SYNCED_FRAMES, Kind::Synced)],
            2 | 3 => &[(Style::WAIT, frames.max(64), kind)],
            // An avatar may have a lift to ride.
            4 | 5 if class != Class::Time => &[(Style::WAIT, frames.max(64), kind)],
            _ => match &ground.guide {
                Some(guide) if rng.chance(Fx::ratio(3, 4)) => {
                    let own = from.course.guide_frame
                        + rng.range(0..=from.course.unguided_frames * 3 / 2);
                    // To go on from the guide's last pass through a cell cuts out a loop.
                    let skips_loop =
                        guide.purpose == Purpose::FewestFrames && rng.chance(Fx::ratio(2, 3));
                    let frame =
                        if skips_loop { last_pass.saturating_sub(rng.range(0..6)) } else { own };
                    let faithful_frames = rng.pick(&[0, 2, 6, 64, 512]);
                    &[(style, frames, Kind::Guided { frame, faithful_frames })]
                }
                _ => &[(style, frames, kind)],
            },
        };
        for &(style, frames, kind) in plans {
            let (from, tape) = (Arc::clone(&from), Mutex::new(Tape::new(ground.players())));
            tasks.push(Task {
                from,
                style,
                seed: rng.next_u64(),
                frames,
                most_steps: 0,
                kind,
                tape,
            });
        }
    }

    fn class(&mut self) -> Class {
        let Knowledge { archive, lens } = &*self.knowledge;
        let weight = |class| match class {
            _ if !archive.has(class) => 0,
            Class::Place => 100,
            Class::Value => 40,
            Class::Whole => 40,
            Class::Extreme => 20,
            // Its rollouts are several times as long, and worth that if there is something to lose.
            Class::Time if !lens.has_reserves() => 1,
            Class::Time if lens.avatar.is_some() => 50,
            Class::Time => 100,
        };
        let mut ticket = self.rng.range(0..Class::ALL.map(weight).iter().sum::<i32>().max(1));
        let drawn = Class::ALL.into_iter().find(|&class| {
            ticket -= weight(class);
            ticket < 0
        });
        drawn.unwrap_or(Class::Time)
    }
}
