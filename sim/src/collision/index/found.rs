//! Gathers the hits of a search for pairs.
//!
//! Whether a test hits, and whether a run goes on, cannot be predicted. So nothing here branches on
//! them: each outcome is written to a list, whose length grows only if it counts.

use super::bounds::Probe;
use super::slots::Slots;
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

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.len == ROOM
    }
}

/// What the body in `seeker` overlaps. The low four bits are for the slots after it, and the next
/// four for the slots from `first`.
#[derive(Clone, Copy, Default)]
pub(super) struct Hits {
    pub(super) seeker: u32,
    pub(super) first: u32,
    pub(super) bits: u32,
}

/// Slots that the body in `seeker` has yet to be tested against.
#[derive(Clone, Copy, Default)]
struct Run {
    seeker: u32,
    start: u32,
    end: u32,
}

pub(super) struct Found<'a> {
    slots: &'a Slots,
    /// The end of the grid that is searched, which a sweep may read past.
    end: u32,
    pub(super) hits: List<Hits>,
    runs: List<Run>,
    certain: [[u32; 2]; ROOM],
    possible: [[u32; 2]; ROOM],
    take: Taker<'a>,
}

impl<'a> Found<'a> {
    #[inline(always)]
    pub(super) fn new(slots: &'a Slots, end: u32, take: Taker<'a>) -> Self {
        let (certain, possible) = ([[0; 2]; ROOM], [[0; 2]; ROOM]);
        Self { slots, end, hits: List::new(), runs: List::new(), certain, possible, take }
    }

    /// Tests the first four slots of a run now, and the rest later.
    #[inline(always)]
    pub(super) fn test(&mut self, seeker: u32, probe: Probe, run: Range<u32>) -> ControlFlow<()> {
        self.test_four(seeker, probe, run.clone())?;
        self.put_off(seeker, run.start.wrapping_add(4)..run.end)
    }

    #[inline(always)]
    fn test_four(&mut self, seeker: u32, probe: Probe, run: Range<u32>) -> ControlFlow<()> {
        if self.hits.is_full() {
            self.hand_over()?;
        }
        let bits = self.slots.first_hits(probe, run.clone()) << 4;
        self.hits.push_if(bits != 0, Hits { seeker, first: run.start, bits });
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub(super) fn put_off(&mut self, seeker: u32, run: Range<u32>) -> ControlFlow<()> {
        self.runs.push_if(run.start < run.end, Run { seeker, start: run.start, end: run.end });
        if self.runs.is_full() { self.finish_runs() } else { ControlFlow::Continue(()) }
    }

    pub(super) fn finish(&mut self) -> ControlFlow<()> {
        self.finish_runs()?;
        self.hand_over()
    }

    /// Each round tests four slots of every run, and keeps the runs that have more.
    #[inline(never)]
    fn finish_runs(&mut self) -> ControlFlow<()> {
        while self.runs.len > 0 {
            for index in 0..std::mem::take(&mut self.runs.len) {
                let Run { seeker, start, end } = self.runs.items[index % ROOM];
                self.test_four(seeker, self.slots.bounds[seeker as usize].probe(), start..end)?;
                let start = start.wrapping_add(4);
                self.runs.push_if(start < end, Run { seeker, start, end });
            }
        }
        ControlFlow::Continue(())
    }

    /// Each round takes one hit from every entry, and keeps the entries that have more.
    #[inline(never)]
    fn hand_over(&mut self) -> ControlFlow<()> {
        let tags = self.slots.tags.as_slice();
        let bounds = &self.slots.bounds[..tags.len()];
        let mut left = std::mem::take(&mut self.hits.len);
        while left > 0 {
            let (mut certain, mut possible, mut kept) = (0_usize, 0_usize, 0_usize);
            for index in 0..left {
                let Hits { seeker, first, bits } = self.hits.items[index % ROOM];
                let bit = bits.trailing_zeros();
                let (beside, beneath) = (seeker.wrapping_add(1), first.wrapping_sub(4));
                let slot = select_unpredictable(bit < 4, beside, beneath).wrapping_add(bit);
                let (one, other) = (seeker as usize, slot as usize);
                let counts = (slot < self.end) & (slot != seeker);
                let is_certain = tags[one].fills_bounds()
                    && tags[other].fills_bounds()
                        & bounds[one].overlaps_beyond_doubt(&bounds[other]);
                let pair = [tags[one].entity(), tags[other].entity()];
                (self.certain[certain % ROOM], self.possible[possible % ROOM]) = (pair, pair);
                certain = certain.wrapping_add(usize::from(counts & is_certain));
                possible = possible.wrapping_add(usize::from(counts & !is_certain));
                let bits = bits & bits.wrapping_sub(1);
                self.hits.items[kept % ROOM] = Hits { seeker, first, bits };
                kept = kept.wrapping_add(usize::from(bits != 0));
            }
            (self.take)(&self.certain[..certain], &self.possible[..possible])?;
            left = kept;
        }
        ControlFlow::Continue(())
    }
}
