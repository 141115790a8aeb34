//! Stands in for the backlog of keyframes where there are no threads. It is always empty.

use ratchet_sim::Snapshot;

pub(super) type Place = (u32, u64);

#[derive(Default)]
pub(super) struct Backlog(());

impl Backlog {
    pub const HAS_THREADS: bool = false;

    pub fn first_offset(&self) -> Option<u64> {
        None
    }

    pub fn is_first_ready(&self) -> bool {
        false
    }

    pub fn is_full(&self) -> bool {
        false
    }

    pub fn add(&mut self, _: Place, _: Snapshot) {}

    pub fn take_first(&mut self) -> Option<(Place, Option<Vec<u8>>)> {
        None
    }

    pub fn go_on(&mut self, _: u32, _: u64) {}
}
