//! The runners of a beam after one stride, and the choice of them.

use super::{gauge::Tally, spot::Spot};
use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

/// A line that gains nothing for this long is given up, and sooner if its lives are spent.
const PATIENCE_FRAMES: u32 = 1536;
const SPENT_PATIENCE_FRAMES: u32 = 192;
const ROLLOUTS_PER_RUNNER: usize = 4;

/// Where a rollout of a beam came to, and how it went.
pub(super) type Stride = (Arc<Spot>, Tally);

#[derive(Clone)]
struct Runner {
    spot: Arc<Spot>,
    /// These two are counted from where the beam began.
    loss: i64,
    gain: i64,
    /// Of its last stride.
    tally: Tally,
}

#[derive(Clone, Default)]
pub(super) struct Front {
    /// The best first.
    runners: Vec<Runner>,
    /// Since the beam began.
    pub frames: u32,
    /// The most that any runner of the line has gained, and the frame at which it did.
    pub gain: i64,
    gained_at: u32,
    /// The last frame at which the game of some runner was going on.
    alive_at: u32,
}

impl Front {
    pub fn new(spot: Arc<Spot>) -> Self {
        let runner = Runner { spot, loss: 0, gain: 0, tally: Tally::default() };
        Self { runners: vec![runner], ..Self::default() }
    }

    pub fn spots(&self) -> impl Iterator<Item = &Arc<Spot>> {
        self.runners.iter().map(|runner| &runner.spot)
    }

    pub fn is_unchanged(&self) -> bool {
        self.runners.iter().all(|runner| !runner.tally.has_changed)
    }

    /// If its line is to be given up, the frame at which that died or last gained.
    pub fn ended_at(&self) -> Option<u32> {
        let is_spent = self.runners.iter().all(|runner| runner.tally.is_spent);
        let patience_frames = if is_spent { SPENT_PATIENCE_FRAMES } else { PATIENCE_FRAMES };
        if self.runners.is_empty() || self.frames - self.alive_at > patience_frames {
            return Some(self.alive_at);
        }
        // Where there is nothing to gain, it is something to keep the game going.
        let has_stalled = self.gain > 0 && self.frames - self.gained_at > PATIENCE_FRAMES;
        has_stalled.then_some(if self.alive_at == self.frames {
            self.gained_at
        } else {
            self.alive_at
        })
    }

    /// The front after `width` rollouts, of which these ended well. Each has its runner's index.
    pub fn next(
        &self,
        strides: impl Iterator<Item = (usize, Stride)>,
        width: usize,
        stride_frames: u32,
        heeds_edits: bool,
    ) -> Self {
        let strides = strides.filter(|(_, (_, tally))| !tally.has_restarted);
        let mut runners = Vec::from_iter(strides.map(|(parent, (spot, tally))| {
            let Runner { loss, gain, .. } = self.runners[parent];
            let (loss, gain) = (loss.saturating_add(tally.loss), gain.saturating_add(tally.gain));
            Runner { spot, loss, gain, tally }
        }));
        let edits = |runner: &Runner| if heeds_edits { runner.spot.course.edits } else { 0 };
        runners.sort_by_key(|runner| (runner.loss, edits(runner), Reverse(runner.gain)));
        let mut seen = BTreeSet::new();
        runners.retain(|runner| seen.insert(runner.tally.digest));

        let runners = select(runners, width.div_ceil(ROLLOUTS_PER_RUNNER));
        let frames = self.frames.saturating_add(stride_frames);
        let gain = runners.iter().map(|runner| runner.gain).fold(self.gain, i64::max);
        let gained_at = if gain > self.gain { frames } else { self.gained_at };
        let is_alive = runners.iter().any(|it| it.tally.is_lively && !it.tally.is_spent);
        let alive_at = if is_alive { frames } else { self.alive_at };
        Self { runners, frames, gain, gained_at, alive_at }
    }
}

/// About so many of these runners, which are in order.
fn select(runners: Vec<Runner>, count: usize) -> Vec<Runner> {
    let (mut lively, mut still): (Vec<_>, Vec<_>) =
        runners.into_iter().partition(|runner| runner.tally.is_lively);
    let Some(least_loss) = lively.first().map(|runner| runner.loss) else {
        still.truncate(count);
        return still;
    };
    lively.truncate(count);
    // The dead and the paused lose nothing, and must not lead for that. One is kept, since it may
    // be in a menu that lies on the way.
    let waiting = still.into_iter().next();
    lively.extend(waiting.map(|runner| Runner { loss: runner.loss.max(least_loss), ..runner }));
    lively
}
