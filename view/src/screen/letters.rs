//! Text as quads.

use super::atlas::{GLYPH_CELL_HEIGHT, GLYPH_CELL_RISE, Spot};
use super::batch::{Quad, narrow};
use super::figures::{Brush, texels};
use super::layout::pair;
use super::placement::Placement;
use ratchet_sim::{Color, Figure, Font, Letter};

impl Brush {
    /// The letters of a text, moved down and to the right by `offset`.
    pub fn letters(&mut self, text: &Figure, offset: f64, placement: &Placement, color: Color) {
        text.for_each_letter(|place, letter| {
            let at = pair(place).map(|length| length + offset);
            match letter {
                Letter::BuiltIn(font, character) => {
                    self.glyph(font, character, at, placement, color)
                }
                Letter::Image { image, region, .. } => {
                    let (image, [x, y]) = (self.atlas.image(image), pair(region.min));
                    let spot = Spot { x: image.x + x as u32, y: image.y + y as u32, ..image };
                    let size = pair(region.size()).map(|side| side as u32);
                    self.stamp(spot, size, at, 1.0, placement, color);
                }
                Letter::Outline(outline) => {
                    let scale = placement.magnification().1;
                    let filled = self.glyphs.get(&outline, scale, &mut self.atlas);
                    if let Some(filled) = filled.filter(|_| scale > 0.0) {
                        let texel = filled.enlargement / scale;
                        let at = [0, 1].map(|axis| at[axis] + filled.offset[axis] * texel);
                        self.stamp(filled.spot, filled.size, at, texel, placement, color);
                    }
                }
                _ => {}
            }
        });
    }

    /// One character of a built-in font, with the top left of a capital at `at` in the figure.
    pub fn glyph(
        &mut self,
        font: Font,
        character: char,
        at: [f64; 2],
        placement: &Placement,
        color: Color,
    ) {
        if character != ' ' {
            let size = [font.glyph(character).width() as u32, GLYPH_CELL_HEIGHT];
            let at = [at[0], at[1] - f64::from(GLYPH_CELL_RISE)];
            self.stamp(self.atlas.glyph(font, character), size, at, 1.0, placement, color);
        }
    }

    /// A piece of the atlas, each texel of which is `texel` long in the figure.
    fn stamp(
        &mut self,
        spot: Spot,
        size: [u32; 2],
        at: [f64; 2],
        texel: f64,
        placement: &Placement,
        color: Color,
    ) {
        if !size.contains(&0) {
            let end = [0, 1].map(|axis| at[axis] + f64::from(size[axis]) * texel);
            let corners = narrow(placement.corners(at, end));
            self.batch.push(Quad::new(corners, texels(spot, size), color, spot.page));
        }
    }
}
