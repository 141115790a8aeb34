//! Timers as they are stored: by id, and with no clock, as only the time that is left matters.

use super::{Timers, Waiting};
use crate::Id;
use crate::codec::Fault;
use crate::order;
use crate::storage::{Allocator, AllocatorWire, Misfit, NamedSets};
use serde::{Deserialize, Serialize};

/// Far more than a run can add, and far enough from overflow.
const MOST_ADDED: u64 = 1 << 62;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct TimerIdsWire<'a> {
    added: u64,
    slots: AllocatorWire<'a>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TimerWire {
    frames_left: u32,
    period_frames: u32,
    sequence: u64,
    owner: Option<Id>,
}

impl Timers {
    /// Nothing, if no timer was ever added.
    pub(crate) fn ids_to_wire(&self) -> Option<TimerIdsWire<'_>> {
        Some(TimerIdsWire { added: self.next_sequence, slots: self.ids.to_wire()? })
    }

    /// Nothing, if no timer is waiting.
    pub(crate) fn schedule(&self) -> Option<impl Iterator<Item = (Id, TimerWire)> + Clone> {
        let wire = |(id, waiting): (Id, &Waiting)| {
            let Waiting { period_frames, sequence, owner, .. } = *waiting;
            let frames_left = waiting.due.saturating_sub(self.clock) as u32;
            (id, TimerWire { frames_left, period_frames, sequence, owner })
        };
        (!self.waiting.is_empty()).then(|| self.waiting.iter_by_id().map(wire))
    }

    pub(crate) fn payloads(&self) -> &NamedSets {
        &self.payloads
    }

    /// The first step in filling timers that are new.
    pub(crate) fn load_ids(&mut self, wire: TimerIdsWire) -> Result<(), Fault> {
        if wire.added > MOST_ADDED {
            return Err(Fault::new("no run adds this many timers").in_field("added"));
        }
        self.next_sequence = wire.added;
        self.ids = Allocator::from_wire(wire.slots).map_err(|fault| fault.in_field("slots"))?;
        Ok(())
    }

    /// For the second step: the ids, and the sets to fill.
    pub(crate) fn payloads_to_load(&mut self) -> (&Allocator, &mut NamedSets) {
        (&self.ids, &mut self.payloads)
    }

    /// The last step. Each live id must have one place in the schedule and one payload.
    pub(crate) fn load_schedule(
        &mut self,
        mut schedule: Vec<(Id, TimerWire)>,
        entities: &Allocator,
    ) -> Result<(), Misfit> {
        order::sort_by_key(&mut schedule, |(_, timer)| timer.sequence);
        let mut least_sequence = 0;
        for (id, timer) in schedule {
            let misfit = |fault| Misfit { id: Some(id), fault };
            let waiting = self.check(id, &timer, least_sequence, entities).map_err(misfit)?;
            least_sequence = timer.sequence + 1;
            self.waiting.insert(id, waiting);
            self.index(id);
        }
        match self.ids.iter().find(|&id| !self.waiting.contains(id)) {
            Some(id) => {
                Err(Misfit { id: Some(id), fault: Fault::new("it is not in the schedule") })
            }
            None => Ok(()),
        }
    }

    fn check(
        &self,
        id: Id,
        timer: &TimerWire,
        least_sequence: u64,
        entities: &Allocator,
    ) -> Result<Waiting, Fault> {
        let TimerWire { frames_left, period_frames, sequence, owner } = *timer;
        let mut kinds = self.payloads.sets().iter().enumerate().filter(|kind| kind.1.set.holds(id));
        let (Some((kind, _)), None) = (kinds.next(), kinds.next()) else {
            return Err(Fault::new("a timer must have exactly one payload"));
        };
        if self.waiting.contains(id) {
            return Err(Fault::new("it is in the schedule twice"));
        }
        if frames_left == 0 {
            return Err(Fault::new("it is overdue").in_field("frames_left"));
        }
        if !(least_sequence..self.next_sequence).contains(&sequence) {
            return Err(Fault::new("another timer has it, or none has yet").in_field("sequence"));
        }
        if owner.is_some_and(|owner| !entities.is_alive(owner)) {
            return Err(Fault::new("that entity is not alive").in_field("owner"));
        }
        let due = self.clock + u64::from(frames_left);
        Ok(Waiting { due, period_frames, sequence, owner, kind, older: None, newer: None })
    }
}
