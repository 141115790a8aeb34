//! The overlapping pairs that a frame's collision handlers are called for.

use super::cache::parts_at;
use super::calls::{Call, Calls};
use crate::collision::{Group, Index, Neighbors, Shape, Workspace};
use crate::world::Sets;
use crate::{Error, ErrorKind, Layers, World};
use std::ops::ControlFlow;

/// The limit on handler calls in one frame.
const MOST_PAIRS: usize = 1 << 24;

/// The layers of a handler's first and second entity.
type Key = (Layers, Layers);

/// Which of two bodies a handler takes first.
#[derive(Clone, Copy)]
struct Route {
    handler: usize,
    may_lead: [bool; 2],
}

impl Route {
    fn all(keys: &[Key], groups: [Group; 2]) -> impl Iterator<Item = Self> {
        keys.iter().enumerate().filter_map(move |(handler, &(first_layer, second_layer))| {
            let may_lead = |first: Group, second: Group| {
                first.layer.intersects(first_layer)
                    && second.layer.intersects(second_layer)
                    && second.passes(first.mask)
            };
            let may_lead = [may_lead(groups[0], groups[1]), may_lead(groups[1], groups[0])];
            may_lead.contains(&true).then_some(Self { handler, may_lead })
        })
    }

    #[inline(always)]
    fn call(self, [one, other]: [u32; 2]) -> Call {
        let one_leads = self.may_lead[0] & (!self.may_lead[1] | (one < other));
        let (forward, backward) =
            (Call::new(self.handler, one, other), Call::new(self.handler, other, one));
        std::hint::select_unpredictable(one_leads, forward, backward)
    }
}

/// The pairs that a frame's handlers are called for.
#[derive(Default)]
pub(crate) struct Pairs {
    calls: Calls,
    workspace: Option<Box<Workspace>>,
}

impl Pairs {
    /// Each is the place of a handler's key, and the indexes of its two entities, in the order to
    /// be handled. No handler can give an index to another entity, short of clearing the World.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, [u32; 2])> + '_ {
        self.calls.iter().map(|call| (call.handler(), call.entities()))
    }

    /// Breaks if there are too many.
    fn find(&mut self, index: &Index, sets: &Sets, keys: &[Key]) -> ControlFlow<()> {
        let mut workspace = self.workspace.take().unwrap_or_default();
        for neighbors in index.neighbors() {
            if Route::all(keys, neighbors.groups()).next().is_some() {
                self.find_among(&neighbors, &mut workspace, sets, keys)?;
            }
        }
        self.workspace = Some(workspace);
        self.sort()
    }

    fn find_among(
        &mut self,
        neighbors: &Neighbors,
        workspace: &mut Workspace,
        sets: &Sets,
        keys: &[Key],
    ) -> ControlFlow<()> {
        let groups = neighbors.groups();
        neighbors.candidates(workspace, &mut |certain, possible| {
            self.add(certain, groups, sets, keys);
            for &pair in possible.iter().filter(|&&pair| overlap(pair, sets)) {
                self.add(&[pair], groups, sets, keys);
            }
            // Some may be there twice, and the limit is on the true number.
            if self.calls.len() > MOST_PAIRS + MOST_PAIRS / 8 {
                self.sort()?;
            }
            ControlFlow::Continue(())
        })
    }

    /// Adds the calls for pairs that overlap, and whose bodies are of these groups.
    fn add(&mut self, pairs: &[[u32; 2]], groups: [Group; 2], sets: &Sets, keys: &[Key]) {
        let mut add = |pairs: &[[u32; 2]], groups| {
            for route in Route::all(keys, groups) {
                self.calls.extend(pairs.iter().map(|&pair| route.call(pair)));
            }
        };
        if groups.contains(&Group::MIXED) {
            let group = |index| sets.colliders.value_at(index).map(Group::of).unwrap_or_default();
            pairs.iter().for_each(|&pair| add(&[pair], pair.map(group)));
        } else if !pairs.is_empty() {
            add(pairs, groups);
        }
    }

    // Sorted by id, not left in cell order, so that retuning the grid never changes a recording.
    fn sort(&mut self) -> ControlFlow<()> {
        self.calls.sort();
        if self.calls.len() > MOST_PAIRS {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

#[inline(never)]
fn overlap([one, other]: [u32; 2], sets: &Sets) -> bool {
    let shape = |index| {
        let (collider, transform) = parts_at(index, sets)?;
        Shape::place(collider, &transform.pose())
    };
    shape(one).zip(shape(other)).is_some_and(|(one, other)| one.overlaps(&other))
}

impl World {
    /// Finds the pairs for handlers with these keys.
    pub(crate) fn find_pairs(&mut self, keys: &[Key], pairs: &mut Pairs) {
        pairs.calls.clear();
        let index = self.space.settled_index(&self.sets);
        if pairs.find(index, &self.sets, keys).is_break() {
            *pairs = Pairs::default();
            let message = format!("more than {MOST_PAIRS} pairs overlap, which is the limit");
            let help = "give colliders that pile up a mask that leaves out their own layer";
            self.fail(Error::new(ErrorKind::Limit, message).with_help(help));
        }
    }
}
