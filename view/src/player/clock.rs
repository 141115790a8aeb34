//! A shell's clock. It only measures work: the game's time is the `elapsed` of each frame.

use std::time::Duration;

/// Gives the time since any fixed moment.
#[derive(Clone, Copy)]
pub(crate) struct Clock(pub(crate) fn() -> Duration);

impl Clock {
    pub(super) fn start(self) -> Stopwatch {
        Stopwatch { clock: self, started: self.0() }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stopwatch {
    clock: Clock,
    started: Duration,
}

impl Stopwatch {
    pub(super) fn elapsed(self) -> Duration {
        self.clock.0().saturating_sub(self.started)
    }
}

/// What background work may take of one drawn frame.
#[derive(Clone, Copy)]
pub(crate) struct Slice {
    stopwatch: Stopwatch,
    length: Duration,
}

impl Slice {
    /// A part of the time that the last frame took, so that work is not starved by slow drawing.
    pub(super) fn begin(clock: Clock, last_frame: Duration) -> Self {
        let length = (last_frame / 3).clamp(Duration::from_millis(3), Duration::from_millis(50));
        Self { stopwatch: clock.start(), length }
    }

    /// Calls `work` until it has an answer or the time is spent, and once at least.
    pub(super) fn spend<T>(self, mut work: impl FnMut() -> Option<T>) -> Option<T> {
        loop {
            let answer = work();
            if answer.is_some() || self.stopwatch.elapsed() >= self.length {
                return answer;
            }
        }
    }
}
