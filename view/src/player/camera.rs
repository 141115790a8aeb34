//! The camera that a person moves: the player's in some games, and the free one of a pause.

use super::numbers::{to_f64, to_fx};
use ratchet_sim::{Fx, Rect, Vec2, Viewport};
use std::time::Duration;

/// Four notches double the zoom.
const DOUBLINGS_A_NOTCH: f64 = 0.25;
const MOST_DOUBLINGS_OUT: f64 = 3.0;
const PLAYERS_DOUBLINGS_IN: f64 = 2.0;
const FREE_DOUBLINGS_IN: f64 = 4.0;
const PAN_CANVAS_HEIGHTS_A_SECOND: f64 = 1.0;

/// A viewport that pans and zooms within limits.
#[derive(Clone, Copy)]
pub(crate) struct MovableCamera {
    viewport: Viewport,
    start_zoom: Fx,
    /// The zoom is worked out from this, so that zooming in and back out is exact.
    doublings: f64,
    /// What a player's camera stays on. A free camera has none.
    bounds: Option<Rect>,
}

impl MovableCamera {
    pub(crate) fn new(viewport: Viewport, bounds: Option<Rect>) -> Self {
        Self { viewport, start_zoom: viewport.zoom, doublings: 0.0, bounds }
    }

    pub(crate) fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Follows a change of map.
    pub(crate) fn set_bounds(&mut self, bounds: Rect) {
        if self.bounds.replace(bounds) != Some(bounds) {
            self.stay_in_bounds();
        }
    }

    /// Zooms so that the point of the world under `pointer`, on the canvas, stays there.
    pub(crate) fn zoom_about(&mut self, pointer: Vec2, notches: f32) {
        let held = self.viewport.screen_to_world(pointer);
        let (least, most) = self.doubling_limits();
        self.doublings =
            (self.doublings + f64::from(notches) * DOUBLINGS_A_NOTCH).clamp(least, most);
        self.viewport.zoom = self.start_zoom * to_fx(self.doublings.exp2());
        self.viewport.center += held - self.viewport.screen_to_world(pointer);
        self.stay_in_bounds();
    }

    /// Moves the world by this much of the canvas, as a drag does.
    pub(crate) fn drag(&mut self, by: Vec2) {
        self.viewport.center -= by / self.viewport.zoom.max(Fx::EPSILON);
        self.stay_in_bounds();
    }

    /// Pans at a speed that looks the same at every zoom.
    pub(crate) fn pan(&mut self, direction: Vec2, elapsed: Duration) {
        let heights = to_fx(PAN_CANVAS_HEIGHTS_A_SECOND * elapsed.as_secs_f64());
        self.drag(-direction.normalize() * self.viewport.canvas.y * heights);
    }

    /// A player can zoom out until the whole map shows, and no further.
    fn doubling_limits(&self) -> (f64, f64) {
        let Some(bounds) = self.bounds else { return (-MOST_DOUBLINGS_OUT, FREE_DOUBLINGS_IN) };
        let (canvas, map) = (self.viewport.canvas, bounds.size().max(Vec2::ONE));
        let whole_map = to_f64(canvas.x / map.x).min(to_f64(canvas.y / map.y));
        let least = (whole_map / to_f64(self.start_zoom)).log2();
        // Down to a whole notch, so that the way back in passes through the first zoom.
        let least = (least / DOUBLINGS_A_NOTCH).floor() * DOUBLINGS_A_NOTCH;
        (least.clamp(-MOST_DOUBLINGS_OUT, 0.0), PLAYERS_DOUBLINGS_IN)
    }

    /// The map's edge may come a quarter of the way into view, to get it out from under a menu.
    fn stay_in_bounds(&mut self) {
        let Some(bounds) = self.bounds else { return };
        let margin = (self.viewport.visible().size() / 4).min(bounds.size() / 2);
        self.viewport.center =
            self.viewport.center.max(bounds.min + margin).min(bounds.max - margin);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ratchet_sim::{fx, vec2};

    fn players_camera() -> MovableCamera {
        let viewport = Viewport::new(vec2(800, 600), 1, vec2(400, 300));
        MovableCamera::new(viewport, Some(Rect::at(0, 0, 1600, 1200)))
    }

    #[test]
    fn the_point_under_the_pointer_stays_there_through_a_zoom() {
        let (mut camera, pointer) = (players_camera(), vec2(300, 50));
        for notches in [1.0, 2.5, -6.0, 50.0] {
            camera.zoom_about(pointer, notches);
            let under = camera.viewport().screen_to_world(pointer);
            assert!(under.distance(vec2(900, 500)) < fx!(0.001), "{under:?}");
        }
    }

    #[test]
    fn the_zoom_stops_at_four_times_and_at_the_whole_map() {
        let mut camera = players_camera();
        let zooms = [100.0, -100.0, 8.0].map(|notches| {
            camera.zoom_about(vec2(200, 150), notches);
            camera.viewport().zoom
        });
        assert_eq!(zooms, [fx!(4), fx!(0.25), fx!(1)]);
    }

    #[test]
    fn the_pan_speed_is_divided_by_the_zoom() {
        let mut camera = players_camera();
        camera.pan(vec2(1, 0), Duration::from_millis(500));
        assert_eq!(camera.viewport().center, vec2(950, 600));
        camera.zoom_about(vec2(200, 150), 4.0);
        camera.pan(vec2(1, 0), Duration::from_millis(500));
        assert_eq!(camera.viewport().center, vec2(1025, 600));
    }

    #[test]
    fn only_a_free_camera_can_leave_the_map() {
        let mut camera = players_camera();
        let mut free = MovableCamera::new(camera.viewport(), None);
        camera.drag(vec2(5000, -5000));
        free.drag(vec2(5000, -5000));
        assert_eq!(camera.viewport().center, vec2(100, 1125));
        assert_eq!(free.viewport().center, vec2(-4200, 5600));
    }
}
