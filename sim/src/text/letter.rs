//! The picture of one character, for a renderer.

use super::{Face, Font};
use crate::{Rect, Vec2};
use std::fmt;

/// The picture of one character. [`Figure::for_each_letter`](crate::Figure::for_each_letter) gives
/// each with its place.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Letter<'a> {
    /// A [`Glyph`](crate::Glyph) of a built-in font. Its place is the top left of a capital.
    BuiltIn(Font, char),
    /// A part of an image. Its place is the top left of that part.
    #[non_exhaustive]
    Image {
        /// The index into [`Assets::images`](crate::Assets::images).
        image: usize,
        /// The part, in pixels.
        region: Rect,
    },
    /// Curves to fill. Its place is their origin, on the baseline.
    Outline(Outline<'a>),
}

/// The edge of a character of a TrueType or OpenType font.
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    pub(crate) face: &'a dyn Face,
    pub(crate) glyph: u32,
    pub(crate) key: u64,
}

/// A piece of an [`Outline`], in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Curve {
    /// From the first point to the second.
    Line([Vec2; 2]),
    /// A Bézier curve with one control point.
    Quadratic([Vec2; 3]),
    /// A Bézier curve with two control points.
    Cubic([Vec2; 4]),
}

impl Outline<'_> {
    /// What tells it from the other outlines of the same assets, for a cache of pictures.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Closed loops, to be filled by the non-zero rule.
    pub fn curves(&self) -> Vec<Curve> {
        self.face.curves(self.glyph)
    }
}

impl fmt::Debug for Outline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "glyph {}", self.glyph)
    }
}
