//! A collider where it stands in the world.

use super::collider::{Collider, Plain};
use super::hull::{Corners, Hull};
use super::packed::{Flags, Form, Outline};
use crate::{Angle, Fx, Rect, Vec2, fx};

/// Position, rotation and scale.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub(crate) position: Vec2,
    pub(crate) rotation: Angle,
    pub(crate) scale: Vec2,
}

/// A placed shape. An `axis` is where its own x axis points: the cosine and sine of its rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape<'a> {
    Upright(Rect),
    Turned { center: Vec2, half_size: Vec2, axis: Vec2 },
    Circle { center: Vec2, radius: Fx },
    Polygon { center: Vec2, scale: Vec2, axis: Vec2, corners: &'a [Vec2] },
}

/// The corners that stand for an ellipse, on the unit circle.
static ELLIPSE: [Vec2; 32] = {
    let cosines = [
        fx!(1),
        fx!(0.9807852804),
        fx!(0.9238795325),
        fx!(0.8314696123),
        fx!(0.7071067812),
        fx!(0.5555702330),
        fx!(0.3826834324),
        fx!(0.1950903220),
        fx!(0),
    ];
    let mut corners = [Vec2::ZERO; 32];
    let mut index = 0;
    while index < 32 {
        corners[index] = if index < 8 {
            Vec2::new(cosines[index], cosines[8 - index])
        } else {
            let earlier = corners[index - 8];
            Vec2::new(Fx::from_bits(-earlier.y.to_bits()), earlier.x)
        };
        index += 1;
    }
    corners
};

impl Pose {
    /// Where a collider's centre is.
    #[inline(always)]
    pub(crate) fn center_of(&self, collider: &Collider) -> Vec2 {
        if collider.has_offset() {
            self.position + (collider.center() * self.scale).rotate(self.rotation)
        } else {
            self.position
        }
    }

    /// A collider's size after scale.
    #[inline(always)]
    pub(crate) fn size_of(&self, collider: &Collider) -> Vec2 {
        let size = collider.size();
        if self.scale == Vec2::ONE { size } else { size * self.scale.abs() }
    }

    /// A collider's centre and size, unless they are past the limits.
    #[inline(always)]
    pub(crate) fn measure(&self, collider: &Collider) -> Option<(Vec2, Vec2)> {
        let (center, size) = (self.center_of(collider), self.size_of(collider));
        let fits = |length: Fx| length.to_bits() as u64 <= Collider::MAX_SIZE.to_bits() as u64;
        let is_allowed = is_within_limit(center) & fits(size.x) & fits(size.y);
        (is_allowed && self.keeps_polygon_near(collider)).then_some((center, size))
    }

    /// A small polygon far from its centre can be scaled out of reach and still have a legal size.
    #[inline(always)]
    pub(crate) fn keeps_polygon_near(&self, collider: &Collider) -> bool {
        let Form::Polygon { polygon, .. } = &collider.form else { return true };
        let reach = polygon.bounds.min.abs().max(polygon.bounds.max.abs()) * self.scale.abs();
        reach.x.max(reach.y) <= Collider::MAX_SIZE
    }
}

impl Collider {
    #[inline(always)]
    pub(super) fn plain(&self, pose: &Pose) -> Option<Plain> {
        /// 65,536 px.
        const LARGEST: u32 = 1 << 26;
        let Form::Sized { flags, coarse, .. } = self.form else { return None };
        let is_plain = !flags.has(Flags::DISABLED)
            && !flags.has(Flags::OVAL)
            && !self.has_offset()
            && ((coarse[0] | coarse[1]) as u32) < LARGEST
            && pose.scale == Vec2::ONE;
        is_plain.then_some(Plain { coarse_size: coarse, is_circle: flags.has(Flags::CIRCLE) })
    }
}

impl<'a> Shape<'a> {
    /// `None` if the collider is past the limits there.
    #[inline(always)]
    pub(crate) fn place(collider: &'a Collider, pose: &Pose) -> Option<Self> {
        let (center, size) = pose.measure(collider)?;
        let half = |length: Fx| Fx::from_bits(length.to_bits() >> 1);
        let half_size = Vec2::new(half(size.x), half(size.y));
        let axis = || Vec2::from_angle(pose.rotation);
        Some(match collider.form.outline() {
            Outline::Rect(_) if pose.rotation.to_bits() << 2 == 0 => {
                let is_on_its_side = pose.rotation.to_bits() << 1 != 0;
                let Vec2 { x, y } = half_size;
                let reach = if is_on_its_side { Vec2::new(y, x) } else { half_size };
                Self::Upright(Rect::new(center - reach, center + reach))
            }
            Outline::Rect(_) => Self::Turned { center, half_size, axis: axis() },
            Outline::Ellipse(_) if size.x == size.y => Self::Circle { center, radius: half_size.x },
            Outline::Ellipse(_) => {
                Self::Polygon { center, scale: half_size, axis: axis(), corners: &ELLIPSE }
            }
            Outline::Polygon(polygon) => {
                Self::Polygon { center, scale: pose.scale, axis: axis(), corners: &polygon.corners }
            }
        })
    }

    pub(crate) fn point(center: Vec2) -> Self {
        Self::Circle { center, radius: Fx::ZERO }
    }

    #[inline]
    pub(crate) fn center(&self) -> Vec2 {
        match *self {
            Self::Upright(rect) => rect.center(),
            Self::Turned { center, .. }
            | Self::Circle { center, .. }
            | Self::Polygon { center, .. } => center,
        }
    }

    /// The same shape elsewhere. Every corner moves by exactly `offset`.
    #[inline]
    pub(crate) fn translate(mut self, offset: Vec2) -> Self {
        match &mut self {
            Self::Upright(rect) => *rect = rect.translate(offset),
            Self::Turned { center, .. }
            | Self::Circle { center, .. }
            | Self::Polygon { center, .. } => *center += offset,
        }
        self
    }

    /// The least upright box that holds it.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Rect {
        match *self {
            Self::Upright(rect) => rect,
            Self::Turned { center, half_size, axis } => {
                let reach = turned_reach(half_size, axis);
                Rect::new(center - reach, center + reach)
            }
            Self::Circle { center, radius } => Rect::new(center, center).grow(radius),
            Self::Polygon { center, scale, axis, corners } => {
                polygon_bounds(scale, axis, corners).translate(center)
            }
        }
    }

    /// Every offset by which `mover` would overlap this. `corners` must be empty.
    #[inline]
    pub(super) fn less<'b>(&self, mover: &Shape, corners: &'b mut Corners) -> Hull<'b> {
        if let (&Self::Circle { center, radius }, &Shape::Circle { center: other, radius: more }) =
            (self, mover)
        {
            corners.push(center - other);
            return Hull { corners, radius: radius + more };
        }
        self.hull(&mut Corners::new()).less(&mover.hull(&mut Corners::new()), corners)
    }

    /// Its corners and the radius about them. `placed` must be empty.
    pub(super) fn hull<'b>(&self, placed: &'b mut Corners) -> Hull<'b> {
        match *self {
            Self::Upright(Rect { min, max }) => {
                let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
                corners.into_iter().for_each(|corner| placed.push(corner));
                if min.x < max.x && min.y < max.y {
                    return Hull { corners: placed, radius: Fx::ZERO };
                }
            }
            Self::Turned { center, half_size, axis } => {
                let lower = turn(half_size, axis);
                let upper = turn(Vec2::new(half_size.x, -half_size.y), axis);
                let corners = [center - lower, center + upper, center + lower, center - upper];
                corners.into_iter().for_each(|corner| placed.push(corner));
                if lower.wide_cross(upper) < 0 {
                    return Hull { corners: placed, radius: Fx::ZERO };
                }
            }
            Self::Circle { center, radius } => {
                placed.push(center);
                return Hull { corners: placed, radius };
            }
            Self::Polygon { center, scale, axis, corners } if is_as_given(scale, axis) => {
                corners.iter().for_each(|&corner| placed.push(center + corner));
            }
            Self::Polygon { center, scale, axis, corners } => {
                placed.extend(corners.iter().map(|&corner| center + turn(corner * scale, axis)));
                if (scale.x < 0) != (scale.y < 0) {
                    placed.reverse();
                }
            }
        }
        Hull::new(placed)
    }

    /// Appends the corners that collide. A circle has none, so it gives 32 points that lie on it.
    pub(crate) fn outline(&self, points: &mut Vec<Vec2>) {
        match *self {
            Self::Circle { center, radius } => {
                points.extend(ELLIPSE.iter().map(|&corner| center + corner * radius));
            }
            _ => points.extend_from_slice(self.hull(&mut Corners::new()).corners),
        }
    }
}

#[inline(always)]
pub(super) fn is_within_limit(center: Vec2) -> bool {
    // As unsigned numbers, those that are too low are too high as well.
    let limit = Collider::MAX_POSITION.to_bits();
    let is_near = |place: Fx| place.to_bits().wrapping_add(limit) as u64 <= 2 * limit as u64;
    is_near(center.x) && is_near(center.y)
}

#[inline]
fn turn(point: Vec2, axis: Vec2) -> Vec2 {
    Vec2::new(point.dot(Vec2::new(axis.x, -axis.y)), point.dot(Vec2::new(axis.y, axis.x)))
}

/// Neither scaled nor turned, as the shapes of tiles are.
fn is_as_given(scale: Vec2, axis: Vec2) -> bool {
    (scale, axis) == (Vec2::ONE, Vec2::RIGHT)
}

fn turned_reach(half_size: Vec2, axis: Vec2) -> Vec2 {
    let Vec2 { x: cos, y: sin } = axis.abs();
    Vec2::new(half_size.dot(Vec2::new(cos, sin)), half_size.dot(Vec2::new(sin, cos)))
}

fn polygon_bounds(scale: Vec2, axis: Vec2, corners: &[Vec2]) -> Rect {
    let nothing = Rect::new(Vec2::new(Fx::MAX, Fx::MAX), Vec2::new(Fx::MIN, Fx::MIN));
    let is_as_given = is_as_given(scale, axis);
    corners.iter().fold(nothing, |bounds, &corner| {
        let corner = if is_as_given { corner } else { turn(corner * scale, axis) };
        Rect::new(bounds.min.min(corner), bounds.max.max(corner))
    })
}
