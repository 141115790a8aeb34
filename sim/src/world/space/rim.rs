//! The outline of the solid tiles at a point, with the seams between them left out.

use crate::collision::{Direction, TOLERANCE};
use crate::tilemap::TileBody;
use crate::{Fx, Layers, Rect, Tilemap, Vec2};
use smallvec::SmallVec;
use std::cmp::Ordering;

/// A side is followed this far from the point, to see whether it is in the open.
const ALONG: Fx = Fx::from_bits(TOLERANCE.to_bits() * 16);
/// How far outside a side another solid is looked for.
const OUTSIDE: Fx = Fx::from_bits(TOLERANCE.to_bits() / 256);

/// A side of a solid that passes within a hair of a point, and has no other solid against it.
#[derive(Clone, Copy)]
pub(super) struct OpenSide {
    pub(super) normal: Direction,
    /// `Greater` if the point is behind it, and `Equal` if it is exactly on it.
    pub(super) depth: Ordering,
}

/// The open sides at a point, one for each way that they face: none inside, one on a face, and more
/// at a corner. `None` if the point is clear of every tile.
pub(super) fn rim_at(map: &Tilemap, point: Vec2, mask: Layers) -> Option<SmallVec<[OpenSide; 4]>> {
    let area = Rect::new(point, point).grow(TOLERANCE);
    let bodies = map.tiles_over(area).flat_map(|tile| map.bodies_at(tile, mask));
    let mut bodies = bodies.filter(|body| is_within_a_hair(body, point)).peekable();
    bodies.peek()?;
    let mut rim = SmallVec::<[OpenSide; 4]>::new();
    for (start, end) in bodies.flat_map(|body| body.sides()) {
        let (depth, hair) = depth_and_hair(start, end, point);
        if depth > hair {
            continue;
        }
        let normal = Direction::out_of(end - start);
        let faces_alike = |side: &OpenSide| side.normal.is_nearly(normal);
        let foot = point - normal.times(normal.dot(point - start));
        let is_open_toward = |corner: Vec2| {
            let probe = foot.approach(corner, ALONG.min(foot.distance(corner) / 2));
            !foot.is_within(corner, TOLERANCE * 2)
                && map.bodies_under(probe + normal.times(OUTSIDE), mask).next().is_none()
        };
        if !rim.iter().any(faces_alike) && (is_open_toward(start) || is_open_toward(end)) {
            rim.push(OpenSide { normal, depth: depth.cmp(&0) });
        }
    }
    Some(rim)
}

fn is_within_a_hair(body: &TileBody, point: Vec2) -> bool {
    body.bounds.grow(TOLERANCE).contains(point)
        && body.sides().all(|(start, end)| {
            let (depth, hair) = depth_and_hair(start, end, point);
            depth >= -hair
        })
}

/// How far a point is behind a side, and [`TOLERANCE`] on the same scale.
fn depth_and_hair(start: Vec2, end: Vec2, point: Vec2) -> (i128, i128) {
    let span = end - start;
    let longer = span.x.abs().max(span.y.abs());
    (span.wide_cross(point - start), longer.to_wide_bits() * TOLERANCE.to_wide_bits())
}
