//! Blend modes: those of the W3C's "Compositing and Blending", in whole numbers, rounded as
//! Aseprite rounds them. Soft light and the four that mix whole colours may be a level off.

/// With straight alpha.
pub type Rgba = [u8; 4];
type Rgb = [i64; 3];

/// What becomes of the colour behind and the colour in front, where both are opaque.
#[derive(Clone, Copy)]
pub enum Mode {
    Normal,
    EachChannel(fn(i32, i32) -> i32),
    WholeColor(fn(Rgb, Rgb) -> Rgb),
}

/// The parts of a level in an `Rgb`.
const FINE: i64 = 100 << 8;

impl Mode {
    /// By its number in the file.
    pub fn numbered(number: u16) -> Option<Self> {
        use Mode::{EachChannel, WholeColor};
        Some(match number {
            0 => Self::Normal,
            1 => EachChannel(multiply),
            2 => EachChannel(screen),
            3 => EachChannel(overlay),
            4 => EachChannel(i32::min),
            5 => EachChannel(i32::max),
            6 => EachChannel(dodge),
            7 => EachChannel(burn),
            8 => EachChannel(hard_light),
            9 => EachChannel(soft_light),
            10 => EachChannel(|back, front| (back - front).abs()),
            11 => EachChannel(exclusion),
            12 => WholeColor(|back, front| as_light_as(as_vivid_as(front, back), back)),
            13 => WholeColor(|back, front| as_light_as(as_vivid_as(back, front), back)),
            14 => WholeColor(|back, front| as_light_as(front, back)),
            15 => WholeColor(as_light_as),
            16 => EachChannel(|back, front| back + front),
            17 => EachChannel(|back, front| back - front),
            18 => EachChannel(divide),
            _ => return None,
        })
    }

    pub fn paint(self, back: &mut Rgba, mut front: Rgba, opacity: u8) {
        front[3] = scale(front[3], opacity);
        if front[3] == 0 {
            return;
        }
        let rgb = |color: Rgba| [color[0], color[1], color[2]].map(|level| i64::from(level) * FINE);
        let [red, green, blue] = match self {
            Self::EachChannel(mix) if back[3] > 0 => {
                [0, 1, 2].map(|at| mix(back[at].into(), front[at].into()).clamp(0, 255) as u8)
            }
            Self::WholeColor(mix) if back[3] > 0 => {
                mix(rgb(*back), rgb(front)).map(|level| (level / FINE).clamp(0, 255) as u8)
            }
            _ => return *back = over(*back, front),
        };
        // The mode acts only as far as there is something behind.
        let mixed = over(*back, [red, green, blue, front[3]]);
        let first = toward(over(*back, front), mixed, back[3]);
        *back = toward(first, mixed, scale(back[3], front[3]));
    }
}

/// `front` must not be transparent.
fn over(back: Rgba, front: Rgba) -> Rgba {
    if back[3] == 0 || front[3] == 255 {
        return front;
    }
    let alpha = screen(back[3].into(), front[3].into());
    let level = |at: usize| {
        let (from, to) = (i32::from(back[at]), i32::from(front[at]));
        (from + (to - from) * i32::from(front[3]) / alpha) as u8
    };
    [level(0), level(1), level(2), alpha as u8]
}

fn toward(from: Rgba, to: Rgba, amount: u8) -> Rgba {
    std::array::from_fn(|at| {
        let (from, to) = (i32::from(from[at]), i32::from(to[at]));
        (from + multiply(to - from, amount.into())) as u8
    })
}

pub fn scale(level: u8, by: u8) -> u8 {
    multiply(level.into(), by.into()) as u8
}

/// Of two levels, where 255 is 1.
fn multiply(a: i32, b: i32) -> i32 {
    ((a * b + 128) * 257) >> 16
}

fn divide(a: i32, b: i32) -> i32 {
    if a == 0 { 0 } else { (a * 255 + b / 2).checked_div(b).map_or(255, |level| level.min(255)) }
}

fn screen(back: i32, front: i32) -> i32 {
    back + front - multiply(back, front)
}

fn exclusion(back: i32, front: i32) -> i32 {
    back + front - 2 * multiply(back, front)
}

fn dodge(back: i32, front: i32) -> i32 {
    divide(back, 255 - front)
}

fn burn(back: i32, front: i32) -> i32 {
    255 - divide(255 - back, front)
}

fn overlay(back: i32, front: i32) -> i32 {
    hard_light(front, back)
}

fn hard_light(back: i32, front: i32) -> i32 {
    if front < 128 { multiply(back, 2 * front) } else { screen(back, 2 * front - 255) }
}

fn soft_light(back: i32, front: i32) -> i32 {
    const ONE: i64 = 1 << 24;
    let [back, front] = [back, front].map(|level| i64::from(level) * ONE / 255);
    let reach = if 2 * front <= ONE {
        back * (ONE - back) / ONE
    } else if 4 * back <= ONE {
        ((16 * back - 12 * ONE) * back / ONE + 3 * ONE) * back / ONE
    } else {
        (back * ONE).isqrt() - back
    };
    (((back + (2 * front - ONE) * reach / ONE) * 255 + ONE / 2) / ONE) as i32
}

fn lightness([red, green, blue]: Rgb) -> i64 {
    (30 * red + 59 * green + 11 * blue) / 100
}

/// The least and the greatest channel.
fn extremes([red, green, blue]: Rgb) -> (i64, i64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn as_vivid_as(color: Rgb, model: Rgb) -> Rgb {
    let ((low, high), (least, most)) = (extremes(color), extremes(model));
    color.map(|level| (level - low) * (most - least) / (high - low).max(1))
}

/// A channel that would leave its range draws the whole colour toward grey.
fn as_light_as(color: Rgb, model: Rgb) -> Rgb {
    let (grey, white) = (lightness(model), 255 * FINE);
    let offsets = color.map(|level| level - lightness(color));
    let (room, need) = match extremes(offsets) {
        (low, _) if grey + low < 0 => (grey, -low),
        (_, high) if grey + high > white => (white - grey, high),
        _ => (1, 1),
    };
    offsets.map(|offset| grey + offset * room / need)
}
