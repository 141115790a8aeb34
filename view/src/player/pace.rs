//! The fixed step: how many ticks are due, and how far the picture is between two.

use std::{fmt, time::Duration};

/// Time beyond this in one drawn frame is dropped. Otherwise a slow frame would owe more ticks,
/// which would make the next one slower still.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(125);

/// One tick, in nanoseconds × ticks a second × percent. Whole numbers never drift.
const TICK: u128 = 1_000_000_000 * 100;

/// How fast the game's time runs against the clock's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Speed {
    percent: u32,
}

impl Speed {
    pub(crate) const NORMAL: Self = Self { percent: 100 };
    const PERCENTS: [u32; 8] = [10, 25, 50, 100, 200, 400, 800, 1600];

    pub(crate) fn faster(self) -> Self {
        let next = Self::PERCENTS.into_iter().find(|&percent| percent > self.percent);
        next.map_or(self, |percent| Self { percent })
    }

    pub(crate) fn slower(self) -> Self {
        let next = Self::PERCENTS.into_iter().rfind(|&percent| percent < self.percent);
        next.map_or(self, |percent| Self { percent })
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x", f64::from(self.percent) / 100.0)
    }
}

/// Turns the clock's time into ticks.
pub(crate) struct Pace {
    tick_rate: u32,
    pub(crate) speed: Speed,
    owed: u128,
    is_resuming: bool,
}

impl Pace {
    pub(crate) fn new(tick_rate: u32) -> Self {
        Self { tick_rate, speed: Speed::NORMAL, owed: 0, is_resuming: false }
    }

    /// The ticks to run for a drawn frame that took `elapsed`.
    pub(crate) fn ticks_due(&mut self, elapsed: Duration) -> u32 {
        if std::mem::take(&mut self.is_resuming) {
            return 1;
        }
        let rate = u128::from(self.tick_rate) * u128::from(self.speed.percent);
        self.owed += elapsed.min(LONGEST_CATCH_UP).as_nanos() * rate;
        let ticks = self.owed / TICK;
        self.owed %= TICK;
        ticks as u32
    }

    /// How far the picture is from the frame before to the current one, from 0 to 1.
    pub(crate) fn blend(&self) -> f32 {
        self.owed as f32 / TICK as f32
    }

    /// A paused picture shows the current frame whole. Going on from there makes the next tick due
    /// at once, so that the picture never moves backward, and owes nothing for the pause.
    pub(crate) fn resume(&mut self) {
        (self.owed, self.is_resuming) = (0, true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_in(pace: &mut Pace, seconds: u32, frames_a_second: u32) -> u32 {
        let frame = Duration::from_nanos(1_000_000_000_u64.div_ceil(frames_a_second.into()));
        (0..seconds * frames_a_second).map(|_| pace.ticks_due(frame)).sum()
    }

    #[test]
    fn the_tick_rate_does_not_depend_on_the_frame_rate() {
        for frames_a_second in [10, 20, 59, 60, 144, 240] {
            assert_eq!(ticks_in(&mut Pace::new(60), 600, frames_a_second), 36_000);
        }
        assert_eq!(ticks_in(&mut Pace::new(2), 10, 60), 20);
    }

    #[test]
    fn after_a_stall_a_capped_number_of_ticks_runs_and_then_the_pace_is_normal() {
        let mut pace = Pace::new(60);
        assert_eq!(pace.ticks_due(Duration::from_secs(5)), 7);
        assert!((0..60).all(|_| ticks_in(&mut pace, 1, 60) == 60));
    }

    #[test]
    fn the_blend_is_the_part_of_a_tick_that_has_passed() {
        let mut pace = Pace::new(50);
        assert_eq!(pace.ticks_due(Duration::from_millis(25)), 1);
        assert!((pace.blend() - 0.25).abs() < 1e-6);
    }

    #[test]
    fn speeds_run_from_a_tenth_to_sixteen_times() {
        let mut pace = Pace::new(60);
        pace.speed = (0..20).fold(pace.speed, |speed, _| speed.slower());
        assert_eq!((pace.speed.to_string(), ticks_in(&mut pace, 10, 60)), ("0.1x".into(), 60));
        pace.speed = (0..20).fold(pace.speed, |speed, _| speed.faster());
        assert_eq!((pace.speed.to_string(), ticks_in(&mut pace, 10, 60)), ("16x".into(), 9600));
    }
}
