//! A value as a short, flat list of numbers, from which a search can tell states apart.
//!
//! ```text
//! struct { level: 2, at: Vec2(8, 40), doors: [true, false, true] }
//!
//! level         Number  2
//! at            Place   (8, 40)
//! doors         Number  3, the length
//! doors[..]     Flag    2, the sum, with a pattern that tells which two
//! ```

mod parts;

use super::Refusal;
use parts::Parts;
use serde::ser::{self, Serialize};

/// Of a longer list only the length and this many items are read, which bounds the cost.
const MOST_ITEMS: usize = 1024;
/// A longer tuple or array is read as a list.
const MOST_TUPLE_FIELDS: usize = 4;

/// What a [`Reading`] was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// An enum's variant.
    Choice,
    /// A `bool`, or whether an `Option` is `Some`.
    Flag,
    /// An integer, a length, or the whole part of an `Fx`.
    Number,
    /// How many entities have a component.
    Count,
    /// A pair of coordinates.
    Place,
    /// Something that has only a pattern, such as text.
    Pattern,
}

/// One field, or the same field of all the items of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The same in every state that has this field.
    pub key: u64,
    /// What it was made from.
    pub sort: Sort,
    /// The value, or the sum of the items' values. For a place, see [`Self::place`].
    pub amount: i64,
    /// A hash of the items' values. It is 0 for a lone value.
    pub pattern: u64,
    /// Whether it is in the game's own struct, and not in the World.
    pub is_of_game: bool,
}

impl Reading {
    /// The coordinates of a [`Sort::Place`].
    pub fn place(&self) -> [i32; 2] {
        [(self.amount >> 32) as i32, self.amount as i32]
    }
}

/// Folds a value into a hash. It is quick, and the same on every machine.
#[inline]
pub fn mix(hash: u64, value: u64) -> u64 {
    let mixed = (hash.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ mixed >> 29
}

/// Appends readings. A key is made from the numbers of the fields that lead to the value.
pub(crate) struct Reader<'a> {
    pub readings: &'a mut Vec<Reading>,
    /// Where to put each piece of text, if it is wanted.
    pub texts: Option<&'a mut Vec<String>>,
    /// Where the entity with these bits for its id is.
    pub locate: &'a dyn Fn(u64) -> Option<[i32; 2]>,
    pub is_of_game: bool,
    /// How many values have been read.
    pub values: u32,
    key: u64,
    /// Within a list, the first of the readings that its items are summed into.
    list_start: Option<usize>,
    /// The name of the newtype that the next integer is in.
    newtype: Newtype,
}

#[derive(Clone, Copy)]
enum Newtype {
    None,
    Fx,
    Angle,
    Id,
}

type Done = Result<(), Refusal>;

impl<'a> Reader<'a> {
    /// Only `explore` reads so, and it runs on the desktop. A web page must not pay for it in size.
    pub(crate) const IS_USED: bool = !cfg!(target_family = "wasm");

    pub fn new(
        readings: &'a mut Vec<Reading>,
        locate: &'a dyn Fn(u64) -> Option<[i32; 2]>,
    ) -> Self {
        let (texts, list_start, newtype) = (None, None, Newtype::None);
        Self { readings, texts, locate, is_of_game: true, values: 0, key: 0, list_start, newtype }
    }

    /// Reads a value under this key. One that cannot be serialized is read as far as it goes.
    pub fn read(&mut self, key: u64, value: &impl Serialize) {
        (self.key, self.list_start) = (key, None);
        _ = value.serialize(self);
    }

    /// Reads values as the items of one list, without its length.
    pub fn read_each(&mut self, key: u64, values: &[impl Serialize]) {
        self.list_start = Some(self.readings.len());
        for value in values {
            self.key = key;
            _ = value.serialize(&mut *self);
        }
        self.list_start = None;
    }

    pub fn push(&mut self, key: u64, sort: Sort, amount: i64, pattern: u64) {
        self.readings.push(Reading { key, sort, amount, pattern, is_of_game: self.is_of_game });
    }

    pub fn push_place(&mut self, key: u64, place: [i32; 2]) {
        self.push(key, Sort::Place, pack(place), 0);
    }

    fn put(&mut self, sort: Sort, amount: i64, pattern: u64) -> Done {
        self.values += 1;
        let Some(start) = self.list_start else {
            self.push(self.key, sort, amount, pattern);
            return Ok(());
        };
        let item = pattern ^ amount.cast_unsigned();
        match self.readings[start..].iter_mut().find(|sum| sum.key == self.key) {
            Some(sum) => {
                (sum.amount, sum.pattern) =
                    (sum.amount.wrapping_add(amount), mix(sum.pattern, item))
            }
            None => self.push(self.key, sort, amount, mix(0, item)),
        }
        Ok(())
    }

    fn integer(&mut self, number: i64) -> Done {
        match std::mem::replace(&mut self.newtype, Newtype::None) {
            Newtype::None => self.put(Sort::Number, number, 0),
            Newtype::Fx => self.put(Sort::Number, number >> 32, 0),
            Newtype::Angle => self.put(Sort::Number, number >> 28, 0),
            // An id's number is an accident, but where its entity stands is not.
            Newtype::Id => match ((self.locate)(number.cast_unsigned()), self.list_start) {
                (Some(place), None) => self.put(Sort::Place, pack(place), 0),
                (Some(place), Some(_)) => self.put(Sort::Pattern, 0, pack(place).cast_unsigned()),
                (None, _) => Ok(()),
            },
        }
    }

    /// Reads which variant this is, and goes on to its fields.
    fn enter(&mut self, sort: Sort, index: u32) -> Done {
        self.put(sort, index.into(), 0)?;
        self.key = mix(!self.key, index.into());
        Ok(())
    }
}

fn pack([x, y]: [i32; 2]) -> i64 {
    i64::from(x) << 32 | i64::from(y.cast_unsigned())
}

macro_rules! integers {
    ($($method:ident $integer:ty,)*) => {$(
        fn $method(self, value: $integer) -> Done {
            self.integer(value as i64)
        }
    )*};
}

impl<'r, 'a> ser::Serializer for &'r mut Reader<'a> {
    type Ok = ();
    type Error = Refusal;
    type SerializeSeq = Parts<'r, 'a>;
    type SerializeMap = Parts<'r, 'a>;
    type SerializeTuple = Parts<'r, 'a>;
    type SerializeTupleStruct = Parts<'r, 'a>;
    type SerializeTupleVariant = Parts<'r, 'a>;
    type SerializeStruct = Parts<'r, 'a>;
    type SerializeStructVariant = Parts<'r, 'a>;

    integers! {
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64,
        serialize_u128 u128, serialize_i8 i8, serialize_i16 i16, serialize_i32 i32,
        serialize_i64 i64, serialize_i128 i128, serialize_char char,
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_bool(self, value: bool) -> Done {
        self.put(Sort::Flag, value.into(), 0)
    }

    fn serialize_f32(self, _: f32) -> Done {
        Err(Refusal::Forbidden)
    }

    fn serialize_f64(self, _: f64) -> Done {
        Err(Refusal::Forbidden)
    }

    fn serialize_str(self, value: &str) -> Done {
        self.texts.iter_mut().for_each(|texts| texts.push(value.to_owned()));
        self.serialize_bytes(value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.put(Sort::Number, value.len() as i64, 0)?;
        self.key = !self.key;
        self.put(
            Sort::Pattern,
            0,
            value.iter().take(MOST_ITEMS).map(|&byte| byte.into()).fold(1, mix),
        )
    }

    fn serialize_none(self) -> Done {
        self.enter(Sort::Flag, 0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.enter(Sort::Flag, 1)?;
        value.serialize(self)
    }

    fn serialize_unit(self) -> Done {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Done {
        Ok(())
    }

    fn serialize_unit_variant(self, _: &'static str, index: u32, _: &'static str) -> Done {
        self.enter(Sort::Choice, index)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Done {
        self.newtype = match name {
            "ratchet.Fx" => Newtype::Fx,
            "ratchet.Angle" => Newtype::Angle,
            "ratchet.Id" => Newtype::Id,
            _ => Newtype::None,
        };
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        value: &T,
    ) -> Done {
        self.enter(Sort::Choice, index)?;
        value.serialize(self)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Parts<'r, 'a>, Refusal> {
        self.put(Sort::Number, length.unwrap_or(0) as i64, 0)?;
        Ok(Parts::new(self, true))
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Parts<'r, 'a>, Refusal> {
        self.serialize_seq(length)
    }

    fn serialize_tuple(self, length: usize) -> Result<Parts<'r, 'a>, Refusal> {
        Ok(Parts::new(self, length > MOST_TUPLE_FIELDS))
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Parts<'r, 'a>, Refusal> {
        Ok(Parts::new(self, false))
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Parts<'r, 'a>, Refusal> {
        Ok(Parts::new(self, false))
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Parts<'r, 'a>, Refusal> {
        self.enter(Sort::Choice, index)?;
        Ok(Parts::new(self, false))
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Parts<'r, 'a>, Refusal> {
        self.serialize_tuple_variant(name, index, variant, length)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Done {
        let items = items.into_iter();
        let mut list = self.serialize_seq(Some(items.size_hint().0))?;
        items.take(MOST_ITEMS).try_for_each(|item| list.part(&item))?;
        list.finish()
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Done {
        self.collect_seq(entries)
    }
}
