//! Hands out ids, and knows which are alive.

mod wire;

pub(crate) use wire::AllocatorWire;

use super::{Id, reserve_one};

/// The limit on live entities, and on waiting timers.
pub(crate) const MOST_ALIVE: usize = 1 << 22;

/// Whether a slot is in use, and by which generation if that is a low one. A byte a slot stays in
/// the CPU's cache, so most ids are checked without reading the full generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Life(u8);

impl Life {
    const FREE: Self = Self(0);
    /// Stands for this generation and all later ones.
    const OLD: u32 = 127;
    /// Set while the id is alive, and queued to be destroyed.
    const DOOMED_BIT: u8 = 128;

    #[inline]
    fn of(generation: u32) -> Self {
        Self(generation.min(Self::OLD) as u8)
    }

    #[inline]
    fn generation(self) -> u32 {
        u32::from(self.0 & !Self::DOOMED_BIT)
    }
}

/// Slot 0 is never used, so that no id is zero.
#[derive(Debug)]
pub(crate) struct Allocator {
    /// The generation of each slot's latest id, whether that is alive or not.
    generations: Vec<u32>,
    lives: Vec<Life>,
    /// Reused from the end. A slot whose generations have run out never comes back here.
    free: Vec<u32>,
    alive: usize,
}

impl Default for Allocator {
    fn default() -> Self {
        Self { generations: vec![0], lives: vec![Life::FREE], free: Vec::new(), alive: 0 }
    }
}

impl Allocator {
    /// A new id, unless [`MOST_ALIVE`] are alive already.
    #[inline]
    pub(crate) fn allocate(&mut self) -> Option<Id> {
        if self.alive == MOST_ALIVE {
            return None;
        }
        let index = self.free.pop().unwrap_or_else(|| self.add_slot());
        self.alive += 1;
        let generation = &mut self.generations[index as usize];
        *generation += 1;
        self.lives[index as usize] = Life::of(*generation);
        Some(Id::new(index, *generation))
    }

    fn add_slot(&mut self) -> u32 {
        reserve_one(&mut self.generations);
        reserve_one(&mut self.lives);
        self.generations.push(0);
        self.lives.push(Life::FREE);
        // The list is empty here. With room for every slot, freeing never allocates.
        self.free.reserve_exact(self.generations.capacity());
        (self.generations.len() - 1) as u32
    }

    /// Ends an id. Does nothing to one that is dead already.
    #[inline]
    pub(crate) fn free(&mut self, id: Id) {
        if self.is_alive(id) {
            self.alive -= 1;
            self.lives[id.slot()] = Life::FREE;
            if id.generation() < u32::MAX {
                self.free.push(id.index());
            }
        }
    }

    /// Ends every id, so that the lowest of their slots is reused first.
    pub(crate) fn free_all(&mut self) {
        for slot in (1..self.generations.len()).rev() {
            self.free(Id::new(slot as u32, self.generations[slot]));
        }
    }

    /// Marks an id as about to end. True if it was alive and not yet marked.
    #[inline]
    pub(crate) fn doom(&mut self, id: Id) -> bool {
        let first_time = self.is_alive(id) && !self.is_doomed(id);
        if first_time {
            self.lives[id.slot()].0 |= Life::DOOMED_BIT;
        }
        first_time
    }

    /// The latest id with this index.
    #[inline]
    pub(crate) fn latest_at(&self, index: u32) -> Id {
        Id::new(index, self.generations[index as usize])
    }

    #[inline]
    pub(crate) fn is_alive(&self, id: Id) -> bool {
        let (Some(life), generation) = (self.lives.get(id.slot()), id.generation()) else {
            return false;
        };
        if (1..Life::OLD).contains(&generation) {
            life.generation() == generation
        } else {
            life.generation() == Life::OLD && self.generations[id.slot()] == generation
        }
    }

    #[inline]
    pub(crate) fn is_doomed(&self, id: Id) -> bool {
        self.is_alive(id) && self.lives[id.slot()].0 & Life::DOOMED_BIT != 0
    }

    /// How many ids are alive.
    pub(crate) fn len(&self) -> usize {
        self.alive
    }

    /// The live ids, by index.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Id> + '_ {
        (0u32..)
            .zip(self.generations.iter().zip(&self.lives))
            .filter(|(_, (_, life))| **life != Life::FREE)
            .map(|(index, (generation, _))| Id::new(index, *generation))
    }

    /// Becomes a copy of `source`, reusing these buffers.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.generations.clone_from(&source.generations);
        self.lives.clone_from(&source.lives);
        self.free.clone_from(&source.free);
        self.alive = source.alive;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_retires_when_its_generations_run_out() {
        let mut ids = Allocator::default();
        let first = ids.allocate().unwrap();
        ids.free(first);
        ids.generations[1] = u32::MAX - 1;
        let last = ids.allocate().unwrap();
        assert_eq!(last, Id::new(1, u32::MAX));
        ids.free(last);
        assert_eq!(ids.allocate(), Some(Id::new(2, 1)));
        assert!(!ids.is_alive(first) && !ids.is_alive(last));
    }

    #[test]
    fn only_the_latest_generation_of_a_slot_is_alive_however_old_the_slot() {
        let mut ids = Allocator::default();
        for latest in 1..300 {
            let id = ids.allocate().unwrap();
            let alive_now = |ids: &Allocator| {
                (0..400).filter(|&other| ids.is_alive(Id::new(1, other))).collect::<Vec<_>>()
            };
            assert!(!ids.is_doomed(id) && ids.doom(id) && ids.is_doomed(id) && !ids.doom(id));
            assert_eq!(alive_now(&ids), [latest]);
            ids.free(id);
            assert!(alive_now(&ids).is_empty());
        }
    }

    #[test]
    fn ids_are_refused_past_the_limit() {
        let mut ids = Allocator { alive: MOST_ALIVE - 1, ..Allocator::default() };
        let last = ids.allocate().unwrap();
        assert_eq!(ids.allocate(), None);
        ids.free(last);
        assert_eq!(ids.allocate(), Some(Id::new(1, 2)));
    }
}
