//! The handles that a [`Pen`](super::Pen) returns.

use super::{Figure, Item, Stroke, TextAlign, Tracking};
use crate::{Angle, Blend, Color, Font, Fx, Id, Rect, Vec2};

/// Changes the sprite that was just drawn.
pub struct SpriteStyle<'a> {
    pub(super) item: &'a mut Item,
    pub(super) frame_count: u32,
}

/// Changes the shape or line that was just drawn.
pub struct ShapeStyle<'a> {
    pub(super) item: &'a mut Item,
}

/// Changes the text that was just drawn.
pub struct TextStyle<'a> {
    pub(super) item: &'a mut Item,
}

macro_rules! shared_methods {
    ($($style:ident),*) => {$(
        impl $style<'_> {
            /// Colours it. A sprite's own colours are multiplied by this.
            pub fn color(self, color: Color) -> Self {
                self.item.color = color;
                self
            }

            /// Covers its own colours with this one, as far as that is solid.
            pub fn flash(self, color: Color) -> Self {
                self.item.flash = color;
                self
            }

            /// Sets how it is mixed with what lies behind it.
            pub fn blend(self, blend: Blend) -> Self {
                self.item.blend = blend;
                self
            }

            /// Makes it this many times as large.
            pub fn scale(self, scale: impl Into<Fx>) -> Self {
                let scale = scale.into();
                self.item.scale = Vec2::new(scale, scale);
                self
            }

            /// Turns it clockwise.
            pub fn rotation(self, rotation: Angle) -> Self {
                self.item.rotation = rotation;
                self
            }

            /// Sorts it in among tiles and entities, just in front of those at this depth.
            pub fn depth(self, depth: i16) -> Self {
                self.item.depth = depth;
                self
            }

            /// Moves it between frames as that entity moves, so that a health bar does not lag.
            /// Its position is still given in the world.
            pub fn attached_to(self, id: Id) -> Self {
                // The Scene fills in the anchor, as a Pen cannot see the World.
                self.item.tracking = Tracking::Attached { id, anchor: Vec2::ZERO };
                self
            }
        }
    )*};
}

shared_methods!(SpriteStyle, ShapeStyle, TextStyle);

impl SpriteStyle<'_> {
    /// Puts its middle at the position, and not its top left.
    pub fn centered(self) -> Self {
        if let Figure::Sprite { area, .. } = &mut self.item.figure {
            *area = Rect::around(Vec2::ZERO, area.size());
        }
        self
    }

    /// Puts this point, in pixels from its top left, at the position. It turns and scales about
    /// that point.
    pub fn pivot(self, point: Vec2) -> Self {
        if let Figure::Sprite { area, .. } = &mut self.item.figure {
            *area = Rect::new(-point, area.size() - point);
        }
        self
    }

    /// Sets the size of a [panel](super::Pen::panel)'s corners.
    pub fn border(self, pixels: impl Into<Fx>) -> Self {
        if let Figure::Panel { border, .. } = &mut self.item.figure {
            *border = Vec2::ONE * pixels.into().max(0);
        }
        self
    }

    /// Shows another image. The count wraps round, so `world.frame() / 8` animates it.
    pub fn image_index(self, index: u32) -> Self {
        if let Figure::Sprite { frame, .. } | Figure::Panel { frame, .. } = &mut self.item.figure {
            *frame = index % self.frame_count.max(1);
        }
        self
    }

    /// Mirrors left and right.
    pub fn flip_x(self, flip: bool) -> Self {
        if let Figure::Sprite { flip_x, .. } = &mut self.item.figure {
            *flip_x = flip;
        }
        self
    }

    /// Mirrors top and bottom.
    pub fn flip_y(self, flip: bool) -> Self {
        if let Figure::Sprite { flip_y, .. } = &mut self.item.figure {
            *flip_y = flip;
        }
        self
    }
}

impl ShapeStyle<'_> {
    /// Draws only its edge, one pixel wide.
    pub fn outline(mut self) -> Self {
        if let Some(stroke @ Stroke::Fill) = self.stroke() {
            *stroke = Stroke::Outline(Fx::ONE);
        }
        self
    }

    /// Draws only its edge, or the line, this wide. Zero is a hairline at any zoom.
    pub fn width(mut self, pixels: impl Into<Fx>) -> Self {
        let pixels = pixels.into().max(Fx::ZERO);
        if let Figure::Line { width, .. } = &mut self.item.figure {
            *width = pixels;
        } else if let Some(stroke) = self.stroke() {
            *stroke = Stroke::Outline(pixels);
        }
        self
    }

    fn stroke(&mut self) -> Option<&mut Stroke> {
        match &mut self.item.figure {
            Figure::Rect { stroke, .. }
            | Figure::Circle { stroke, .. }
            | Figure::Polygon { stroke, .. } => Some(stroke),
            _ => None,
        }
    }
}

impl TextStyle<'_> {
    /// Puts the middle of each line at the position's x.
    pub fn centered(self) -> Self {
        self.align(TextAlign::Center)
    }

    /// Ends each line at the position's x.
    pub fn right(self) -> Self {
        self.align(TextAlign::Right)
    }

    /// Uses [`Font::Small`].
    pub fn small(self) -> Self {
        if let Figure::Text { font, lettering, .. } = &mut self.item.figure {
            (*font, lettering.typeface) = (Font::Small, None);
        }
        self
    }

    /// Breaks its lines so that none is wider than this, before any `scale`.
    pub fn wrap(self, width: impl Into<Fx>) -> Self {
        if let Figure::Text { lettering, .. } = &mut self.item.figure {
            lettering.width = width.into();
        }
        self
    }

    /// Shows only its first characters, each where it will be when all show, as a typewriter does.
    pub fn reveal(self, characters: u32) -> Self {
        if let Figure::Text { lettering, .. } = &mut self.item.figure {
            lettering.shown_characters = characters;
        }
        self
    }

    /// Puts a copy in this colour behind it, one pixel down and to the right.
    pub fn shadow(self, color: Color) -> Self {
        if let Figure::Text { shadow, .. } = &mut self.item.figure {
            *shadow = Some(color);
        }
        self
    }

    fn align(self, to: TextAlign) -> Self {
        if let Figure::Text { align, .. } = &mut self.item.figure {
            *align = to;
        }
        self
    }
}
