//! Cutting an outline into convex pieces that lie within a tile.
//!
//! ```text
//!  +--+        +--+
//!  |  |        |  |      Triangles are cut off one by one, and then joined again
//!  |  +--+  →  | /+--+   wherever two of them make a convex whole.
//!  |     |     |/    |
//!  +-----+     +-----+
//! ```

use crate::order;
use crate::{Fx, Vec2};

/// Convex, with some area, and clockwise on screen.
pub(super) type Piece = Vec<Vec2>;

/// `None` if the outline crosses or touches itself.
pub(super) fn split(outline: &[Vec2]) -> Option<Vec<Piece>> {
    let sides = Vec::from_iter(sides(outline));
    let is_tangled = |&(from, to): &(Vec2, Vec2)| {
        // Its own two ends lie on it.
        outline.iter().filter(|&&corner| lies_on((from, to), corner)).count() > 2
            || sides.iter().any(|&other| cross((from, to), other))
    };
    if sides.iter().any(is_tangled) {
        return None;
    }
    let mut pieces: Vec<Piece> = Vec::new();
    for mut piece in triangles(outline)? {
        while let Some((index, whole)) = pieces
            .iter()
            .enumerate()
            .find_map(|(index, other)| Some((index, joined(other, &piece)?)))
        {
            pieces.remove(index);
            piece = whole;
        }
        pieces.push(piece);
    }
    Some(pieces)
}

/// The part of a piece between the origin and `size`, if it has any area there.
pub(super) fn clip(piece: &[Vec2], size: Vec2) -> Option<Piece> {
    let swapped = |points: Vec<Vec2>| points.iter().map(|it| Vec2::new(it.y, it.x)).collect();
    let within = |points: Vec<Vec2>, side: Fx| keep(&keep(&points, Fx::ZERO, Fx::ge), side, Fx::le);
    let piece = hull(swapped(within(swapped(within(piece.to_vec(), size.x)), size.y)));
    (piece.len() >= 3).then_some(piece)
}

/// Cuts along the upright line at `x`.
fn keep(points: &[Vec2], x: Fx, is_kept: fn(&Fx, &Fx) -> bool) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for (from, to) in sides(points) {
        if is_kept(&from.x, &x) {
            kept.push(from);
        }
        if is_kept(&from.x, &x) != is_kept(&to.x, &x) {
            let [rise, run, whole_run] = [to.y - from.y, x - from.x, to.x - from.x].map(wide);
            kept.push(Vec2::new(x, from.y + Fx::from_wide_bits(rise * run / whole_run)));
        }
    }
    kept
}

fn wide(number: Fx) -> i128 {
    number.to_bits().into()
}

fn triangles(outline: &[Vec2]) -> Option<Vec<Piece>> {
    let (mut left, mut triangles) = (outline.to_vec(), Vec::new());
    if double_area(&left) < 0 {
        left.reverse();
    }
    while left.len() >= 3 {
        let around =
            |index: usize| [left.len() - 1, 0, 1].map(|it| left[(index + it) % left.len()]);
        let is_flat = |&index: &usize| double_area(&around(index)) == 0;
        let is_ear = |&index: &usize| {
            let ear = around(index);
            let is_inside = |point| sides(&ear).all(|(from, to)| turn(from, to, point) >= 0);
            double_area(&ear) > 0 && !left.iter().any(|&it| !ear.contains(&it) && is_inside(it))
        };
        let index = (0..left.len()).find(is_flat).or_else(|| (0..left.len()).find(is_ear))?;
        if !is_flat(&index) {
            triangles.push(around(index).to_vec());
        }
        _ = left.remove(index);
    }
    Some(triangles)
}

fn joined(first: &[Vec2], second: &[Vec2]) -> Option<Piece> {
    let whole = hull([first, second].concat());
    (double_area(&whole) == double_area(first) + double_area(second)).then_some(whole)
}

/// The least convex outline around the points, clockwise from the leftmost.
fn hull(mut points: Vec<Vec2>) -> Piece {
    order::sort_by_key(&mut points, |point| (point.x, point.y));
    let mut corners = Vec::new();
    // Along the top, and then back along the bottom.
    for _ in 0..2 {
        let mut half: Vec<Vec2> = Vec::new();
        for &point in &points {
            while matches!(half[..], [.., before, last] if turn(before, last, point) <= 0) {
                half.pop();
            }
            half.push(point);
        }
        half.pop();
        corners.extend(half);
        points.reverse();
    }
    corners
}

fn sides(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn lies_on((from, to): (Vec2, Vec2), point: Vec2) -> bool {
    turn(from, to, point) == 0 && (from - point).wide_dot(to - point) <= 0
}

/// Whether each passes through the other.
fn cross(first: (Vec2, Vec2), second: (Vec2, Vec2)) -> bool {
    let parts = |(from, to), (a, b)| turn(from, to, a).signum() * turn(from, to, b).signum() < 0;
    parts(first, second) && parts(second, first)
}

/// Positive for a clockwise turn on screen.
fn turn(first: Vec2, second: Vec2, third: Vec2) -> i128 {
    (second - first).wide_cross(third - first)
}

/// Positive for a clockwise outline.
fn double_area(points: &[Vec2]) -> i128 {
    sides(points).map(|(from, to)| from.wide_cross(to)).sum()
}
