//! Reads any serde type from a named tree. Fields and variants are found by name.

use super::{Bytes, Fault, Names, Node, Scalar, Value, tag};
use crate::{Angle, Color, Fx};
use serde::de::value::{BorrowedStrDeserializer, MapDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IgnoredAny, Visitor};

impl Node<'_> {
    /// Builds a `T`. Fields that `T` lacks are passed over, and any other mismatch is a fault.
    pub(crate) fn read<T: DeserializeOwned>(self) -> Result<T, Fault> {
        TreeReader::new(self.bytes, self.names).read()
    }
}

/// Reads well-formed values one after another. Their depth is limited, and so is its recursion.
pub(crate) struct TreeReader<'de> {
    bytes: Bytes<'de>,
    names: &'de Names,
}

#[cold]
fn mismatch(stored: u8, wanted: u8) -> Fault {
    let (stored, wanted) = (tag::describe(stored), tag::describe(wanted));
    Fault::new(format!("the snapshot has {stored}, but the game has {wanted}"))
}

impl<'de> TreeReader<'de> {
    pub(crate) fn new(bytes: &'de [u8], names: &'de Names) -> Self {
        Self { bytes: Bytes(bytes), names }
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.bytes.0.is_empty()
    }

    pub(crate) fn read<T: DeserializeOwned>(&mut self) -> Result<T, Fault> {
        T::deserialize(self)
    }

    #[inline]
    fn expect(&mut self, wanted: u8) -> Result<(), Fault> {
        match self.bytes.byte()? {
            stored if stored == wanted => Ok(()),
            stored => Err(mismatch(stored, wanted)),
        }
    }

    fn items<V: Visitor<'de>>(&mut self, tag: u8, visitor: V) -> Result<V::Value, Fault> {
        self.expect(tag)?;
        let mut items = Contents { reader: self, index: 0, key: None };
        let value = visitor.visit_seq(&mut items)?;
        items.finish().map(|()| value)
    }

    fn variant_name(&mut self) -> Result<&'de str, Fault> {
        self.expect(tag::VARIANT)?;
        let name = self.names.get(self.bytes.varint()?)?;
        self.bytes.varint()?;
        Ok(name)
    }

    /// Serde buffers what `flatten`, `tag` and `untagged` hold, and then reads the buffer as if it
    /// were a text format. So the engine's scalars must go into it in their text forms.
    fn scalar_for_buffer<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Fault> {
        let Value::Scalar(scalar) = self.bytes.node(self.names)?.value() else {
            return Err(Fault::new("expected a plain value"));
        };
        match scalar {
            Scalar::Unit => visitor.visit_unit(),
            Scalar::None => visitor.visit_none(),
            Scalar::Bool(value) => visitor.visit_bool(value),
            Scalar::Unsigned(value) => match u64::try_from(value) {
                Ok(narrow) => visitor.visit_u64(narrow),
                Err(_) => visitor.visit_u128(value),
            },
            Scalar::Signed(value) => match i64::try_from(value) {
                Ok(narrow) => visitor.visit_i64(narrow),
                Err(_) => visitor.visit_i128(value),
            },
            Scalar::Char(value) => visitor.visit_char(value),
            Scalar::Text(value) => visitor.visit_borrowed_str(value),
            Scalar::Bytes(value) => visitor.visit_borrowed_bytes(value),
            Scalar::Fx(i64::MIN) => Err(Fault::new("a number is below Fx::MIN")),
            Scalar::Fx(bits) => visitor.visit_string(Fx::from_bits(bits).to_string()),
            Scalar::Angle(bits) => {
                visitor.visit_str(Angle::from_bits(bits).to_string().trim_end_matches('°'))
            }
            Scalar::Color(bits) => visitor.visit_string(Color::from_bits(bits).to_string()),
            Scalar::Layers(bits) => visitor.visit_u32(bits),
            Scalar::Id(bits) => visitor.visit_u64(bits),
            Scalar::Player(index) => visitor.visit_u8(index),
        }
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $integer:ty = $tag:ident,)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.expect(tag::$tag)?;
            visitor.$visit(<$integer>::from_le_bytes(self.bytes.array()?))
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &mut TreeReader<'de> {
    type Error = Fault;

    integers! {
        deserialize_u8 visit_u8 u8 = U8, deserialize_u16 visit_u16 u16 = U16,
        deserialize_u32 visit_u32 u32 = U32, deserialize_u64 visit_u64 u64 = U64,
        deserialize_u128 visit_u128 u128 = U128,
        deserialize_i8 visit_i8 i8 = I8, deserialize_i16 visit_i16 i16 = I16,
        deserialize_i32 visit_i32 i32 = I32, deserialize_i64 visit_i64 i64 = I64,
        deserialize_i128 visit_i128 i128 = I128,
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.bytes.peek()? {
            tag::SOME => self.deserialize_option(visitor),
            tag @ (tag::LIST | tag::TUPLE) => self.items(tag, visitor),
            tag::MAP => self.deserialize_map(visitor),
            tag::STRUCT => self.deserialize_struct("", &[], visitor),
            tag::VARIANT => {
                let name = Some(self.variant_name()?);
                visitor.visit_map(Variant { reader: self, name })
            }
            _ => self.scalar_for_buffer(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.expect(tag::BOOL)?;
        visitor.visit_bool(self.bytes.bool()?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Fault> {
        Err(Fault::float())
    }

    fn deserialize_f64<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Fault> {
        Err(Fault::float())
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.expect(tag::CHAR)?;
        visitor.visit_char(self.bytes.char()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.expect(tag::TEXT)?;
        visitor.visit_borrowed_str(self.bytes.text()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.expect(tag::BYTES)?;
        visitor.visit_borrowed_bytes(self.bytes.sized()?)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.bytes.take_if(tag::NONE) {
            return visitor.visit_none();
        }
        self.expect(tag::SOME)?;
        visitor.visit_some(self)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.expect(tag::UNIT)?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        de::VariantAccess::unit_variant(self)?;
        visitor.visit_unit()
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        use de::IntoDeserializer;
        // An integer that became an `Fx` must be refused, not read as bits.
        let Some((own_tag, bits_tag)) = tag::of_newtype(name) else {
            return visitor.visit_newtype_struct(self);
        };
        self.expect(own_tag)?;
        let bytes = &mut self.bytes;
        match bits_tag {
            tag::U8 => visitor.visit_newtype_struct(bytes.byte()?.into_deserializer()),
            tag::U32 => {
                visitor.visit_newtype_struct(u32::from_le_bytes(bytes.array()?).into_deserializer())
            }
            tag::U64 => {
                visitor.visit_newtype_struct(u64::from_le_bytes(bytes.array()?).into_deserializer())
            }
            _ => {
                visitor.visit_newtype_struct(i64::from_le_bytes(bytes.array()?).into_deserializer())
            }
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.items(tag::LIST, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        self.items(tag::TUPLE, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.items(tag::TUPLE, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.expect(tag::MAP)?;
        let mut entries = Contents { reader: self, index: 0, key: None };
        let value = visitor.visit_map(&mut entries)?;
        entries.finish().map(|()| value)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        // A marker that has gained its first field.
        if self.bytes.take_if(tag::UNIT) {
            return visitor.visit_map(MapDeserializer::new(std::iter::empty::<(&str, ())>()));
        }
        self.expect(tag::STRUCT)?;
        let mut fields = Fields(Contents { reader: self, index: 0, key: None });
        let value = visitor.visit_map(&mut fields)?;
        fields.0.finish().map(|()| value)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(self)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_any(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.bytes.node(self.names)?;
        visitor.visit_unit()
    }
}

/// The inside of a list, a tuple or a map. It gives no size hint, so nothing is reserved on trust.
struct Contents<'a, 'de> {
    reader: &'a mut TreeReader<'de>,
    index: usize,
    /// The name of the value that comes next, if it has one.
    key: Option<&'de str>,
}

impl<'de> Contents<'_, 'de> {
    #[inline]
    fn has_ended(&self) -> Result<bool, Fault> {
        Ok(self.reader.bytes.peek()? == tag::END)
    }

    #[inline]
    fn value<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.index += 1;
        seed.deserialize(&mut *self.reader).map_err(|fault| self.locate(fault))
    }

    #[cold]
    fn locate(&self, fault: Fault) -> Fault {
        match self.key {
            Some(key) => fault.in_key(key),
            None => fault.at_index(self.index - 1),
        }
    }

    #[inline]
    fn finish(self) -> Result<(), Fault> {
        if self.reader.bytes.take_if(tag::END) {
            return Ok(());
        }
        Err(Fault::new(format!("the snapshot has more items than the game's {}", self.index)))
    }
}

impl<'de> de::SeqAccess<'de> for Contents<'_, 'de> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        if self.has_ended()? { Ok(None) } else { self.value(seed).map(Some) }
    }
}

impl<'de> de::MapAccess<'de> for Contents<'_, 'de> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        if self.has_ended()? {
            return Ok(None);
        }
        let mut ahead = self.reader.bytes;
        self.key = ahead.take_if(tag::TEXT).then(|| ahead.text()).transpose()?;
        seed.deserialize(&mut *self.reader).map(Some).map_err(|fault| fault.at_index(self.index))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.value(seed)
    }
}

/// The inside of a struct.
struct Fields<'a, 'de>(Contents<'a, 'de>);

impl<'de> de::MapAccess<'de> for Fields<'_, 'de> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        while !self.0.has_ended()? {
            let reader = &mut *self.0.reader;
            let name = reader.names.get(reader.bytes.varint()?)?;
            if !reader.bytes.take_if(tag::SKIPPED) {
                self.0.key = Some(name);
                return seed.deserialize(BorrowedStrDeserializer::new(name)).map(Some);
            }
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.0.value(seed)
    }
}

/// A variant as a map of one entry, which is how serde buffers one.
struct Variant<'a, 'de> {
    reader: &'a mut TreeReader<'de>,
    name: Option<&'de str>,
}

impl<'de> de::MapAccess<'de> for Variant<'_, 'de> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.name
            .take()
            .map(|name| seed.deserialize(BorrowedStrDeserializer::new(name)))
            .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(&mut *self.reader)
    }
}

impl<'de> de::EnumAccess<'de> for &mut TreeReader<'de> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        let name = BorrowedStrDeserializer::<Fault>::new(self.variant_name()?);
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for &mut TreeReader<'de> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        match self.bytes.peek()? {
            // It has dropped its last field.
            tag::STRUCT => self.read::<IgnoredAny>().map(drop),
            _ => self.expect(tag::UNIT),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        self.items(tag::TUPLE, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        de::Deserializer::deserialize_struct(self, "", fields, visitor)
    }
}
