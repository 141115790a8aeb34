//! Where the canvas lies in a window.
//!
//! The unit is the point: a whole number of pixels, which is more than one on a dense display.

use ratchet_sim::{Fx, GameInfo, Vec2};
use std::ops::Range;

/// A place in the window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

/// A part of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn right(&self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(&self) -> f32 {
        self.y + self.height
    }

    pub fn contains(&self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Smaller by `margin` on each side.
    pub fn inset(&self, margin: f32) -> Self {
        let shrink = |length: f32| (length - 2.0 * margin).max(0.0);
        Self::new(self.x + margin, self.y + margin, shrink(self.width), shrink(self.height))
    }
}

/// The canvas, enlarged and centred in a part of the window. Drawing and clicks both go through it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stage {
    /// The canvas's top left, in whole pixels.
    pub(super) corner: [f64; 2],
    /// Pixels to one pixel of the canvas.
    pub(super) scale: f64,
    pub(super) canvas: [f64; 2],
    pixels_per_point: f64,
}

impl Stage {
    /// Fits a canvas by a whole factor, so that all its pixels are of one size, unless that would
    /// leave much of the area empty.
    pub fn fit(canvas: Vec2, within: Area, pixels_per_point: f32) -> Self {
        let canvas = pair(canvas).map(|length| length.max(1.0));
        let pixels = |points: f32| f64::from(points * pixels_per_point).round();
        let room = [pixels(within.width).max(1.0), pixels(within.height).max(1.0)];
        let largest = (room[0] / canvas[0]).min(room[1] / canvas[1]);
        let whole = largest.floor();
        let scale = if whole >= 2.0 || whole >= largest * 0.8 { whole } else { largest };
        let margin = |axis: usize| ((room[axis] - canvas[axis] * scale) / 2.0).max(0.0).floor();
        let corner = [pixels(within.x) + margin(0), pixels(within.y) + margin(1)];
        Self { corner, scale, canvas, pixels_per_point: pixels_per_point.into() }
    }

    /// What the canvas covers.
    pub fn area(&self) -> Area {
        let points = |pixels: f64| (pixels / self.pixels_per_point) as f32;
        let [x, y] = self.corner.map(points);
        let [width, height] = self.canvas.map(|length| points(length * self.scale));
        Area { x, y, width, height }
    }

    /// The point of the canvas under a point of the window. It may lie outside the canvas.
    pub fn to_canvas(self, point: Point) -> Vec2 {
        let along = |points: f32, axis: usize| {
            fixed((f64::from(points) * self.pixels_per_point - self.corner[axis]) / self.scale)
        };
        Vec2::new(along(point.x, 0), along(point.y, 1))
    }

    pub fn to_window(self, position: Vec2) -> Point {
        let position = pair(position);
        let along = |axis: usize| {
            ((position[axis] * self.scale + self.corner[axis]) / self.pixels_per_point) as f32
        };
        Point::new(along(0), along(1))
    }
}

/// The window that a game asks for, or else the largest multiple of its canvas that fits a laptop.
pub(crate) fn window_size(info: &GameInfo) -> [u32; 2] {
    let whole = |size: Vec2| [size.x, size.y].map(|side| side.ceil().to_int().max(1) as u32);
    let [width, height] = whole(info.canvas);
    let scale = (1280 / width).min(720 / height).max(1);
    info.window.map_or([width * scale, height * scale], whole)
}

/// As much of `length` as fits, in the middle of `room`.
pub(crate) fn fit_span(length: i32, room: Range<i32>) -> Range<i32> {
    let length = length.min(room.end - room.start);
    let start = room.start + (room.end - room.start - length) / 2;
    start..start + length
}

/// What a shell has to draw on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    pub pixels: [i32; 2],
    /// 1 on a display of 96 DPI.
    pub density: f32,
}

impl Surface {
    /// How many pixels make a point, so that the viewer's text is legible on any display.
    pub fn pixels_per_point(self) -> f32 {
        let for_size = (self.pixels[0] / 800).min(self.pixels[1] / 520);
        (self.density + 0.25).floor().max(for_size as f32).max(1.0)
    }

    /// The point at a place that is given in pixels.
    pub fn point_at(self, pixel: Point) -> Point {
        Point::new(pixel.x / self.pixels_per_point(), pixel.y / self.pixels_per_point())
    }
}

const FX_ONE: f64 = Fx::ONE.to_bits() as f64;

#[inline]
pub(super) fn float(value: Fx) -> f64 {
    value.to_bits() as f64 / FX_ONE
}

#[inline]
pub(super) fn pair(vector: Vec2) -> [f64; 2] {
    [float(vector.x), float(vector.y)]
}

pub(super) fn fixed(value: f64) -> Fx {
    Fx::from_bits((value * FX_ONE).round() as i64)
}
