//! The component that gives an entity a shape.

use super::packed::{Flags, Form, Offset, Outline};
use crate::{Error, Fx, Layers, Vec2, math::Polygon, vec2};
use std::{fmt, sync::Arc};

/// An entity's shape for collision: centred on its position, and following its rotation and scale.
///
/// A collider whose size is negative, or past [`MAX_SIZE`](Self::MAX_SIZE) once scaled, or whose
/// centre is past [`MAX_POSITION`](Self::MAX_POSITION), meets nothing and makes the step fail.
///
/// ```
/// # use ratchet_sim::{Collider, Layers, vec2};
/// const PLAYER: Layers = Layers::bit(0);
/// const GROUND: Layers = Layers::bit(1);
/// let hero = Collider::rect(8, 14).offset(vec2(0, 1)).layer(PLAYER).mask(GROUND);
/// let ramp = Collider::polygon(&[vec2(0, 0), vec2(32, 0), vec2(32, -16)])?.layer(GROUND);
/// assert!(hero.mask.intersects(ramp.layer));
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
#[derive(PartialEq, Eq)]
#[must_use]
pub struct Collider {
    pub(super) form: Form,
    offset: Offset,
    /// The layers that it is on. With none, no mask filters it out.
    pub layer: Layers,
    /// The layers that it looks for. With none, it looks for everything.
    pub mask: Layers,
}

/// A box or a circle as most are: enabled, not huge, with no offset and no scale.
#[derive(Clone, Copy)]
pub(super) struct Plain {
    pub(super) coarse_size: [i32; 2],
    pub(super) is_circle: bool,
}

impl Collider {
    /// How far from the origin a collider's centre may be on each axis: 2²⁴ px.
    pub const MAX_POSITION: Fx = Fx::from_int(1 << 24);
    /// The greatest width and height of a collider, after scale: 2²⁰ px.
    pub const MAX_SIZE: Fx = Polygon::MAX_SIZE;
    /// The most corners that a polygon may have.
    pub const MAX_CORNERS: usize = Polygon::MAX_CORNERS;

    /// A box.
    pub fn rect(width: impl Into<Fx>, height: impl Into<Fx>) -> Self {
        Self::new(Form::sized(Flags::NONE, vec2(width, height)))
    }

    /// An exact circle.
    pub fn circle(radius: impl Into<Fx>) -> Self {
        let diameter = radius.into() * 2;
        Self::ellipse(diameter, diameter)
    }

    /// An ellipse. Unless it is round once scaled, it collides as an inscribed polygon of 32
    /// corners, which is at most 0.5% of the longer radius inside it.
    pub fn ellipse(width: impl Into<Fx>, height: impl Into<Fx>) -> Self {
        let size = Self::rect(width, height).size();
        Self::new(Form::sized(if size.x == size.y { Flags::CIRCLE } else { Flags::OVAL }, size))
    }

    /// A convex polygon. The points are relative to the centre, and go either way round.
    ///
    /// Making one allocates. Its clones share the points.
    ///
    /// # Errors
    /// If it is concave, crosses itself, has no area, or is past [`MAX_CORNERS`](Self::MAX_CORNERS)
    /// or [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn polygon(points: &[Vec2]) -> Result<Self, Error> {
        let polygon = Arc::new(Polygon::new(points)?);
        Ok(Self::new(Form::Polygon { flags: Flags::NONE, polygon }))
    }

    #[inline]
    fn new(form: Form) -> Self {
        Self { form, offset: Offset::ZERO, layer: Layers::NONE, mask: Layers::NONE }
    }

    /// Moves its centre away from the entity's position. The offset is kept to 7 digits.
    pub fn offset(self, offset: Vec2) -> Self {
        Self { offset: Offset::new(offset), ..self }
    }

    /// Puts it on these layers.
    pub fn layer(self, layer: Layers) -> Self {
        Self { layer, ..self }
    }

    /// Makes it look for these layers alone.
    pub fn mask(self, mask: Layers) -> Self {
        Self { mask, ..self }
    }

    /// Makes it a sensor, which handlers and queries report but which never blocks a mover.
    pub fn sensor(mut self) -> Self {
        self.set_sensor(true);
        self
    }

    /// Makes it block only movers that come from above. "Above" follows its rotation.
    pub fn one_way(mut self) -> Self {
        self.set_one_way(true);
        self
    }

    /// Turns it off: nothing meets it, and it meets nothing.
    pub fn disabled(mut self) -> Self {
        self.set_disabled(true);
        self
    }

    /// Its width and height, before rotation and scale.
    #[inline]
    pub fn size(&self) -> Vec2 {
        match self.form.outline() {
            Outline::Rect(size) | Outline::Ellipse(size) => size,
            Outline::Polygon(polygon) => polygon.bounds.size(),
        }
    }

    /// Where its centre is from the entity's position, before rotation and scale.
    #[inline]
    pub fn center(&self) -> Vec2 {
        self.offset.get()
    }

    /// Whether it is a [`sensor`](Self::sensor).
    #[inline]
    pub fn is_sensor(&self) -> bool {
        self.form.flags().has(Flags::SENSOR)
    }

    /// Whether it is [`one_way`](Self::one_way).
    #[inline]
    pub fn is_one_way(&self) -> bool {
        self.form.flags().has(Flags::ONE_WAY)
    }

    /// Whether it is [`disabled`](Self::disabled).
    #[inline]
    pub fn is_disabled(&self) -> bool {
        self.form.flags().has(Flags::DISABLED)
    }

    /// Makes it a [`sensor`](Self::sensor), or solid again.
    pub fn set_sensor(&mut self, sensor: bool) {
        self.form.flags_mut().set(Flags::SENSOR, sensor);
    }

    /// Makes it [`one_way`](Self::one_way), or solid on every side again.
    pub fn set_one_way(&mut self, one_way: bool) {
        self.form.flags_mut().set(Flags::ONE_WAY, one_way);
    }

    /// Turns it off, or on again.
    pub fn set_disabled(&mut self, disabled: bool) {
        self.form.flags_mut().set(Flags::DISABLED, disabled);
    }

    /// Moves its centre, as [`offset`](Self::offset) does.
    pub fn set_offset(&mut self, offset: Vec2) {
        self.offset = Offset::new(offset);
    }

    #[inline(always)]
    pub(super) fn has_offset(&self) -> bool {
        self.offset != Offset::ZERO
    }
}

impl Clone for Collider {
    #[inline]
    fn clone(&self) -> Self {
        Self { form: self.form.clone(), ..*self }
    }

    // A snapshot copies every collider over its earlier self, which is seldom a polygon.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        (self.offset, self.layer, self.mask) = (source.offset, source.layer, source.mask);
        match (&mut self.form, &source.form) {
            (own @ Form::Sized { .. }, &Form::Sized { flags, excess, coarse }) => {
                *own = Form::Sized { flags, excess, coarse };
            }
            (own, form) => own.clone_from(form),
        }
    }
}

impl fmt::Debug for Collider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collider")
            .field("shape", &self.form.outline())
            .field("offset", &self.center())
            .field("layer", &self.layer)
            .field("mask", &self.mask)
            .field("sensor", &self.is_sensor())
            .field("one_way", &self.is_one_way())
            .field("disabled", &self.is_disabled())
            .finish()
    }
}
