//! Gathers the hits of a search for pairs.
//!
//! Whether a test hits, and whether a run goes on, cannot be predicted. So nothing here branches on
//! them: each outcome is written to a list, whose length grows only if it counts.

use super::bounds::Probe;
use super::slots::Slots;
use super::{profile::Profile, screening::Screening};
use std::hint::select_unpredictable;
use std::ops::{ControlFlow, Range};

pub(super) const ROOM: usize = 256;

/// Takes pairs of entities, by index: those whose shapes surely overlap, and those that may.
pub(crate) type Taker<'a> = &'a mut dyn FnMut(&[[u32; 2]], &[[u32; 2]]) -> ControlFlow<()>;

pub(super) struct List<T> {
    pub(super) items: [T; ROOM],
    pub(super) len: usize,
}

impl<T: Copy + Default> List<T> {
    fn new() -> Self {
        Self { items: [T::default(); ROOM], len: 0 }
    }

    /// The list must not be full.
    #[inline(always)]
    fn push_if(&mut self, counts: bool, item: T) {
        self.items[self.len % ROOM] = item;
        self.len = self.len.wrapping_add(usize::from(counts));
    }

    /// Pushes an item for each set bit.
    #[inline(always)]
    fn push_lanes(&mut self, mut lanes: u64, item: impl Fn(usize) -> T) {
        let mut len = self.len;
        while lanes != 0 {
            self.items[len % ROOM] = item(lanes.trailing_zeros() as usize);
            (len, lanes) = (len.wrapping_add(1), lanes & (lanes - 1));
        }
        self.len = len;
    }

    fn as_slice(&self) -> &[T] {
        &self.items[..self.len]
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.len == ROOM
    }
}

/// What the body in `asker` overlaps. The low four bits are for the slots after it, and the next
/// four for the slots from `first`.
#[derive(Clone, Copy, Default)]
pub(super) struct Hits {
    pub(super) asker: u32,
    pub(super) first: u32,
    pub(super) bits: u32,
}

/// Slots that the body in `asker` has yet to be tested against.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub(super) asker: u32,
    pub(super) start: u32,
    pub(super) end: u32,
}

/// The lists of a search, kept so that they need not be cleared for each.
pub(crate) struct Workspace {
    pub(super) hits: List<Hits>,
    pub(super) runs: List<Run>,
    /// Pairs of slots whose bounds overlap.
    near: [[u32; 2]; ROOM],
    certain: List<[u32; 2]>,
    possible: List<[u32; 2]>,
    screening: Screening,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            hits: List::new(),
            runs: List::new(),
            near: [[0; 2]; ROOM],
            certain: List::new(),
            possible: List::new(),
            screening: Screening::new(),
        }
    }
}

pub(super) struct Collector<'a> {
    slots: &'a Slots,
    /// The end of the grid that is searched, which a test of four slots may read past.
    end: u32,
    pub(super) lists: &'a mut Workspace,
    take: Taker<'a>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(
        slots: &'a Slots,
        end: u32,
        lists: &'a mut Workspace,
        take: Taker<'a>,
    ) -> Self {
        // A search that broke off has left some.
        (lists.hits.len, lists.runs.len) = (0, 0);
        Self { slots, end, lists, take }
    }

    /// Tests the first four slots of a run now, and the rest later.
    #[inline(always)]
    pub(super) fn test(&mut self, asker: u32, probe: Probe, run: Range<u32>) -> ControlFlow<()> {
        self.test_four(asker, probe, run.clone())?;
        self.put_off(asker, run.start.wrapping_add(4)..run.end)
    }

    #[inline(always)]
    fn test_four(&mut self, asker: u32, probe: Probe, run: Range<u32>) -> ControlFlow<()> {
        if self.lists.hits.is_full() {
            self.hand_over()?;
        }
        let bits = self.slots.first_hits(probe, run.clone()) << 4;
        self.lists.hits.push_if(bits != 0, Hits { asker, first: run.start, bits });
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub(super) fn put_off(&mut self, asker: u32, run: Range<u32>) -> ControlFlow<()> {
        self.lists.runs.push_if(run.start < run.end, Run { asker, start: run.start, end: run.end });
        if self.lists.runs.is_full() { self.finish_runs() } else { ControlFlow::Continue(()) }
    }

    /// Leaves room for more than this many hits, and as many runs.
    pub(super) fn make_room(&mut self, count: usize) -> ControlFlow<()> {
        if self.lists.runs.len + count >= ROOM {
            self.finish_runs()?;
        }
        if self.lists.hits.len + count >= ROOM {
            self.hand_over()?;
        }
        ControlFlow::Continue(())
    }

    pub(super) fn finish(&mut self) -> ControlFlow<()> {
        self.finish_runs()?;
        self.hand_over()
    }

    /// Each round tests four slots of every run, and keeps the runs that have more.
    #[inline(never)]
    fn finish_runs(&mut self) -> ControlFlow<()> {
        while self.lists.runs.len > 0 {
            for index in 0..std::mem::take(&mut self.lists.runs.len) {
                let Run { asker, start, end } = self.lists.runs.items[index % ROOM];
                self.test_four(asker, self.slots.bounds[asker as usize].probe(), start..end)?;
                let start = start.wrapping_add(4);
                self.lists.runs.push_if(start < end, Run { asker, start, end });
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn hand_over(&mut self) -> ControlFlow<()> {
        while self.lists.hits.len > 0 {
            let near = self.lists.take_one_hit_each(self.slots, self.end);
            self.lists.screen(self.slots, near);
            (self.take)(self.lists.certain.as_slice(), self.lists.possible.as_slice())?;
        }
        ControlFlow::Continue(())
    }
}

impl Workspace {
    /// Takes a pair from every entry, and keeps the entries that have more. Returns how many of
    /// the pairs are only near.
    #[inline(never)]
    fn take_one_hit_each(&mut self, slots: &Slots, end: u32) -> usize {
        let tags = slots.tags.as_slice();
        let bounds = &slots.bounds[..tags.len()];
        let (mut certain, mut near, mut kept) = (0_usize, 0_usize, 0_usize);
        for index in 0..self.hits.len.min(ROOM) {
            let Hits { asker, first, bits } = self.hits.items[index];
            let bit = bits.trailing_zeros();
            let (beside, beneath) = (asker.wrapping_add(1), first.wrapping_sub(4));
            let slot = select_unpredictable(bit < 4, beside, beneath).wrapping_add(bit);
            let (one, other) = (asker as usize, slot as usize);
            let mut counts = (slot < end) & (slot != asker);
            if tags[one].fills_bounds() {
                let is_certain =
                    tags[other].fills_bounds() & bounds[one].overlaps_beyond_doubt(&bounds[other]);
                self.certain.items[certain % ROOM] = [tags[one].entity(), tags[other].entity()];
                certain = certain.wrapping_add(usize::from(counts & is_certain));
                counts &= !is_certain;
            }
            self.near[near % ROOM] = [asker, slot];
            near = near.wrapping_add(usize::from(counts));
            let bits = bits & bits.wrapping_sub(1);
            self.hits.items[kept % ROOM] = Hits { asker, first, bits };
            kept = kept.wrapping_add(usize::from(bits != 0));
        }
        (self.hits.len, self.certain.len, self.possible.len) = (kept, certain, 0);
        near
    }

    /// Sorts the near pairs into those that are certain, possible or apart.
    #[inline(never)]
    fn screen(&mut self, slots: &Slots, count: usize) {
        let (tags, profiles) = (slots.tags.as_slice(), slots.profiles.as_slice());
        let bounds = &slots.bounds[..tags.len()];
        for pairs in self.near[..count].chunks(Screening::MOST_PAIRS) {
            let verdicts = self.screening.judge(pairs, |slot| {
                let (tag, bounds) = (tags[slot as usize], &bounds[slot as usize]);
                match tag.fills_bounds() {
                    true => (bounds, Profile::filling(bounds)),
                    false => (bounds, profiles[tag.entity() as usize]),
                }
            });
            let all = u64::MAX >> (64 - pairs.len());
            let unsure = !(verdicts.overlapping | verdicts.apart);
            let entities = |lane: usize| {
                let [one, other] = pairs[lane];
                [tags[one as usize].entity(), tags[other as usize].entity()]
            };
            self.certain.push_lanes(all & verdicts.overlapping, entities);
            self.possible.push_lanes(all & unsure, entities);
        }
    }
}
