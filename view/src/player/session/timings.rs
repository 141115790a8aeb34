//! The figures of the timing overlay.

use std::time::Duration;

/// Figures that changed on every frame could not be read.
const AVERAGED_OVER: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(crate) struct Timings {
    /// One step, with its hash and its part of the recording.
    pub(crate) step: Mean,
    /// Building the Scene and drawing it, without the wait for the display.
    pub(crate) draw: Mean,
    /// From one drawn frame to the next.
    pub(crate) frame: Mean,
    /// What the picture under way has taken so far.
    pub(super) drawing: Duration,
}

#[derive(Default)]
pub(crate) struct Mean {
    pub(crate) latest: Option<Duration>,
    sum: Duration,
    count: u32,
}

impl Mean {
    pub(crate) fn add(&mut self, sample: Duration) {
        self.sum += sample;
        self.count += 1;
    }

    /// With no new samples, as in a pause, the last figure stands.
    fn publish(&mut self) {
        let (sum, count) = (std::mem::take(&mut self.sum), std::mem::take(&mut self.count));
        self.latest = sum.checked_div(count).or(self.latest);
    }
}

impl Timings {
    /// Counts a picture, which the shell took this long to hand to the graphics card.
    pub(crate) fn count_picture(&mut self, submitting: Duration) {
        self.draw.add(std::mem::take(&mut self.drawing) + submitting);
    }

    pub(super) fn count_frame(&mut self, elapsed: Duration) {
        self.frame.add(elapsed);
        if self.frame.sum >= AVERAGED_OVER {
            [&mut self.step, &mut self.draw, &mut self.frame].into_iter().for_each(Mean::publish);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_the_mean_of_half_a_second_and_outlasts_a_pause() {
        let mut timings = Timings::default();
        timings.step.add(Duration::from_millis(1));
        timings.step.add(Duration::from_millis(3));
        for _ in 0..100 {
            timings.count_frame(Duration::from_millis(20));
        }
        assert_eq!(timings.step.latest, Some(Duration::from_millis(2)));
        assert_eq!(timings.frame.latest, Some(Duration::from_millis(20)));
        assert_eq!(timings.draw.latest, None);
    }
}
