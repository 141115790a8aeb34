//! What a mover makes of an impact, given seams and one-way solids.

use super::Hit;
use super::mover::{Mover, Side};
use super::nearby::Obstacle;
use super::walk::{FOOTING, JOIN};
use crate::collision::{Direction, Impact, NOTCH, SKIN, Shape};
use crate::{Fx, Rect, Vec2};
use std::ops::ControlFlow;

/// A side is followed this far from a corner, to see whether it is in the open.
const PROBE: Fx = Fx::ratio(1, 256);

impl Mover<'_> {
    /// Where an obstacle stops the body, on its way from where `body` is.
    pub(super) fn meet(&self, obstacle: &Obstacle, body: &Shape, motion: Vec2) -> Option<Impact> {
        let mut impact = body.cast(&obstacle.shape, motion)?;
        if let Some(other) = impact.round_the_corner() {
            let there = body.translate(impact.travel(motion));
            // Straight down on a peak, it goes the way that it heads, as its mirror image does.
            let heading = Vec2::new(self.motion.velocity.x, Fx::ZERO);
            let is_tipped =
                motion.x == 0 && impact.normal.opposes(heading) && impact.mirrors(&other);
            if (is_tipped || self.is_buried(&there, impact.normal, other.normal))
                && !self.is_buried(&there, other.normal, impact.normal)
            {
                impact = other;
            }
        }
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

    /// The shift that lets the body by a solid that it misses by all but a hair. A slope leaves it
    /// that far off, which would bar it from a gap of exactly its size that the slope leads into.
    pub(super) fn way_past(&self, hit: Hit, motion: Vec2) -> Option<Vec2> {
        let way_past = |part: &Obstacle| self.way_past_box(part.shape.bounds(), motion);
        let mut known = self.vicinity.parts_of(hit).peekable();
        match known.peek() {
            Some(_) => known.find_map(way_past),
            None => self.world.parts_of(hit, self.filter.mask).find_map(|part| way_past(&part)),
        }
    }

    fn way_past_box(&self, other: Rect, motion: Vec2) -> Option<Vec2> {
        let own = self.shape.translate(self.moved).bounds();
        let (back, on) = (own.max - other.min, other.max - own.min);
        // Nearly always so, and quick to see.
        if ![back.x, back.y, on.x, on.y].into_iter().any(|overlap| overlap > 0 && overlap <= NOTCH)
        {
            return None;
        }
        let (across, down) = (Vec2::RIGHT * motion.x.signum(), Vec2::DOWN * motion.y.signum());
        let ways = [
            (back.y, Vec2::UP, across),
            (on.y, Vec2::DOWN, across),
            (back.x, Vec2::LEFT, down),
            (on.x, Vec2::RIGHT, down),
        ];
        ways.into_iter().find_map(|(overlap, way, ahead)| {
            if overlap <= 0 || overlap > NOTCH {
                return None;
            }
            let (shift, probe) = (way * overlap, ahead * PROBE);
            let helps = self.sweep(Vec2::ZERO, probe).is_some()
                && self.sweep(shift, probe).is_none()
                && !self.enters_any(shift);
            helps.then_some(shift)
        })
    }

    /// The first hair of a motion along a surface, if the way is clear after it.
    pub(super) fn hop_along(&self, surface: Direction, motion: Vec2) -> Option<Vec2> {
        let way = Direction::of(motion);
        let is_clear = |&hop: &Vec2| {
            way.dot(motion) > FOOTING.y
                && !self.enters_any(hop)
                && self.sweep(hop, way.times(JOIN)).is_none()
        };
        // It stopped short of a slanted surface, and a passage may have no room for that.
        let closer = (!surface.is_on_an_axis()).then(|| -surface.times(SKIN));
        [Vec2::ZERO].into_iter().chain(closer).map(|by| by + way.times(FOOTING.y)).find(is_clear)
    }

    /// Whether a shift would put the body in something that it is not in now.
    fn enters_any(&self, shift: Vec2) -> bool {
        let body = self.shape.translate(self.moved);
        let shifted = body.translate(shift);
        self.is_any_near(shifted.bounds(), |other| {
            other.shape.overlaps(&shifted) && !other.shape.overlaps(&body)
        })
    }

    /// Whether one side of the corner that `body` is at leads straight into another solid. A point
    /// would otherwise catch on it, in the seam between the two.
    fn is_buried(&self, body: &Shape, side: Direction, other_side: Direction) -> bool {
        let along = Direction::of(side.deflect(-other_side.to_vec2() - side.to_vec2()));
        let probe = body.translate(along.times(PROBE));
        self.is_any_near(probe.bounds(), |other| {
            other.top.is_none_or(|top| along.opposes(top))
                && other.shape.overlaps(&probe)
                && !other.shape.overlaps(body)
        })
    }

    /// Whether `body` is part way through something one-way that reaches this corner, which is then
    /// only a seam.
    fn is_passing_through(&self, corner: Vec2, body: &Shape) -> bool {
        let area = Rect::new(corner, corner).grow(FOOTING.y);
        self.is_any_near(area, |other| {
            other.top.is_some()
                && other.shape.overlaps(&Shape::Upright(area))
                && other.shape.overlaps(body)
        })
    }

    pub(super) fn is_any_near(&self, area: Rect, is_wanted: impl Fn(&Obstacle) -> bool) -> bool {
        if self.vicinity.covers(area) {
            return self.vicinity.near(area).any(|(_, other)| is_wanted(other));
        }
        let search = self.world.each_near(area, &self.filter, |other| match is_wanted(other) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        });
        search.is_break()
    }
}
