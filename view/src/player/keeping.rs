//! What lasts from one run to the next: the game's stored values, and the player's settings.

use super::host::{Host, Kept};
use ratchet_sim::{Error, Event, StoredValues};
use std::time::Duration;

/// A game that stores something new in every frame must not wait for the disk in every frame.
const WRITE_INTERVAL: Duration = Duration::from_millis(500);

/// What is kept, and a warning if that is nothing because it was damaged. An error means that it
/// may still be there, so it must not be written over.
pub(super) fn recall(
    host: &mut dyn Host,
    kept: Kept,
) -> Result<(StoredValues, Option<Error>), Error> {
    let Some(bytes) = host.read(kept)? else { return Ok((StoredValues::new(), None)) };
    match StoredValues::from_bytes(&bytes) {
        Ok(values) => Ok((values, None)),
        Err(damage) => {
            let place = host.set_aside(kept)?;
            let advice =
                "it is kept aside under this name, and the game starts with nothing stored";
            Ok((StoredValues::new(), Some(damage.in_file(place).with_help(advice))))
        }
    }
}

/// Writes what a game stores in live play.
#[derive(Default)]
pub(super) struct Keeper {
    unwritten: Vec<Event>,
    rest_left: Duration,
    /// So that a full disk is told of once, and not twice a second.
    is_failing: bool,
}

impl Keeper {
    pub(super) fn note(&mut self, events: &[Event]) {
        let is_store = |event: &&Event| matches!(event, Event::Store(_) | Event::Forget(_));
        self.unwritten.extend(events.iter().filter(is_store).cloned());
    }

    /// Writes, unless it has just written. Gives a warning.
    pub(super) fn advance(&mut self, elapsed: Duration, host: &mut dyn Host) -> Option<Error> {
        self.rest_left = self.rest_left.saturating_sub(elapsed);
        if self.rest_left.is_zero() { self.write(host) } else { None }
    }

    pub(super) fn write(&mut self, host: &mut dyn Host) -> Option<Error> {
        if self.unwritten.is_empty() {
            return None;
        }
        self.rest_left = WRITE_INTERVAL;
        // Read again, so that what another window has stored meanwhile stays.
        let written = recall(host, Kept::Values).and_then(|(mut values, warning)| {
            if values.apply(&self.unwritten)? {
                host.write(Kept::Values, &values.to_bytes())?;
            }
            Ok(warning)
        });
        let was_failing = std::mem::replace(&mut self.is_failing, written.is_err());
        match written {
            Ok(warning) => {
                self.unwritten.clear();
                warning
            }
            Err(error) => {
                self.keep_only_the_latest_of_each_key();
                (!was_failing).then(|| error.within("the game cannot be saved"))
            }
        }
    }

    /// What failed is tried again, and must not pile up meanwhile.
    fn keep_only_the_latest_of_each_key(&mut self) {
        let mut seen = std::collections::BTreeSet::new();
        self.unwritten.reverse();
        self.unwritten.retain(|event| match event {
            Event::Store(values) => {
                values.keys().filter(|&key| seen.insert(key.to_owned())).count() > 0
            }
            Event::Forget(key) => seen.insert(key.clone()),
            _ => false,
        });
        self.unwritten.reverse();
    }
}

/// The choices that a player expects to find as they left them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Settings {
    pub(super) muted: bool,
    pub(super) fullscreen: bool,
}

impl Settings {
    pub(super) fn recall(host: &mut dyn Host) -> Result<Self, Error> {
        let (values, warning) = recall(host, Kept::Settings)?;
        warning.iter().for_each(|warning| host.warn(&warning.to_string()));
        let flag = |key| values.get(key).map(Option::unwrap_or_default);
        Ok(Self { muted: flag("muted")?, fullscreen: flag("fullscreen")? })
    }

    pub(super) fn keep(self, host: &mut dyn Host) -> Result<(), Error> {
        let (values, _) = recall(host, Kept::Settings)?;
        let values = values.with("muted", &self.muted).with("fullscreen", &self.fullscreen);
        host.write(Kept::Settings, &values.to_bytes())
    }
}
