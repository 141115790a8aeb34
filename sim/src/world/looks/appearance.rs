//! The components that say how an entity is drawn.

use crate::{Color, Fx, Id, Rect, Vec2, World};
use serde::{Deserialize, Serialize};

/// How an entity's sprite or primitive is drawn. A [`Look`](crate::Look) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Appearance {
    /// A primitive's colour, or a sprite's tint.
    pub color: Color,
    /// Which point of it lies on the entity's position.
    pub align: Align,
    /// Mirrors it left to right, in place.
    pub flip_x: bool,
    /// Mirrors it top to bottom, in place.
    pub flip_y: bool,
    /// Greater is in front.
    pub depth: i16,
    /// Whether it is drawn at all.
    pub visible: bool,
}

impl Default for Appearance {
    fn default() -> Self {
        let (color, align) = (Color::WHITE, Align::TopLeft);
        Self { color, align, flip_x: false, flip_y: false, depth: 0, visible: true }
    }
}

/// The point of a picture that lies on its position, and about which it turns and scales.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Align {
    /// The top left corner.
    #[default]
    TopLeft,
    /// The middle, as for colliders.
    Center,
    /// The middle of the bottom edge, where a figure's feet are.
    Bottom,
    /// The look's [own pivot](crate::Look::pivot), or else its [sprite's](crate::Sprite::pivot) in
    /// the image that shows. It also flips about that. With no pivot it is the top left corner.
    Pivot,
}

impl Appearance {
    /// Where a picture of this size lies, from the entity's position.
    #[inline]
    pub(crate) fn area(&self, size: Vec2, pivot: impl FnOnce() -> Option<Vec2>) -> Rect {
        match self.align {
            Align::TopLeft => Rect::new(Vec2::ZERO, size),
            Align::Center => Rect::around(Vec2::ZERO, size),
            Align::Bottom => Rect::at(-size.x / 2, -size.y, size.x, size.y),
            Align::Pivot => {
                let pivot = pivot().map_or(Vec2::ZERO, |pivot| self.flipped(pivot, size));
                Rect::new(-pivot, size - pivot)
            }
        }
    }

    /// Where the flips take a point of a picture of this size.
    pub(super) fn flipped(&self, point: Vec2, size: Vec2) -> Vec2 {
        let along = |is_flipped, place, length| if is_flipped { length - place } else { place };
        Vec2::new(along(self.flip_x, point.x, size.x), along(self.flip_y, point.y, size.y))
    }
}

/// A plain shape that an entity is drawn as. A [`Look`](crate::Look) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Primitive {
    /// Its kind and size.
    pub shape: PrimitiveShape,
    /// Whether only its edge is drawn.
    pub outline: bool,
}

/// The shape of a [`Primitive`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PrimitiveShape {
    /// A rectangle of this size.
    Rect(Vec2),
    /// A circle of this radius.
    Circle(Fx),
}

/// Short forms for the [`Appearance`]. Each panics as [`World::fetch`] does if there is none.
impl World {
    /// Sets a primitive's colour, or a sprite's tint.
    #[track_caller]
    pub fn set_color(&mut self, id: Id, color: Color) {
        self.fetch_mut::<Appearance>(id).color = color;
    }

    /// Shows or hides an entity. It collides either way.
    #[track_caller]
    pub fn set_visible(&mut self, id: Id, visible: bool) {
        self.fetch_mut::<Appearance>(id).visible = visible;
    }

    /// Sets whether an entity is drawn mirrored, as a hero who faces left is.
    #[track_caller]
    pub fn set_flip_x(&mut self, id: Id, flipped: bool) {
        self.fetch_mut::<Appearance>(id).flip_x = flipped;
    }
}
