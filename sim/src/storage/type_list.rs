//! A list of types, in which one is found without a search.

use std::any::TypeId;
use std::hash::{Hash, Hasher};

const BUCKETS: usize = 256;
/// In a bucket that no type has, or that several share.
const SEARCH: u8 = u8::MAX;

#[derive(Clone)]
pub(super) struct TypeList {
    types: Vec<TypeId>,
    /// The place of the one type in each bucket. It differs between builds, and shows in no result.
    places: [u8; BUCKETS],
}

impl Default for TypeList {
    fn default() -> Self {
        Self { types: Vec::new(), places: [SEARCH; BUCKETS] }
    }
}

impl TypeList {
    pub(super) fn as_slice(&self) -> &[TypeId] {
        &self.types
    }

    pub(super) fn push(&mut self, new: TypeId) {
        let is_shared = self.types.iter().any(|&other| bucket(other) == bucket(new));
        let place = u8::try_from(self.types.len()).ok().filter(|_| !is_shared);
        self.places[bucket(new)] = place.unwrap_or(SEARCH);
        self.types.push(new);
    }

    #[inline]
    pub(super) fn place_of(&self, wanted: TypeId) -> Option<usize> {
        let place = self.only_place_for(wanted);
        (self.types.get(place) == Some(&wanted)).then_some(place)
    }

    /// Where a type is, if it is in the list at all. Otherwise this may be any number.
    #[inline(always)]
    pub(super) fn only_place_for(&self, wanted: TypeId) -> usize {
        match self.places[bucket(wanted)] {
            SEARCH => self.search(wanted),
            place => place.into(),
        }
    }

    #[cold]
    fn search(&self, wanted: TypeId) -> usize {
        self.types.iter().position(|&other| other == wanted).unwrap_or(usize::MAX)
    }
}

/// A constant, where the compiler knows the type.
#[inline(always)]
fn bucket(type_id: TypeId) -> usize {
    /// A `TypeId` is a hash already.
    struct LowByte(u8);

    impl Hasher for LowByte {
        #[inline(always)]
        fn write(&mut self, bytes: &[u8]) {
            self.0 ^= bytes.first().copied().unwrap_or_default();
        }

        fn finish(&self) -> u64 {
            self.0.into()
        }
    }

    let mut hasher = LowByte(0);
    type_id.hash(&mut hasher);
    hasher.0.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Twenty times as many types as are given.
    macro_rules! arrays_of {
        ($($item:ty)*) => { [$(arrays_of!(@ $item; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19)),*].concat() };
        (@ $item:ty; $($length:literal)*) => { [$(TypeId::of::<[$item; $length]>()),*] };
    }

    #[test]
    fn every_type_is_found_and_no_other_even_when_there_are_more_than_buckets() {
        let all = arrays_of!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize bool char String);
        assert!(all.len() > BUCKETS);
        let mut list = TypeList::default();
        for (count, &new) in all.iter().enumerate() {
            for (place, &wanted) in all.iter().enumerate() {
                assert_eq!(list.place_of(wanted), (place < count).then_some(place));
            }
            list.push(new);
        }
    }
}
