//! How a body with no gravity slides along whatever it meets, or bounces off it.

use super::mover::{MOST_SURFACES, Mover, Side, Stop};
use super::walk::FOOTING;
use crate::collision::{Direction, NOTCH, SKIN};
use crate::{Fx, Vec2};

/// A surface, and what the body had of its move and its velocity when it met that.
#[derive(Clone, Copy)]
struct Turn {
    normal: Direction,
    rest: Vec2,
    velocity: Vec2,
}

impl Mover<'_> {
    pub(super) fn slide(&mut self) {
        let wish = self.motion.velocity;
        let mut motion = wish;
        let mut last: Option<Turn> = None;
        for _ in 0..MOST_SURFACES {
            let Some(stop) = self.advance(motion) else { return };
            self.note(&stop);
            let (normal, rest) = (stop.normal, motion - stop.travel);
            let turn = Turn { normal, rest, velocity: self.slide.velocity };
            let mut velocity = normal.deflect(turn.velocity);
            motion = normal.deflect(rest);
            // In a corner it would be sent back into the last surface, or back the way it came.
            let is_cornered = last.is_some_and(|last| last.normal.dot(velocity) < -SKIN);
            if is_cornered || velocity.wide_dot(wish) <= 0 {
                let touches_both = stop.travel.is_within(Vec2::ZERO, FOOTING.y);
                let way_on = last.filter(|_| touches_both).and_then(|last| self.slip(last, normal));
                let Some(way_on) = way_on else {
                    self.slide.velocity = Vec2::ZERO;
                    return;
                };
                (motion, velocity, last) = (way_on.rest, way_on.velocity, Some(way_on));
            } else {
                last = Some(turn);
            }
            self.slide.velocity = velocity;
        }
    }

    pub(super) fn bounce(&mut self, bounciness: Fx) {
        let mut motion = self.motion.velocity;
        for _ in 0..MOST_SURFACES {
            let Some(stop) = self.advance(motion) else { return };
            self.note(&stop);
            let rebound = |vector: Vec2| {
                let back = (-stop.normal.dot(vector)).max(0) * bounciness;
                stop.normal.deflect(vector) + stop.normal.times(back)
            };
            motion = rebound(motion - stop.travel);
            self.slide.velocity = rebound(self.slide.velocity);
        }
    }

    fn note(&mut self, stop: &Stop) {
        let touch = stop.touch();
        *match self.side_of(stop.normal) {
            Side::Floor => &mut self.slide.floor,
            Side::Wall => &mut self.slide.wall,
            Side::Ceiling => &mut self.slide.ceiling,
        } = Some(touch);
        self.slide.add_touch(touch);
    }

    /// Two surfaces make no corner if one of them ends just where the body touches it, as at the
    /// mouth of a passage that it just fits. This takes it off that end, and gives what it has left.
    fn slip(&mut self, first: Turn, second: Direction) -> Option<Turn> {
        let past_the_end = self.sweep(second.times(NOTCH), second.deflect(first.rest));
        let surfaces = [second, first.normal].into_iter().chain(past_the_end.map(|it| it.normal));
        // A round body meets the corners of an upright passage at a slight slant.
        surfaces.chain([Direction::UP, Direction::LEFT]).find_map(|normal| {
            let along = |vector: Vec2| vector - normal.times(normal.dot(vector));
            let (rest, velocity) = (along(first.rest), along(first.velocity));
            if velocity.wide_dot(self.motion.velocity) <= 0 {
                return None;
            }
            let hop = self.hop_along(normal, rest)?;
            self.moved += hop;
            Some(Turn { normal, rest: rest - along(hop), velocity })
        })
    }
}
