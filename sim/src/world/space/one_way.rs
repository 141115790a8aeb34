//! Which impacts on a one-way collider or tile stop a mover.

use super::mover::{Mover, Side};
use super::nearby::Obstacle;
use super::walk::FOOTING;
use crate::collision::{Direction, Impact, Shape};
use crate::{Fx, Rect, Vec2};
use std::ops::ControlFlow;

impl Mover<'_> {
    /// Where an obstacle stops the body, on its way from where `body` is.
    pub(super) fn meet(&self, obstacle: &Obstacle, body: &Shape, motion: Vec2) -> Option<Impact> {
        let impact = body.cast(&obstacle.shape, motion)?;
        let Some(top) = obstacle.top else { return Some(impact) };
        if impact.normal.dot(top) <= Fx::ratio(1, 16) {
            return None;
        }
        let Some(corner) = obstacle.shape.corner_toward(impact.normal) else { return Some(impact) };
        // A round or bevelled body meets the end of a platform at a slant, where a box passes.
        let is_from_the_side = self.side_of(impact.normal) != Side::Floor
            && self.side_of(Direction::of(top)) == Side::Floor;
        let is_passed = is_from_the_side
            || self.is_passing_through(corner, &body.translate(impact.travel(motion)));
        (!is_passed).then_some(impact)
    }

    /// Whether `body` is part way through something one-way that reaches this corner, which is then
    /// only a seam.
    fn is_passing_through(&self, corner: Vec2, body: &Shape) -> bool {
        let area = Rect::new(corner, corner).grow(FOOTING.y);
        let search = self.world.each_near(area, &self.filter, |other| {
            let is_joined = other.top.is_some() && other.shape.overlaps(&Shape::Upright(area));
            match is_joined && other.shape.overlaps(body) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        search.is_break()
    }
}
