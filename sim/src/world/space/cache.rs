//! Keeps the index of colliders in step with the World, doing as little as it can.

use crate::collision::{Body, Filer, Index, Outgrown, Pose};
use crate::world::{Sets, Settings};
use crate::{Collider, Fx, Id, Transform};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

/// Up to this many changes are always cheaper to follow than to start afresh.
const FEW_CHANGES: usize = 16;

/// More changes than this at once are dearer to follow than to start afresh.
fn most_followed(sets: &Sets) -> usize {
    FEW_CHANGES.max(sets.colliders.len() / 8)
}

/// The index is followed change by change while that pays. Otherwise it is dropped, and the next
/// query builds it again, which is why it sits behind a lock that `&self` can open.
pub(crate) struct Space {
    /// Right about every entity but `lent`.
    current: OnceLock<Box<Filed>>,
    /// The memory of a dropped index.
    spare: Mutex<Option<Box<Filed>>>,
    /// The entity that was last opened to change, and may have changed since.
    lent: Option<Id>,
    /// Atomic only so that a query can set it. No result depends on it.
    was_searched: AtomicBool,
    changes_since_search: usize,
    changes_since_tidying: usize,
    /// Since the last frame ended.
    has_changed: bool,
    /// Whether a frame has ended since the World last became a copy of another.
    has_stepped: bool,
    /// The entities that a copy is about to change.
    replaced: Vec<Id>,
    least_cell: Fx,
}

#[derive(Default)]
struct Filed {
    index: Index,
    /// A collider was seen past the limits, though it may have come back.
    saw_stray: bool,
}

impl Transform {
    #[inline(always)]
    pub(super) fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.rotation, scale: self.scale }
    }
}

#[inline(always)]
fn body(collider: &Collider, transform: &Transform, saw_stray: &mut bool) -> Option<Body> {
    let body = Body::of(collider, &transform.pose());
    if body.is_none() && !collider.is_disabled() {
        *saw_stray = true;
    }
    body
}

#[inline(always)]
fn file(filer: &mut Filer, id: Id, parts: (&Collider, &Transform), saw_stray: &mut bool) {
    let (collider, pose) = (parts.0, parts.1.pose());
    let is_filed = Body::visit(
        collider,
        &pose,
        #[inline(always)]
        |body| filer.add(id.index(), body),
    );
    if !is_filed && !collider.is_disabled() {
        *saw_stray = true;
    }
}

/// The components of whichever entity has this index.
#[inline(always)]
pub(super) fn parts_at(index: u32, sets: &Sets) -> Option<(&Collider, &Transform)> {
    Some((sets.colliders.value_at(index)?, sets.transforms.value_at(index)?))
}

impl Filed {
    #[inline(never)]
    fn rebuild(&mut self, sets: &Sets, least_cell: Fx) {
        let mut saw_stray = false;
        self.index.reserve(sets.colliders.len(), sets.colliders.slots());
        self.index.rebuild(least_cell, |filer| {
            let (ids, transforms) = (sets.transforms.ids(), sets.transforms.values());
            let transforms = &transforms[..ids.len()];
            for (place, (id, collider)) in sets.colliders.iter().enumerate() {
                let is_in_step = ids.get(place) == Some(&id);
                let transform =
                    if is_in_step { transforms.get(place) } else { sets.transforms.get(id) };
                if let Some(transform) = transform {
                    file(filer, id, (collider, transform), &mut saw_stray);
                }
            }
        });
        self.saw_stray = saw_stray;
    }

    fn refile(&mut self, id: Id, sets: &Sets) -> Result<(), Outgrown> {
        // By index, since the id may be stale while a later entity has its slot.
        let body = parts_at(id.index(), sets)
            .and_then(|(collider, transform)| body(collider, transform, &mut self.saw_stray));
        self.index.refile(id.index(), body)
    }
}

impl Space {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            current: OnceLock::new(),
            spare: Mutex::new(None),
            lent: None,
            was_searched: AtomicBool::new(false),
            changes_since_search: 0,
            changes_since_tidying: 0,
            has_changed: false,
            has_stepped: false,
            replaced: Vec::new(),
            least_cell: settings.cell_size.unwrap_or_default(),
        }
    }

    /// Call before an entity's transform or collider is changed, added or removed.
    #[inline]
    pub(crate) fn touched(&mut self, id: Id, sets: &Sets) {
        self.has_changed = true;
        if self.current.get_mut().is_some() && self.lent != Some(id) {
            self.lend(id, sets);
        }
    }

    fn lend(&mut self, id: Id, sets: &Sets) {
        self.take_back(sets);
        self.lent = Some(id);
        self.count_changes(1, sets);
    }

    /// Call after the transforms or colliders of these entities have changed, or gone.
    pub(crate) fn touched_each(&mut self, ids: &[Id], sets: &Sets) {
        self.has_changed = true;
        if ids.len() > most_followed(sets) {
            return self.touched_all();
        }
        self.take_back(sets);
        self.count_changes(ids.len(), sets);
        self.follow(sets, |filed| {
            if ids.len() <= FEW_CHANGES {
                return ids.iter().try_for_each(|&id| filed.refile(id, sets));
            }
            let Filed { index, saw_stray } = filed;
            index.refile_many(ids.iter().map(|id| id.index()), |filer| {
                for &id in ids {
                    if let Some(parts) = parts_at(id.index(), sets) {
                        file(filer, id, parts, saw_stray);
                    }
                }
            })
        });
    }

    /// Takes these entities out of every search, until [`touched_each`](Self::touched_each) has them.
    pub(super) fn hide(&mut self, ids: &[Id], sets: &Sets) {
        self.take_back(sets);
        self.index(sets);
        self.follow(sets, |filed| {
            ids.iter().for_each(|id| filed.index.remove(id.index()));
            Ok(())
        });
    }

    /// Call after any number of transforms or colliders have changed.
    pub(crate) fn touched_all(&mut self) {
        self.has_changed = true;
        self.changes_since_search = 0;
        self.lent = None;
        if let Some(filed) = self.current.take() {
            *self.spare.get_mut().unwrap_or_else(PoisonError::into_inner) = Some(filed);
        }
    }

    /// Call before `sets` become a copy of `source`, and [`after_copy`](Self::after_copy) then. A
    /// rollback of a few frames leaves most bodies as they are, and those keep their places.
    pub(crate) fn before_copy(&mut self, sets: &Sets, source: &Sets) {
        if !std::mem::take(&mut self.has_stepped) || self.current.get_mut().is_none() {
            return self.touched_all();
        }
        // Each may be noted once for each set.
        let (replaced, most) = (&mut self.replaced, 2 * most_followed(source));
        replaced.reserve(most + 1);
        let mut note = |id: Id| {
            if sets.colliders.contains(id) || source.colliders.contains(id) {
                replaced.push(id);
            }
            replaced.len() <= most
        };
        if !(sets.transforms.all_differences(&source.transforms, &mut note)
            && sets.colliders.all_differences(&source.colliders, &mut note))
        {
            self.touched_all();
        }
    }

    pub(crate) fn after_copy(&mut self, sets: &Sets) {
        let mut replaced = std::mem::take(&mut self.replaced);
        if self.current.get_mut().is_some() {
            replaced.sort_unstable();
            replaced.dedup_by_key(|id| id.index());
            self.touched_each(&replaced, sets);
        }
        replaced.clear();
        self.replaced = replaced;
    }

    /// Drops an index that nothing has used while much of it changed.
    fn count_changes(&mut self, changes: usize, sets: &Sets) {
        if std::mem::take(self.was_searched.get_mut()) {
            self.changes_since_search = 0;
        }
        self.changes_since_search += changes;
        self.changes_since_tidying += changes;
        if self.changes_since_search > FEW_CHANGES + sets.colliders.len() / 4 {
            self.touched_all();
        }
    }

    #[inline]
    fn follow(&mut self, sets: &Sets, change: impl FnOnce(&mut Filed) -> Result<(), Outgrown>) {
        let Some(filed) = self.current.get_mut() else { return };
        filed.index.cover_entities(sets.colliders.slots());
        if change(filed).is_err() {
            self.touched_all();
        }
    }

    fn take_back(&mut self, sets: &Sets) {
        if let Some(id) = self.lent.take() {
            self.follow(sets, |filed| filed.refile(id, sets));
        }
    }

    /// The index, and the one entity that it may be wrong about.
    #[inline]
    pub(super) fn index(&self, sets: &Sets) -> (&Index, Option<Id>) {
        // Read first, so that threads that query together do not fight over the flag.
        if !self.was_searched.load(Relaxed) {
            self.was_searched.store(true, Relaxed);
        }
        let filed = self.current.get_or_init(|| {
            let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).take();
            let mut filed = spare.unwrap_or_default();
            filed.rebuild(sets, self.least_cell);
            filed
        });
        (&filed.index, self.lent)
    }

    /// The index, with every collider in a grid.
    pub(super) fn settled_index(&mut self, sets: &Sets) -> &Index {
        self.tidy(sets);
        self.follow(sets, |filed| filed.index.settle());
        self.index(sets).0
    }

    /// Drops an index that has been through so much that a new one would soon pay for itself.
    fn tidy(&mut self, sets: &Sets) {
        self.take_back(sets);
        let changes = std::mem::take(&mut self.changes_since_tidying);
        let is_worn = changes > 2 * FEW_CHANGES + sets.colliders.len() / 3;
        if self.current.get_mut().is_some_and(|filed| is_worn || filed.index.is_mostly_gaps()) {
            self.touched_all();
        }
    }

    /// Ends a frame. True if a collider may have gone past the limits in it.
    pub(super) fn end_frame(&mut self, sets: &Sets) -> bool {
        self.tidy(sets);
        self.has_stepped = true;
        let has_changed = std::mem::take(&mut self.has_changed);
        let spare = self.spare.get_mut().unwrap_or_else(PoisonError::into_inner);
        // Room is made in the frame that sets a new peak, not in a later one that needs it.
        if let Some(filed) = self.current.get_mut().or(spare.as_mut()) {
            filed.index.reserve(sets.colliders.len(), sets.colliders.slots());
        }
        match self.current.get_mut() {
            Some(filed) => std::mem::take(&mut filed.saw_stray),
            None => has_changed,
        }
    }
}
