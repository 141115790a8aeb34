//! Solid shapes as quads. Everything here is in pixels.

use super::batch::Batch;
use super::placement::Placement;
use ratchet_sim::Color;
use std::f64::consts::TAU;

type Pixel = [f64; 2];

/// Fills a convex polygon.
pub(super) fn fill(batch: &mut Batch, points: &[Pixel], color: Color) {
    let last = points.len().saturating_sub(1);
    for first in (1..last).step_by(2) {
        let third = points[(first + 2).min(last)];
        batch.push_solid([points[0], points[first], points[first + 1], third], color);
    }
}

/// Paints a band along the inside of a polygon's edge. Its pieces meet at mitres and do not
/// overlap, so a translucent outline is even.
pub(super) fn outline(batch: &mut Batch, points: &[Pixel], width: f64, color: Color) {
    let count = points.len();
    let edge = |index: usize| (points[index % count], points[(index + 1) % count]);
    let twice_area: f64 = (0..count).map(edge).map(|(a, b)| a[0] * b[1] - b[0] * a[1]).sum();
    let inward = |index: usize| {
        let (from, to) = edge(index);
        normal(from, to).map(|part| part * twice_area.signum())
    };
    let inner = |index: usize| {
        let (before, after) = (inward(index + count - 1), inward(index));
        // At a very sharp corner the true mitre would reach far beyond the shape.
        let reach = width / (1.0 + before[0] * after[0] + before[1] * after[1]).max(0.125);
        [0, 1].map(|axis| points[index % count][axis] + (before[axis] + after[axis]) * reach)
    };
    for index in 0..count {
        let (from, to) = edge(index);
        batch.push_solid([from, to, inner(index + 1), inner(index)], color);
    }
}

pub(super) fn line(batch: &mut Batch, from: Pixel, to: Pixel, width: f64, color: Color) {
    let [x, y] = normal(from, to).map(|part| part * width / 2.0);
    let side = |[along_x, along_y]: Pixel, sign: f64| [along_x + x * sign, along_y + y * sign];
    batch.push_solid([side(from, 1.0), side(to, 1.0), side(to, -1.0), side(from, -1.0)], color);
}

/// Replaces `points` with enough corners that no side is a fifth of a pixel off the circle.
pub(super) fn circle(points: &mut Vec<Pixel>, placement: &Placement, center: Pixel, radius: f64) {
    let radius_pixels = radius * placement.magnification().1;
    let sides = (radius_pixels.sqrt() * 1.25 + 1.0).clamp(2.0, 64.0) as u32 * 4;
    let (sin, cos) = (TAU / f64::from(sides)).sin_cos();
    let (mut x, mut y) = (radius, 0.0);
    points.clear();
    for _ in 0..sides {
        points.push(placement.point([center[0] + x, center[1] + y]));
        (x, y) = (x * cos - y * sin, x * sin + y * cos);
    }
}

/// A unit step to the right of the way from `from` to `to`, or nothing if they are one point.
fn normal(from: Pixel, to: Pixel) -> Pixel {
    let (x, y) = (to[0] - from[0], to[1] - from[1]);
    let length = (x * x + y * y).sqrt().max(f64::MIN_POSITIVE);
    [-y / length, x / length]
}
