//! Whether two shapes overlap.

use super::shape::Shape;
use crate::{Fx, Vec2};

/// Shapes that are this far into each other, 1/65536 px, or less, only touch. It hides the rounding
/// in a turned corner. Two upright boxes have none, and are compared exactly.
pub(super) const TOLERANCE: Fx = Fx::from_bits(1 << 16);

impl Shape<'_> {
    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Shape) -> bool {
        if let (Shape::Upright(own), Shape::Upright(other)) = (self, other) {
            return own.intersects(*other);
        }
        self.plainly_overlaps(other).unwrap_or_else(|| self.hulls_overlap(other))
    }

    #[inline(never)]
    fn hulls_overlap(&self, other: &Shape) -> bool {
        other.hull().less(&self.hull()).holds_origin(TOLERANCE)
    }

    /// Whether the point is inside. A box holds its left and top sides, as a `Rect` does, so a
    /// point on the seam between two is in exactly one.
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        match self {
            Shape::Upright(rect) => rect.contains(point),
            _ => self.overlaps(&Shape::point(point)),
        }
    }

    /// The answer of the hulls, without building them, unless it is too close to call.
    #[inline(always)]
    fn plainly_overlaps(&self, other: &Shape) -> Option<bool> {
        let (own, other) = (RoundedBox::of(self)?, RoundedBox::of(other)?);
        let offset = other.center - own.center;
        let size = own.half_size.x + own.half_size.y + other.half_size.x + other.half_size.y;
        let radius = own.radius + other.radius;
        // An axis is a little shorter than 1, by less than this part.
        let doubt = TOLERANCE * 4 + Fx::from_bits((size + radius).to_bits() >> 18);
        if radius == Fx::ZERO {
            let depth = own.depth_into(&other, offset);
            let is_plain = depth.abs() > doubt;
            return is_plain.then_some(depth > Fx::ZERO);
        }
        let flat = if own.radius == Fx::ZERO { &own } else { &other };
        let local = Vec2::new(offset.dot(flat.axis), flat.axis.cross(offset));
        let outside = (local.abs() - flat.half_size).max(Vec2::ZERO);
        let squared = outside.wide_dot(outside);
        let square = |length: Fx| length.to_wide_bits().wrapping_mul(length.to_wide_bits());
        let is_inside = squared < square((radius - doubt).max(Fx::ZERO));
        (is_inside | (squared > square(radius + doubt))).then_some(is_inside)
    }
}

/// A box, with no radius, or a circle, with no size.
struct RoundedBox {
    center: Vec2,
    half_size: Vec2,
    axis: Vec2,
    radius: Fx,
}

impl RoundedBox {
    #[inline(always)]
    fn of(shape: &Shape) -> Option<Self> {
        let (center, half_size, axis, radius) = match *shape {
            Shape::Upright(rect) => (rect.center(), rect.size() / 2, Vec2::RIGHT, Fx::ZERO),
            Shape::Turned { center, half_size, axis } => (center, half_size, axis, Fx::ZERO),
            Shape::Circle { center, radius } => (center, Vec2::ZERO, Vec2::RIGHT, radius),
            Shape::Polygon { .. } => return None,
        };
        Some(Self { center, half_size, axis, radius })
    }

    /// The least overlap along the four axes of two boxes.
    #[inline(always)]
    fn depth_into(&self, other: &Self, offset: Vec2) -> Fx {
        let (cos, sin) = (self.axis.dot(other.axis).abs(), self.axis.cross(other.axis).abs());
        let on_axes_of = |own: &Self, other: &Self| {
            let along = other.half_size.dot(Vec2::new(cos, sin)) - offset.dot(own.axis).abs();
            let across = other.half_size.dot(Vec2::new(sin, cos)) - offset.cross(own.axis).abs();
            (own.half_size.x + along).min(own.half_size.y + across)
        };
        on_axes_of(self, other).min(on_axes_of(other, self))
    }
}
