//! Reading the parts of a struct, a tuple or a list.

use super::{Done, Reader, Reading, Refusal, Sort, mix, pack};
use serde::ser::{self, Serialize};

/// The fields of a struct or a tuple, or the items of a list.
pub(crate) struct Parts<'r, 'a> {
    reader: &'r mut Reader<'a>,
    key: u64,
    count: u64,
    is_list: bool,
    awaits_head: bool,
    outer_start: Option<usize>,
    /// The reading of the field before, if that was an x that waits for its y.
    x_at: Option<usize>,
}

impl<'r, 'a> Parts<'r, 'a> {
    pub(super) fn new(reader: &'r mut Reader<'a>, is_list: bool) -> Self {
        let (key, outer_start) = (reader.key, reader.list_start);
        if is_list {
            reader.list_start.get_or_insert(reader.readings.len());
        }
        let awaits_head = is_list && outer_start.is_none();
        Self { reader, key, count: 0, is_list, awaits_head, outer_start, x_at: None }
    }

    pub(super) fn part<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        if std::mem::take(&mut self.awaits_head) {
            self.read_head(value)?;
        }
        self.reader.key = mix(self.key, self.count);
        self.count += u64::from(!self.is_list);
        value.serialize(&mut *self.reader)
    }

    /// The places in a list's first item, which may be a player or the head of a snake.
    fn read_head<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        let reader = &mut *self.reader;
        let at = reader.readings.len();
        (reader.key, reader.list_start) = (mix(self.key, u64::MAX), None);
        value.serialize(&mut *reader)?;
        reader.readings.extract_if(at.., |it| it.sort != Sort::Place).for_each(drop);
        reader.list_start = Some(reader.readings.len());
        Ok(())
    }

    /// Fields named as coordinates are read as a place, be they in a `Vec2`, a `Tile` or the
    /// game's own struct.
    #[inline]
    fn field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Done {
        let at = self.reader.readings.len();
        self.part(value)?;
        let is_x = matches!(name, "x" | "px" | "col" | "column") || name.ends_with("_x");
        let is_y = matches!(name, "y" | "py" | "row") || name.ends_with("_y");
        let x_at = self.x_at.take();
        if (is_x || is_y) && self.reader.list_start.is_none() {
            self.make_place(at, is_x, x_at);
        }
        Ok(())
    }

    fn make_place(&mut self, at: usize, is_x: bool, x_at: Option<usize>) {
        let readings = &mut *self.reader.readings;
        let [Reading { sort: Sort::Number, amount, .. }] = readings[at..] else { return };
        let place = pack(if is_x { [amount as i32, 0] } else { [0, amount as i32] });
        if let Some(x_at) = x_at.filter(|_| !is_x) {
            readings[x_at].amount |= place;
            readings.pop();
        } else {
            (readings[at].sort, readings[at].amount) = (Sort::Place, place);
            self.x_at = is_x.then_some(at);
        }
    }

    pub(super) fn finish(self) -> Done {
        self.reader.list_start = self.outer_start;
        Ok(())
    }
}

macro_rules! parts {
    ($($kind:ident { $($method:ident($($name:ident)?) => $with:ident),* })*) => {$(
        impl ser::$kind for Parts<'_, '_> {
            type Ok = ();
            type Error = Refusal;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(
                &mut self,
                $($name: &'static str,)?
                value: &T,
            ) -> Done {
                self.$with($($name,)? value)
            })*

            fn end(self) -> Done {
                self.finish()
            }
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() => part }
    SerializeMap { serialize_key() => part, serialize_value() => part }
    SerializeTuple { serialize_element() => part }
    SerializeTupleStruct { serialize_field() => part }
    SerializeTupleVariant { serialize_field() => part }
    SerializeStruct { serialize_field(name) => field }
    SerializeStructVariant { serialize_field(name) => field }
}
