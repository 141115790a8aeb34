//! The corners of a polygon, checked once when it is made.

use crate::{Error, ErrorKind, Fx, Rect, Vec2};

/// A strictly convex polygon with some area.
///
/// Its corners go clockwise on screen from the leftmost, so every way to list one outline gives
/// the same state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Polygon {
    pub(crate) corners: Box<[Vec2]>,
    pub(crate) bounds: Rect,
}

impl Polygon {
    pub(crate) const MAX_SIZE: Fx = Fx::from_int(1 << 20);
    pub(crate) const MAX_CORNERS: usize = 32;

    pub(crate) fn new(points: &[Vec2]) -> Result<Self, Error> {
        let limit = Self::MAX_SIZE;
        if let Some(far) = points.iter().find(|p| p.x.abs() > limit || p.y.abs() > limit) {
            let message = format!("polygon corner {far} is more than {limit} px from its centre");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let mut corners = true_corners(points);
        if corners.len() > Self::MAX_CORNERS {
            let (count, most) = (corners.len(), Self::MAX_CORNERS);
            let message = format!("a polygon has {count} corners, and the limit is {most}");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        if points.len() < 3 || (0..corners.len()).all(|index| turn(&corners, index) == 0) {
            return Err(Error::new(ErrorKind::Usage, "a polygon has no area")
                .with_help("give at least 3 points that are not in one line"));
        }
        let leftmost = corners.iter().map(|corner| (corner.x, corner.y)).enumerate();
        let leftmost = leftmost.min_by_key(|&(_, place)| place).map_or(0, |(index, _)| index);
        corners.rotate_left(leftmost);
        if turn(&corners, 0) < 0 {
            corners[1..].reverse();
        }
        check_convex(&corners)?;
        let first = Rect::new(corners[0], corners[0]);
        let bounds = corners.iter().fold(first, |r, &p| Rect::new(r.min.min(p), r.max.max(p)));
        let size = bounds.size();
        if size.x > limit || size.y > limit {
            let message = format!("a polygon's size is {size}, and the limit is {limit} px");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(Self { corners: corners.into(), bounds })
    }
}

/// The points less repeats, and less those that the outline passes straight through.
fn true_corners(points: &[Vec2]) -> Vec<Vec2> {
    let mut points = points.to_vec();
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    let is_corner = |&index: &usize| {
        let (before, after) = edges_at(&points, index);
        before.wide_cross(after) != 0 || before.wide_dot(after) < 0
    };
    (0..points.len()).filter(is_corner).map(|index| points[index]).collect()
}

fn check_convex(corners: &[Vec2]) -> Result<(), Error> {
    let refuse = |message: String| {
        let help = "list the points in order round the outline, and split a concave shape into \
                    convex parts";
        Err(Error::new(ErrorKind::Usage, message).with_help(help))
    };
    if let Some(dent) = (0..corners.len()).find(|&index| turn(corners, index) <= 0) {
        return refuse(format!("a polygon is concave at {}", corners[dent]));
    }
    // A star turns the same way at every corner too, but goes round more than once.
    let turns_back = |&index: &usize| {
        let (before, after) = edges_at(corners, index);
        before.x <= 0 && after.x > 0
    };
    if (0..corners.len()).filter(turns_back).count() > 1 {
        return refuse("a polygon crosses itself".to_owned());
    }
    Ok(())
}

/// The edges that enter and leave a corner.
fn edges_at(corners: &[Vec2], index: usize) -> (Vec2, Vec2) {
    let count = corners.len();
    let (before, after) = (corners[(index + count - 1) % count], corners[(index + 1) % count]);
    (corners[index] - before, after - corners[index])
}

/// Positive where the outline turns clockwise on screen.
fn turn(corners: &[Vec2], index: usize) -> i128 {
    let (before, after) = edges_at(corners, index);
    before.wide_cross(after)
}
