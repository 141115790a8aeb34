//! Where a moving shape or a ray first meets another shape.

use super::direction::Direction;
use super::fraction::Fraction;
use super::hull::{Edge, Hull};
use super::overlap::TOLERANCE;
use super::shape::Shape;
use crate::{Fx, Rect, Vec2};

/// A mover stops this far short of a slanted or curved surface, and is stopped only by what it
/// would enter by more than this. Rounding then never leaves it inside, nor catches it on a seam.
pub(crate) const SKIN: Fx = Fx::from_bits(TOLERANCE.to_bits() / 4);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub(crate) time: Fraction,
    /// Corner met corner, so the normal is a choice. A face that is met at the same time knows
    /// better: this is what keeps the seams between tiles from acting as walls.
    pub(crate) is_on_corner: bool,
    pub(crate) normal: Direction,
    /// How far the start is from the surface's tangent, along the normal.
    gap: Fx,
}

impl Impact {
    /// The part of `motion` that a mover makes before it stops.
    pub(crate) fn travel(&self, motion: Vec2) -> Vec2 {
        let skin = if self.normal.is_on_an_axis() { Fx::ZERO } else { SKIN };
        self.travel_to_within(skin, motion)
    }

    /// The part of `motion` up to the surface itself.
    pub(crate) fn reach(&self, motion: Vec2) -> Vec2 {
        self.travel_to_within(Fx::ZERO, motion)
    }

    fn travel_to_within(&self, skin: Fx, motion: Vec2) -> Vec2 {
        let distance = (self.gap - skin).max(Fx::ZERO);
        let time = Fraction::of(Direction::widen(distance), -self.normal.wide_dot(motion));
        let travel = time.along(motion);
        if self.normal.is_on_an_axis() && time < Fraction::ONE {
            // Exactly on the surface, whatever the division lost.
            travel - self.normal.times(self.normal.dot(travel) + distance)
        } else {
            travel
        }
    }

    fn at_once(normal: Direction) -> Self {
        Self { time: Fraction::ZERO, is_on_corner: false, normal, gap: Fx::ZERO }
    }
}

impl Shape<'_> {
    /// Where this is stopped by `obstacle` on its way along `motion`. It slides along what it only
    /// touches, and is not stopped by what it overlaps already.
    pub(crate) fn cast(&self, obstacle: &Shape, motion: Vec2) -> Option<Impact> {
        if let (Shape::Upright(own), Shape::Upright(obstacle)) = (self, obstacle) {
            return cast_box(Rect::new(obstacle.min - own.max, obstacle.max - own.min), motion);
        }
        let hull = obstacle.hull().less(&self.hull());
        if hull.holds_origin(SKIN) {
            (!hull.holds_origin(TOLERANCE)).then(|| hull.press(motion))?
        } else if hull.radius > SKIN {
            hull.cast_round(motion, hull.radius - SKIN)
        } else {
            hull.cast_inset(motion, SKIN - hull.radius)
        }
    }

    /// Where a ray meets this. Grazing counts, so no ray slips between two tiles. One that starts
    /// inside meets it at once, and one that starts on the surface may leave.
    pub(crate) fn cast_ray(&self, start: Vec2, motion: Vec2) -> Option<Impact> {
        let hull = self.hull().less(&Shape::point(start).hull());
        if hull.holds_origin(TOLERANCE) {
            Some(Impact::at_once(Direction::of(-motion)))
        } else if hull.holds_origin(Fx::ZERO) {
            hull.press(motion)
        } else {
            hull.cast_round(motion, hull.radius)
        }
    }
}

impl Hull {
    /// From a hair inside the surface, only going deeper is an impact.
    fn press(&self, motion: Vec2) -> Option<Impact> {
        let (normal, _) = self.way_out();
        normal.opposes(motion).then(|| Impact::at_once(normal))
    }

    fn impact(&self, time: Fraction, normal: Direction, corner: Vec2) -> Impact {
        Impact { time, is_on_corner: false, normal, gap: -normal.dot(corner) - self.radius }
    }

    /// A ray from the origin against the polygon with every edge moved in by `inset`.
    fn cast_inset(&self, motion: Vec2, inset: Fx) -> Option<Impact> {
        if self.corners.len() < 3 {
            return None;
        }
        let mut entry: Option<(Fraction, Edge)> = None;
        let mut exit = Fraction::ONE;
        for edge in self.edges() {
            let gap = edge.widen_amply(inset) - edge.wide_depth();
            let closing = edge.span.wide_cross(motion);
            if gap < 0 {
                if closing < gap {
                    exit = exit.min(Fraction::of(-gap, -closing));
                }
            } else if closing <= 0 || gap > closing {
                return None;
            } else {
                let time = Fraction::of(gap, closing);
                if entry.is_none_or(|(latest, _)| time > latest) {
                    entry = Some((time, edge));
                }
            }
        }
        let (time, edge) = entry.filter(|&(time, _)| time <= exit)?;
        let normal = Direction::out_of(edge.span);
        normal.opposes(motion).then(|| self.impact(time, normal, edge.start))
    }

    /// A ray from the origin, which is not inside, against the polygon grown by `radius`.
    fn cast_round(&self, motion: Vec2, radius: Fx) -> Option<Impact> {
        let mut on_edges = self.edges().filter_map(|edge| self.cast_edge(edge, motion, radius));
        if let Some(first) = on_edges.next() {
            return Some(match on_edges.next() {
                Some(second) => Impact { is_on_corner: true, ..more_level(first, second) },
                None => first,
            });
        }
        if radius == Fx::ZERO || motion == Vec2::ZERO {
            return None;
        }
        let heading = Direction::of(motion);
        let length = heading.dot(motion);
        let distances = self.corners.iter().filter_map(|&corner| {
            let (along, across) = (heading.dot(corner), heading.cross(corner));
            let squared = radius.to_wide_bits().pow(2) - across.to_wide_bits().pow(2);
            let half_chord = Fx::from_wide_bits(squared.checked_isqrt()?);
            (along > 0).then(|| ((along - half_chord).max(Fx::ZERO), corner))
        });
        let (distance, corner) = distances.min_by_key(|&(distance, _)| distance)?;
        let normal = Direction::of(heading.times(distance) - corner);
        let time = Fraction::of(distance.to_wide_bits(), length.to_wide_bits());
        (distance <= length && normal.opposes(motion)).then(|| self.impact(time, normal, corner))
    }

    fn cast_edge(&self, edge: Edge, motion: Vec2, radius: Fx) -> Option<Impact> {
        let closing = edge.span.wide_cross(motion);
        if closing <= 0 || edge.wide_depth() > 0 {
            return None;
        }
        let normal = Direction::out_of(edge.span);
        let moved = Edge { start: edge.start + normal.times(radius), ..edge };
        let is_across = (0..=closing).contains(&motion.wide_cross(moved.start));
        // An origin on the moved edge may have been rounded to just behind it.
        let gap = -moved.wide_depth();
        let is_ahead = gap >= -edge.widen_roughly(Fx::from_bits(8)) && gap <= closing;
        (is_across && is_ahead && normal.opposes(motion))
            .then(|| self.impact(Fraction::of(gap, closing), normal, edge.start))
    }
}

fn more_level(first: Impact, second: Impact) -> Impact {
    let tilt = |impact: &Impact| impact.normal.to_vec2().x.abs();
    if tilt(&second) < tilt(&first) { second } else { first }
}

/// One axis of a box as a ray from the origin sees it, mirrored so that the ray goes forward.
#[derive(Clone, Copy)]
struct Slab {
    near: Fx,
    far: Fx,
    speed: Fx,
    normal: Direction,
}

impl Slab {
    /// `None` if the ray is never strictly within it, and does not arrive at it either.
    fn new(min: Fx, max: Fx, motion: Fx, backward: Direction) -> Option<Self> {
        let (near, far, normal) =
            if motion < 0 { (-max, -min, -backward) } else { (min, max, backward) };
        let speed = motion.abs();
        let is_reached = if speed == Fx::ZERO { near < 0 } else { near <= speed };
        (is_reached && far > 0).then_some(Self { near, far, speed, normal })
    }
}

/// A ray from the origin against the inside of a box, exactly.
fn cast_box(rect: Rect, motion: Vec2) -> Option<Impact> {
    let across = Slab::new(rect.min.x, rect.max.x, motion.x, Direction::LEFT)?;
    let down = Slab::new(rect.min.y, rect.max.y, motion.y, Direction::UP)?;
    // A time on one axis, scaled by both speeds so that it compares with one on the other.
    let scaled = |distance: Fx, other: Slab| distance.to_wide_bits() * other.speed.to_wide_bits();
    let (across_time, down_time) = (scaled(across.near, down), scaled(down.near, across));
    let (last, other) = match (across.near >= 0, down.near >= 0) {
        (false, false) => return None,
        (true, false) => (across, down),
        (true, true) if across_time > down_time => (across, down),
        _ => (down, across),
    };
    (scaled(last.near, other) < scaled(other.far, last)).then(|| Impact {
        time: Fraction::of(last.near.to_wide_bits(), last.speed.to_wide_bits()),
        is_on_corner: other.near >= 0 && across_time == down_time,
        normal: last.normal,
        gap: last.near,
    })
}
