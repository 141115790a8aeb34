//! Where an entity is.

use super::World;
use crate::{Angle, Fx, Id, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// An entity's place in the world. Its look and its collider follow it.
///
/// ```
/// # use ratchet_sim::prelude::*;
/// let transform = Transform::at(64, 32).rotated(Angle::degrees(90)).scaled(2);
/// assert_eq!(transform.scale, vec2(2, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Transform {
    /// In pixels. Y points down.
    pub position: Vec2,
    /// Clockwise on screen.
    pub rotation: Angle,
    /// Along the entity's own axes. A negative scale mirrors.
    pub scale: Vec2,
}

impl Transform {
    /// At this position, neither turned nor scaled. `Transform::from` takes a [`Vec2`].
    #[inline]
    pub fn at(x: impl Into<Fx>, y: impl Into<Fx>) -> Self {
        vec2(x, y).into()
    }

    /// Sets the rotation.
    #[must_use]
    pub fn rotated(self, rotation: Angle) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the scale, alike on both axes.
    #[must_use]
    pub fn scaled(self, scale: impl Into<Fx>) -> Self {
        let scale = scale.into();
        Self { scale: Vec2::new(scale, scale), ..self }
    }
}

impl From<Vec2> for Transform {
    #[inline]
    fn from(position: Vec2) -> Self {
        Self { position, rotation: Angle::ZERO, scale: Vec2::ONE }
    }
}

impl Default for Transform {
    fn default() -> Self {
        Vec2::ZERO.into()
    }
}

/// Short forms for the [`Transform`]. Each panics as [`World::fetch`] does if there is none.
impl World {
    /// Where an entity is.
    #[inline]
    #[track_caller]
    pub fn position(&self, id: Id) -> Vec2 {
        self.fetch::<Transform>(id).position
    }

    /// Moves an entity, whatever is in the way. It is drawn gliding there between two steps.
    #[inline]
    #[track_caller]
    pub fn set_position(&mut self, id: Id, position: Vec2) {
        self.fetch_mut::<Transform>(id).position = position;
    }

    /// Moves an entity by this much, whatever is in the way.
    #[inline]
    #[track_caller]
    pub fn translate(&mut self, id: Id, by: Vec2) {
        self.fetch_mut::<Transform>(id).position += by;
    }

    /// [`Self::set_position`] for a jump, such as a respawn: it is never drawn on its way.
    #[track_caller]
    pub fn teleport(&mut self, id: Id, position: Vec2) {
        self.set_position(id, position);
        self.teleported.push(id);
    }

    /// Which way an entity is turned.
    #[inline]
    #[track_caller]
    pub fn rotation(&self, id: Id) -> Angle {
        self.fetch::<Transform>(id).rotation
    }

    /// Turns an entity to this angle.
    #[inline]
    #[track_caller]
    pub fn set_rotation(&mut self, id: Id, rotation: Angle) {
        self.fetch_mut::<Transform>(id).rotation = rotation;
    }

    /// Turns an entity by this much.
    #[inline]
    #[track_caller]
    pub fn rotate(&mut self, id: Id, by: Angle) {
        self.fetch_mut::<Transform>(id).rotation += by;
    }
}
