//! From a figure's own coordinates to pixels.

use super::batch::{PixelBox, snap};
use super::layout::pair;
use ratchet_sim::Rect;
use std::f64::consts::TAU;

/// Where an item is, in its plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    pub position: [f64; 2],
    /// In 2³²nds of a turn.
    pub rotation: u32,
    pub scale: [f64; 2],
}

/// From a plane to pixels: `pixel = (point - center) * scale + middle`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Projection {
    pub center: [f64; 2],
    pub scale: f64,
    pub middle: [f64; 2],
}

impl Projection {
    /// The pixels that a box of the plane fills.
    pub fn pixels(self, area: Rect) -> PixelBox {
        let [[left, top], [right, bottom]] = [area.min, area.max].map(pair).map(|point| {
            [0, 1].map(|axis| {
                snap((point[axis] - self.center[axis]) * self.scale + self.middle[axis]) as i32
            })
        });
        PixelBox { left, top, right, bottom }
    }
}

/// A pose seen through a projection.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    position: [f64; 2],
    /// Where a step right, and a step down, in the figure lead in the plane.
    right: [f64; 2],
    down: [f64; 2],
    stretch: [f64; 2],
    projection: Projection,
    /// Turned by whole quarters, so that a box's edges can lie between pixels.
    upright: bool,
}

impl Placement {
    #[inline]
    pub fn new(pose: Pose, projection: Projection) -> Self {
        let upright = pose.rotation.trailing_zeros() >= 30;
        let (sin, cos) = if upright {
            [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)][(pose.rotation >> 30) as usize]
        } else {
            (f64::from(pose.rotation) * (TAU / 2_f64.powi(32))).sin_cos()
        };
        let [wide, tall] = pose.scale;
        Self {
            position: pose.position,
            right: [cos * wide, sin * wide],
            down: [-sin * tall, cos * tall],
            stretch: [wide.abs(), tall.abs()],
            projection,
            upright,
        }
    }

    /// Enlarges from the top left of the picture.
    pub fn scaled(scale: f64) -> Self {
        let pose = Pose { position: [0.0; 2], rotation: 0, scale: [1.0; 2] };
        Self::new(pose, Projection { center: [0.0; 2], scale, middle: [0.0; 2] })
    }

    #[inline]
    pub fn point(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let Projection { center, scale, middle } = &self.projection;
        // The place in the plane comes first, so two tiles get the very same number for the edge
        // that they share, and no seam can open.
        let along = |axis: usize| {
            let in_plane = self.position[axis] + self.right[axis] * x + self.down[axis] * y;
            (in_plane - center[axis]) * scale + middle[axis]
        };
        [along(0), along(1)]
    }

    /// A box's top left, top right, bottom right and bottom left: between pixels, if it is upright.
    #[inline]
    pub fn corners(&self, min: [f64; 2], max: [f64; 2]) -> [[f64; 2]; 4] {
        let corner = |local: [f64; 2]| {
            let [x, y] = self.point(local);
            if self.upright { [snap(x), snap(y)] } else { [x, y] }
        };
        [corner(min), corner([max[0], min[1]]), corner(max), corner([min[0], max[1]])]
    }

    /// How many pixels a unit of the figure covers, the least way and the most.
    pub fn magnification(&self) -> (f64, f64) {
        let [wide, tall] = self.stretch.map(|stretch| stretch * self.projection.scale);
        (wide.min(tall), wide.max(tall))
    }
}
