//! The short message near the top of the window.

use ratchet_sim::Error;
use std::{collections::BTreeSet, time::Duration};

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
    /// A warning that shows whenever nothing else does.
    standing: Option<String>,
    /// The game's own warnings so far.
    heard: BTreeSet<String>,
}

impl Notices {
    pub(crate) fn current(&self) -> Option<(&str, Tone)> {
        self.passing().or(self.standing.as_deref().map(|text| (text, Tone::Warning)))
    }

    fn passing(&self) -> Option<(&str, Tone)> {
        let (text, tone) = self.latest.as_ref().filter(|_| !self.time_left.is_zero())?;
        Some((text, *tone))
    }

    pub(super) fn show(&mut self, text: impl Into<String>) {
        if self.passing().is_none_or(|(_, tone)| tone == Tone::Plain) {
            self.latest = Some((text.into(), Tone::Plain));
            self.time_left = Duration::from_millis(2500);
        }
    }

    pub(super) fn stand(&mut self, warning: String) {
        self.standing = Some(warning);
    }

    pub(super) fn clear(&mut self) {
        (self.latest, self.standing) = (None, None);
    }

    /// A game may give the same warning in every frame.
    pub(super) fn is_new(&mut self, warning: &Error) -> bool {
        self.heard.len() < 100 && self.heard.insert(warning.to_string())
    }

    pub(super) fn warn(&mut self, warning: String) {
        self.latest = Some((warning, Tone::Warning));
        self.time_left = Duration::from_secs(6);
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.time_left = self.time_left.saturating_sub(elapsed);
    }
}
