//! Whether two shapes overlap.

use super::{
    discs::Discs,
    hull::{Corners, TOLERANCE},
    rough::Rough,
    shape::Shape,
};
use crate::{Fx, Vec2};

impl Shape<'_> {
    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Shape) -> bool {
        if let (Shape::Upright(own), Shape::Upright(other)) = (self, other) {
            return own.intersects(*other);
        }
        let quick = match Discs::of(self, other) {
            Some(discs) => discs.overlap(),
            None => Rough::compare(self, other),
        };
        quick.unwrap_or_else(|| self.hulls_overlap(other))
    }

    #[inline(never)]
    pub(super) fn hulls_overlap(&self, other: &Shape) -> bool {
        other.less(self, &mut Corners::new()).holds_origin(TOLERANCE)
    }

    /// Whether the point is inside a box or a polygon, or exactly on its outline.
    pub(crate) fn reaches(&self, point: Vec2) -> bool {
        let corners = &mut Corners::new();
        let hull = self.less(&Shape::point(point), corners);
        hull.holds_origin(Fx::ZERO) || hull.has_origin_on_outline()
    }

    /// Whether the point is inside. A box holds its left and top sides, as a `Rect` does, so a
    /// point on the seam between two is in exactly one.
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        match self {
            Shape::Upright(rect) => rect.contains(point),
            _ => self.overlaps(&Shape::point(point)),
        }
    }
}
