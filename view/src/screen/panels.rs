//! What the viewer draws its own panels with. All of it is in points.

use super::placement::Placement;
use super::{Area, Painter, PixelBox, Point, shapes};
use ratchet_sim::{Color, Font};

/// The viewer's text has a fixed pitch, so that columns line up.
pub(crate) const CHARACTER_WIDTH: f32 = 6.0;
/// Capitals sit in the middle of a line of this height.
pub(crate) const LINE_HEIGHT: f32 = 11.0;

pub(crate) fn text_width(text: &str) -> f32 {
    text.chars().count() as f32 * CHARACTER_WIDTH
}

impl Painter {
    pub fn rect(&mut self, area: Area, color: Color) {
        if area.width > 0.0 && area.height > 0.0 {
            let corners = self.corners(area);
            self.brush.batch.push_solid(corners, color);
        }
    }

    /// An edge one point wide, inside the area.
    pub fn outline(&mut self, area: Area, color: Color) {
        if area.width <= 2.0 || area.height <= 2.0 {
            return self.rect(area, color);
        }
        let corners = self.corners(area);
        shapes::outline(&mut self.brush.batch, &corners, self.brush.hairline, color);
    }

    pub fn triangle(&mut self, corners: [Point; 3], color: Color) {
        let corners = corners.map(|corner| self.pixel(corner));
        shapes::fill(&mut self.brush.batch, &corners, color);
    }

    /// One line, whose top left is `at`. Gives its width.
    pub fn text(&mut self, text: &str, at: Point, color: Color) -> f32 {
        let placement = Placement::scaled(self.pixels_per_point.into());
        let (mut x, y) = (f64::from(at.x.round()), f64::from(at.y.round()) + 2.0);
        for character in text.chars() {
            let margin = f64::from((6 - Font::Normal.glyph(character).width()) / 2);
            self.brush.glyph(Font::Normal, character, [x + margin, y], &placement, color);
            x += f64::from(CHARACTER_WIDTH);
        }
        text_width(text)
    }

    /// Keeps what follows inside an area, until the next call or the next Scene.
    pub fn clip(&mut self, area: Option<Area>) {
        let clip = area.map(|area| {
            let size = self.pixel(Point::new(area.width, area.height));
            PixelBox::rounded(self.pixel(Point::new(area.x, area.y)), size)
        });
        self.brush.batch.begin_pass(clip, None);
    }

    fn corners(&self, area: Area) -> [[f64; 2]; 4] {
        let (min, max) = ([area.x, area.y], [area.right(), area.bottom()]);
        Placement::scaled(self.pixels_per_point.into())
            .corners(min.map(f64::from), max.map(f64::from))
    }

    fn pixel(&self, point: Point) -> [f64; 2] {
        [point.x, point.y].map(|points| f64::from(points * self.pixels_per_point))
    }
}
