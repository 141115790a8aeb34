//! The bodies that every side is given.
//!
//! Positions, speeds and half sizes are whole sixteenths of a pixel, which an `f32` holds exactly.
//! The peers' bodies therefore move just as ours do, and the answers can be compared on every frame.

use ratchet_sim::Rng;

pub const STEPS_A_PIXEL: i32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Boxes,
    Rotated,
    Huge,
    Static,
    Clustered,
    /// Upright boxes that begin apart, and look before they move.
    Movers,
}

#[derive(Clone, Copy)]
pub struct Body {
    pub position: [i32; 2],
    pub velocity: [i32; 2],
    pub half_size: [i32; 2],
    pub is_circle: bool,
    /// In 2⁻³² of a turn, as `spin` is.
    pub angle: u32,
    pub spin: u32,
    pub is_still: bool,
    /// The arena that it bounces about in.
    pub arena: u8,
}

pub struct Scene {
    pub family: Family,
    /// The moving ones come first.
    pub bodies: Vec<Body>,
    /// The centre of each arena.
    pub arenas: Vec<[i32; 2]>,
    /// From an arena's centre to its sides.
    pub reach: i32,
}

impl Scene {
    pub fn new(family: Family, count: usize) -> Self {
        let rng = &mut Rng::new(1);
        let arenas: Vec<[i32; 2]> = if family == Family::Clustered {
            let most = ((1 << 19) - 2048) * STEPS_A_PIXEL;
            (0..10).map(|_| [(); 2].map(|()| rng.range(-most..most))).collect()
        } else {
            vec![[0, 0]]
        };
        // Two boxes of 10 px overlap within 400 px², so 500 px² each is 0.8 overlaps a body.
        let side_px = (count as f64 / arenas.len() as f64 * 500.0).sqrt();
        let reach = side_px as i32 * STEPS_A_PIXEL / 2;
        let mut scene = Self { family, bodies: Vec::new(), arenas, reach };
        scene.bodies = (0..count).map(|index| scene.body(rng, index, count)).collect();
        if family == Family::Movers {
            scene.set_apart(rng);
        }
        scene
    }

    fn body(&self, rng: &mut Rng, index: usize, count: usize) -> Body {
        let is_huge = self.family == Family::Huge && index.is_multiple_of(100);
        let is_circle = self.turns() && rng.range(0..2) == 0;
        let mut half_px =
            |least: i32, most: i32| rng.range(least * STEPS_A_PIXEL..=most * STEPS_A_PIXEL);
        let [width, height] =
            [(); 2].map(|()| if is_huge { half_px(128, 128) } else { half_px(2, 8) });
        let arena = rng.range(0..self.arenas.len() as u32) as u8;
        let center = self.arenas[usize::from(arena)];
        Body {
            position: center.map(|middle| middle + rng.range(-self.reach..=self.reach)),
            velocity: [(); 2].map(|()| rng.range(-2 * STEPS_A_PIXEL..=2 * STEPS_A_PIXEL)),
            half_size: [width, if is_circle { width } else { height }],
            is_circle,
            angle: if self.turns() { rng.next_u64() as u32 } else { 0 },
            spin: if self.turns() { rng.range(-(1 << 25)..1 << 25) as u32 } else { 0 },
            is_still: self.family == Family::Static && index >= count / 10,
            arena,
        }
    }

    /// Gives each body a square of its own, in no order.
    fn set_apart(&mut self, rng: &mut Rng) {
        let across = (self.bodies.len() as f64).sqrt().ceil() as i32;
        let pitch = 2 * self.reach / across;
        let mut squares: Vec<i32> = (0..across * across).collect();
        rng.shuffle(&mut squares);
        for (body, square) in self.bodies.iter_mut().zip(squares) {
            body.position = [square % across, square / across].map(|n| n * pitch - self.reach);
        }
    }

    pub fn turns(&self) -> bool {
        !matches!(self.family, Family::Boxes | Family::Movers)
    }
}
