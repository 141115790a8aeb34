//! Hands out ids, and knows which are alive.

mod wire;

pub(crate) use wire::AllocatorWire;

use super::{Id, reserve_one};

/// The limit on live entities, and on waiting timers.
pub(crate) const MOST_ALIVE: usize = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Life {
    Free,
    Alive,
    /// Alive, and queued to be destroyed.
    Doomed,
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
        Self { generations: vec![0], lives: vec![Life::Free], free: Vec::new(), alive: 0 }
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
        self.lives[index as usize] = Life::Alive;
        let generation = &mut self.generations[index as usize];
        *generation += 1;
        Some(Id::new(index, *generation))
    }

    fn add_slot(&mut self) -> u32 {
        reserve_one(&mut self.generations);
        reserve_one(&mut self.lives);
        self.generations.push(0);
        self.lives.push(Life::Free);
        // The list is empty here. With room for every slot, freeing never allocates.
        self.free.reserve_exact(self.generations.capacity());
        (self.generations.len() - 1) as u32
    }

    /// Ends an id. Does nothing to one that is dead already.
    #[inline]
    pub(crate) fn free(&mut self, id: Id) {
        if self.is_alive(id) {
            self.alive -= 1;
            self.lives[id.slot()] = Life::Free;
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
        let first_time = self.life(id) == Life::Alive;
        if first_time {
            self.lives[id.slot()] = Life::Doomed;
        }
        first_time
    }

    /// The latest id with this index.
    #[inline]
    pub(crate) fn latest_at(&self, index: u32) -> Id {
        Id::new(index, self.generations[index as usize])
    }

    #[inline]
    fn life(&self, id: Id) -> Life {
        match self.generations.get(id.slot()) {
            Some(&generation) if generation == id.generation() => self.lives[id.slot()],
            _ => Life::Free,
        }
    }

    #[inline]
    pub(crate) fn is_alive(&self, id: Id) -> bool {
        self.life(id) != Life::Free
    }

    #[inline]
    pub(crate) fn is_doomed(&self, id: Id) -> bool {
        self.life(id) == Life::Doomed
    }

    /// How many ids are alive.
    pub(crate) fn len(&self) -> usize {
        self.alive
    }

    /// The live ids, by index.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Id> + '_ {
        (0u32..)
            .zip(self.generations.iter().zip(&self.lives))
            .filter(|(_, (_, life))| **life != Life::Free)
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
    fn ids_are_refused_past_the_limit() {
        let mut ids = Allocator { alive: MOST_ALIVE - 1, ..Allocator::default() };
        let last = ids.allocate().unwrap();
        assert_eq!(ids.allocate(), None);
        ids.free(last);
        assert_eq!(ids.allocate(), Some(Id::new(1, 2)));
    }
}
