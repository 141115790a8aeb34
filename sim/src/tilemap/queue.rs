//! The tiles that a search has yet to look at, cheapest first.

use std::{cmp::Ordering, collections::BinaryHeap};

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The cost so far plus the estimate. It is never below that of the last entry taken.
    pub total: u64,
    pub index: u32,
    /// From the start.
    pub x: i16,
    pub y: i16,
}

#[derive(Default)]
pub(super) struct Queue {
    /// The entries that tie with the last one taken. Newest first runs straight across open ground.
    ties: Vec<Entry>,
    last_total: u64,
    later: BinaryHeap<Entry>,
}

impl Queue {
    pub fn clear(&mut self) {
        self.ties.clear();
        self.later.clear();
        self.last_total = 0;
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) {
        if entry.total == self.last_total { self.ties.push(entry) } else { self.later.push(entry) }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        let entry = self.ties.pop().or_else(|| self.later.pop())?;
        self.last_total = entry.total;
        Some(entry)
    }
}

impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        other.total.cmp(&self.total)
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.total == other.total
    }
}

impl Eq for Entry {}
