//! The overlapping pairs that a frame's collision handlers are called for.

use crate::collision::{Candidate, Group, Index, Neighbors, Shape};
use crate::world::Sets;
use crate::{Collider, Error, ErrorKind, Id, Layers, World};
use std::ops::ControlFlow;

/// The limit on handler calls in one frame.
const MOST_PAIRS: usize = 1 << 24;

/// The layers of a handler's first and second entity.
type Key = (Layers, Layers);

/// A handler's number and the indexes of its two entities, which sorts in the order of the calls.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Call(u64);

impl Call {
    #[inline(always)]
    fn new(handler: usize, first: u32, second: u32) -> Self {
        Self((handler as u64) << 48 | u64::from(first) << 24 | u64::from(second))
    }

    #[inline(always)]
    fn handler(self) -> usize {
        (self.0 >> 48) as usize
    }

    #[inline(always)]
    fn entities(self) -> [u32; 2] {
        [self.0 >> 24, self.0].map(|bits| bits as u32 & 0xff_ffff)
    }
}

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
    calls: Vec<Call>,
    /// The generations of each call's entities, read before any handler could replace them.
    generations: Vec<[u32; 2]>,
}

impl Pairs {
    /// Each is the place of a handler's key, and its two entities, in the order to be handled.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, Id, Id)> + '_ {
        self.calls.iter().zip(&self.generations).map(|(call, generations)| {
            let id = |which: usize| Id::new(call.entities()[which], generations[which]);
            (call.handler(), id(0), id(1))
        })
    }

    /// Breaks if there are too many.
    fn find(&mut self, index: &Index, sets: &Sets, keys: &[Key]) -> ControlFlow<()> {
        for neighbors in index.neighbors() {
            if Route::all(keys, neighbors.groups()).next().is_some() {
                self.find_among(&neighbors, sets, keys)?;
            }
        }
        self.sort()
    }

    fn find_among(&mut self, neighbors: &Neighbors, sets: &Sets, keys: &[Key]) -> ControlFlow<()> {
        let groups = neighbors.groups();
        let mut overlapping = [[0; 2]; Neighbors::MOST_AT_ONCE];
        neighbors.candidates(&mut |candidates| {
            let count = keep_overlapping(candidates, sets, &mut overlapping);
            let overlapping = &overlapping[..count];
            if groups.contains(&Group::MIXED) {
                for &pair in overlapping {
                    let group = |index| sets.colliders.at_index(index).map(|(.., c)| Group::of(c));
                    let routes = Route::all(keys, pair.map(|i| group(i).unwrap_or_default()));
                    self.calls.extend(routes.map(|route| route.call(pair)));
                }
            } else {
                for route in Route::all(keys, groups) {
                    self.calls.extend(overlapping.iter().map(|&pair| route.call(pair)));
                }
            }
            // Some may be there twice, and the limit is on the true number.
            if self.calls.len() > MOST_PAIRS + MOST_PAIRS / 8 {
                self.sort()?;
            }
            ControlFlow::Continue(())
        })
    }

    // Sorted by id, not left in cell order, so that retuning the grid never changes a recording.
    fn sort(&mut self) -> ControlFlow<()> {
        self.calls.sort_unstable();
        self.calls.dedup();
        if self.calls.len() > MOST_PAIRS {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

#[inline]
fn keep_overlapping(candidates: &[Candidate], sets: &Sets, kept: &mut [[u32; 2]]) -> usize {
    let mut count = 0;
    for &Candidate { entities, is_certain } in candidates {
        kept[count] = entities;
        count += usize::from(is_certain || overlap(entities, sets) == Some(true));
    }
    count
}

#[inline]
fn overlap([one, other]: [u32; 2], sets: &Sets) -> Option<bool> {
    Some(shape(one, sets)?.overlaps(&shape(other, sets)?))
}

#[inline(always)]
fn shape(index: u32, sets: &Sets) -> Option<Shape<'_>> {
    let (place, id, collider): (_, _, &Collider) = sets.colliders.at_index(index)?;
    let transform = &sets.transforms.values()[sets.transforms.place_near(id, place)?];
    Shape::place(collider, &transform.pose())
}

impl World {
    /// Finds the pairs for handlers with these keys.
    pub(crate) fn find_pairs(&mut self, keys: &[Key], pairs: &mut Pairs) {
        pairs.calls.clear();
        pairs.generations.clear();
        let index = self.space.settled_index(&self.sets);
        if pairs.find(index, &self.sets, keys).is_break() {
            *pairs = Pairs::default();
            let message = format!("more than {MOST_PAIRS} pairs overlap, which is the limit");
            let help = "give colliders that pile up a mask that leaves out their own layer";
            return self.fail(Error::new(ErrorKind::Limit, message).with_help(help));
        }
        let generation = |index| self.queue.ids.generation_at(index);
        pairs.generations.extend(pairs.calls.iter().map(|call| call.entities().map(generation)));
    }
}
