//! The short message near the top of the window.

use ratchet_sim::Error;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Warning,
}

/// The latest message, for a while. A plain one does not push a warning aside.
#[derive(Default)]
pub(crate) struct Notices {
    latest: Option<(String, Tone)>,
    time_left: Duration,
}

impl Notices {
    pub(crate) fn current(&self) -> Option<(&str, Tone)> {
        let (text, tone) = self.latest.as_ref().filter(|_| !self.time_left.is_zero())?;
        Some((text, *tone))
    }

    pub(super) fn show(&mut self, text: impl Into<String>) {
        if self.current().is_none_or(|(_, tone)| tone == Tone::Plain) {
            self.latest = Some((text.into(), Tone::Plain));
            self.time_left = Duration::from_millis(2500);
        }
    }

    /// Also prints it, where it stays.
    pub(crate) fn warn(&mut self, error: &Error) {
        ratchet_replay::internal::warn(error);
        self.latest = Some((error.to_string(), Tone::Warning));
        self.time_left = Duration::from_secs(6);
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.time_left = self.time_left.saturating_sub(elapsed);
    }
}
