//! Sine and arctangent, from tables that the compiler builds with integers alone.
//!
//! Angles here are in units of 2⁻³² of a turn. Each table covers the least range that symmetry
//! allows, which is what makes the symmetries exact.

pub(super) const QUARTER_TURN: u32 = 1 << 30;
pub(super) const HALF_TURN: u32 = 1 << 31;
const EIGHTH_TURN: u32 = 1 << 29;

/// The series are summed with this many bits after the point.
pub(super) const SERIES_BITS: u32 = 60;
/// π × 2⁶⁰
pub(super) const PI: u128 = 0x3243_f6a8_885a_308d;

const SINE_INDEX_BITS: u32 = 10;
const SINE_STEPS: usize = 1 << SINE_INDEX_BITS;
const ARCTANGENT_INDEX_BITS: u32 = 9;
const ARCTANGENT_STEPS: usize = 1 << ARCTANGENT_INDEX_BITS;

/// Bits of the sine over a quarter turn. The spare entry lets the last one be interpolated from.
static SINES: [u64; SINE_STEPS + 2] = {
    let mut table = [1 << 32; SINE_STEPS + 2];
    let mut index = 0;
    while index < SINE_STEPS {
        let sine = sine_series(PI * index as u128 / (2 * SINE_STEPS as u128));
        table[index] = ((sine + (1 << (SERIES_BITS - 33))) >> (SERIES_BITS - 32)) as u64;
        index += 1;
    }
    table
};

/// The angles of slopes from 0 to 1, with a spare entry.
static ARCTANGENTS: [u64; ARCTANGENT_STEPS + 2] = {
    let mut table = [EIGHTH_TURN as u64; ARCTANGENT_STEPS + 2];
    let mut index = 0;
    while index < ARCTANGENT_STEPS {
        let radians = arctangent_series(index as u128, ARCTANGENT_STEPS as u128);
        table[index] = ((radians * HALF_TURN as u128 + PI / 2) / PI) as u64;
        index += 1;
    }
    table
};

/// Taylor's series, for up to a quarter turn.
const fn sine_series(radians: u128) -> u128 {
    let square = (radians * radians) >> SERIES_BITS;
    let (mut sum, mut term, mut power) = (0, radians, 1);
    while term > 0 {
        sum = if power % 4 == 1 { sum + term } else { sum - term };
        term = ((term * square) >> SERIES_BITS) / ((power + 1) * (power + 2));
        power += 2;
    }
    sum
}

/// Euler's series, whose terms at least halve for slopes up to 1.
const fn arctangent_series(rise: u128, run: u128) -> u128 {
    let hypotenuse_squared = rise * rise + run * run;
    let mut term = ((rise * run) << SERIES_BITS) / hypotenuse_squared;
    let (mut sum, mut even) = (0, 2);
    while term > 0 {
        sum += term;
        term = term * even * rise * rise / ((even + 1) * hypotenuse_squared);
        even += 2;
    }
    sum
}

/// Reads a rising table at `position`, whose low `fraction_bits` lie between two entries.
#[inline]
fn interpolate(table: &[u64], position: u64, fraction_bits: u32) -> u64 {
    let index = (position >> fraction_bits) as usize;
    let fraction = position & ((1 << fraction_bits) - 1);
    table[index] + (((table[index + 1] - table[index]) * fraction) >> fraction_bits)
}

/// The bits of the sine.
#[inline]
pub(super) fn sine(angle: u32) -> i64 {
    let within_half = angle % HALF_TURN;
    let within_quarter = within_half.min(HALF_TURN - within_half);
    let size = interpolate(&SINES, within_quarter.into(), 30 - SINE_INDEX_BITS) as i64;
    if angle < HALF_TURN { size } else { -size }
}

/// The angle of the point `(x, y)`, and 0 for the origin.
pub(super) fn arctangent(y: i64, x: i64) -> u32 {
    let (across, down) = (x.unsigned_abs(), y.unsigned_abs());
    let (rise, run) = (across.min(down), across.max(down));
    if run == 0 {
        return 0;
    }
    let slope = ((u128::from(rise) << 32) / u128::from(run)) as u64;
    let in_octant = interpolate(&ARCTANGENTS, slope, 32 - ARCTANGENT_INDEX_BITS) as u32;
    let in_quadrant = if down > across { QUARTER_TURN - in_octant } else { in_octant };
    let in_half = if x < 0 { HALF_TURN - in_quadrant } else { in_quadrant };
    if y < 0 { in_half.wrapping_neg() } else { in_half }
}
