//! What is drawn on a tile in the collision editor.

use super::{
    convex::{self, Piece},
    element::Element,
    objects::form_of,
    properties::{self, PropertyReader},
};
use crate::{
    Angle, Error, Fx, MapShape, Rect, Vec2,
    assets::{asset_error, limit_error},
    math::Polygon,
    vec2,
};

/// Of one shape, and of shapes on one tile.
const MOST_PARTS: usize = 64;
/// A shape that is drawn by hand is often this far past the edge that was meant.
const SLIP: Fx = Fx::ONE;

pub(super) struct Shape {
    form: MapShape,
    /// In pixels from the top left of the tile's picture.
    corners: Vec<Vec2>,
    pub one_way: bool,
}

impl Shape {
    /// `None` for what can only be a marker, such as a point.
    pub fn read(object: &Element, reader: &mut PropertyReader) -> Result<Option<Self>, Error> {
        if object.get("template").is_some() {
            return Err(object.place.error("a tileset cannot use a template"));
        }
        let size = object.vector("width", "height", Fx::ZERO)?;
        let (form, corners) = match form_of(object) {
            Some((form @ (MapShape::Polygon | MapShape::Polyline), line)) => (form, line.points()?),
            Some((MapShape::Point | MapShape::Text, _)) => return Ok(None),
            _ if size.x == 0 || size.y == 0 => return Ok(None),
            Some((form @ MapShape::Ellipse, _)) => (form, rounded(size, size / 2)),
            Some((form @ MapShape::Capsule, _)) => {
                (form, rounded(size, Vec2::ONE * size.x.min(size.y) / 2))
            }
            _ => (MapShape::Rect, corners_of(size).to_vec()),
        };
        let position = object.vector("x", "y", Fx::ZERO)?;
        let rotation = Angle::degrees(object.number("rotation", Fx::ZERO)?);
        let corners = corners.iter().map(|corner| position + corner.rotate(rotation)).collect();
        let one_way = properties::flattened(&reader.read(object)?).text("one_way") == Some("true");
        Ok(Some(Self { form, corners, one_way }))
    }

    pub fn covers(&self, size: Vec2) -> bool {
        self.form == MapShape::Rect && self.corners == corners_of(size)
    }

    fn pieces(&self, place: impl Fn(Vec2) -> Vec2) -> Result<Vec<Piece>, Error> {
        let mut corners = Vec::from_iter(self.corners.iter().copied().map(place));
        corners.dedup();
        let is_closed = corners.len() > 3 && corners.first() == corners.last();
        corners.pop_if(|_| is_closed);
        if self.form == MapShape::Polyline && !is_closed {
            return Err(asset_error("an open polyline is not supported as a collision shape"));
        }
        let is_far = |corner: &Vec2| corner.x.abs().max(corner.y.abs()) > Polygon::MAX_SIZE;
        if corners.len() > MOST_PARTS || corners.iter().any(is_far) {
            let message = format!("a collision shape is huge, or has over {MOST_PARTS} corners");
            return Err(limit_error(message));
        }
        convex::split(&corners)
            .ok_or_else(|| asset_error("a collision polygon crosses or touches itself"))
    }
}

/// Where a tile is solid.
pub(super) struct Outline {
    /// From the top left of the cell. With none, it is the whole cell.
    pub pieces: Vec<Piece>,
    /// Whether more than a slip of the hand lay outside the cell.
    pub is_cut: bool,
}

impl Outline {
    /// The tile's picture has `picture_size`, and is drawn over `area` of a cell of `cell_size`.
    pub fn of(
        shapes: &[Shape],
        picture_size: Vec2,
        area: Rect,
        cell_size: Vec2,
    ) -> Result<Self, Error> {
        if shapes.len() > MOST_PARTS {
            return Err(limit_error(format!("it has more than {MOST_PARTS} collision shapes")));
        }
        if shapes.iter().any(|shape| shape.one_way != shapes[0].one_way) {
            return Err(asset_error("some of its collision shapes are one-way, and some are not"));
        }
        let (mut pieces, mut is_cut) = (Vec::new(), false);
        let near = Rect::new(Vec2::ZERO, cell_size).grow(SLIP);
        for shape in shapes {
            for piece in shape.pieces(|corner| area.min + corner * area.size() / picture_size)? {
                is_cut |= piece.iter().any(|&corner| near.clamp(corner) != corner);
                pieces.extend(convex::clip(&piece, cell_size));
            }
        }
        if pieces.is_empty() {
            return Err(asset_error("its collision shapes have no area within its cell"));
        }
        if pieces.iter().any(|piece| *piece == corners_of(cell_size)) {
            pieces.clear();
        }
        Ok(Self { pieces, is_cut })
    }
}

/// A box whose corners are arcs of these radii, each made of four sides.
fn rounded(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    let middles = corners_of(size - radii * 2).map(|corner| corner + radii);
    let arcs = middles.into_iter().zip([180, 270, 0, 90]).flat_map(|(middle, start)| {
        let angles = (0..=4).map(move |step| Angle::degrees(Fx::from_int(step * 90) / 4 + start));
        angles.map(move |angle| middle + Vec2::from_angle(angle) * radii)
    });
    arcs.collect()
}

/// Clockwise from the origin.
fn corners_of(size: Vec2) -> [Vec2; 4] {
    [Vec2::ZERO, vec2(size.x, 0), size, vec2(0, size.y)]
}
