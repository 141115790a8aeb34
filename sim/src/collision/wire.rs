//! A collider as it is hashed and saved.

use super::{collider::Collider, packed::Outline};
use crate::{Layers, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser::SerializeStruct};

#[derive(Deserialize)]
#[serde(rename = "Collider")]
struct Wire {
    shape: WireShape,
    offset: Vec2,
    layer: Layers,
    mask: Layers,
    sensor: bool,
    one_way: bool,
    disabled: bool,
}

#[derive(Deserialize)]
#[serde(rename = "Shape")]
enum WireShape {
    Rect(Vec2),
    Ellipse(Vec2),
    Polygon(Vec<Vec2>),
}

// The fields of `Wire`, written out: derived code is not inlined, which slows a hash by a third.
impl Serialize for Collider {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Collider", 7)?;
        fields.serialize_field("shape", &self.form.outline())?;
        fields.serialize_field("offset", &self.center())?;
        fields.serialize_field("layer", &self.layer)?;
        fields.serialize_field("mask", &self.mask)?;
        fields.serialize_field("sensor", &self.is_sensor())?;
        fields.serialize_field("one_way", &self.is_one_way())?;
        fields.serialize_field("disabled", &self.is_disabled())?;
        fields.end()
    }
}

// As a `WireShape`.
impl Serialize for Outline<'_> {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Rect(size) => to.serialize_newtype_variant("Shape", 0, "Rect", size),
            Self::Ellipse(size) => to.serialize_newtype_variant("Shape", 1, "Ellipse", size),
            Self::Polygon(polygon) => {
                to.serialize_newtype_variant("Shape", 2, "Polygon", &polygon.corners[..])
            }
        }
    }
}

impl<'de> Deserialize<'de> for Collider {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wire = Wire::deserialize(deserializer)?;
        // Sizes are left to the step, which refuses a bad one however it came about.
        let shape = match wire.shape {
            WireShape::Rect(size) => Self::rect(size.x, size.y),
            WireShape::Ellipse(size) => Self::ellipse(size.x, size.y),
            WireShape::Polygon(points) => {
                Self::polygon(&points).map_err(|error| de::Error::custom(error.message()))?
            }
        };
        let mut collider = shape.offset(wire.offset).layer(wire.layer).mask(wire.mask);
        collider.set_sensor(wire.sensor);
        collider.set_one_way(wire.one_way);
        collider.set_disabled(wire.disabled);
        Ok(collider)
    }
}
