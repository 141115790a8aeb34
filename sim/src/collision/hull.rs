//! The one form that every shape takes: a convex polygon, grown by a radius.
//!
//! Two shapes are compared through their Minkowski difference, which is such a hull too. Its edges
//! are exactly the axes that the separating axis test (SAT) tries, already paired with the corner
//! that reaches farthest along each. The shapes overlap where it holds the origin, the depth is the
//! way to its nearest edge, and a sweep is a ray cast against it.

use super::direction::Direction;
use crate::{Fx, Vec2};
use smallvec::SmallVec;

/// Room for the difference of any two shapes, so that it never allocates. It is a kilobyte, so it
/// stays where it is made, and a hull only borrows it.
pub(super) type Corners = SmallVec<[Vec2; 64]>;

/// Shapes that are this far into each other, 1/65536 px, or less, only touch. It hides the rounding
/// in a turned corner. Two upright boxes have none, and are compared exactly.
pub(crate) const TOLERANCE: Fx = Fx::from_bits(1 << 16);

/// More than a length that is measured along a [`Direction`] can be off by.
pub(super) const ROUNDING: Fx = Fx::from_bits(64);

#[derive(Clone, Copy)]
pub(super) struct Hull<'a> {
    /// Strictly convex and clockwise on screen. A segment has two, and a point has one.
    pub(super) corners: &'a [Vec2],
    pub(super) radius: Fx,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) start: Vec2,
    pub(super) span: Vec2,
}

impl Edge {
    /// How far the origin is inside the edge's line, times the edge's length.
    #[inline]
    pub(super) fn wide_depth(self) -> i128 {
        self.start.wide_cross(self.span)
    }

    /// `distance` on the scale of [`wide_depth`](Self::wide_depth), to within a factor of √2.
    #[inline]
    pub(super) fn widen_roughly(self, distance: Fx) -> i128 {
        self.span.x.abs().max(self.span.y.abs()).to_wide_bits() * distance.to_wide_bits()
    }

    /// The same, never too little and at most an eighth too much. Where a slanted edge joins an
    /// upright one, the rough form would let a mover that just clears the upright one catch on it.
    #[inline]
    pub(super) fn widen_amply(self, distance: Fx) -> i128 {
        let shorter = self.span.x.abs().min(self.span.y.abs()).to_wide_bits();
        self.widen_roughly(distance) + (shorter >> 1) * distance.to_wide_bits()
    }

    fn is_beside_origin(self) -> bool {
        (0..=self.span.wide_dot(self.span)).contains(&-self.start.wide_dot(self.span))
    }
}

impl<'a> Hull<'a> {
    /// Drops the corners that rounding or a zero scale has made flat or dented. The tests below
    /// are exact on what is left.
    #[inline]
    pub(super) fn new(corners: &'a mut Corners) -> Self {
        let count = corners.len();
        let is_sharp = |index: usize| {
            let at = |index: usize| corners[if index < count { index } else { index - count }];
            turns_clockwise(at(index), at(index + 1), at(index + 2))
        };
        if count > 1 && !(0..count).all(is_sharp) {
            *corners = convex_hull(std::mem::take(corners));
        }
        Self { corners, radius: Fx::ZERO }
    }

    /// Every offset by which `mover` would overlap this. `corners` must be empty.
    pub(super) fn less<'b>(&self, mover: &Hull, corners: &'b mut Corners) -> Hull<'b> {
        let (own, other) = (self.corners, mover.corners);
        let leftmost = |one: Vec2, other: Vec2| (one.x, one.y) < (other.x, other.y);
        let first_by = |corners: &[Vec2], is_before: &dyn Fn(Vec2, Vec2) -> bool| {
            let earlier = |best: usize, it: usize| match is_before(corners[it], corners[best]) {
                true => it,
                false => best,
            };
            (1..corners.len()).fold(0, earlier)
        };
        let own_first = first_by(own, &leftmost);
        let radius = self.radius + mover.radius;
        if let [point] = *other {
            let (before, from_first) = own.split_at(own_first);
            from_first.iter().chain(before).for_each(|&corner| corners.push(corner - point));
            return Hull { corners, radius };
        }
        let other_first = first_by(other, &|one, other| leftmost(other, one));
        let wrapped = |of: &[Vec2], index: usize| of[index.checked_sub(of.len()).unwrap_or(index)];
        let own_at = |step: usize| wrapped(own, own_first + step);
        let other_at = |step: usize| -wrapped(other, other_first + step);
        let (own_edges, other_edges) = (self.edge_count(), mover.edge_count());

        // Both outlines start at their leftmost corner, and their edges merge by direction.
        let (mut own_step, mut other_step) = (0, 0);
        loop {
            let (own_corner, other_corner) = (own_at(own_step), other_at(other_step));
            corners.push(own_corner + other_corner);
            let order = if own_step == own_edges {
                -1
            } else if other_step == other_edges {
                1
            } else {
                let own_span = own_at(own_step + 1) - own_corner;
                own_span.wide_cross(other_at(other_step + 1) - other_corner)
            };
            own_step += usize::from(order >= 0);
            other_step += usize::from(order <= 0);
            if own_step >= own_edges && other_step >= other_edges {
                return Hull { corners, radius };
            }
        }
    }

    fn edge_count(&self) -> usize {
        if self.corners.len() > 1 { self.corners.len() } else { 0 }
    }

    #[inline]
    pub(super) fn edges(&self) -> impl Iterator<Item = Edge> {
        let corners = self.corners;
        let starts = corners.last().into_iter().chain(corners);
        let edges = starts.zip(corners).map(|(&start, &end)| Edge { start, span: end - start });
        edges.take(self.edge_count())
    }

    pub(super) fn has_origin_on_outline(&self) -> bool {
        self.corners.len() > 2 && self.edges().map(Edge::wide_depth).min() == Some(0)
    }

    /// Whether the origin is more than `margin` inside.
    pub(super) fn holds_origin(&self, margin: Fx) -> bool {
        if self.radius <= margin {
            return self.polygon_holds_origin(margin - self.radius);
        }
        if self.polygon_holds_origin(Fx::ZERO) {
            return true;
        }
        // A square root is dear, and is needed only where rounding could tip the answer.
        if self.facing_edge().is_none() {
            let is_within = |reach: Fx| self.nearest_corner().is_within(Vec2::ZERO, reach);
            let reach = self.radius - margin;
            match (is_within(reach - ROUNDING), is_within(reach + ROUNDING)) {
                (false, true) => {}
                (is_inside, _) => return is_inside,
            }
        }
        self.way_out_past_polygon().1 > margin
    }

    fn polygon_holds_origin(&self, margin: Fx) -> bool {
        self.corners.len() > 2
            && self.edges().all(|edge| edge.wide_depth() > edge.widen_roughly(margin))
    }

    /// The shortest way from the origin to the outside. The distance is negative if it is outside.
    pub(super) fn way_out(&self) -> (Direction, Fx) {
        if !self.polygon_holds_origin(Fx::ZERO) {
            return self.way_out_past_polygon();
        }
        let ways = self.edges().map(|edge| self.way_through(edge));
        // Of equal ways the more upright wins, as it does between two boxes.
        let key = |&(normal, depth): &(Direction, Fx)| {
            let normal = normal.to_vec2();
            (depth, normal.x.abs(), normal.y)
        };
        ways.min_by_key(key).unwrap_or((Direction::UP, self.radius))
    }

    #[inline]
    fn facing_edge(&self) -> Option<Edge> {
        self.edges().find(|edge| edge.wide_depth() <= 0 && edge.is_beside_origin())
    }

    #[inline]
    fn nearest_corner(&self) -> Vec2 {
        match *self.corners {
            [only] => only,
            _ => self.corners.iter().copied().min_by_key(|it| it.wide_dot(*it)).unwrap_or_default(),
        }
    }

    fn way_out_past_polygon(&self) -> (Direction, Fx) {
        if let Some(edge) = self.facing_edge() {
            return self.way_through(edge);
        }
        let nearest = self.nearest_corner();
        let normal = Direction::of(-nearest);
        (normal, normal.dot(nearest) + self.radius)
    }

    fn way_through(&self, edge: Edge) -> (Direction, Fx) {
        let normal = Direction::out_of(edge.span);
        (normal, normal.dot(edge.start) + self.radius)
    }

    /// How far it reaches from the origin in one direction.
    pub(super) fn reach(&self, direction: Direction) -> Fx {
        let farthest = self.corners.iter().map(|&corner| direction.dot(corner)).max();
        farthest.unwrap_or_default() + self.radius
    }
}

#[inline]
fn turns_clockwise(before: Vec2, corner: Vec2, after: Vec2) -> bool {
    (corner - before).wide_cross(after - corner) > 0
}

/// Andrew's monotone chain.
#[cold]
fn convex_hull(mut points: Corners) -> Corners {
    points.sort_unstable_by_key(|point| (point.x, point.y));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut hull = Corners::new();
    for _ in 0..2 {
        let first = hull.len();
        for &point in &points {
            while let [.., before, corner] = hull[first..]
                && !turns_clockwise(before, corner, point)
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}
