//! Numbers, checked against `f64`, `i128` and the generator's published outputs.

mod angles;
mod easing;
mod generator;
mod numbers;
mod vectors;

use ratchet_sim::{Fx, Rng};

/// The ends of the range, the smallest steps, and then numbers of every size.
fn samples(seed: u64, count: usize) -> Vec<Fx> {
    let mut rng = Rng::new(seed);
    let edges = [0, 1, 2, 1 << 31, (1 << 32) - 1, 1 << 32, 1 << 62, i64::MAX - 1, i64::MAX];
    let random = std::iter::repeat_with(|| rng.next_u64() as i64 >> rng.range(0..63));
    let signed = edges.into_iter().flat_map(|bits| [bits, -bits]);
    signed.chain(random).take(count).map(Fx::from_bits).collect()
}

fn float(number: Fx) -> f64 {
    number.to_bits() as f64 / 4_294_967_296.0
}
