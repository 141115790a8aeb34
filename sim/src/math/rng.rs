//! Random numbers.

use super::{Angle, Fx};
use serde::{Deserialize, Deserializer, Serialize, de};
use std::ops::{Range, RangeInclusive};

/// A random generator that is part of the state: xoshiro256++, seeded through SplitMix64.
///
/// Every draw is unbiased, and the same on every machine and in every release.
///
/// ```
/// # use ratchet_sim::{Rng, fx};
/// let mut rng = Rng::new(7);
/// let die = rng.range(1..=6);
/// let drift = rng.range(fx!(-0.5)..fx!(0.5));
/// assert!((1..=6).contains(&die) && drift.abs() <= fx!(0.5));
/// assert_eq!(Rng::new(7).range(1..=6), die);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng {
    #[serde(deserialize_with = "working_state")]
    state: [u64; 4],
}

/// From all zeros the generator gives zero for ever, and an unbiased draw would never end.
fn working_state<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[u64; 4], D::Error> {
    match <[u64; 4]>::deserialize(deserializer)? {
        [0, 0, 0, 0] => Err(de::Error::custom("a random generator's state is all zeros")),
        state => Ok(state),
    }
}

impl Rng {
    /// The generator of a seed. Every seed is as good as any other.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of a seed's unrelated generators. Each takes the next four outputs of SplitMix64.
    pub(crate) fn stream(seed: u64, stream: u64) -> Self {
        const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut counter = seed.wrapping_add(GAMMA.wrapping_mul(stream).wrapping_mul(4));
        let state = [(); 4].map(|()| {
            counter = counter.wrapping_add(GAMMA);
            let mixed = (counter ^ (counter >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            mixed ^ (mixed >> 31)
        });
        Self { state }
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        let [a, b, c, d] = self.state;
        self.state = [a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 17), (d ^ b).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// A number from `a..b` or `a..=b`, of `i32`, `u32` or [`Fx`].
    ///
    /// # Panics
    /// If the range is empty.
    #[inline]
    #[track_caller]
    pub fn range<T>(&mut self, range: impl RandomRange<T>) -> T {
        range.draw(self)
    }

    /// True with this probability: never at 0, and always at 1. Write `fx!(0.3)` or
    /// `Fx::ratio(1, 3)`. It takes no integer, since `30` would be always and `1 / 3` never:
    ///
    /// ```compile_fail,E0308
    /// ratchet_sim::Rng::new(7).chance(1 / 3);
    /// ```
    #[inline]
    pub fn chance(&mut self, probability: Fx) -> bool {
        Fx::from_bits((self.next_u64() >> 32) as i64) < probability
    }

    /// Any direction.
    #[inline]
    pub fn angle(&mut self) -> Angle {
        Angle::from_bits((self.next_u64() >> 32) as u32)
    }

    /// One of the items.
    ///
    /// # Panics
    /// If there are none.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        self.try_pick(items).expect("Rng::pick needs at least one item; try_pick takes none")
    }

    /// One of the items, if there are any.
    pub fn try_pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len() as u64) as usize].clone())
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// Lemire's method: the high half of a product, drawn again in the rare uneven cases.
    #[inline]
    fn below(&mut self, count: u64) -> u64 {
        loop {
            let product = u128::from(self.next_u64()) * u128::from(count);
            let low = product as u64;
            if low >= count || low >= count.wrapping_neg() % count {
                return (product >> 64) as u64;
            }
        }
    }

    /// Both ends are included. `low` is never `i64::MIN`, so the count fits.
    #[inline]
    fn between(&mut self, low: i64, high: i64) -> i64 {
        low.wrapping_add_unsigned(self.below(high.abs_diff(low) + 1))
    }
}

/// What [`Rng::range`] takes: `a..b` or `a..=b` of `i32`, `u32` or [`Fx`].
///
/// `usize` is left out because its size differs between machines. Use [`Rng::pick`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a range of `i32`, `u32` or `Fx`",
    note = "for an item of a list, use `rng.pick(&list)`; for a fraction, write `fx!(0.5)..fx!(2)`"
)]
pub trait RandomRange<T>: sealed::Draw<T> {}

mod sealed {
    pub trait Draw<T> {
        fn draw(self, rng: &mut super::Rng) -> T;
    }
}

macro_rules! random_ranges {
    ($($number:ty: $to_bits:expr, $from_bits:expr;)*) => {$(
        impl RandomRange<$number> for Range<$number> {}
        impl RandomRange<$number> for RangeInclusive<$number> {}

        impl sealed::Draw<$number> for Range<$number> {
            #[inline]
            #[track_caller]
            fn draw(self, rng: &mut Rng) -> $number {
                assert!(!self.is_empty(), "Rng::range of {self:?}, which is empty");
                $from_bits(rng.between($to_bits(self.start), $to_bits(self.end) - 1))
            }
        }

        impl sealed::Draw<$number> for RangeInclusive<$number> {
            #[inline]
            #[track_caller]
            fn draw(self, rng: &mut Rng) -> $number {
                assert!(!self.is_empty(), "Rng::range of {self:?}, which is empty");
                $from_bits(rng.between($to_bits(*self.start()), $to_bits(*self.end())))
            }
        }
    )*};
}
random_ranges! {
    i32: i64::from, |bits| bits as i32;
    u32: i64::from, |bits| bits as u32;
    Fx: Fx::to_bits, Fx::from_bits;
}
