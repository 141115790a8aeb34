//! Writes any serde type as a named tree.

use super::canonical::has_hash_order;
use super::names::Numbering;
use super::{Fault, MOST_BYTES, MOST_DEPTH, Names, tag};
use serde::ser::{self, Serialize};

/// Appends values to a buffer, and gathers the names that they use.
pub(crate) struct TreeWriter {
    pub(crate) bytes: Vec<u8>,
    numbering: Numbering,
    depth: usize,
}

type Done = Result<(), Fault>;

impl TreeWriter {
    pub(crate) fn new() -> Self {
        Self { bytes: Vec::new(), numbering: Numbering::new(), depth: 0 }
    }

    /// Appends one value.
    pub(crate) fn write(&mut self, value: &impl Serialize) -> Done {
        self.depth = 0;
        value.serialize(&mut *self)?;
        self.check_size(0)
    }

    pub(crate) fn finish(self) -> (Names, Vec<u8>) {
        (self.numbering.names, self.bytes)
    }

    #[inline]
    fn check_size(&self, more_bytes: usize) -> Done {
        if self.bytes.len().saturating_add(more_bytes) > MOST_BYTES {
            return Err(Fault::new("the snapshot would take more than 1 GB"));
        }
        Ok(())
    }

    #[inline]
    fn scalar<const N: usize>(&mut self, tag: u8, bytes: [u8; N]) -> Done {
        self.bytes.push(tag);
        self.bytes.extend_from_slice(&bytes);
        Ok(())
    }

    fn sized(&mut self, tag: u8, bytes: &[u8]) -> Done {
        self.check_size(bytes.len())?;
        self.scalar(tag, (bytes.len() as u32).to_le_bytes())?;
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    #[inline]
    fn varint(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    #[inline]
    fn name(&mut self, name: &'static str) -> Done {
        let number = self.numbering.number(name)?;
        self.varint(number);
        Ok(())
    }

    #[inline]
    fn descend(&mut self, tag: u8) -> Done {
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(Fault::new(format!("values are nested more than {MOST_DEPTH} deep")));
        }
        self.scalar(tag, [])
    }

    #[inline]
    fn variant(&mut self, index: u32, name: &'static str) -> Done {
        self.descend(tag::VARIANT)?;
        self.name(name)?;
        self.varint(index);
        Ok(())
    }

    /// `levels` is 2 where the container is a variant's, and closes that as well.
    #[inline]
    fn open(&mut self, tag: u8, levels: usize) -> Result<Container<'_>, Fault> {
        self.descend(tag)?;
        Ok(Container { writer: self, levels, index: 0 })
    }
}

macro_rules! integers {
    ($($method:ident $integer:ty = $tag:ident,)*) => {$(
        #[inline]
        fn $method(self, value: $integer) -> Done {
            self.scalar(tag::$tag, value.to_le_bytes())
        }
    )*};
}

impl<'a> ser::Serializer for &'a mut TreeWriter {
    type Ok = ();
    type Error = Fault;
    type SerializeSeq = Container<'a>;
    type SerializeMap = Container<'a>;
    type SerializeTuple = Container<'a>;
    type SerializeTupleStruct = Container<'a>;
    type SerializeTupleVariant = Container<'a>;
    type SerializeStruct = Container<'a>;
    type SerializeStructVariant = Container<'a>;

    integers! {
        serialize_u8 u8 = U8, serialize_u16 u16 = U16, serialize_u32 u32 = U32,
        serialize_u64 u64 = U64, serialize_u128 u128 = U128,
        serialize_i8 i8 = I8, serialize_i16 i16 = I16, serialize_i32 i32 = I32,
        serialize_i64 i64 = I64, serialize_i128 i128 = I128,
    }

    #[inline]
    fn is_human_readable(&self) -> bool {
        false
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Done {
        self.scalar(tag::BOOL, [value.into()])
    }

    fn serialize_f32(self, _: f32) -> Done {
        Err(Fault::float())
    }

    fn serialize_f64(self, _: f64) -> Done {
        Err(Fault::float())
    }

    fn serialize_char(self, value: char) -> Done {
        self.scalar(tag::CHAR, u32::from(value).to_le_bytes())
    }

    fn serialize_str(self, value: &str) -> Done {
        self.sized(tag::TEXT, value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.sized(tag::BYTES, value)
    }

    #[inline]
    fn serialize_none(self) -> Done {
        self.scalar(tag::NONE, [])
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.descend(tag::SOME)?;
        value.serialize(&mut *self)?;
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn serialize_unit(self) -> Done {
        self.scalar(tag::UNIT, [])
    }

    fn serialize_unit_struct(self, _: &'static str) -> Done {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_unit_variant(self, kind: &'static str, index: u32, name: &'static str) -> Done {
        self.serialize_newtype_variant(kind, index, name, &())
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Done {
        let start = self.bytes.len();
        value.serialize(&mut *self)?;
        if let Some((own_tag, bits_tag)) = tag::of_newtype(name)
            && self.bytes[start] == bits_tag
        {
            self.bytes[start] = own_tag;
        }
        Ok(())
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        index: u32,
        name: &'static str,
        value: &T,
    ) -> Done {
        self.variant(index, name)?;
        value.serialize(&mut *self)?;
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Container<'a>, Fault> {
        self.open(tag::LIST, 1)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Container<'a>, Fault> {
        self.open(tag::MAP, 1)
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Container<'a>, Fault> {
        self.open(tag::TUPLE, 1)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Container<'a>, Fault> {
        self.open(tag::TUPLE, 1)
    }

    #[inline]
    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Container<'a>, Fault> {
        self.open(tag::STRUCT, 1)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        index: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Container<'a>, Fault> {
        self.variant(index, name)?;
        self.open(tag::TUPLE, 2)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        index: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Container<'a>, Fault> {
        self.variant(index, name)?;
        self.open(tag::STRUCT, 2)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Done {
        if has_hash_order::<I>() {
            return Err(Fault::hash_order());
        }
        let mut list = self.open(tag::LIST, 1)?;
        items.into_iter().try_for_each(|item| list.item(&item))?;
        list.close()
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Done {
        if has_hash_order::<I>() {
            return Err(Fault::hash_order());
        }
        let mut map = self.open(tag::MAP, 1)?;
        for (key, value) in entries {
            ser::SerializeMap::serialize_entry(&mut map, &key, &value)?;
        }
        map.close()
    }
}

/// An open list, tuple, map or struct.
pub(crate) struct Container<'a> {
    writer: &'a mut TreeWriter,
    levels: usize,
    index: usize,
}

impl Container<'_> {
    #[inline]
    fn item<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(&mut *self.writer).map_err(|fault| fault.at_index(self.index))?;
        self.index += 1;
        self.writer.check_size(0)
    }

    #[inline]
    fn close(self) -> Done {
        self.writer.depth -= self.levels;
        self.writer.scalar(tag::END, [])
    }
}

macro_rules! sequences {
    ($($kind:ident $method:ident,)*) => {$(
        impl ser::$kind for Container<'_> {
            type Ok = ();
            type Error = Fault;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
                self.item(value)
            }

            #[inline]
            fn end(self) -> Done {
                self.close()
            }
        }
    )*};
}

sequences! {
    SerializeSeq serialize_element,
    SerializeTuple serialize_element,
    SerializeTupleStruct serialize_field,
    SerializeTupleVariant serialize_field,
}

impl ser::SerializeMap for Container<'_> {
    type Ok = ();
    type Error = Fault;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        key.serialize(&mut *self.writer).map_err(|fault| fault.at_index(self.index))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.item(value)
    }

    // A flattened struct comes as a map from its field names, so a fault is named by a text key.
    fn serialize_entry<K: Serialize + ?Sized, V: Serialize + ?Sized>(
        &mut self,
        key: &K,
        value: &V,
    ) -> Done {
        let key_start = self.writer.bytes.len();
        self.serialize_key(key)?;
        let key_end = self.writer.bytes.len();
        if let Err(fault) = value.serialize(&mut *self.writer) {
            return Err(match &self.writer.bytes[key_start..key_end] {
                [tag::TEXT, _, _, _, _, key @ ..] => fault.in_key(&String::from_utf8_lossy(key)),
                _ => fault.at_index(self.index),
            });
        }
        self.index += 1;
        self.writer.check_size(0)
    }

    fn end(self) -> Done {
        self.close()
    }
}

macro_rules! structs {
    ($($kind:ident),*) => {$(
        impl ser::$kind for Container<'_> {
            type Ok = ();
            type Error = Fault;

            #[inline]
            fn serialize_field<T: Serialize + ?Sized>(
                &mut self,
                name: &'static str,
                value: &T,
            ) -> Done {
                self.writer.name(name)?;
                value.serialize(&mut *self.writer).map_err(|fault| fault.in_field(name))
            }

            fn skip_field(&mut self, name: &'static str) -> Done {
                self.writer.name(name)?;
                self.writer.scalar(tag::SKIPPED, [])
            }

            #[inline]
            fn end(self) -> Done {
                self.close()
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);
