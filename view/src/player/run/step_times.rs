//! How long each step of a run took, for the timeline.

use std::{ops::RangeInclusive, time::Duration};

#[derive(Clone, Default)]
pub(crate) struct StepTimes {
    first_frame: u32,
    /// Of the step to each frame from the first on. 0 is a step that has not been timed.
    microseconds: Vec<u32>,
}

impl StepTimes {
    pub(super) fn from_frame(first_frame: u32) -> Self {
        Self { first_frame, microseconds: Vec::new() }
    }

    /// Keeps the least time of a step, since a longer one only shows that the machine was busy.
    pub(super) fn note(&mut self, frame: u32, time: Duration) {
        let Some(index) = frame.checked_sub(self.first_frame) else { return };
        let (index, new) = (index as usize, time.as_micros().clamp(1, u32::MAX.into()) as u32);
        if index >= self.microseconds.len() {
            self.microseconds.resize(index + 1, 0);
        }
        let kept = &mut self.microseconds[index];
        *kept = if *kept == 0 { new } else { new.min(*kept) };
    }

    pub(super) fn forget_after(&mut self, frame: u32) {
        self.microseconds
            .truncate(frame.saturating_add(1).saturating_sub(self.first_frame) as usize);
    }

    /// The longest step to any of these frames.
    pub(crate) fn longest(&self, frames: &RangeInclusive<u32>) -> Option<Duration> {
        let longest = self.within(frames).iter().fold(0, |longest, &time| longest.max(time));
        (longest > 0).then(|| Duration::from_micros(longest.into()))
    }

    /// The first of these frames to which that step led.
    pub(crate) fn slowest_frame(&self, frames: &RangeInclusive<u32>) -> Option<u32> {
        let longest = self.longest(frames)?.as_micros() as u32;
        let place = self.within(frames).iter().position(|&time| time == longest)?;
        Some(self.first_frame.max(*frames.start()) + place as u32)
    }

    fn within(&self, frames: &RangeInclusive<u32>) -> &[u32] {
        let index = |frame: u32| {
            (frame.saturating_sub(self.first_frame) as usize).min(self.microseconds.len())
        };
        let indexes = index(*frames.start())..index(frames.end().saturating_add(1));
        self.microseconds.get(indexes).unwrap_or_default()
    }
}

/// The time of one tick.
pub(crate) fn budget(tick_rate: u32) -> Duration {
    Duration::from_secs(1) / tick_rate
}

/// A step that takes no longer than this is no spike, however quick the others are.
pub(crate) fn negligible(tick_rate: u32) -> Duration {
    budget(tick_rate) / 16
}
