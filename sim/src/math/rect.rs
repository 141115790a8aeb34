//! Upright rectangles.

use super::{Fx, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// An upright rectangle. It holds its top and left edges, but not its bottom and right ones.
///
/// ```
/// # use ratchet_sim::{Rect, vec2};
/// let button = Rect::at(10, 10, 40, 20);
/// assert_eq!(button.center(), vec2(30, 20));
/// assert!(button.contains(vec2(10, 10)) && !button.contains(vec2(50, 10)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[must_use]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// From the top left and bottom right corners.
    #[inline]
    pub const fn new(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    /// From the top left corner and the size.
    #[inline]
    pub fn at(
        x: impl Into<Fx>,
        y: impl Into<Fx>,
        width: impl Into<Fx>,
        height: impl Into<Fx>,
    ) -> Self {
        let min = vec2(x, y);
        Self::new(min, min + vec2(width, height))
    }

    /// It is [`Rect::at`] for constants in whole pixels.
    #[inline]
    pub const fn ints(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self::new(Vec2::ints(x, y), Vec2::ints(x.saturating_add(width), y.saturating_add(height)))
    }

    /// From the middle and the size.
    #[inline]
    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self::new(center - size / 2, center + size / 2)
    }

    /// From any two opposite corners, such as the ends of a drag.
    #[inline]
    pub fn between(corner: Vec2, opposite: Vec2) -> Self {
        Self::new(corner.min(opposite), corner.max(opposite))
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        let middle = |a: Fx, b: Fx| Fx::from_bits(a.to_bits().midpoint(b.to_bits()));
        Vec2::new(middle(self.min.x, self.max.x), middle(self.min.y, self.max.y))
    }

    /// Whether the point is inside. Of two rectangles side by side, only one holds their edge.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x..self.max.x).contains(&point.x) && (self.min.y..self.max.y).contains(&point.y)
    }

    /// The nearest point that is inside or on any edge.
    #[inline]
    pub fn clamp(self, point: Vec2) -> Vec2 {
        point.min(self.max).max(self.min)
    }

    /// With every edge moved out by `margin`, or in if it is negative.
    #[inline]
    pub fn grow(self, margin: impl Into<Fx>) -> Self {
        let margin = margin.into();
        Self::new(self.min - vec2(margin, margin), self.max + vec2(margin, margin))
    }

    /// Moved by `offset`.
    #[inline]
    pub fn translate(self, offset: Vec2) -> Self {
        Self::new(self.min + offset, self.max + offset)
    }

    /// Whether the two overlap. Touching is not overlapping.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }
}
