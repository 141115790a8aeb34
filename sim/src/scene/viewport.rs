//! The mapping between the world and the canvas.

use crate::{Fx, Rect, Vec2};

/// The part of the world that the canvas shows: `screen = (world - center) * zoom + canvas / 2`.
///
/// ```
/// # use ratchet_sim::{Viewport, vec2};
/// let viewport = Viewport::new(vec2(100, 100), 2, vec2(128, 128));
/// assert_eq!(viewport.world_to_screen(vec2(110, 100)), vec2(84, 64));
/// assert_eq!(viewport.screen_to_world(vec2(84, 64)), vec2(110, 100));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Viewport {
    /// The point of the world at the middle of the canvas.
    pub center: Vec2,
    /// Canvas pixels to one pixel of the world. It must be above zero.
    pub zoom: Fx,
    /// The size of the canvas.
    pub canvas: Vec2,
}

impl Default for Viewport {
    fn default() -> Self {
        Self::new(Vec2::ZERO, 1, Vec2::ZERO)
    }
}

impl Viewport {
    /// A view of `center` on a canvas of that size.
    pub fn new(center: Vec2, zoom: impl Into<Fx>, canvas: Vec2) -> Self {
        Self { center, zoom: zoom.into(), canvas }
    }

    /// Where on the canvas a point of the world is drawn.
    pub fn world_to_screen(&self, world: Vec2) -> Vec2 {
        (world - self.center) * self.zoom + self.canvas * Fx::HALF
    }

    /// The point of the world under a point of the canvas.
    pub fn screen_to_world(&self, screen: Vec2) -> Vec2 {
        (screen - self.canvas * Fx::HALF) / self.zoom.max(Fx::EPSILON) + self.center
    }

    /// The part of the world that is on the canvas.
    pub fn visible(&self) -> Rect {
        Rect::new(self.screen_to_world(Vec2::ZERO), self.screen_to_world(self.canvas))
    }
}
