//! Frame timers: payloads that wait, and come back in a fixed order.

mod timer;
mod wire;

pub use timer::{Timer, TimerId};

use crate::storage::{Allocator, MOST_ALIVE, NamedSets, SparseSet};
use crate::{Error, Id, State};
use std::{any::type_name, cmp::Reverse, collections::BinaryHeap};

#[derive(Clone, Debug)]
struct Waiting {
    /// The value of the clock at which it fires.
    due: u64,
    /// Zero for a timer that fires once.
    period_frames: u32,
    /// Counts up as timers are added. It orders those that are due together.
    sequence: u64,
    owner: Option<Id>,
    /// Which of the payload sets holds its payload.
    kind: usize,
    /// Its neighbours among the timers of the same owner, by sequence. A cache.
    older: Option<Id>,
    newer: Option<Id>,
}

/// A timer whose time has come. [`Timers::take`] gives its payload.
#[derive(Clone, Copy)]
pub(crate) struct Due {
    id: Id,
    /// The place of its payload's type, in the order registered.
    pub(crate) kind: usize,
}

#[derive(Default)]
pub(crate) struct Timers {
    /// How many passes have begun. It stands still while the World is paused.
    clock: u64,
    next_sequence: u64,
    ids: Allocator,
    waiting: SparseSet<Waiting>,
    payloads: NamedSets,
    /// A cache of `(due, sequence, id)`. Cancelled timers stay until they surface or are swept.
    agenda: BinaryHeap<Reverse<(u64, u64, Id)>>,
    /// A cache: for each entity that owns timers, the newest of them.
    newest_owned: SparseSet<Id>,
    /// For a World with no game, and so no rules to register the types of payloads.
    pub(crate) registers_on_first_use: bool,
}

impl Timers {
    pub(crate) fn register<P: State>(&mut self, name: &'static str) -> Result<(), Error> {
        self.payloads.register::<P>(name)
    }

    /// `entities` tells whether the owner is alive. If it is not, the timer is over at once.
    #[track_caller]
    pub(crate) fn add<P: State>(&mut self, timer: Timer<P>, entities: &Allocator) -> TimerId {
        if self.registers_on_first_use && self.payloads.place_of::<P>().is_none() {
            // If two types share a name, the panic below says that this one is not registered.
            self.register::<P>(type_name::<P>()).ok();
        }
        let Some(kind) = self.payloads.place_of::<P>() else {
            panic!(
                "a timer with the payload {} has no handler\n  \
                 help: add `rules.on_timer(\"name\", handler)` to `Game::rules`",
                type_name::<P>()
            )
        };
        let Some(id) = self.ids.allocate() else {
            panic!("{MOST_ALIVE} timers are waiting already, which is the limit")
        };
        if timer.owner.is_some_and(|owner| !entities.is_alive(owner)) {
            self.ids.free(id);
            return TimerId(id);
        }
        if let Some(payloads) = self.payloads.get_mut() {
            payloads.insert(id, timer.payload);
        }
        let waiting = Waiting {
            due: self.clock + u64::from(timer.delay_frames),
            period_frames: timer.period_frames,
            sequence: self.next_sequence,
            owner: timer.owner,
            kind,
            older: None,
            newer: None,
        };
        self.next_sequence += 1;
        self.waiting.insert(id, waiting);
        self.index(id);
        TimerId(id)
    }

    /// Enters a waiting timer in the caches. Timers must be entered by sequence.
    fn index(&mut self, id: Id) {
        self.sweep_agenda();
        let Some(waiting) = self.waiting.get_mut(id) else { return };
        self.agenda.push(Reverse((waiting.due, waiting.sequence, id)));
        let Some(owner) = waiting.owner else { return };
        waiting.older = self.newest_owned.get(owner).copied();
        if let Some(older) = waiting.older.and_then(|older| self.waiting.get_mut(older)) {
            older.newer = Some(id);
        }
        self.newest_owned.insert(owner, id);
    }

    /// Keeps the agenda within twice the number waiting, so it grows only when that number does.
    fn sweep_agenda(&mut self) {
        let most = 2 * self.waiting.len() + 16;
        if self.agenda.len() >= most {
            self.agenda.retain(|Reverse((_, _, id))| self.waiting.contains(*id));
        }
        self.agenda.reserve(most - self.agenda.len());
    }

    /// True if the timer was still waiting.
    pub(crate) fn cancel(&mut self, TimerId(id): TimerId) -> bool {
        let Some(waiting) = self.waiting.remove(id) else { return false };
        self.ids.free(id);
        self.payloads.sets_mut()[waiting.kind].set.remove_all(&[id]);
        if let Some(older) = waiting.older.and_then(|older| self.waiting.get_mut(older)) {
            older.newer = waiting.newer;
        }
        match (waiting.newer.and_then(|newer| self.waiting.get_mut(newer)), waiting.owner) {
            (Some(newer), _) => newer.older = waiting.older,
            (None, Some(owner)) => match waiting.older {
                Some(older) => self.newest_owned.insert(owner, older),
                None => drop(self.newest_owned.remove(owner)),
            },
            (None, None) => {}
        }
        true
    }

    /// Cancels the timers of each of these entities, newest first.
    pub(crate) fn cancel_owned_by(&mut self, owners: &[Id]) {
        for &owner in if self.newest_owned.is_empty() { &[] } else { owners } {
            while let Some(&newest) = self.newest_owned.get(owner) {
                self.cancel(TimerId(newest));
            }
        }
    }

    /// Makes room for owners whose index is below `slots`.
    pub(crate) fn cover_owners(&mut self, slots: usize) {
        self.newest_owned.cover_if_used(slots);
    }

    pub(crate) fn frames_left(&self, TimerId(id): TimerId) -> Option<u32> {
        self.waiting.get(id).map(|waiting| (waiting.due - self.clock) as u32)
    }

    /// Begins a pass. A timer added from now on is due in a later one.
    pub(crate) fn tick(&mut self) {
        self.clock += 1;
    }

    /// The next timer of this pass, in the order added. Follow it with [`Self::take`] or
    /// [`Self::finish`].
    pub(crate) fn next_due(&mut self) -> Option<Due> {
        while let Some(&Reverse((due, _, id))) = self.agenda.peek()
            && due <= self.clock
        {
            self.agenda.pop();
            if let Some(waiting) = self.waiting.get(id) {
                return Some(Due { id, kind: waiting.kind });
            }
        }
        None
    }

    /// The payload of a due timer, which is then over or set to repeat.
    pub(crate) fn take<P: State>(&mut self, due: Due) -> Option<P> {
        let payloads = self.payloads.get_mut::<P>()?;
        let payload = match self.waiting.get(due.id)?.period_frames {
            0 => payloads.remove(due.id),
            _ => payloads.get(due.id).cloned(),
        };
        self.finish(due);
        payload
    }

    /// Ends a due timer, or sets it to repeat.
    pub(crate) fn finish(&mut self, Due { id, .. }: Due) {
        match self.waiting.get_mut(id) {
            Some(waiting) if waiting.period_frames > 0 => {
                waiting.due += u64::from(waiting.period_frames);
                self.agenda.push(Reverse((waiting.due, waiting.sequence, id)));
            }
            _ => drop(self.cancel(TimerId(id))),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.ids.free_all();
        self.waiting.clear();
        self.payloads.sets_mut().iter_mut().for_each(|named| named.set.clear());
        self.agenda.clear();
        self.newest_owned.clear();
    }

    /// Becomes a copy of `source`, reusing these buffers.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.clock = source.clock;
        self.next_sequence = source.next_sequence;
        self.ids.copy_from(&source.ids);
        self.waiting.copy_from(&source.waiting);
        self.payloads.copy_from(&source.payloads);
        self.agenda.clone_from(&source.agenda);
        self.newest_owned.copy_from(&source.newest_owned);
        self.registers_on_first_use = source.registers_on_first_use;
    }
}
