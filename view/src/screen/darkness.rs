//! Darkness and its lights, as a picture to multiply the canvas by.
//!
//! It is worked out here, a texel for each pixel of a small canvas. So every shell shows the same,
//! and none needs a second target to draw on.

use super::Stage;
use super::atlas::{Atlas, Spot};
use super::batch::{Quad, narrow};
use super::figures::texels;
use ratchet_sim::Color;

/// On a larger canvas a texel covers several pixels. Light changes too gently for that to show.
const MOST_TEXELS_A_SIDE: f64 = 480.0;

/// In pixels of the window.
pub(super) struct Light {
    pub center: [f64; 2],
    pub radius: f64,
    pub color: Color,
}

/// The pages of the atlas that darkness is painted on.
#[derive(Default)]
pub(super) struct LightMaps {
    pages: Vec<u32>,
    pages_in_use: usize,
}

impl LightMaps {
    pub fn begin(&mut self) {
        self.pages_in_use = 0;
    }

    /// Gives the quad that covers the stage.
    pub fn paint(
        &mut self,
        darkness: Color,
        lights: impl Iterator<Item = Light>,
        stage: &Stage,
        atlas: &mut Atlas,
    ) -> Quad {
        let step = (stage.canvas[0].max(stage.canvas[1]) / MOST_TEXELS_A_SIDE).ceil();
        let size = stage.canvas.map(|side| (side / step).ceil() as u32);
        if self.pages_in_use == self.pages.len() {
            self.pages.push(atlas.add_page(0, 0));
        }
        let page = self.pages[self.pages_in_use];
        self.pages_in_use += 1;

        let unlit = |part: u8| 255 - (u32::from(255 - part) * u32::from(darkness.a) / 255) as u8;
        let map = atlas.edit(page);
        [map.width, map.height] = size;
        map.pixels.clear();
        let ambient = [unlit(darkness.r), unlit(darkness.g), unlit(darkness.b), 255];
        map.pixels.resize((size[0] * size[1]) as usize, ambient);

        let texel = step * stage.scale;
        for Light { center, radius, color } in lights.filter(|light| light.radius > 0.0) {
            let (center, radius) =
                ([0, 1].map(|axis| (center[axis] - stage.corner[axis]) / texel), radius / texel);
            let span = |axis: usize| {
                let within = |at: f64| (at as u32).min(size[axis]);
                within(center[axis] - radius)..within(center[axis] + radius + 1.0)
            };
            let squared = |at: u32, axis: usize| {
                let part = (f64::from(at) + 0.5 - center[axis]) / radius;
                part * part
            };
            for y in span(1) {
                for x in span(0) {
                    let nearness = (1.0 - squared(x, 0) - squared(y, 1)).max(0.0);
                    let strength = (nearness * nearness * f64::from(color.a)) as u32;
                    let index = map.index(x, y);
                    for (sum, part) in map.pixels[index].iter_mut().zip([color.r, color.g, color.b])
                    {
                        *sum = sum.saturating_add((u32::from(part) * strength / 255) as u8);
                    }
                }
            }
        }
        let [left, top] = stage.corner;
        let [right, bottom] = [0, 1].map(|axis| stage.corner[axis] + f64::from(size[axis]) * texel);
        let corners = narrow([[left, top], [right, top], [right, bottom], [left, bottom]]);
        Quad::new(corners, texels(Spot { page, x: 0, y: 0 }, size), Color::WHITE, page)
    }
}
