//! Where the slices of an entity's sprite are in the world.

use super::{Appearance, SpriteData};
use crate::{Id, Rect, Slice, Transform, Vec2, World};

/// Each follows the image that shows, and the entity's alignment, flips and [`Transform`]. Each
/// panics if the entity has no sprite, or its sprite has no slice of this name.
impl World {
    /// The box of a slice, such as a hit box, or `None` if this image does not have it. If the
    /// entity is turned, it is the upright box around the slice.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// fn strike(world: &mut World, hero: Id, enemies: Layers) {
    ///     if let Some(blade) = world.slice(hero, "blade") {
    ///         for enemy in world.query_rect(blade, enemies).entities() {
    ///             world.queue_destroy(enemy);
    ///         }
    ///     }
    /// }
    /// ```
    #[track_caller]
    pub fn slice(&self, id: Id, name: &str) -> Option<Rect> {
        let (slice, frame, place) = self.placed_slice(id, name);
        let Rect { min, max } = slice.bounds(frame)?;
        let [a, b, c, d] = [min, max, Vec2::new(min.x, max.y), Vec2::new(max.x, min.y)].map(place);
        Some(Rect::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d)))
    }

    /// The pivot of a slice, such as a gun's muzzle, or `None` if this image does not have it.
    #[track_caller]
    pub fn slice_pivot(&self, id: Id, name: &str) -> Option<Vec2> {
        let (slice, frame, place) = self.placed_slice(id, name);
        slice.pivot(frame).map(place)
    }

    /// The slice, the image that shows, and what takes a point of the sprite into the world.
    #[track_caller]
    fn placed_slice(&self, id: Id, name: &str) -> (&Slice, u32, impl Fn(Vec2) -> Vec2) {
        let data = self.fetch::<SpriteData>(id);
        let (sprite, frame) = (self.assets.sprite(data.sprite), data.image_index());
        let slice = match sprite.slice(name) {
            Ok(slice) => slice,
            Err(error) => panic!("{error}"),
        };
        let appearance: Appearance = self.sets.appearances.get(id).copied().unwrap_or_default();
        let pivot = || self.finish(id).pivot.or_else(|| sprite.pivot(frame));
        let corner = appearance.area(sprite.size(), pivot).min;
        let Transform { position, rotation, scale } = *self.fetch(id);
        let place = move |point| {
            position
                + ((corner + appearance.flipped(point, sprite.size())) * scale).rotate(rotation)
        };
        (slice, frame, place)
    }
}
