//! Each kind of figure as quads.

use super::atlas::{Atlas, Spot};
use super::batch::{Batch, Quad, narrow};
use super::glyphs::Glyphs;
use super::layout::{float, pair};
use super::placement::Placement;
use super::shapes;
use ratchet_sim::{Assets, Color, Error, Figure, Fx, Rect, SpriteId, Stroke};

/// Adds figures to a batch.
pub(super) struct Brush {
    pub atlas: Atlas,
    pub batch: Batch,
    /// The width of the thinnest line, in pixels.
    pub hairline: f64,
    pub assets: Assets,
    pub glyphs: Glyphs,
    points: Vec<[f64; 2]>,
}

/// How a picture lies in its box.
#[derive(Clone, Copy)]
struct Orientation {
    transpose: bool,
    flip: [bool; 2],
}

impl Brush {
    pub fn new(assets: &Assets) -> Result<Self, Error> {
        let atlas = Atlas::new(assets)?;
        let batch = Batch::new(atlas.shared_pages);
        let (glyphs, points) = Default::default();
        Ok(Self { atlas, batch, hairline: 1.0, assets: assets.clone(), glyphs, points })
    }

    #[inline]
    pub fn figure(&mut self, figure: &Figure, placement: &Placement, color: Color) {
        match *figure {
            Figure::Sprite { sprite, frame, area, transpose, flip_x, flip_y, .. } => {
                let orientation = Orientation { transpose, flip: [flip_x, flip_y] };
                self.sprite(sprite, frame, area, orientation, placement, color);
            }
            Figure::Rect { area, stroke, .. } => {
                let [width, height] = pair(area.size());
                if width > 0.0 && height > 0.0 {
                    self.points.clear();
                    self.points.extend(placement.corners(pair(area.min), pair(area.max)));
                    self.shape(stroke, width.min(height) / 2.0, placement, color);
                }
            }
            Figure::Circle { center, radius, stroke, .. } if radius > 0 => {
                shapes::circle(&mut self.points, placement, pair(center), float(radius));
                self.shape(stroke, float(radius), placement, color);
            }
            Figure::Polygon { ref points, stroke, .. } => {
                self.points.clear();
                self.points.extend(points.iter().map(|&point| placement.point(pair(point))));
                self.shape(stroke, f64::INFINITY, placement, color);
            }
            Figure::Line { to, width, .. } => {
                let (from, to) = (placement.point([0.0; 2]), placement.point(pair(to)));
                let width = self.line_width(width, placement);
                shapes::line(&mut self.batch, from, to, width, color);
            }
            Figure::Panel { .. } => self.panel(figure, placement, color),
            Figure::Text { shadow, .. } => {
                if let Some(shadow) = shadow {
                    let faded = (u16::from(shadow.a) * u16::from(color.a) / 255) as u8;
                    self.letters(figure, 1.0, placement, shadow.with_alpha(faded));
                }
                self.letters(figure, 0.0, placement, color);
            }
            _ => {}
        }
    }

    #[inline]
    fn sprite(
        &mut self,
        sprite: SpriteId,
        frame: u32,
        area: Rect,
        orientation: Orientation,
        placement: &Placement,
        color: Color,
    ) {
        let sprite = self.assets.sprite(sprite);
        let Some(frame) = sprite.frames().get(frame as usize) else { return };
        if frame.width == 0 || frame.height == 0 {
            return;
        }
        let image = self.atlas.image(frame.image);
        let spot = Spot { x: image.x + frame.x, y: image.y + frame.y, ..image };
        let mut texels = if frame.rotated {
            // The sheet holds it turned clockwise: its top left is at the region's top right.
            let [a, b, c, d] = texels(spot, [frame.height, frame.width]);
            [b, c, d, a]
        } else {
            texels(spot, [frame.width, frame.height])
        };

        // What trimming left of the frame, as parts of the whole.
        let whole = pair(sprite.size());
        let (x, y) = (f64::from(frame.offset_x), f64::from(frame.offset_y));
        let mut parts = [
            [x / whole[0], (x + f64::from(frame.width)) / whole[0]],
            [y / whole[1], (y + f64::from(frame.height)) / whole[1]],
        ];
        if orientation.transpose {
            parts.swap(0, 1);
            texels.swap(1, 3);
        }
        let (min, max) = (pair(area.min), pair(area.max));
        let along = |axis: usize, end: usize| {
            let part = parts[axis][end];
            let part = if orientation.flip[axis] { 1.0 - part } else { part };
            min[axis] + (max[axis] - min[axis]) * part
        };
        let corners = placement.corners([along(0, 0), along(1, 0)], [along(0, 1), along(1, 1)]);
        self.batch.push(Quad::new(narrow(corners), texels, color, spot.page));
    }

    /// Paints `self.points`. An outline of `solid_width` or more leaves no hole.
    fn shape(&mut self, stroke: Stroke, solid_width: f64, placement: &Placement, color: Color) {
        let width = match stroke {
            Stroke::Outline(width) => Some(self.line_width(width, placement)),
            _ => None,
        };
        match width.filter(|&width| width < solid_width * placement.magnification().0) {
            Some(width) => shapes::outline(&mut self.batch, &self.points, width, color),
            None => shapes::fill(&mut self.batch, &self.points, color),
        }
    }

    /// In whole pixels, so that a line neither flickers nor vanishes as it moves.
    fn line_width(&self, width: Fx, placement: &Placement) -> f64 {
        if width == 0 {
            return self.hairline;
        }
        (float(width) * placement.magnification().0).round().max(1.0)
    }
}

/// The corners of a region, clockwise from the top left. They are drawn in by a sliver, so that no
/// rounding can pick up the picture next door.
#[inline]
pub(super) fn texels(spot: Spot, [width, height]: [u32; 2]) -> [[f32; 2]; 4] {
    const SLIVER: f32 = 1.0 / 256.0;
    let (left, top) = (spot.x as f32 + SLIVER, spot.y as f32 + SLIVER);
    let (right, bottom) = ((spot.x + width) as f32 - SLIVER, (spot.y + height) as f32 - SLIVER);
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}
