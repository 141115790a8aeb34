//! Where a moving shape or a ray first meets another shape.

use super::direction::Direction;
use super::discs::Discs;
use super::fraction::Fraction;
use super::hull::{Corners, Edge, Hull, ROUNDING, TOLERANCE};
use super::shape::Shape;
use crate::{Fx, Rect, Vec2};

/// A mover stops this far short of a slanted or curved surface, and is stopped only by what it
/// would enter by more than this. Rounding then never leaves it inside, nor catches it on a seam.
pub(crate) const SKIN: Fx = Fx::from_bits(TOLERANCE.to_bits() / 4);

/// Corners that meet within this of each other meet head on. It is as deep as [`SKIN`] lets a point
/// of 2° into a seam.
pub(crate) const NOTCH: Fx = Fx::from_bits(SKIN.to_bits() * 64);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub(crate) time: Fraction,
    /// Corner met corner, so the normal is a choice. A face that is met at the same time knows
    /// better: this is what keeps the seams between tiles from acting as walls.
    pub(crate) is_on_corner: bool,
    pub(crate) normal: Direction,
    /// How far the start is from the surface's tangent, along the normal.
    gap: Fx,
    /// Where the corners of two shapes meet, the normal and gap that would do as well.
    other_side: Option<(Direction, Fx)>,
}

impl Impact {
    /// The same impact as one on the other side of the corner, if it is at one.
    pub(crate) fn round_the_corner(&self) -> Option<Self> {
        let (normal, gap) = self.other_side?;
        Some(Self { time: self.time, is_on_corner: true, normal, gap, other_side: None })
    }

    /// Whether they are the two sides of a peak that is met exactly on its tip.
    pub(crate) fn mirrors(&self, other: &Self) -> bool {
        self.normal.mirrored().is_nearly(other.normal) && (self.gap - other.gap).abs() <= ROUNDING
    }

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
        if distance == 0 {
            return Vec2::ZERO;
        }
        let time = Fraction::of(Direction::widen(distance), -self.normal.wide_dot(motion));
        let travel = time.along(motion);
        if self.normal.is_on_an_axis() && time < Fraction::ONE {
            // Exactly on the surface, whatever the division lost.
            travel - self.normal.times(self.normal.dot(travel) + distance)
        } else {
            travel
        }
    }

    pub(crate) fn on_corner(self, is_on_corner: bool) -> Self {
        Self { is_on_corner, ..self }
    }

    pub(crate) fn at_once(normal: Direction) -> Self {
        Self { time: Fraction::ZERO, is_on_corner: false, normal, gap: Fx::ZERO, other_side: None }
    }
}

impl Shape<'_> {
    /// Where this is stopped by `obstacle` on its way along `motion`. It slides along what it only
    /// touches, and is not stopped by what it overlaps already.
    #[inline]
    pub(crate) fn cast(&self, obstacle: &Shape, motion: Vec2) -> Option<Impact> {
        if let (Shape::Upright(own), Shape::Upright(obstacle)) = (self, obstacle) {
            return cast_box(Rect::new(obstacle.min - own.max, obstacle.max - own.min), motion);
        }
        if let Some(discs) = Discs::of(self, obstacle)
            && discs.never_meet(motion)
        {
            return None;
        }
        self.cast_hull(obstacle, motion)
    }

    #[inline(never)]
    pub(super) fn cast_hull(&self, obstacle: &Shape, motion: Vec2) -> Option<Impact> {
        let corners = &mut Corners::new();
        let hull = obstacle.less(self, corners);
        if hull.holds_origin(SKIN) {
            (!hull.holds_origin(TOLERANCE)).then(|| hull.press(motion))?
        } else if hull.radius > SKIN {
            hull.cast_round(motion, hull.radius - SKIN)
        } else {
            hull.cast_inset(motion, SKIN - hull.radius)
        }
    }

    /// Where a ray meets this. Grazing counts, so no ray slips between two tiles. One that starts
    /// inside meets it at once, and one that starts on the surface may leave it, but not follow it.
    pub(crate) fn cast_ray(&self, start: Vec2, motion: Vec2) -> Option<Impact> {
        if let Shape::Upright(rect) = self {
            let rect @ Rect { min, max } = rect.translate(-start);
            let is_outside = (min.x > 0) | (min.y > 0) | (max.x < 0) | (max.y < 0);
            if is_outside & (min.x < max.x) & (min.y < max.y) {
                return cast_ray_at_box(rect, motion);
            }
            if rect.grow(-TOLERANCE * 2).contains(Vec2::ZERO) {
                return Some(Impact::at_once(Direction::of(-motion)));
            }
        }
        self.cast_ray_at_hull(start, motion)
    }

    fn cast_ray_at_hull(&self, start: Vec2, motion: Vec2) -> Option<Impact> {
        let corners = &mut Corners::new();
        let hull = self.less(&Shape::point(start), corners);
        if hull.holds_origin(TOLERANCE) {
            Some(Impact::at_once(Direction::of(-motion)))
        } else if hull.holds_origin(Fx::ZERO) {
            hull.press(motion)
        } else if hull.has_origin_on_outline() {
            hull.cast_from_outline(motion)
        } else {
            hull.cast_round(motion, hull.radius)
        }
    }

    /// The corner that a surface with this normal touches, unless it touches a side or a curve.
    pub(crate) fn corner_toward(&self, normal: Direction) -> Option<Vec2> {
        let corners = &mut Corners::new();
        let hull = self.hull(corners);
        let reach = hull.reach(normal) - SKIN;
        let mut touched = hull.corners.iter().filter(|&&corner| normal.dot(corner) >= reach);
        touched.next().filter(|_| touched.next().is_none()).copied()
    }
}

impl Hull<'_> {
    /// From a hair inside the surface, only going deeper is an impact.
    fn press(&self, motion: Vec2) -> Option<Impact> {
        let (normal, _) = self.way_out();
        normal.opposes(motion).then(|| Impact::at_once(normal))
    }

    /// A ray from the origin, which is exactly on a side or a corner.
    fn cast_from_outline(&self, motion: Vec2) -> Option<Impact> {
        let sides = || self.edges().filter(|edge| edge.wide_depth() == 0);
        if motion == Vec2::ZERO || sides().any(|side| side.span.wide_cross(motion) < 0) {
            return None;
        }
        Some(match sides().nth(1) {
            // One of its sides may be a seam, and nothing here says which.
            Some(_) => Impact::at_once(Direction::of(-motion)).on_corner(true),
            None => Impact::at_once(Direction::out_of(sides().next()?.span)),
        })
    }

    fn impact(&self, time: Fraction, normal: Direction, corner: Vec2) -> Impact {
        let gap = -normal.dot(corner) - self.radius;
        Impact { time, is_on_corner: false, normal, gap, other_side: None }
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
                let tilt = |edge: Edge| Direction::out_of(edge.span).tilt();
                if entry.is_none_or(|(latest, other)| {
                    time > latest || (time == latest && tilt(edge) < tilt(other))
                }) {
                    entry = Some((time, edge));
                }
            }
        }
        let (time, edge) = entry.filter(|&(time, _)| time <= exit)?;
        let meet = |edge: Edge| {
            let normal = Direction::out_of(edge.span);
            normal.opposes(motion).then(|| self.impact(time, normal, edge.start))
        };
        let point = time.along(motion);
        let sides = self.edges().filter(|&other| {
            let gap = other.widen_amply(inset) - other.wide_depth();
            other.start != edge.start
                && gap >= 0
                && other.span.wide_cross(point) - gap <= other.widen_roughly(NOTCH)
        });
        let other_side = sides.filter_map(meet).reduce(more_level);
        Some(Impact { other_side: other_side.map(|side| (side.normal, side.gap)), ..meet(edge)? })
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
        // Most corners are behind it or out of reach, which takes no square root to see.
        let reach = radius + motion.x.abs() + motion.y.abs() + ROUNDING;
        let is_near = |it: &&Vec2| it.wide_dot(motion) > 0 && it.is_within(Vec2::ZERO, reach);
        let mut near = self.corners.iter().filter(is_near).peekable();
        near.peek()?;
        let heading = Direction::of(motion);
        let length = heading.dot(motion);
        let distances = near.filter_map(|&corner| {
            let (along, across) = (heading.dot(corner), heading.cross(corner));
            let squared = radius.to_wide_bits().pow(2) - across.to_wide_bits().pow(2);
            let half_chord = Fx::from_wide_bits(squared.checked_isqrt()?);
            (along > 0).then(|| ((along - half_chord).max(Fx::ZERO), corner))
        });
        let (distance, corner) = distances.min_by_key(|&(distance, _)| distance)?;
        let normal =
            (distance <= length).then(|| Direction::of(heading.times(distance) - corner))?;
        let time = Fraction::of(distance.to_wide_bits(), length.to_wide_bits());
        normal.opposes(motion).then(|| self.impact(time, normal, corner))
    }

    fn cast_edge(&self, edge: Edge, motion: Vec2, radius: Fx) -> Option<Impact> {
        let closing = edge.span.wide_cross(motion);
        if closing <= 0 || edge.wide_depth() > 0 {
            return None;
        }
        // Too far off to be reached, which takes no square root to see.
        if -edge.wide_depth() - edge.widen_amply(radius + ROUNDING) > closing {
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
    if second.normal.tilt() < first.normal.tilt() { second } else { first }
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
    #[inline(always)]
    fn facing(min: Fx, max: Fx, motion: Fx, backward: Direction) -> Self {
        let (near, far, normal) =
            if motion < 0 { (-max, -min, -backward) } else { (min, max, backward) };
        Self { near, far, speed: motion.abs(), normal }
    }

    /// `None` if the ray is never strictly within it, and does not arrive at it either.
    fn new(min: Fx, max: Fx, motion: Fx, backward: Direction) -> Option<Self> {
        let slab @ Self { near, far, speed, .. } = Self::facing(min, max, motion, backward);
        let is_reached = if speed == Fx::ZERO { near < 0 } else { near <= speed };
        (is_reached && far > 0).then_some(slab)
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
    let is_on_corner = other.near >= 0 && across_time == down_time;
    (scaled(last.near, other) < scaled(other.far, last)).then(|| Impact {
        time: Fraction::of(last.near.to_wide_bits(), last.speed.to_wide_bits()),
        is_on_corner,
        normal: last.normal,
        gap: last.near,
        other_side: (is_on_corner && other.speed > 0).then_some((other.normal, other.near)),
    })
}

/// A ray from the origin against a box that it is outside. It answers as the box's hull would, to the
/// last bit, with the few products that an upright side needs.
fn cast_ray_at_box(rect: Rect, motion: Vec2) -> Option<Impact> {
    let across = Slab::facing(rect.min.x, rect.max.x, motion.x, Direction::LEFT);
    let down = Slab::facing(rect.min.y, rect.max.y, motion.y, Direction::UP);
    let product = |one: Fx, other: Fx| one.to_wide_bits() * other.to_wide_bits();
    let meets = |side: Slab, other: Slab| {
        let span = product(other.near, side.speed)..=product(other.far, side.speed);
        let crossing = product(side.near, other.speed);
        (side.speed > 0) & (side.near >= 0) & (side.near <= side.speed) & span.contains(&crossing)
    };
    let (meets_upright, meets_level) = (meets(across, down), meets(down, across));
    let (side, other) = if meets_level { (down, across) } else { (across, down) };
    let length = other.far - other.near;
    (meets_upright | meets_level).then(|| Impact {
        time: Fraction::of(product(side.near, length), product(side.speed, length)),
        is_on_corner: meets_upright & meets_level,
        normal: side.normal,
        gap: side.near,
        other_side: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn a_ray_meets_a_box_exactly_as_it_meets_the_hull_of_the_box() {
        let (rng, mut hits) = (&mut Rng::new(1), 0);
        for _ in 0..20_000 {
            // Few values, so that rays often graze, and start on a side.
            let unit = rng.pick(&[TOLERANCE, Fx::ONE, Fx::ratio(100_000, 7)]);
            let mut point = || Vec2::ints(rng.range(-3..=3), rng.range(-3..=3)) * unit;
            let (shape, start) = (Shape::Upright(Rect::between(point(), point())), point());
            let motion = point() + point();
            let (quick, full) =
                (shape.cast_ray(start, motion), shape.cast_ray_at_hull(start, motion));
            assert_eq!(format!("{quick:?}"), format!("{full:?}"), "{shape:?} {start} {motion}");
            hits += u32::from(full.is_some());
        }
        assert!(hits > 2000);
    }
}
