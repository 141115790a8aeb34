//! What a query looks for.

use crate::collision::Group;
use crate::{Collider, Id, Layers};
use smallvec::SmallVec;

/// What a query looks for. Wherever one is asked for, a plain [`Layers`] mask will do.
///
/// ```
/// # use ratchet_sim::prelude::*;
/// # let mut world = World::new();
/// let guard = world.spawn((Transform::at(0, 0), Collider::circle(4)));
/// world.spawn((Transform::at(20, 0), Collider::rect(8, 8).sensor()));
/// let walls = Filter::new(Layers::ALL).except(guard).without_sensors();
/// assert!(world.raycast(vec2(0, 0), vec2(40, 0), walls).is_none());
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Filter {
    pub(super) mask: Layers,
    /// The living entity that asks, which never finds itself.
    pub(super) asker: Option<Id>,
    /// Whether it also leaves out what is attached to the asker.
    pub(super) skips_attached: bool,
    exceptions: SmallVec<[Id; 4]>,
    skips_sensors: bool,
}

impl Filter {
    /// Finds what is on one of these layers, and what is on no layer at all.
    #[inline]
    pub fn new(mask: Layers) -> Self {
        let exceptions = SmallVec::new();
        Self { mask, asker: None, skips_attached: false, exceptions, skips_sensors: false }
    }

    /// Leaves out an entity, besides any that are left out already.
    pub fn except(mut self, id: Id) -> Self {
        self.exceptions.push(id);
        self
    }

    /// Leaves out sensors.
    pub fn without_sensors(self) -> Self {
        Self { skips_sensors: true, ..self }
    }

    #[inline]
    pub(super) fn asked_by(self, id: Id) -> Self {
        Self { asker: Some(id), ..self }
    }

    #[inline]
    pub(super) fn accepts(&self, id: Id, collider: &Collider) -> bool {
        let is_left_out = collider.is_disabled()
            || (self.skips_sensors && collider.is_sensor())
            || self.exceptions.contains(&id);
        Group::of(collider).passes(self.mask) && !is_left_out
    }
}

impl From<Layers> for Filter {
    #[inline]
    fn from(mask: Layers) -> Self {
        Self::new(mask)
    }
}
