//! The canonical encoding: little-endian, fixed-width, with no names. It is only ever hashed.

use serde::ser::{self, Serialize};
use std::{any, fmt, mem};

/// Why encoding stopped. It carries no detail, so that the hot path stays in registers: the named
/// tree refuses the same values, and says where they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// The value does not fit the buffer.
    Full,
    /// The value may not be in state.
    Forbidden,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "the value takes more than 1 GB",
            Self::Forbidden => "the value cannot be serialized",
        })
    }
}

impl std::error::Error for Refusal {}

impl ser::Error for Refusal {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Forbidden
    }
}

/// Whether `T` is a `HashMap` or a `HashSet`, whose order a restore does not keep.
#[inline(always)]
pub(super) fn has_hash_order<T>() -> bool {
    any::type_name::<T>().starts_with("&std::collections::hash::")
}

/// Stands for a field that `skip_serializing_if` left out. A field that is there has no mark, so
/// this one is long enough that no value is taken for it by chance.
const SKIPPED: [u8; 8] = *b"\xffskipped";

/// Writes into the unused end of a buffer.
pub(super) struct Encoder<'buffer> {
    pub(super) rest: &'buffer mut [u8],
}

type Done = Result<(), Refusal>;

impl<'buffer> Encoder<'buffer> {
    #[inline(always)]
    fn reserve<const N: usize>(&mut self) -> Result<&'buffer mut [u8; N], Refusal> {
        let (head, rest) =
            mem::take(&mut self.rest).split_first_chunk_mut().ok_or(Refusal::Full)?;
        self.rest = rest;
        Ok(head)
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, bytes: [u8; N]) -> Done {
        *self.reserve()? = bytes;
        Ok(())
    }
}

macro_rules! integers {
    ($($method:ident $integer:ty,)*) => {$(
        #[inline(always)]
        fn $method(self, value: $integer) -> Done {
            self.put(value.to_le_bytes())
        }
    )*};
}

impl<'encoder, 'buffer> ser::Serializer for &'encoder mut Encoder<'buffer> {
    type Ok = ();
    type Error = Refusal;
    type SerializeSeq = Counted<'encoder, 'buffer>;
    type SerializeMap = Counted<'encoder, 'buffer>;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers! {
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64,
        serialize_u128 u128, serialize_i8 i8, serialize_i16 i16, serialize_i32 i32,
        serialize_i64 i64, serialize_i128 i128,
    }

    #[inline(always)]
    fn is_human_readable(&self) -> bool {
        false
    }

    #[inline(always)]
    fn serialize_bool(self, value: bool) -> Done {
        self.put([value.into()])
    }

    fn serialize_f32(self, _: f32) -> Done {
        Err(Refusal::Forbidden)
    }

    fn serialize_f64(self, _: f64) -> Done {
        Err(Refusal::Forbidden)
    }

    #[inline(always)]
    fn serialize_char(self, value: char) -> Done {
        self.serialize_u32(value.into())
    }

    #[inline]
    fn serialize_str(self, value: &str) -> Done {
        self.serialize_bytes(value.as_bytes())
    }

    #[inline]
    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.serialize_u32(u32::try_from(value.len()).map_err(|_| Refusal::Full)?)?;
        self.rest.split_off_mut(..value.len()).ok_or(Refusal::Full)?.copy_from_slice(value);
        Ok(())
    }

    #[inline(always)]
    fn serialize_none(self) -> Done {
        self.put([0])
    }

    #[inline(always)]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.put([1])?;
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_unit(self) -> Done {
        Ok(())
    }

    #[inline(always)]
    fn serialize_unit_struct(self, _: &'static str) -> Done {
        Ok(())
    }

    #[inline(always)]
    fn serialize_unit_variant(self, _: &'static str, index: u32, _: &'static str) -> Done {
        self.serialize_u32(index)
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Done {
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        value: &T,
    ) -> Done {
        self.serialize_u32(index)?;
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq, Refusal> {
        Ok(Counted { slot: self.reserve()?, count: 0, encoder: self })
    }

    #[inline(always)]
    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Refusal> {
        self.serialize_seq(None)
    }

    #[inline(always)]
    fn serialize_tuple(self, _: usize) -> Result<Self, Refusal> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Self, Refusal> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, Refusal> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_tuple_variant(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self, Refusal> {
        self.serialize_u32(index)?;
        Ok(self)
    }

    #[inline(always)]
    fn serialize_struct_variant(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self, Refusal> {
        self.serialize_u32(index)?;
        Ok(self)
    }

    #[inline]
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Done {
        if has_hash_order::<I>() {
            return Err(Refusal::Forbidden);
        }
        let mut list = self.serialize_seq(None)?;
        for item in items {
            ser::SerializeSeq::serialize_element(&mut list, &item)?;
        }
        ser::SerializeSeq::end(list)
    }

    #[inline]
    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Done {
        // A map encodes as a list of pairs.
        self.collect_seq(entries)
    }
}

/// A list or a map. Its count goes in front when it ends, as serde may not know it at the start.
pub(super) struct Counted<'encoder, 'buffer> {
    encoder: &'encoder mut Encoder<'buffer>,
    slot: &'buffer mut [u8; 4],
    count: u32,
}

impl ser::SerializeSeq for Counted<'_, '_> {
    type Ok = ();
    type Error = Refusal;

    #[inline(always)]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.count = self.count.wrapping_add(1);
        value.serialize(&mut *self.encoder)
    }

    #[inline(always)]
    fn end(self) -> Done {
        *self.slot = self.count.to_le_bytes();
        Ok(())
    }
}

impl ser::SerializeMap for Counted<'_, '_> {
    type Ok = ();
    type Error = Refusal;

    #[inline(always)]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        ser::SerializeSeq::serialize_element(self, key)
    }

    #[inline(always)]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(&mut *self.encoder)
    }

    #[inline(always)]
    fn end(self) -> Done {
        ser::SerializeSeq::end(self)
    }
}

macro_rules! tuples {
    ($($kind:ident $method:ident,)*) => {$(
        impl ser::$kind for &mut Encoder<'_> {
            type Ok = ();
            type Error = Refusal;

            #[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
                value.serialize(&mut **self)
            }

            #[inline(always)]
            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

tuples! {
    SerializeTuple serialize_element,
    SerializeTupleStruct serialize_field,
    SerializeTupleVariant serialize_field,
}

macro_rules! structs {
    ($($kind:ident),*) => {$(
        impl ser::$kind for &mut Encoder<'_> {
            type Ok = ();
            type Error = Refusal;

            #[inline(always)]
            fn serialize_field<T: Serialize + ?Sized>(
                &mut self,
                _: &'static str,
                value: &T,
            ) -> Done {
                value.serialize(&mut **self)
            }

            #[inline(always)]
            fn skip_field(&mut self, _: &'static str) -> Done {
                self.put(SKIPPED)
            }

            #[inline(always)]
            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);
