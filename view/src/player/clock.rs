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
pub(crate) struct Stopwatch {
    clock: Clock,
    started: Duration,
}

impl Stopwatch {
    /// What background work may take of a drawn frame.
    const SLICE: Duration = Duration::from_millis(5);

    pub(super) fn elapsed(self) -> Duration {
        self.clock.0().saturating_sub(self.started)
    }

    /// Calls `work` until it has an answer or the frame's slice is spent, and once at least.
    pub(super) fn work_a_slice<T>(self, mut work: impl FnMut() -> Option<T>) -> Option<T> {
        loop {
            let answer = work();
            if answer.is_some() || self.elapsed() >= Self::SLICE {
                return answer;
            }
        }
    }
}
