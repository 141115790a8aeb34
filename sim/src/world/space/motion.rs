//! What [`World::move_and_slide`](crate::World::move_and_slide) is asked, and what it answers.

use super::{Filter, Hit, walk::JOIN};
use crate::{Angle, Fx, Layers, Rect, Vec2};
use serde::{Deserialize, Serialize};

/// A [`Slide`] lists this many of the things that it touched.
pub(super) const MOST_TOUCHES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Manner {
    Slide,
    Walk,
    /// With the part of its speed into a surface that it gets back.
    Bounce(Fx),
}

/// A velocity, and how to meet what is in the way. A plain `Vec2` is a [`Motion::slide`].
///
/// ```
/// # use ratchet_sim::prelude::*;
/// # let mut world = World::new();
/// let hero = world.spawn((Transform::at(0, -20), Collider::rect(8, 8)));
/// world.spawn((Transform::at(0, 2), Collider::rect(64, 4).one_way()));
/// assert!(world.move_and_slide(hero, Motion::walk(vec2(1, 30))).on_floor);
/// assert!(!world.move_and_slide(hero, Motion::walk(vec2(0, 1)).drop_through(true)).on_floor);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Motion {
    pub(super) velocity: Vec2,
    pub(super) manner: Manner,
    pub(super) pushes: Layers,
    pub(super) filter: Option<Filter>,
    pub(super) drops_through: bool,
    pub(super) step_height: Fx,
    pub(super) max_slope: Angle,
}

impl Motion {
    /// For a view from above, and for things that fly. Every surface is alike: the part of the
    /// velocity that goes into it is lost, and the rest slides along it.
    pub fn slide(velocity: Vec2) -> Self {
        Self {
            velocity,
            manner: Manner::Slide,
            pushes: Layers::NONE,
            filter: None,
            drops_through: false,
            step_height: JOIN,
            max_slope: Angle::turns(50, 360),
        }
    }

    /// For a platformer, where the game adds gravity to the velocity. The body stands still on a
    /// slope, keeps its sideways speed uphill, stays on the ground downhill, and cannot climb walls.
    pub fn walk(velocity: Vec2) -> Self {
        Self { manner: Manner::Walk, ..Self::slide(velocity) }
    }

    /// For a ball. Each surface sends it back with this part of the speed that went into it: at a
    /// `bounciness` of 1 it loses none. Go on with the [`Slide::velocity`].
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// # let mut world = World::new();
    /// let ball = world.spawn((Transform::at(0, 0), Collider::circle(1)));
    /// world.spawn((Transform::at(5, 0), Collider::rect(2, 100)));
    /// let slide = world.move_and_slide(ball, Motion::bounce(vec2(4, 1), 1));
    /// assert_eq!((world.position(ball), slide.velocity), (vec2(2, 1), vec2(-4, 1)));
    /// ```
    pub fn bounce(velocity: Vec2, bounciness: impl Into<Fx>) -> Self {
        Self { manner: Manner::Bounce(bounciness.into().max(0)), ..Self::slide(velocity) }
    }

    /// Pushes the entities on these layers that would stop it. Each goes as far as its own mask
    /// lets it, and does not push the next. A walk pushes only sideways.
    pub fn push(self, layers: Layers) -> Self {
        Self { pushes: layers, ..self }
    }

    /// Is stopped by what this finds, in place of what the collider's mask does.
    pub fn mask(self, filter: impl Into<Filter>) -> Self {
        Self { filter: Some(filter.into()), ..self }
    }

    /// Passes through one-way colliders and tiles. One frame of this is enough to drop.
    pub fn drop_through(self, drops_through: bool) -> Self {
        Self { drops_through, ..self }
    }

    /// How high a step a walk goes up or down without leaving the ground. The default, 1/16 px,
    /// only smooths the joins between colliders.
    pub fn step_height(self, pixels: impl Into<Fx>) -> Self {
        Self { step_height: pixels.into().max(Fx::ZERO), ..self }
    }

    /// The steepest surface that is a floor or a ceiling, and not a wall: 50° by default, and at
    /// most 85°.
    pub fn max_slope(self, slope: Angle) -> Self {
        let degrees = slope.to_signed_degrees().abs().min(85);
        Self { max_slope: Angle::degrees(degrees), ..self }
    }

    /// Where a move from `start` will most likely keep to. No result depends on it.
    #[inline]
    pub(super) fn likely_reach(&self, start: Rect) -> Rect {
        /// The bounds of a longer move hold too much that it never comes near.
        const LONGEST: Fx = Fx::from_int(16);
        const SPARE: Fx = Fx::ratio(1, 8);
        /// A little steeper than the default limit.
        const SLOPE: Fx = Fx::ratio(5, 4);
        let Vec2 { x: across, y: down } = self.velocity.abs();
        if across.max(down) > LONGEST {
            return start.grow(SPARE);
        }
        let margin = match self.manner {
            // It follows slopes and steps, and looks down for the ground.
            Manner::Walk => {
                Vec2::new(SPARE, across * SLOPE + self.step_height.min(LONGEST) + SPARE)
            }
            Manner::Slide | Manner::Bounce(_) => Vec2::ONE * ((across + down) * Fx::HALF + SPARE),
        };
        let (back, on) = (self.velocity.min(Vec2::ZERO), self.velocity.max(Vec2::ZERO));
        Rect::new(start.min + back - margin, start.max + on + margin)
    }
}

impl From<Vec2> for Motion {
    fn from(velocity: Vec2) -> Self {
        Self::slide(velocity)
    }
}

/// How a move went. It can be kept in state.
///
/// Floors, walls and ceilings are as seen from the side. Seen from above, use [`touches`](Self::touches).
// A new field would change the hashes of games that keep one, even if it were skipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slide {
    /// The velocity to go on with, less what the surfaces took.
    pub velocity: Vec2,
    /// Whether a floor stopped it. After a [walk](Motion::walk), whether it stands on one.
    pub on_floor: bool,
    /// Whether a wall stopped it.
    pub on_wall: bool,
    /// Whether a ceiling stopped it.
    pub on_ceiling: bool,
    /// It began inside a solid with no way out nearby, and has not moved.
    pub stuck: bool,
    /// The floor, if it is `on_floor`.
    pub floor: Option<Touch>,
    /// The last wall, if it is `on_wall`.
    pub wall: Option<Touch>,
    /// The last ceiling, if it is `on_ceiling`.
    pub ceiling: Option<Touch>,
    pub(super) touches: [Option<Touch>; MOST_TOUCHES],
}

impl Slide {
    /// What it ran into, whichever way that faces: each entity or tile once, and at most four.
    pub fn touches(&self) -> impl Iterator<Item = Touch> + use<> {
        self.touches.into_iter().flatten()
    }

    pub(super) fn add_touch(&mut self, touch: Touch) {
        let is_its_place = |slot: &&mut Option<Touch>| slot.is_none_or(|it| it.hit == touch.hit);
        if let Some(slot) = self.touches.iter_mut().find(is_its_place) {
            slot.get_or_insert(touch);
        }
    }
}

/// A surface that stopped a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Touch {
    /// Whose surface it is.
    pub hit: Hit,
    /// The unit vector out of it.
    pub normal: Vec2,
}
