//! What a query finds.

use crate::{Id, Tile};
use serde::{Deserialize, Serialize};
use std::{cell::RefCell, fmt, iter::FusedIterator, mem};

/// An entity or a solid tile. Entities sort first, by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Hit {
    /// An entity with a collider.
    Entity(Id),
    /// A solid tile of the World's tilemap.
    Tile(Tile),
}

impl Hit {
    /// The entity, if it is one.
    pub fn entity(self) -> Option<Id> {
        if let Self::Entity(id) = self { Some(id) } else { None }
    }

    /// The tile, if it is one.
    pub fn tile(self) -> Option<Tile> {
        if let Self::Tile(tile) = self { Some(tile) } else { None }
    }
}

impl From<Id> for Hit {
    fn from(id: Id) -> Self {
        Self::Entity(id)
    }
}

impl From<Tile> for Hit {
    fn from(tile: Tile) -> Self {
        Self::Tile(tile)
    }
}

/// The results of a query: nearest centre first, and then in the order of [`Hit`].
///
/// It owns them, so a loop over it may change the World. Its memory is reused by later queries.
///
/// ```
/// # use ratchet_sim::prelude::*;
/// # let mut world = World::new();
/// # world.spawn((Transform::at(10, 0), Collider::circle(2)));
/// for id in world.query_circle(vec2(0, 0), 30, Layers::ALL).entities() {
///     world.queue_destroy(id);
/// }
/// ```
pub struct Hits {
    /// With the rank of each. Once sorted, the first is at the end.
    ranked: Vec<(i128, Hit)>,
}

thread_local! {
    /// Empty buffers. They are the thread's and not the World's, since a `Hits` may outlive that.
    static SPARE: RefCell<Vec<Vec<(i128, Hit)>>> = const { RefCell::new(Vec::new()) };
}

impl Hits {
    pub(super) fn new() -> Self {
        let spare = SPARE.try_with(|spare| spare.borrow_mut().pop());
        Self { ranked: spare.ok().flatten().unwrap_or_else(|| Vec::with_capacity(64)) }
    }

    pub(super) fn push(&mut self, rank: i128, hit: Hit) {
        if self.ranked.len() == self.ranked.capacity() {
            self.take_larger_buffer();
        }
        self.ranked.push((rank, hit));
    }

    /// An earlier query may have left one, so that this need not grow another.
    #[cold]
    fn take_larger_buffer(&mut self) {
        let _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            if let Some(larger) = spare.iter_mut().find(|b| b.capacity() > self.ranked.len()) {
                larger.append(&mut self.ranked);
                mem::swap(larger, &mut self.ranked);
            }
        });
    }

    /// Lowest rank first, and each hit once.
    pub(super) fn sorted(mut self) -> Self {
        self.ranked.sort_unstable_by(|a, b| b.cmp(a));
        self.ranked.dedup();
        self
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Hit> {
        self.ranked.iter().rev().map(|&(_, hit)| hit)
    }

    /// Whether no hit is left.
    pub fn is_empty(&self) -> bool {
        self.ranked.is_empty()
    }

    /// The entities alone.
    pub fn entities(self) -> impl Iterator<Item = Id> {
        self.filter_map(Hit::entity)
    }

    /// The tiles alone.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        self.filter_map(Hit::tile)
    }
}

impl Iterator for Hits {
    type Item = Hit;

    fn next(&mut self) -> Option<Hit> {
        self.ranked.pop().map(|(_, hit)| hit)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ranked.len(), Some(self.ranked.len()))
    }
}

impl ExactSizeIterator for Hits {}

impl FusedIterator for Hits {}

impl Drop for Hits {
    fn drop(&mut self) {
        self.ranked.clear();
        // While the thread is ending there is nowhere to put it, and it is simply freed.
        let _ = SPARE.try_with(|spare| spare.borrow_mut().push(mem::take(&mut self.ranked)));
    }
}

impl fmt::Debug for Hits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
