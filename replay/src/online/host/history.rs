//! What the host keeps of the frames that have passed.

use crate::{
    failure::Failure,
    guard::{self, guard},
    online::{
        Ledger,
        wire::{encode_step, kept_frames},
    },
    replayer::Replayer,
};
use ratchet_sim::{Error, InputFrame, SavedState, Simulation, Snapshot};
use std::collections::VecDeque;

/// How many snapshots are kept: the more, the fewer entities each has. A desync that is older than
/// all of them is compared at a later frame.
const SNAPSHOTS: [usize; 2] = [40, 400];
const ENTITIES_IN_ALL_SNAPSHOTS: usize = 100_000;

pub(super) struct History {
    /// The end of the log, as it is sent.
    steps: VecDeque<Vec<u8>>,
    first_frame: u32,
    most_steps: usize,
    /// Of the frames that some guest has yet to check. Stepping them again would not do, since a
    /// game that desyncs may not take the same step twice.
    snapshots: VecDeque<Snapshot>,
    spare: Vec<Snapshot>,
}

impl History {
    pub fn new(tick_rate: u32) -> Self {
        let (steps, snapshots, spare) = Default::default();
        Self { steps, first_frame: 0, most_steps: kept_frames(tick_rate), snapshots, spare }
    }

    pub fn first_frame(&self) -> u32 {
        self.first_frame
    }

    /// Adds the step that the ledger has just taken.
    pub fn push(
        &mut self,
        before: &InputFrame,
        ledger: &Ledger,
        oldest_unchecked: Option<u32>,
    ) -> Result<(), Failure> {
        if self.steps.len() == self.most_steps {
            self.steps.pop_front();
            self.first_frame += 1;
        }
        self.steps.push_back(encode_step(before, &ledger.input, ledger.hash));

        let fitting = ENTITIES_IN_ALL_SNAPSHOTS / ledger.simulation.world().entity_count().max(1);
        let most = fitting.clamp(SNAPSHOTS[0], SNAPSHOTS[1]);
        let in_reach = ledger.frame().saturating_sub(most as u32 - 1);
        let oldest = oldest_unchecked.map_or(u32::MAX, |frame| frame.max(in_reach));
        while let Some(old) = self.snapshots.pop_front_if(|old| old.frame() < oldest) {
            self.spare.push(old);
        }
        self.spare.truncate(SNAPSHOTS[0]);
        if oldest_unchecked.is_none() {
            return Ok(());
        }
        guard(ledger.frame(), || {
            let mut spare = self.spare.pop();
            spare.iter_mut().for_each(|spare| ledger.simulation.snapshot_into(spare));
            self.snapshots.push_back(spare.unwrap_or_else(|| ledger.simulation.snapshot()));
            Ok(())
        })
    }

    /// The steps from `frame` on, as many as fit, and how many they are.
    pub fn frames_from(&self, frame: u32, most_bytes: usize) -> (Vec<u8>, u32) {
        let skipped = frame.checked_sub(self.first_frame).map_or(usize::MAX, |it| it as usize);
        let (mut bytes, mut count) = (Vec::new(), 0);
        for step in self.steps.range(skipped.min(self.steps.len())..) {
            if bytes.len() + step.len() > most_bytes {
                break;
            }
            bytes.extend(step);
            count += 1;
        }
        (bytes, count)
    }

    /// The state at `frame`, or else the first after it that is still known.
    pub fn state_from(
        &self,
        frame: u32,
        present: &Simulation,
        replayer: &Replayer,
    ) -> Result<SavedState, Error> {
        let Some(snapshot) = self.snapshots.iter().find(|it| it.frame() >= frame) else {
            return Ok(guard::save(present)?);
        };
        let mut past = replayer.duplicate(present)?;
        guard(frame, || past.restore(snapshot))?;
        Ok(guard::save(&past)?)
    }
}
