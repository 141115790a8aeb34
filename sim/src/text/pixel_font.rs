//! The built-in pixel fonts. They live here so that a game can measure text without a window.

use super::Ruler;
use crate::{Fx, Vec2};
use std::sync::LazyLock;

/// A built-in pixel font.
///
/// Both cover Latin-1, and draw anything else as a box. For more, load a
/// [`Typeface`](crate::Typeface).
///
/// ```
/// # use ratchet_sim::{Font, vec2};
/// assert_eq!(Font::Small.measure("SCORE"), vec2(19, 5));
/// assert_eq!(Font::Normal.measure("One\nTwo"), vec2(17, 17));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Font {
    /// Capitals are 5×7, and lines are 10 apart.
    #[default]
    Normal,
    /// Capitals only, 3×5, and lines are 7 apart. It is for small canvases.
    Small,
}

/// The picture of one character. The next starts one pixel to its right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    width: u8,
    /// Bit N of a row is column N. The first rows are those above the capitals.
    rows: [u8; MOST_ROWS],
}

const MOST_ROWS: usize = 12;
const ROWS_ABOVE: usize = 3;
/// One for each character of Latin-1. The first is the box that stands for all that is missing.
const GLYPH_COUNT: usize = 256;

static NORMAL: LazyLock<[Glyph; GLYPH_COUNT]> =
    LazyLock::new(|| parse(include_str!("font_normal.txt")));
static SMALL: LazyLock<[Glyph; GLYPH_COUNT]> =
    LazyLock::new(|| parse(include_str!("font_small.txt")));

impl Font {
    /// The distance from one line to the next.
    pub const fn line_height(self) -> i32 {
        match self {
            Self::Normal => 10,
            Self::Small => 7,
        }
    }

    /// The size of some text, from the top of the first line to the baseline of the last.
    pub fn measure(self, text: &str) -> Vec2 {
        let capital_height = self.capital_height();
        let (width, height) = text.lines().fold((0, 0_i32), |(width, height), line| {
            let advance = if height == 0 { capital_height } else { self.line_height() };
            (self.line_width(line).max(width), height.saturating_add(advance))
        });
        Vec2::ints(width, height)
    }

    /// The text with line breaks put in, so that no line is wider than `width`.
    pub fn wrap(self, text: &str, width: impl Into<Fx>) -> String {
        Ruler::new(self, None).wrap(text, width.into())
    }

    /// The picture of a character, for a renderer.
    pub fn glyph(self, character: char) -> Glyph {
        let code = slot(character) as u8;
        match (self, code) {
            (Self::Normal, _) => NORMAL[usize::from(code)],
            (Self::Small, b'a'..=b'z' | 0xe0..=0xf6 | 0xf8..=0xfe) => SMALL[usize::from(code - 32)],
            (Self::Small, _) => SMALL[usize::from(code)],
        }
    }

    pub(super) const fn capital_height(self) -> i32 {
        match self {
            Self::Normal => 7,
            Self::Small => 5,
        }
    }

    fn line_width(self, line: &str) -> i32 {
        let advances = line.chars().map(|character| self.glyph(character).width() + 1);
        (advances.fold(0, i32::saturating_add) - 1).max(0)
    }
}

impl Glyph {
    /// How many columns it has.
    pub fn width(&self) -> i32 {
        self.width.into()
    }

    /// The column and row of each inked pixel, from the top left of a capital. An accent over a
    /// capital is in the rows from -3 to -1.
    pub fn pixels(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let width = self.width();
        (-(ROWS_ABOVE as i32)..).zip(self.rows).flat_map(move |(y, row)| {
            (0..width).filter(move |x| row >> x & 1 == 1).map(move |x| (x, y))
        })
    }
}

fn slot(character: char) -> usize {
    match character {
        ' '..='~' | '\u{a0}'..='ÿ' => character as usize,
        _ => 0,
    }
}

/// Each line is a character, then its rows from the top, with `#` for ink. Rows before a `|` lie
/// above the capitals.
fn parse(sheet: &str) -> [Glyph; GLYPH_COUNT] {
    let mut glyphs = [Glyph::default(); GLYPH_COUNT];
    for line in sheet.lines() {
        let mut characters = line.chars();
        let Some(character) = characters.next() else { continue };
        let (glyph, rows) = (&mut glyphs[slot(character)], characters.as_str().split_whitespace());
        let first = ROWS_ABOVE - rows.clone().position(|row| row == "|").unwrap_or(0);
        for (row, inks) in glyph.rows[first..].iter_mut().zip(rows.filter(|&row| row != "|")) {
            glyph.width = inks.len() as u8;
            *row = inks.bytes().rev().fold(0, |row, ink| row << 1 | u8::from(ink == b'#'));
        }
    }
    glyphs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_character_has_a_picture_of_its_own() {
        for font in [Font::Normal, Font::Small] {
            let drawn = (' '..='~').chain('\u{a0}'..='ÿ').chain(['語']);
            let drawn =
                drawn.filter(|&c| font == Font::Normal || !c.is_lowercase() || "ßÿµªº".contains(c));
            let mut seen: Vec<(char, Glyph)> = Vec::new();
            for character in drawn {
                let glyph = font.glyph(character);
                assert!(glyph.width() > 0, "{font:?} lacks {character:?}");
                let twin = seen.iter().find(|(_, other)| *other == glyph);
                assert_eq!(twin, None, "{font:?} draws {character:?} as another");
                seen.push((character, glyph));
            }
        }
    }

    #[test]
    fn digits_share_a_width_so_that_a_score_does_not_jiggle() {
        for font in [Font::Normal, Font::Small] {
            assert!(('1'..='9').all(|digit| font.glyph(digit).width == font.glyph('0').width));
        }
    }

    /// A game may have measured text in `update`, so these widths are part of its recordings.
    #[test]
    fn an_accented_letter_is_as_wide_as_the_plain_one_and_a_sign_as_the_box() {
        let plain = "AAAAAA語CEEEEIIIIDNOOOOO×OUUUUY語語aaaaaa語ceeeeiiiidnooooo語ouuuuy語y";
        let signs = ('\u{a0}'..='¿').filter(|&sign| sign != '°').map(|sign| (sign, '語'));
        for (drawn, like) in ('À'..='ÿ').zip(plain.chars()).chain(signs) {
            for font in [Font::Normal, Font::Small] {
                assert_eq!(font.glyph(drawn).width, font.glyph(like).width, "{font:?} {drawn}");
            }
        }
        assert_eq!(Font::Small.glyph('é'), Font::Small.glyph('É'));
    }

    #[test]
    fn empty_text_has_no_size() {
        assert_eq!(Font::Normal.measure(""), Vec2::ZERO);
    }
}
