//! The pairs that have entered a contact and not left it.

use crate::{Id, Layers, codec::Fault, storage::Allocator};
use serde::{Deserialize, Serialize};
use std::mem;

/// It names layers and not a handler, so that a save outlasts a change to the game's rules.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Overlap {
    pub(crate) layers: (Layers, Layers),
    pub(crate) entities: (Id, Id),
}

impl Overlap {
    fn rank(&self) -> (u32, u32, (Id, Id)) {
        (self.layers.0.0, self.layers.1.0, self.entities)
    }
}

#[derive(Default)]
pub(crate) struct Overlaps {
    /// By rank, and all alive. Only this is state.
    pub(super) current: Vec<Overlap>,
    earlier: Vec<Overlap>,
    /// What the last change began and ended, by rank.
    pub(crate) entered: Vec<Overlap>,
    pub(crate) left: Vec<Overlap>,
}

impl Overlaps {
    /// `found` is all that overlap now, by rank.
    pub(crate) fn replace(&mut self, found: impl Iterator<Item = Overlap>) {
        mem::swap(&mut self.current, &mut self.earlier);
        self.current.clear();
        self.current.extend(found);
        // Room is made in the frame that sets a new peak, not in a later one that needs it.
        let most = self.current.capacity().max(self.earlier.capacity());
        for list in [&mut self.current, &mut self.earlier, &mut self.entered, &mut self.left] {
            list.reserve_exact(most.saturating_sub(list.len()));
        }
        difference(&self.current, &self.earlier, &mut self.entered);
        difference(&self.earlier, &self.current, &mut self.left);
    }

    /// Ends those with an entity whose destroy is queued. False if there are none.
    pub(crate) fn end_doomed(&mut self, ids: &Allocator) -> bool {
        let is_doomed = |&mut Overlap { entities: (first, second), .. }: &mut Overlap| {
            ids.is_doomed(first) || ids.is_doomed(second)
        };
        self.left.clear();
        self.left.extend(self.current.extract_if(.., is_doomed));
        !self.left.is_empty()
    }

    /// Also drops the calls that are still to be made.
    pub(super) fn clear(&mut self) {
        [&mut self.current, &mut self.entered, &mut self.left].into_iter().for_each(Vec::clear);
    }

    pub(super) fn load(&mut self, overlaps: Vec<Overlap>, ids: &Allocator) -> Result<(), Fault> {
        for (index, overlap) in overlaps.iter().enumerate() {
            let Overlap { layers, entities: (first, second) } = *overlap;
            let why = if !(ids.is_alive(first) && ids.is_alive(second)) || first == second {
                "it must be of two entities that are alive"
            } else if !(layers.0.0.is_power_of_two() && layers.1.0.is_power_of_two()) {
                "it must be of two single layers"
            } else if index > 0 && overlaps[index - 1].rank() >= overlap.rank() {
                "it is out of order, or is listed twice"
            } else {
                continue;
            };
            return Err(Fault::new(why).at_index(index));
        }
        self.current = overlaps;
        Ok(())
    }
}

/// Those of `all` that are not in `except`. Both are by rank.
fn difference(all: &[Overlap], except: &[Overlap], rest: &mut Vec<Overlap>) {
    let mut except = except.iter().peekable();
    rest.clear();
    rest.extend(all.iter().filter(|&overlap| {
        while except.next_if(|other| other.rank() < overlap.rank()).is_some() {}
        except.peek() != Some(&overlap)
    }));
}
