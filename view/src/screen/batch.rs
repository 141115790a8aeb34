//! One picture as a list of quads, which is all that a graphics card or `render` has to fill.

use ratchet_sim::Color;

/// A convex four-sided piece of the atlas, in pixels. A triangle repeats its last corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    /// In order round the edge, either way.
    pub corners: [[f32; 2]; 4],
    /// The point of the page at each corner. Where these differ, the quad is a parallelogram.
    pub texels: [[f32; 2]; 4],
    pub color: Color,
    pub page: u32,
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

    fn within(self, outer: Self) -> Self {
        let left = self.left.clamp(outer.left, outer.right);
        let top = self.top.clamp(outer.top, outer.bottom);
        let right = self.right.clamp(left, outer.right);
        Self { left, top, right, bottom: self.bottom.clamp(top, outer.bottom) }
    }
}

/// Quads that share a clip.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pass {
    /// It always lies within the picture.
    pub clip: PixelBox,
    /// Fills the clip first, which is much cheaper than a quad of that size.
    pub clear: Option<Color>,
    first_quad: usize,
}

pub(crate) struct Batch {
    /// How many pages of the atlas, from the first, have a white pixel.
    shared_pages: u32,
    whole: PixelBox,
    passes: Vec<Pass>,
    quads: Vec<Quad>,
}

impl Batch {
    pub(super) fn new(shared_pages: u32) -> Self {
        Self { shared_pages, whole: PixelBox::default(), passes: Vec::new(), quads: Vec::new() }
    }

    /// From back to front.
    pub fn passes(&self) -> impl Iterator<Item = (Pass, &[Quad])> {
        let ends = self.passes.iter().skip(1).map(|pass| pass.first_quad).chain([self.quads.len()]);
        self.passes.iter().zip(ends).map(|(&pass, end)| (pass, &self.quads[pass.first_quad..end]))
    }

    /// Starts again from a black picture.
    pub(super) fn begin(&mut self, size: [i32; 2]) {
        self.whole = PixelBox { left: 0, top: 0, right: size[0], bottom: size[1] };
        self.passes.clear();
        self.quads.clear();
        self.begin_pass(None, Some(Color::BLACK));
    }

    pub(super) fn begin_pass(&mut self, clip: Option<PixelBox>, clear: Option<Color>) {
        let clip = clip.map_or(self.whole, |clip| clip.within(self.whole));
        self.passes.push(Pass { clip, clear, first_quad: self.quads.len() });
    }

    #[inline]
    pub(super) fn push(&mut self, quad: Quad) {
        self.quads.push(quad);
    }

    pub(super) fn push_solid(&mut self, corners: [[f64; 2]; 4], color: Color) {
        let page = self.quads.last().map(|quad| quad.page);
        let page = page.filter(|&page| page < self.shared_pages).unwrap_or(0);
        self.push(Quad { corners: narrow(corners), texels: [[0.5; 2]; 4], color, page });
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
