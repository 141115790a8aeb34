//! The builder that gives an entity its looks.

use super::{Align, Appearance, Blend, Finish, Primitive, PrimitiveShape, SpriteData};
use crate::{Assets, Color, Error, Fx, Id, Vec2, World, vec2};
use smallvec::SmallVec;

/// A name that is kept without allocating, unless it is long.
#[derive(Clone, Debug)]
struct Name(SmallVec<[u8; 64]>);

impl Name {
    fn new(text: &str) -> Self {
        Self(SmallVec::from_slice(text.as_bytes()))
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("a name is made from text")
    }
}

#[derive(Clone, Debug)]
enum Figure {
    Sprite(Name),
    Primitive(PrimitiveShape),
}

/// What an entity looks like: a sprite or a plain shape, and how it is drawn.
///
/// Given to [`World::spawn`] or [`World::add`], it becomes an [`Appearance`], and a
/// [`SpriteData`] or a [`Primitive`]. An unknown sprite or clip makes the step fail.
///
/// ```
/// # use ratchet_sim::prelude::*;
/// let hero = Look::sprite("hero").clip("run").centered().depth(1);
/// let flame = Look::sprite("flame").image_speed(fx!(0.25));
/// let ball = Look::circle(3).centered().color(Color::RED);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a look does nothing until it is given to an entity"]
pub struct Look {
    figure: Figure,
    appearance: Appearance,
    blend: Blend,
    pivot: Option<Vec2>,
    outline: bool,
    clip: Option<Name>,
    image_index: u32,
    image_speed: Option<Fx>,
}

impl Look {
    fn new(figure: Figure) -> Self {
        let appearance = Appearance::default();
        Self {
            figure,
            appearance,
            blend: Blend::Normal,
            pivot: None,
            outline: false,
            clip: None,
            image_index: 0,
            image_speed: None,
        }
    }

    /// A sprite of the game's assets, standing still on its first image.
    pub fn sprite(name: &str) -> Self {
        Self::new(Figure::Sprite(Name::new(name)))
    }

    /// A filled rectangle.
    pub fn rect(width: impl Into<Fx>, height: impl Into<Fx>) -> Self {
        Self::new(Figure::Primitive(PrimitiveShape::Rect(vec2(width, height))))
    }

    /// A filled circle.
    pub fn circle(radius: impl Into<Fx>) -> Self {
        Self::new(Figure::Primitive(PrimitiveShape::Circle(radius.into())))
    }

    /// Puts its middle on the entity's position, as a collider's is, and not its top left corner.
    pub fn centered(mut self) -> Self {
        self.appearance.align = Align::Center;
        self
    }

    /// Puts the middle of its bottom edge on the entity's position. Looks of any height then
    /// [sort by y](crate::GameInfo::sort_by_y) where they meet the ground.
    pub fn standing(mut self) -> Self {
        self.appearance.align = Align::Bottom;
        self
    }

    /// Puts a sprite's [pivot](crate::Sprite::pivot) on the entity's position. A sprite that has
    /// none makes the step fail.
    pub fn pivoted(mut self) -> Self {
        self.appearance.align = Align::Pivot;
        self
    }

    /// Puts this point, in pixels from its top left, on the entity's position. It turns, scales
    /// and flips about that point.
    pub fn pivot(self, point: Vec2) -> Self {
        Self { pivot: Some(point), ..self.pivoted() }
    }

    /// Sets how it is mixed with what lies behind it.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Sets a shape's colour, or a sprite's tint.
    pub fn color(mut self, color: Color) -> Self {
        self.appearance.color = color;
        self
    }

    /// Sets its depth, which is 0 at first. Greater is in front.
    pub fn depth(mut self, depth: i16) -> Self {
        self.appearance.depth = depth;
        self
    }

    /// Sets whether it is mirrored left to right.
    pub fn flip_x(mut self, flipped: bool) -> Self {
        self.appearance.flip_x = flipped;
        self
    }

    /// Sets whether it is mirrored top to bottom.
    pub fn flip_y(mut self, flipped: bool) -> Self {
        self.appearance.flip_y = flipped;
        self
    }

    /// Sets whether it is drawn.
    pub fn visible(mut self, visible: bool) -> Self {
        self.appearance.visible = visible;
        self
    }

    /// Draws only the edge of a shape.
    pub fn outline(self) -> Self {
        Self { outline: true, ..self }
    }

    /// Plays one of a sprite's clips.
    pub fn clip(self, name: &str) -> Self {
        Self { clip: Some(Name::new(name)), ..self }
    }

    /// Starts a sprite that plays no clip on this image, counting from 0.
    pub fn image_index(self, image_index: u32) -> Self {
        Self { image_index, ..self }
    }

    /// See [`SpriteData::set_image_speed`].
    pub fn image_speed(self, speed: impl Into<Fx>) -> Self {
        Self { image_speed: Some(speed.into()), ..self }
    }

    fn sprite_data(&self, name: &Name, assets: &Assets) -> Result<SpriteData, Error> {
        let mut data = SpriteData::new(name.as_str(), assets)?;
        if self.appearance.align == Align::Pivot && self.pivot.is_none() {
            assets.sprite(data.sprite).check_pivot()?;
        }
        data.set_image_index(self.image_index);
        if let Some(clip) = &self.clip {
            data.play(clip.as_str(), assets)?;
        }
        if let Some(speed) = self.image_speed {
            data.set_image_speed(speed);
        }
        Ok(data)
    }
}

impl World {
    #[track_caller]
    pub(in crate::world) fn add_look(&mut self, id: Id, look: &Look) {
        self.add_to_living(id, look.appearance);
        self.set_finish(id, Finish { blend: look.blend, pivot: look.pivot, ..self.finish(id) });
        match &look.figure {
            Figure::Primitive(shape) => {
                self.sets.sprites.remove(id);
                self.add_to_living(id, Primitive { shape: *shape, outline: look.outline });
            }
            Figure::Sprite(name) => match look.sprite_data(name, &self.assets) {
                Ok(data) => {
                    self.sets.primitives.remove(id);
                    self.add_to_living(id, data);
                }
                Err(error) => self.fail(error),
            },
        }
    }
}
