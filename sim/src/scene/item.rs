//! One thing to draw.

use super::Lettering;
use crate::{Angle, Blend, Color, Font, Fx, Id, Rect, SpriteId, Vec2};

/// One thing to draw: a [`Figure`], scaled, then turned, then moved to `position`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// What it looks like, in coordinates of its own.
    pub figure: Figure,
    /// What `position` is measured in.
    pub plane: Plane,
    /// Where the figure's origin lies.
    pub position: Vec2,
    /// Its turn about that origin.
    pub rotation: Angle,
    /// Its stretch from that origin.
    pub scale: Vec2,
    /// The colour of a shape or of text, or the tint of a sprite.
    pub color: Color,
    /// Greater is in front.
    pub depth: i16,
    /// How to find where it was a frame ago.
    pub tracking: Tracking,
    /// How it is mixed with what lies behind it.
    pub blend: Blend,
    /// A colour that covers its own, as far as the alpha of that colour says.
    pub flash: Color,
    /// Boxed, as few have one and every item is moved in sorting.
    pub(super) clip: Option<Box<Rect>>,
}

/// The coordinates that an [`Item`] is placed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plane {
    /// It moves with the camera.
    World,
    /// It stays put, as a score does.
    Canvas,
}

/// The key by which a viewer moves an [`Item`] smoothly between two frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tracking {
    /// It is drawn where it is.
    Still,
    /// It is this entity: blend it with the same entity in the Scene before.
    Entity(Id),
    /// It is this entity, which has just been teleported: do not blend it.
    Teleported(Id),
    /// It goes along with an entity.
    Attached {
        /// The entity.
        id: Id,
        /// Where the entity is now.
        anchor: Vec2,
    },
    /// It moved this far in the last step, as a particle does.
    Moved(Vec2),
    /// It crosses the canvas at this part of the speed that the world does, as a far layer does.
    Parallax(Vec2),
}

/// The look of an [`Item`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// One frame of a sprite.
    #[non_exhaustive]
    Sprite {
        /// Which sprite.
        sprite: SpriteId,
        /// Which of its frames.
        frame: u32,
        /// The box that the whole frame fills, trimmed margins included.
        area: Rect,
        /// Swaps the picture's x and y, before any flip. Tile maps turn tiles this way.
        transpose: bool,
        /// Mirrors left and right, within `area`.
        flip_x: bool,
        /// Mirrors top and bottom, within `area`.
        flip_y: bool,
    },
    /// A rectangle.
    #[non_exhaustive]
    Rect {
        /// Its outer edge.
        area: Rect,
        /// How it is painted.
        stroke: Stroke,
    },
    /// A circle.
    #[non_exhaustive]
    Circle {
        /// Its middle.
        center: Vec2,
        /// The distance to its outer edge.
        radius: Fx,
        /// How it is painted.
        stroke: Stroke,
    },
    /// A closed shape. It must be convex to be filled.
    #[non_exhaustive]
    Polygon {
        /// Its corners, in either order.
        points: Vec<Vec2>,
        /// How it is painted.
        stroke: Stroke,
    },
    /// A straight line from the origin.
    #[non_exhaustive]
    Line {
        /// Its other end.
        to: Vec2,
        /// Its thickness. Zero is a hairline at any zoom.
        width: Fx,
    },
    /// Lines of text, with the top of the first at the origin.
    #[non_exhaustive]
    Text {
        /// What it says.
        text: String,
        /// Its letters.
        font: Font,
        /// Which part of each line is at the origin.
        align: TextAlign,
        /// The colour of a copy behind it, one pixel down and to the right.
        shadow: Option<Color>,
        /// The rest of how it is set, for `for_each_letter`. It is not API.
        #[doc(hidden)]
        lettering: Lettering,
    },
    /// A sprite in nine slices: its corners as they are, and the rest stretched to fill a box.
    #[non_exhaustive]
    Panel {
        /// Which sprite.
        sprite: SpriteId,
        /// Which of its frames.
        frame: u32,
        /// The box.
        area: Rect,
        /// The size of a corner.
        border: Vec2,
    },
    /// It multiplies the canvas by its colour plus that of each [`Light`](Self::Light).
    #[non_exhaustive]
    Darkness,
    /// It is seen only through a [`Darkness`](Self::Darkness).
    #[non_exhaustive]
    Light {
        /// How far it reaches from the origin.
        radius: Fx,
    },
    /// It passes the canvas through a shader.
    #[non_exhaustive]
    Shader {
        /// The index into [`Assets::shaders`](crate::Assets::shaders).
        shader: usize,
        /// The frame, as a time.
        seconds: Fx,
        /// The name and the numbers of each uniform that the game set.
        values: Vec<(String, Vec<Fx>)>,
    },
}

/// Whether a shape is solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stroke {
    /// Solid.
    Fill,
    /// An edge of this thickness, inside the shape. Zero is a hairline at any zoom.
    Outline(Fx),
}

/// Which part of a line of text is at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextAlign {
    /// Its left end.
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

impl TextAlign {
    /// Where a line of this width starts. It is a whole pixel, so that letters stay crisp.
    pub fn start(self, width: i32) -> i32 {
        match self {
            Self::Left => 0,
            Self::Center => -(width / 2),
            Self::Right => -width,
        }
    }
}

impl Item {
    /// A white figure in the world, still and unturned.
    pub(crate) fn new(figure: Figure, position: Vec2) -> Self {
        Self {
            figure,
            plane: Plane::World,
            position,
            rotation: Angle::ZERO,
            scale: Vec2::ONE,
            color: Color::WHITE,
            depth: 0,
            tracking: Tracking::Still,
            blend: Blend::Normal,
            flash: Color::TRANSPARENT,
            clip: None,
        }
    }

    /// The box in its plane outside which none of it is drawn.
    pub fn clip(&self) -> Option<Rect> {
        self.clip.as_deref().copied()
    }

    /// The entity that this is the look of.
    pub fn entity(&self) -> Option<Id> {
        match self.tracking {
            Tracking::Entity(id) | Tracking::Teleported(id) => Some(id),
            _ => None,
        }
    }

    /// The smallest upright box round the figure's own box, in its plane.
    pub fn bounds(&self) -> Rect {
        let Rect { min, max } = self.figure.area();
        if self.rotation == Angle::ZERO && self.scale == Vec2::ONE {
            return Rect { min: min + self.position, max: max + self.position };
        }
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        enclose(&corners.map(|corner| self.place(corner)))
    }

    /// Whether a point of its plane is within the figure's own, turned, box or circle.
    pub(crate) fn covers(&self, point: Vec2) -> bool {
        if self.scale.x == 0 || self.scale.y == 0 {
            return false;
        }
        let local = (point - self.position).rotate(-self.rotation) / self.scale;
        match self.figure {
            Figure::Circle { center, radius, .. } => local.distance(center) <= radius,
            _ => self.figure.area().contains(local),
        }
    }

    fn place(&self, local: Vec2) -> Vec2 {
        (local * self.scale).rotate(self.rotation) + self.position
    }
}

impl Figure {
    pub(crate) fn sprite(sprite: SpriteId, frame: u32, area: Rect) -> Self {
        Self::Sprite { sprite, frame, area, transpose: false, flip_x: false, flip_y: false }
    }

    /// The box round it, in its own coordinates.
    fn area(&self) -> Rect {
        match self {
            Self::Sprite { area, .. } | Self::Rect { area, .. } | Self::Panel { area, .. } => *area,
            Self::Circle { center, radius, .. } => Rect::new(*center, *center).grow(*radius),
            Self::Polygon { points, .. } => enclose(points),
            Self::Line { to, width } => enclose(&[Vec2::ZERO, *to]).grow(*width / 2),
            Self::Text { .. } => self.text_area(),
            Self::Light { radius } => Rect::new(Vec2::ZERO, Vec2::ZERO).grow(*radius),
            Self::Darkness | Self::Shader { .. } => Rect::new(Vec2::ZERO, Vec2::ZERO),
        }
    }
}

pub(super) fn enclose(points: &[Vec2]) -> Rect {
    let first = points.first().copied().unwrap_or(Vec2::ZERO);
    points.iter().fold(Rect { min: first, max: first }, |Rect { min, max }, &point| {
        Rect::new(min.min(point), max.max(point))
    })
}
