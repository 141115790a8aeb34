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

/// Writes what a game stores in live play, or what the player chooses.
pub(super) struct Keeper {
    kept: Kept,
    unwritten: Vec<Event>,
    rest_left: Duration,
    /// So that a full disk is told of once, and not twice a second.
    is_failing: bool,
}

impl Keeper {
    pub(super) fn of(kept: Kept) -> Self {
        Self { kept, unwritten: Vec::new(), rest_left: Duration::ZERO, is_failing: false }
    }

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
        let written = recall(host, self.kept).and_then(|(mut values, warning)| {
            if values.apply(&self.unwritten)? {
                host.write(self.kept, &values.to_bytes())?;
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
                (!was_failing).then(|| match self.kept {
                    Kept::Values => error.within("the game cannot be saved"),
                    Kept::Settings => error.within("the settings cannot be saved"),
                })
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
