//! The camera that a game directs.

use crate::{Fx, Id, Rect, Vec2};
use serde::{Deserialize, Deserializer, Serialize, de};

/// What part of the world is on the canvas.
///
/// It is state, so it rewinds with everything else. It moves at the end of each step, once the
/// entity that it follows has moved.
///
/// ```
/// # use ratchet_sim::prelude::*;
/// let mut world = World::new();
/// let hero = world.spawn((Transform::at(500, 90),));
/// world.camera_mut().follow(hero).ease(fx!(0.1)).cut();
/// world.update_world();
/// assert_eq!(world.camera().position(), vec2(500, 90));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Camera {
    position: Vec2,
    #[serde(deserialize_with = "zoom_in_range")]
    zoom: Fx,
    target: Option<Id>,
    ease: Fx,
    dead_zone: Vec2,
    bounds: Option<Rect>,
    shake: Shake,
    /// The next move goes straight to the target.
    cutting: bool,
    /// Scenes that differ in this are not blended.
    cuts: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Shake {
    pixels: Fx,
    frames: u32,
    frames_left: u32,
}

impl Shake {
    /// It fades in a straight line.
    fn strength(&self) -> Fx {
        let part = i128::from(self.frames_left.min(self.frames));
        let bits = i128::from(self.pixels.to_bits()) * part / i128::from(self.frames.max(1));
        Fx::from_bits(bits as i64)
    }
}

const LEAST_ZOOM: Fx = Fx::ratio(1, 64);
const GREATEST_ZOOM: Fx = Fx::from_int(64);

fn zoom_in_range<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Fx, D::Error> {
    let zoom = Fx::deserialize(deserializer)?;
    if (LEAST_ZOOM..=GREATEST_ZOOM).contains(&zoom) {
        Ok(zoom)
    } else {
        Err(de::Error::custom(format!("a zoom of {zoom} is not between 1/64 and 64")))
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(Vec2::ZERO)
    }
}

impl Camera {
    pub(crate) fn new(center: Vec2) -> Self {
        Self {
            position: center,
            zoom: Fx::ONE,
            target: None,
            ease: Fx::ONE,
            dead_zone: Vec2::ZERO,
            bounds: None,
            shake: Shake::default(),
            cutting: false,
            cuts: 0,
        }
    }

    /// The point of the world at the middle of the canvas, leaving out any shake.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Canvas pixels to one pixel of the world.
    pub fn zoom(&self) -> Fx {
        self.zoom
    }

    /// Sets the zoom, which is kept between 1/64 and 64.
    pub fn set_zoom(&mut self, zoom: impl Into<Fx>) -> &mut Self {
        self.zoom = zoom.into().clamp(LEAST_ZOOM, GREATEST_ZOOM);
        self
    }

    /// Keeps an entity in the middle. If it is destroyed, the camera stays where it is.
    pub fn follow(&mut self, id: Id) -> &mut Self {
        self.target = Some(id);
        self
    }

    /// Leaves the camera where it is.
    pub fn stop_following(&mut self) -> &mut Self {
        self.target = None;
        self
    }

    /// The part of the way to the followed entity that it covers in a frame, from 0 to 1.
    /// It is 1 at first, which leaves no lag.
    pub fn ease(&mut self, part: impl Into<Fx>) -> &mut Self {
        self.ease = part.into().clamp(Fx::ZERO, Fx::ONE);
        self
    }

    /// The size of a box in the middle, in which the followed entity moves without the camera.
    pub fn dead_zone(&mut self, size: Vec2) -> &mut Self {
        self.dead_zone = Vec2::new(size.x.abs(), size.y.abs());
        self
    }

    /// Shows nothing outside an area, but for a shake. An area smaller than the view is centred.
    /// `None` lifts the bounds.
    pub fn bounds(&mut self, area: impl Into<Option<Rect>>) -> &mut Self {
        self.bounds = area.into();
        self
    }

    /// Shakes by up to `pixels`, fading to nothing in `frames`. A stronger shake that is under way
    /// goes on instead.
    pub fn shake(&mut self, pixels: impl Into<Fx>, frames: u32) -> &mut Self {
        let pixels = pixels.into().abs();
        if frames > 0 && pixels >= self.shake.strength() {
            // The camera advances once before this frame is shown.
            self.shake = Shake { pixels, frames, frames_left: frames.saturating_add(1) };
        }
        self
    }

    /// Moves as part of a pan: the viewer shows the way there.
    pub fn move_to(&mut self, position: Vec2) -> &mut Self {
        self.position = position;
        self
    }

    /// Jumps to a position, showing nothing in between.
    pub fn cut_to(&mut self, position: Vec2) -> &mut Self {
        self.cuts = self.cuts.wrapping_add(1);
        self.move_to(position)
    }

    /// Jumps to the followed entity at the end of this step, paused or not, as for a new level.
    pub fn cut(&mut self) -> &mut Self {
        self.cutting = true;
        self
    }

    /// Puts the camera on its target for frame 0, which no step leads to.
    pub(crate) fn settle(&mut self, position_of: impl Fn(Id) -> Option<Vec2>, canvas: Vec2) {
        self.position = self.target.and_then(position_of).unwrap_or(self.position);
        self.position = self.bounded_position(canvas);
        self.cutting = false;
    }

    /// Makes the jump that [`Self::cut`] asked for, if it did.
    pub(crate) fn finish_cut(&mut self, position_of: impl Fn(Id) -> Option<Vec2>, canvas: Vec2) {
        if self.cutting {
            self.cuts = self.cuts.wrapping_add(1);
            self.settle(position_of, canvas);
        }
    }

    pub(crate) fn advance_shake(&mut self) {
        self.shake.frames_left = self.shake.frames_left.saturating_sub(1);
        if self.shake.frames_left == 0 {
            self.shake = Shake::default();
        }
    }

    pub(crate) fn advance(&mut self, position_of: impl Fn(Id) -> Option<Vec2>, canvas: Vec2) {
        self.advance_shake();
        if self.cutting {
            return self.finish_cut(position_of, canvas);
        }
        if let Some(target) = self.target.and_then(position_of) {
            let chase = |from: Fx, to: Fx, zone: Fx| {
                let (gap, slack) = (to - from, zone.abs() / 2);
                from + (gap - gap.clamp(-slack, slack)) * self.ease
            };
            self.position = Vec2::new(
                chase(self.position.x, target.x, self.dead_zone.x),
                chase(self.position.y, target.y, self.dead_zone.y),
            );
        }
        self.position = self.bounded_position(canvas);
    }

    /// The middle of what is drawn: within bounds, then shaken.
    pub(crate) fn shown_position(&self, canvas: Vec2) -> Vec2 {
        // A fixed pattern that swings to the far side on each frame, so a shake needs no generator.
        const QUARTERS: [(i32, i32); 7] =
            [(4, -2), (-4, 3), (2, -4), (-1, 4), (-3, -4), (4, 3), (-4, -1)];
        let (x, y) = QUARTERS[(self.shake.frames_left % 7) as usize];
        let quarter = self.shake.strength() / 4;
        self.bounded_position(canvas) + Vec2::new(quarter * x, quarter * y)
    }

    pub(crate) fn target(&self) -> Option<Id> {
        self.target
    }

    pub(crate) fn cuts(&self) -> u32 {
        self.cuts
    }

    fn bounded_position(&self, canvas: Vec2) -> Vec2 {
        let Some(bounds) = self.bounds else { return self.position };
        let keep = |position: Fx, min: Fx, max: Fx, extent: Fx| {
            let reach = extent / self.zoom / 2;
            let (least, most) = (min + reach, max - reach);
            if least <= most { position.clamp(least, most) } else { min / 2 + max / 2 }
        };
        Vec2::new(
            keep(self.position.x, bounds.min.x, bounds.max.x, canvas.x),
            keep(self.position.y, bounds.min.y, bounds.max.y, canvas.y),
        )
    }
}
