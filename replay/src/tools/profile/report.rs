//! The times of a recording's steps, and the figures that are drawn from them.

use super::meter::{Cost, Part};
use crate::failure::Failure;
use std::{cmp::Reverse, time::Duration};

/// How many of the slowest steps a replay must find slow again.
const SUSPECTS: usize = 5;
/// A step that gains less than a quarter of its time, and this, was no quicker.
const JITTER: Duration = Duration::from_micros(20);

#[derive(Default)]
pub(crate) struct Profile {
    pub(super) parts: Vec<Part>,
    /// In order of frame, each from the replay in which it was quickest.
    pub steps: Vec<TimedStep>,
    pub runs: u32,
    /// Whether the last replay found the slowest steps as slow as those before it did.
    pub is_confirmed: bool,
    /// The first frame that is not the recorded one, or the asset that has changed.
    pub difference: Option<Failure>,
    /// Why a step could not be taken.
    pub stop: Option<Failure>,
}

pub(crate) struct TimedStep {
    /// The frame that it leads to.
    pub frame: u32,
    pub time: Duration,
    costs: Box<[Cost]>,
}

/// What a part took of some steps.
#[derive(Debug, PartialEq)]
pub(crate) struct Total {
    pub part: Part,
    pub time: Duration,
    pub calls: u64,
    /// The most that it took of one step, and the first frame in which it did.
    pub worst: (Duration, u32),
}

impl Profile {
    /// Keeps a step's costs, unless an earlier replay took it more quickly.
    pub(super) fn offer(&mut self, index: usize, frame: u32, costs: Box<[Cost]>) {
        let step = TimedStep { frame, time: costs.iter().map(|cost| cost.time).sum(), costs };
        match self.steps.get_mut(index) {
            Some(kept) if kept.time <= step.time => {}
            Some(kept) => *kept = step,
            None => self.steps.push(step),
        }
    }

    /// The frames and times of the slowest steps so far.
    pub(super) fn suspects(&self) -> Vec<(u32, Duration)> {
        self.slowest_first().iter().take(SUSPECTS).map(|step| (step.frame, step.time)).collect()
    }

    pub(super) fn confirms(&self, suspects: &[(u32, Duration)]) -> bool {
        suspects.iter().all(|&(frame, earlier)| {
            let step = &self.steps[(frame - self.steps[0].frame) as usize];
            step.time + JITTER >= earlier * 3 / 4
        })
    }

    /// A step that cannot be taken matters more than a difference before it.
    pub fn failure(&self) -> Option<&Failure> {
        self.stop.as_ref().or(self.difference.as_ref())
    }

    pub fn slowest_first(&self) -> Vec<&TimedStep> {
        let mut steps = Vec::from_iter(&self.steps);
        steps.sort_by_key(|step| Reverse(step.time));
        steps
    }

    /// The parts of these steps, from the slowest.
    pub fn totals<'a>(&self, steps: impl IntoIterator<Item = &'a TimedStep>) -> Vec<Total> {
        let nothing =
            |&part| Total { part, time: Duration::ZERO, calls: 0, worst: Default::default() };
        let mut totals = Vec::from_iter(self.parts.iter().map(nothing));
        for step in steps {
            for cost in &step.costs {
                let total = &mut totals[cost.part as usize];
                if total.calls == 0 || cost.time > total.worst.0 {
                    total.worst = (cost.time, step.frame);
                }
                total.time += cost.time;
                total.calls += u64::from(cost.calls);
            }
        }
        totals.retain(|total| total.calls > 0);
        totals.sort_by_key(|total| Reverse(total.time));
        totals
    }
}
