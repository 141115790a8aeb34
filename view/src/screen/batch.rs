//! One picture as a list of quads, which is all that a graphics card or `render` has to fill.

use ratchet_sim::{Blend, Color};

/// A convex four-sided piece of the atlas, in pixels. A triangle repeats its last corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    /// In order round the edge, either way.
    pub corners: [[f32; 2]; 4],
    /// The point of the page at each corner. Where these differ, the quad is a parallelogram.
    pub texels: [[f32; 2]; 4],
    /// It multiplies the page's colours.
    pub color: Color,
    /// Red, green and blue, which are added after that.
    pub glow: [u8; 3],
    pub page: u32,
}

impl Quad {
    #[inline]
    pub(super) fn new(
        corners: [[f32; 2]; 4],
        texels: [[f32; 2]; 4],
        color: Color,
        page: u32,
    ) -> Self {
        Self { corners, texels, color, glow: [0; 3], page }
    }

    /// 0xRRGGBB, which an `f32` holds exactly.
    #[inline]
    pub fn glow_as_number(&self) -> f32 {
        let [r, g, b] = self.glow;
        i32::from_be_bytes([0, r, g, b]) as f32
    }
}

/// Whole pixels, leaving out `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PixelBox {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl PixelBox {
    pub(super) fn rounded(corner: [f64; 2], size: [f64; 2]) -> Self {
        let [left, top] = corner.map(|edge| edge.round() as i32);
        let [right, bottom] = [0, 1].map(|axis| (corner[axis] + size[axis]).round() as i32);
        Self { left, top, right, bottom }
    }

    pub(super) fn within(self, outer: Self) -> Self {
        let left = self.left.clamp(outer.left, outer.right);
        let top = self.top.clamp(outer.top, outer.bottom);
        let right = self.right.clamp(left, outer.right);
        Self { left, top, right, bottom: self.bottom.clamp(top, outer.bottom) }
    }
}

/// Quads that share a clip and a blend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pass {
    /// It always lies within the picture.
    pub clip: PixelBox,
    /// Fills the clip first, which is much cheaper than a quad of that size.
    pub clear: Option<Color>,
    pub blend: Blend,
    shading: Option<usize>,
    first_quad: usize,
}

/// One of the game's shaders. Its pass has one quad, which shows the pass's clip as it was so far.
pub(crate) struct Shading {
    /// Among the shaders of the assets.
    pub shader: usize,
    /// The name and the 1 to 4 numbers of each uniform.
    pub values: Vec<(String, Vec<f32>)>,
}

pub(crate) struct Batch {
    /// How many pages of the atlas, from the first, have a white pixel.
    shared_pages: u32,
    whole: PixelBox,
    passes: Vec<Pass>,
    quads: Vec<Quad>,
    shadings: Vec<Shading>,
    /// It covers the colours of the quads to come.
    pub(super) flash: Color,
}

impl Batch {
    pub(super) fn new(shared_pages: u32) -> Self {
        let (whole, passes, quads, shadings) = Default::default();
        Self { shared_pages, whole, passes, quads, shadings, flash: Color::TRANSPARENT }
    }

    /// From back to front.
    pub fn passes(&self) -> impl Iterator<Item = (Pass, &[Quad])> {
        let ends = self.passes.iter().skip(1).map(|pass| pass.first_quad).chain([self.quads.len()]);
        self.passes.iter().zip(ends).map(|(&pass, end)| (pass, &self.quads[pass.first_quad..end]))
    }

    pub fn shading(&self, pass: Pass) -> Option<&Shading> {
        pass.shading.map(|index| &self.shadings[index])
    }

    /// Starts again from a black picture.
    pub(super) fn begin(&mut self, size: [i32; 2]) {
        self.whole = PixelBox { left: 0, top: 0, right: size[0], bottom: size[1] };
        self.passes.clear();
        self.quads.clear();
        self.shadings.clear();
        self.begin_pass(None, Some(Color::BLACK));
    }

    pub(super) fn begin_pass(&mut self, clip: Option<PixelBox>, clear: Option<Color>) {
        let clip = clip.map_or(self.whole, |clip| clip.within(self.whole));
        let (blend, first_quad) = (Blend::Normal, self.quads.len());
        self.passes.push(Pass { clip, clear, blend, shading: None, first_quad });
    }

    /// Begins a pass, unless the one under way is just so.
    #[inline]
    pub(super) fn go_on_with(&mut self, clip: PixelBox, blend: Blend) {
        let (clip, first_quad) = (clip.within(self.whole), self.quads.len());
        let is_so = |it: &Pass| (it.clip, it.blend, it.shading) == (clip, blend, None);
        if !self.passes.last().is_some_and(is_so) {
            self.passes.push(Pass { clip, clear: None, blend, shading: None, first_quad });
        }
    }

    pub(super) fn shade(&mut self, clip: PixelBox, shading: Shading) {
        let (clip, first_quad) = (clip.within(self.whole), self.quads.len());
        let [left, top, right, bottom] =
            [clip.left, clip.top, clip.right, clip.bottom].map(|it| it as f32);
        if left < right && top < bottom {
            let (blend, index) = (Blend::Normal, Some(self.shadings.len()));
            self.passes.push(Pass { clip, clear: None, blend, shading: index, first_quad });
            self.shadings.push(shading);
            let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
            let places = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
            self.quads.push(Quad::new(corners, places, Color::WHITE, 0));
        }
    }

    #[inline]
    pub(super) fn push(&mut self, mut quad: Quad) {
        let Color { r, g, b, a } = self.flash;
        if a > 0 {
            let part = |of: u8, part: u8| ((u32::from(of) * u32::from(part) + 127) / 255) as u8;
            let own = &mut quad.color;
            [own.r, own.g, own.b] = [own.r, own.g, own.b].map(|it| part(it, 255 - a));
            quad.glow = [r, g, b].map(|it| part(it, a));
        }
        self.quads.push(quad);
    }

    pub(super) fn push_solid(&mut self, corners: [[f64; 2]; 4], color: Color) {
        let page = self.quads.last().map(|quad| quad.page);
        let page = page.filter(|&page| page < self.shared_pages).unwrap_or(0);
        self.push(Quad::new(narrow(corners), [[0.5; 2]; 4], color, page));
    }
}

/// An edge through the very middle of a pixel is a tie that OpenGL, whose y points up, would settle
/// the other way than `render`. So every corner is moved off it by a hair.
#[inline]
pub(super) fn narrow(corners: [[f64; 2]; 4]) -> [[f32; 2]; 4] {
    corners.map(|[x, y]| [(x - HAIR) as f32, (y - HAIR) as f32])
}

const HAIR: f64 = 1.0 / 128.0;

/// The edge between pixels at which an edge at `position` takes effect.
#[inline]
pub(super) fn snap(position: f64) -> f64 {
    // Adding and taking away 1.5 × 2⁵² rounds to a whole number, several times faster than `round`
    // does on a processor with no instruction for it.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    (position - HAIR + ROUNDER) - ROUNDER
}
