//! The component that gives an entity a shape.

use super::polygon::Polygon;
use crate::{Error, Fx, Layers, Vec2, vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser::SerializeStruct};
use std::{borrow::Cow, fmt, sync::Arc};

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
    pub(crate) form: Form,
    /// Where its centre is from the entity's position, before rotation and scale.
    pub offset: Vec2,
    /// The layers that it is on. With none, no mask filters it out.
    pub layer: Layers,
    /// The layers that it looks for. With none, it looks for everything.
    pub mask: Layers,
}

// The flags are in every variant, where they take the room beside the tag and cost nothing.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Form {
    Rect(Flags, Vec2),
    Ellipse(Flags, Vec2),
    Polygon(Flags, Arc<Polygon>),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Flags {
    sensor: bool,
    one_way: bool,
    disabled: bool,
}

impl Collider {
    /// How far from the origin a collider's centre may be on each axis: 2²⁴ px.
    pub const MAX_POSITION: Fx = Fx::from_int(1 << 24);
    /// The greatest width and height of a collider, after scale: 2²⁰ px.
    pub const MAX_SIZE: Fx = Fx::from_int(1 << 20);
    /// The most corners that a polygon may have.
    pub const MAX_CORNERS: usize = 32;

    /// A box.
    pub fn rect(width: impl Into<Fx>, height: impl Into<Fx>) -> Self {
        Self::new(Form::Rect(Flags::default(), vec2(width, height)))
    }

    /// An exact circle.
    pub fn circle(radius: impl Into<Fx>) -> Self {
        let diameter = radius.into() * 2;
        Self::ellipse(diameter, diameter)
    }

    /// An ellipse. Unless it is round once scaled, it collides as an inscribed polygon of 32
    /// corners, which is at most 0.5% of the longer radius inside it.
    pub fn ellipse(width: impl Into<Fx>, height: impl Into<Fx>) -> Self {
        Self::new(Form::Ellipse(Flags::default(), vec2(width, height)))
    }

    /// A convex polygon. The points are relative to the centre, and go either way round.
    ///
    /// Making one allocates. Its clones share the points.
    ///
    /// # Errors
    /// If it is concave, crosses itself, has no area, or is past [`MAX_CORNERS`](Self::MAX_CORNERS)
    /// or [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn polygon(points: &[Vec2]) -> Result<Self, Error> {
        Ok(Self::new(Form::Polygon(Flags::default(), Arc::new(Polygon::new(points)?))))
    }

    fn new(form: Form) -> Self {
        Self { form, offset: Vec2::ZERO, layer: Layers::NONE, mask: Layers::NONE }
    }

    /// Moves its centre away from the entity's position.
    pub fn offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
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
        match &self.form {
            Form::Rect(_, size) | Form::Ellipse(_, size) => *size,
            Form::Polygon(_, polygon) => polygon.bounds.size(),
        }
    }

    /// Whether it is a [`sensor`](Self::sensor).
    #[inline]
    pub fn is_sensor(&self) -> bool {
        self.flags().sensor
    }

    /// Whether it is [`one_way`](Self::one_way).
    #[inline]
    pub fn is_one_way(&self) -> bool {
        self.flags().one_way
    }

    /// Whether it is [`disabled`](Self::disabled).
    #[inline]
    pub fn is_disabled(&self) -> bool {
        self.flags().disabled
    }

    /// Makes it a [`sensor`](Self::sensor), or solid again.
    pub fn set_sensor(&mut self, sensor: bool) {
        self.flags_mut().sensor = sensor;
    }

    /// Makes it [`one_way`](Self::one_way), or solid on every side again.
    pub fn set_one_way(&mut self, one_way: bool) {
        self.flags_mut().one_way = one_way;
    }

    /// Turns it off, or on again.
    pub fn set_disabled(&mut self, disabled: bool) {
        self.flags_mut().disabled = disabled;
    }

    #[inline]
    fn flags(&self) -> &Flags {
        let (Form::Rect(flags, _) | Form::Ellipse(flags, _) | Form::Polygon(flags, _)) = &self.form;
        flags
    }

    fn flags_mut(&mut self) -> &mut Flags {
        let (Form::Rect(flags, _) | Form::Ellipse(flags, _) | Form::Polygon(flags, _)) =
            &mut self.form;
        flags
    }

    #[inline]
    fn to_wire(&self) -> Wire<'_> {
        let shape = match &self.form {
            Form::Rect(_, size) => WireShape::Rect(*size),
            Form::Ellipse(_, size) => WireShape::Ellipse(*size),
            Form::Polygon(_, polygon) => WireShape::Polygon(Cow::Borrowed(&polygon.corners)),
        };
        let Flags { sensor, one_way, disabled } = *self.flags();
        let Self { offset, layer, mask, .. } = *self;
        Wire { shape, offset, layer, mask, sensor, one_way, disabled }
    }
}

/// A collider as it is hashed and saved.
#[derive(Deserialize)]
#[serde(rename = "Collider")]
struct Wire<'a> {
    shape: WireShape<'a>,
    offset: Vec2,
    layer: Layers,
    mask: Layers,
    sensor: bool,
    one_way: bool,
    disabled: bool,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Shape")]
enum WireShape<'a> {
    Rect(Vec2),
    Ellipse(Vec2),
    Polygon(Cow<'a, [Vec2]>),
}

impl Clone for Collider {
    #[inline]
    fn clone(&self) -> Self {
        Self { form: self.form.clone(), ..*self }
    }

    // A snapshot copies every collider over its earlier self, whose shape is seldom another kind.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        (self.offset, self.layer, self.mask) = (source.offset, source.layer, source.mask);
        match (&mut self.form, &source.form) {
            (Form::Rect(flags, size), Form::Rect(new_flags, new_size))
            | (Form::Ellipse(flags, size), Form::Ellipse(new_flags, new_size)) => {
                (*flags, *size) = (*new_flags, *new_size);
            }
            (form, new_form) => form.clone_from(new_form),
        }
    }
}

// The fields of `Wire`, written out: derived code is not inlined, which slows a hash by a third.
impl Serialize for Collider {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Collider", 7)?;
        fields.serialize_field("shape", &self.form)?;
        fields.serialize_field("offset", &self.offset)?;
        fields.serialize_field("layer", &self.layer)?;
        fields.serialize_field("mask", &self.mask)?;
        fields.serialize_field("sensor", &self.is_sensor())?;
        fields.serialize_field("one_way", &self.is_one_way())?;
        fields.serialize_field("disabled", &self.is_disabled())?;
        fields.end()
    }
}

// As a `WireShape`.
impl Serialize for Form {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Rect(_, size) => to.serialize_newtype_variant("Shape", 0, "Rect", size),
            Self::Ellipse(_, size) => to.serialize_newtype_variant("Shape", 1, "Ellipse", size),
            Self::Polygon(_, polygon) => {
                to.serialize_newtype_variant("Shape", 2, "Polygon", &polygon.corners[..])
            }
        }
    }
}

impl<'de> Deserialize<'de> for Collider {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Wire { shape, offset, layer, mask, sensor, one_way, disabled } =
            Wire::deserialize(deserializer)?;
        let flags = Flags { sensor, one_way, disabled };
        // Sizes are left to the step, which refuses a bad one however it came about.
        let form = match shape {
            WireShape::Rect(size) => Form::Rect(flags, size),
            WireShape::Ellipse(size) => Form::Ellipse(flags, size),
            WireShape::Polygon(points) => match Polygon::new(&points) {
                Ok(polygon) => Form::Polygon(flags, Arc::new(polygon)),
                Err(error) => return Err(de::Error::custom(error.message())),
            },
        };
        Ok(Self { form, offset, layer, mask })
    }
}

impl fmt::Debug for Collider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wire = self.to_wire();
        f.debug_struct("Collider")
            .field("shape", &wire.shape)
            .field("offset", &wire.offset)
            .field("layer", &wire.layer)
            .field("mask", &wire.mask)
            .field("sensor", &wire.sensor)
            .field("one_way", &wire.one_way)
            .field("disabled", &wire.disabled)
            .finish()
    }
}
