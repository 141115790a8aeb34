//! What a body's bounds do not tell about a turned box or a circle.

use super::bounds::Bounds;
use crate::Angle;
use crate::collision::collider::Plain;
use crate::collision::rough::{AXES, AXIS_BITS};
use std::num::Wrapping;

#[derive(Clone, Copy, Default)]
pub(super) struct Profile {
    /// In 1/128 px, rounded up. A width of zero stands for a shape that cannot be screened. That
    /// has a height only if it is a box that is too long, and it is then taken as lying along x.
    pub(super) half_size: [u16; 2],
    /// Within a half turn. The lowest bit is set for a circle.
    pub(super) angle: u16,
}

const QUARTER_TURN: u16 = 1 << 15;

impl Profile {
    #[inline(always)]
    pub(super) fn new(plain: Plain, rotation: Angle) -> Self {
        let [width, height] = plain.coarse_size;
        let angle = (rotation.to_bits() >> 15) as u16 & !1 | u16::from(plain.is_circle);
        Self::sized([width, height].map(|size| size.wrapping_add(15) as u32 >> 4), angle)
    }

    /// That of an upright box.
    #[inline(always)]
    pub(super) fn filling(bounds: &Bounds) -> Self {
        Self::sized(bounds.size(), 0)
    }

    #[inline(always)]
    fn sized([width, height]: [u32; 2], angle: u16) -> Self {
        if (width | height) <= u32::from(u16::MAX) {
            return Self { half_size: [width as u16, height as u16], angle };
        }
        let angle = if width < height { angle ^ QUARTER_TURN } else { angle };
        Self { half_size: [0, width.min(height).try_into().unwrap_or(0)], angle }
    }

    /// The entry of [`AXES`] that is nearest to its angle.
    #[inline(always)]
    pub(super) fn sector(angle: u16) -> usize {
        (usize::from(angle) + (1 << 8)) >> 9
    }

    /// Whether `area` lies wholly to one side of the strip that the body is in. The bounds of a long
    /// slanted wall are nearly all empty, and this spares what is in them a look at the wall itself.
    ///
    /// ```text
    ///   +-------/ /+
    ///   | []   / / |    []  the area
    ///   |     / /  |    //  the strip
    /// ```
    #[inline(always)]
    pub(super) fn is_clear_of(self, own: &Bounds, area: &Bounds) -> bool {
        let (half_width, angle) = match self.half_size {
            [_, 0] => return false,
            [width, height] if (1..height).contains(&width) => (width, self.angle ^ QUARTER_TURN),
            [_, height] => (height, self.angle),
        };
        // Twice a length in the units of bounds is in those of a profile. Nothing here can
        // overflow, and a check would cost as much as the sum.
        let wide = |number: i32| Wrapping(i64::from(number));
        let center = |of: &Bounds, axis: usize| wide(of.min()[axis]) + wide(of.max()[axis]);
        let (x, y) = (center(area, 0) - center(own, 0), center(area, 1) - center(own, 1));
        let sector = Self::sector(angle);
        let (cos, sin) = (wide(AXES[sector][0]), wide(AXES[sector][1]));
        let narrow = |product: Wrapping<i64>| product >> AXIS_BITS as usize;
        let across = narrow(y * cos - x * sin);
        // At any angle, the area reaches no further than its half width and half height together.
        let size = Wrapping(i64::from(area.size()[0]) + i64::from(area.size()[1]));
        let reach = wide(half_width.into()) + size + wide(16);
        // The table's axis is within 1/64 radian, which settles all but the nearest.
        let distance = Wrapping(x.0.wrapping_abs()) + Wrapping(y.0.wrapping_abs());
        if across.0.wrapping_abs() > (reach + (distance >> 6)).0 {
            return true;
        }
        let along = narrow(x * cos + y * sin);
        // What is left of the angle is under a degree. 201 / 64 is π.
        let rest = wide(angle.into()) - (wide(sector as i32) << 9);
        let across = across - ((along * rest * wide(201)) >> 22);
        let doubt = Wrapping(along.0.wrapping_abs() + across.0.wrapping_abs()) >> 11;
        across.0.wrapping_abs() > (reach + doubt).0
    }
}
