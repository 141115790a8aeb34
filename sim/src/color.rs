//! Colours.

use crate::{Error, ErrorKind, Fx};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{fmt, str::FromStr};

/// An sRGB colour with straight alpha. As text it is `#rrggbb` or `#rrggbbaa`.
///
/// ```
/// # use ratchet_sim::Color;
/// assert_eq!(Color::hex(0xff8000), Color::rgb(255, 128, 0));
/// assert_eq!("#ff800040".parse(), Ok(Color::hex(0xff8000).with_alpha(64)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 255 is solid.
    pub a: u8,
}

impl Color {
    /// Leaves a sprite as it was painted, when used as a tint.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#000000`
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#808080`
    pub const GRAY: Self = Self::hex(0x808080);
    /// `#ff0000`
    pub const RED: Self = Self::hex(0xff0000);
    /// `#ff8000`
    pub const ORANGE: Self = Self::hex(0xff8000);
    /// `#ffff00`
    pub const YELLOW: Self = Self::hex(0xffff00);
    /// `#00ff00`
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// `#0000ff`
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// Draws nothing.
    pub const TRANSPARENT: Self = Self::BLACK.with_alpha(0);

    /// A solid colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A solid colour from `0xrrggbb`.
    ///
    /// # Panics
    /// If there are more than six hex digits.
    #[track_caller]
    pub const fn hex(rrggbb: u32) -> Self {
        let [extra, r, g, b] = rrggbb.to_be_bytes();
        assert!(extra == 0, "Color::hex takes 0xrrggbb; add opacity with `with_alpha`");
        Self::rgb(r, g, b)
    }

    /// The same colour at another opacity.
    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// This colour when `amount` is 0, and `target` when it is 1. Each of the four parts goes
    /// straight, is rounded to the nearest, and stops at 0 and 255.
    #[must_use]
    pub fn lerp(self, target: Self, amount: impl Into<Fx>) -> Self {
        let amount = amount.into();
        let mix = |from: u8, to: u8| Fx::from(from).lerp(to, amount).clamp(0, 255).round().to_int();
        let pairs =
            [(self.r, target.r), (self.g, target.g), (self.b, target.b), (self.a, target.a)];
        let [r, g, b, a] = pairs.map(|(from, to)| mix(from, to) as u8);
        Self { r, g, b, a }
    }

    /// `0xrrggbbaa`
    pub(crate) const fn to_bits(self) -> u32 {
        u32::from_be_bytes([self.r, self.g, self.b, self.a])
    }

    pub(crate) const fn from_bits(bits: u32) -> Self {
        let [r, g, b, a] = bits.to_be_bytes();
        Self { r, g, b, a }
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.a {
            255 => write!(f, "#{:06x}", self.to_bits() >> 8),
            _ => write!(f, "#{:08x}", self.to_bits()),
        }
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.strip_prefix('#').filter(|d| d.bytes().all(|b| b.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(bits))) => Ok(Self::hex(bits)),
            Some((8, Ok(bits))) => Ok(Self::from_bits(bits)),
            _ => Err(Error::new(
                ErrorKind::Usage,
                format!("{text:?} is not a colour of the form #rrggbb or #rrggbbaa"),
            )),
        }
    }
}

/// The name tells the named tree to show these bits as a colour.
#[derive(Serialize, Deserialize)]
#[serde(rename = "ratchet.Color")]
struct Bits(u32);

impl Serialize for Color {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            Bits(self.to_bits()).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
        } else {
            Bits::deserialize(deserializer).map(|Bits(bits)| Self::from_bits(bits))
        }
    }
}
