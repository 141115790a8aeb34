//! Outlines of letters, filled at the size at which they are shown and kept in the atlas.

use super::atlas::{Atlas, Spot};
use super::layout::pair;
use ab_glyph_rasterizer::{Rasterizer, point};
use ratchet_sim::{Curve, Outline, Vec2};

const PAGE_SIDE: u32 = 512;
/// Past this many, the next picture starts again with none.
const MOST_PAGES: usize = 16;

/// An outline, filled.
#[derive(Clone, Copy)]
pub(super) struct Filled {
    pub spot: Spot,
    pub size: [u32; 2],
    /// From the outline's origin to the top left, in texels.
    pub offset: [f64; 2],
    /// How many pixels a texel must cover. It is 1, unless the letter is larger than a page.
    pub enlargement: f64,
}

#[derive(Default)]
pub(super) struct Glyphs {
    /// Sorted by the outline's key and the bits of its scale. A space has no picture.
    filled: Vec<((u64, u64), Option<Filled>)>,
    /// Of the atlas. They are filled in order, shelf by shelf.
    pages: Vec<u32>,
    pages_in_use: usize,
    next: [u32; 2],
    shelf_bottom: u32,
}

impl Glyphs {
    /// Call it only between pictures, as it may move every glyph.
    pub fn make_room(&mut self) {
        if self.pages_in_use > MOST_PAGES {
            *self = Self { pages: std::mem::take(&mut self.pages), ..Self::default() };
        }
    }

    pub fn get(&mut self, outline: &Outline, scale: f64, atlas: &mut Atlas) -> Option<Filled> {
        // Six binary digits, so that text that grows does not need new glyphs in every frame.
        let bits = (scale.to_bits() + (1 << 46)) >> 47 << 47;
        let key = (outline.key(), bits);
        let place = self.filled.partition_point(|(known, _)| *known < key);
        if self.filled.get(place).is_none_or(|(known, _)| *known != key) {
            let filled = self.fill(&outline.curves(), f64::from_bits(bits), atlas);
            self.filled.insert(place, (key, filled));
        }
        self.filled[place].1
    }

    fn fill(&mut self, curves: &[Curve], wanted: f64, atlas: &mut Atlas) -> Option<Filled> {
        let points = curves.iter().flat_map(points_of).copied();
        let [min, max] = [points.clone().reduce(Vec2::min)?, points.reduce(Vec2::max)?].map(pair);
        let scale = wanted.min(f64::from(PAGE_SIDE - 4) / (max[0] - min[0]).max(max[1] - min[1]));
        let offset = min.map(|edge| (edge * scale).floor());
        let size = [0, 1].map(|axis| (max[axis] * scale - offset[axis]) as u32 + 2);

        let mut coverage = Rasterizer::new(size[0] as usize, size[1] as usize);
        let texel = |at: &Vec2| {
            let [x, y] = pair(*at);
            point((x * scale - offset[0]) as f32, (y * scale - offset[1]) as f32)
        };
        for curve in curves {
            match points_of(curve) {
                [a, b] => coverage.draw_line(texel(a), texel(b)),
                [a, b, c] => coverage.draw_quad(texel(a), texel(b), texel(c)),
                [a, b, c, d] => coverage.draw_cubic(texel(a), texel(b), texel(c), texel(d)),
                _ => {}
            }
        }
        let spot = self.allot(size, atlas);
        let page = atlas.edit(spot.page);
        coverage.for_each_pixel_2d(|x, y, part| {
            let index = page.index(spot.x + x, spot.y + y);
            page.pixels[index] = [255, 255, 255, (part * 255.0 + 0.5) as u8];
        });
        Some(Filled { spot, size, offset, enlargement: wanted / scale })
    }

    fn allot(&mut self, [width, height]: [u32; 2], atlas: &mut Atlas) -> Spot {
        if self.next[0] + width > PAGE_SIDE {
            self.next = [0, self.shelf_bottom];
        }
        if self.pages_in_use == 0 || self.next[1] + height > PAGE_SIDE {
            if self.pages_in_use == self.pages.len() {
                self.pages.push(atlas.add_page(PAGE_SIDE, PAGE_SIDE));
            }
            (self.next, self.shelf_bottom) = ([0; 2], 0);
            self.pages_in_use += 1;
        }
        let [x, y] = self.next;
        (self.next[0], self.shelf_bottom) = (x + width, self.shelf_bottom.max(y + height));
        Spot { page: self.pages[self.pages_in_use - 1], x, y }
    }
}

fn points_of(curve: &Curve) -> &[Vec2] {
    match curve {
        Curve::Line(points) => points,
        Curve::Quadratic(points) => points,
        Curve::Cubic(points) => points,
        _ => &[],
    }
}
