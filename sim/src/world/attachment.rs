//! Entities that follow others.

use super::{Transform, World};
use crate::section::{Key, Role};
use crate::storage::{Allocator, Misfit, SparseSet};
use crate::{Error, Id, codec::Fault};
use serde::{Deserialize, Serialize};
use std::{iter, mem};

/// The parent is alive, and is not attached to its own child.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Attachment {
    parent: Id,
    /// In the parent's frame.
    pub(super) local: Transform,
}

impl Transform {
    /// Where something is that has the transform `local` in this one's frame.
    fn place(&self, local: &Self) -> Self {
        let is_mirrored = (self.scale.x < 0) != (self.scale.y < 0);
        Self {
            position: self.position + (local.position * self.scale).rotate(self.rotation),
            rotation: self.rotation + if is_mirrored { -local.rotation } else { local.rotation },
            scale: self.scale * local.scale,
        }
    }
}

/// The attachments in an order that has each parent before its children. Only its memory is kept.
#[derive(Default)]
pub(super) struct Lineage {
    /// Places in the set.
    order: Vec<usize>,
    /// For each place, the place from which a climb first came to it.
    climbers: Vec<Option<usize>>,
}

impl Lineage {
    /// It takes linear time, however long the chains. An error is an entity in a cycle.
    fn sort(&mut self, attachments: &SparseSet<Attachment>) -> Result<(), Id> {
        self.order.clear();
        self.climbers.clear();
        self.climbers.resize(attachments.len(), None);
        for start in 0..attachments.len() {
            let (sorted, mut next) = (self.order.len(), Some(start));
            while let Some(place) = next {
                match self.climbers[place] {
                    Some(climber) if climber == start => return Err(attachments.ids()[place]),
                    Some(_) => break,
                    None => self.climbers[place] = Some(start),
                }
                self.order.push(place);
                next = attachments.place_of(attachments.values()[place].parent);
            }
            self.order[sorted..].reverse();
        }
        Ok(())
    }
}

/// Refuses attachments that no run could have made.
pub(super) fn check(attachments: &SparseSet<Attachment>, ids: &Allocator) -> Result<(), Error> {
    let refuse = |id, why| {
        let key = Key { role: Role::Component, name: "ratchet.attachment" };
        key.refuse(Misfit { id: Some(id), fault: Fault::new(why).in_field("parent") })
    };
    if let Some((id, _)) = attachments.iter().find(|(_, it)| !ids.is_alive(it.parent)) {
        return Err(refuse(id, "that entity is not alive"));
    }
    Lineage::default().sort(attachments).map_err(|id| refuse(id, "it leads back to this entity"))
}

impl World {
    /// Makes `child` follow `parent`, at a place, turn and scale in the parent's own frame. Call it
    /// again to change those, or the parent. The child is destroyed with its parent, and never
    /// blocks its moves.
    ///
    /// The child is put in place at once, and again before collisions are found and before drawing.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// let ship = world.spawn((Transform::at(50, 50),));
    /// let gun = world.spawn((Look::rect(4, 2),));
    /// world.attach(gun, ship, vec2(10, 0));
    /// world.rotate(ship, Angle::degrees(90));
    /// world.update_world();
    /// assert_eq!(world.position(gun), vec2(50, 60));
    /// ```
    ///
    /// # Panics
    /// If either has been destroyed, the parent has no transform, or it would follow the child.
    #[track_caller]
    pub fn attach(&mut self, child: Id, parent: Id, local: impl Into<Transform>) {
        let (local, frame) = (local.into(), self.frame);
        assert!(child != parent, "frame {frame}: cannot attach entity {child} to itself");
        assert!(
            !self.follows(parent, child),
            "frame {frame}: cannot attach entity {child} to entity {parent}, which follows it\n  \
             help: `detach` entity {parent} first"
        );
        self.add(child, self.fetch::<Transform>(parent).place(&local));
        if self.parent(child) != Some(parent) {
            self.teleported.push(child);
        }
        self.add_to_living(child, Attachment { parent, local });
    }

    /// Ends an [attachment](Self::attach), if there is one. The child stays where it was last put.
    pub fn detach(&mut self, child: Id) {
        self.sets.attachments.remove(child);
    }

    /// The entity that this one is [attached](Self::attach) to.
    pub fn parent(&self, child: Id) -> Option<Id> {
        self.sets.attachments.get(child).map(|attachment| attachment.parent)
    }

    /// Whether an entity is attached to `leader`, directly or through others.
    pub(super) fn follows(&self, id: Id, leader: Id) -> bool {
        iter::successors(self.parent(id), |&id| self.parent(id)).any(|parent| parent == leader)
    }

    pub(crate) fn place_attached(&mut self) {
        self.each_attached(|world, child, Attachment { parent, local }| {
            let transforms = &world.sets.transforms;
            let placed = transforms.get(parent).map(|parent| parent.place(&local));
            if let Some(placed) = placed.filter(|placed| transforms.get(child) != Some(placed)) {
                world.add_to_living(child, placed);
            }
        });
    }

    /// A child is not drawn on its way if its parent is not.
    pub(super) fn teleport_attached(&mut self) {
        if self.teleported.is_empty() || self.sets.attachments.is_empty() {
            return;
        }
        self.teleported.sort_unstable();
        self.each_attached(|world, child, Attachment { parent, .. }| {
            if world.was_teleported(parent)
                && let Err(place) = world.teleported.binary_search(&child)
            {
                world.teleported.insert(place, child);
            }
        });
    }

    /// Queues the destroy of all that follows an entity whose own is queued.
    pub(super) fn doom_attached(&mut self) {
        self.each_attached(|world, child, Attachment { parent, .. }| {
            if world.is_doomed(parent) {
                world.queue_destroy(child);
            }
        });
    }

    /// Parents first.
    fn each_attached(&mut self, visit: fn(&mut Self, Id, Attachment)) {
        if self.sets.attachments.is_empty() {
            return;
        }
        let mut lineage = mem::take(&mut self.lineage);
        lineage.sort(&self.sets.attachments).expect("a cycle is refused as it is made or loaded");
        for &place in &lineage.order {
            let attachments = &self.sets.attachments;
            visit(self, attachments.ids()[place], attachments.values()[place]);
        }
        self.lineage = lineage;
    }
}
