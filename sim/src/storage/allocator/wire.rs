//! The allocator as it is stored.

use super::{Allocator, Life, MOST_ALIVE};
use crate::codec::Fault;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A slot is alive unless it is free or retired. Which are doomed follows from the queue.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct AllocatorWire<'a> {
    /// From slot 1.
    generations: Cow<'a, [u32]>,
    free: Cow<'a, [u32]>,
    retired: Vec<u32>,
}

impl Allocator {
    /// Nothing, if no id was ever handed out.
    pub(crate) fn to_wire(&self) -> Option<AllocatorWire<'_>> {
        let generations = &self.generations[1..];
        let mut retired = Vec::new();
        if self.alive + self.free.len() < generations.len() {
            let is_retired = |&slot: &u32| {
                self.generations[slot as usize] == u32::MAX
                    && self.lives[slot as usize] == Life::FREE
            };
            retired.extend((1..=generations.len() as u32).filter(is_retired));
        }
        let (generations, free) = (Cow::from(generations), Cow::from(&self.free));
        (!generations.is_empty()).then_some(AllocatorWire { generations, free, retired })
    }

    pub(crate) fn from_wire(wire: AllocatorWire) -> Result<Self, Fault> {
        if let Some(place) = wire.generations.iter().position(|&generation| generation == 0) {
            return Err(Fault::new("generations count from 1")
                .at_index(place)
                .in_field("generations"));
        }
        let generations = [&[0], &*wire.generations].concat();
        let mut lives: Vec<Life> = generations.iter().copied().map(Life::of).collect();
        for (field, slots) in [("free", &*wire.free), ("retired", &wire.retired)] {
            for &slot in slots {
                let refuse = |why| Err(Fault::new(format!("slot {slot} {why}")).in_field(field));
                match lives.get_mut(slot as usize) {
                    Some(life) if *life != Life::FREE => *life = Life::FREE,
                    _ => return refuse("does not exist, or is listed twice"),
                }
                if (generations[slot as usize] == u32::MAX) != (field == "retired") {
                    return refuse("must retire at its last generation, and not before");
                }
            }
        }
        let alive = wire.generations.len() - wire.free.len() - wire.retired.len();
        if alive > MOST_ALIVE {
            return Err(Fault::new(format!(
                "{alive} ids are alive, and the limit is {MOST_ALIVE}"
            )));
        }
        let mut free = Vec::with_capacity(generations.len());
        free.extend_from_slice(&wire.free);
        Ok(Self { generations, lives, free, alive })
    }
}
