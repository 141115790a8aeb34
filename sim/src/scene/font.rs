//! The built-in pixel fonts. They live here so that a game can measure text without a window.

use crate::Vec2;
use std::sync::LazyLock;

/// A built-in pixel font.
///
/// Both cover printable ASCII, `°` and `×`. The letters of Latin-1 lose their accents, and anything
/// else is a box.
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
    /// Bit N of a row is column N.
    rows: [u8; MOST_ROWS],
}

const MOST_ROWS: usize = 9;
/// Printable ASCII, `°`, `×`, and then the box that stands for all else.
const GLYPH_COUNT: usize = 98;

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
        let capital_height = match self {
            Self::Normal => 7,
            Self::Small => 5,
        };
        let (width, height) = text.lines().fold((0, 0_i32), |(width, height), line| {
            let advance = if height == 0 { capital_height } else { self.line_height() };
            (self.line_width(line).max(width), height.saturating_add(advance))
        });
        Vec2::ints(width, height)
    }

    /// The picture of a character, for a renderer.
    pub fn glyph(self, character: char) -> Glyph {
        let character = without_accent(character);
        match self {
            Self::Normal => NORMAL[slot(character)],
            Self::Small => SMALL[slot(character.to_ascii_uppercase())],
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

    /// The column and row of each inked pixel, from the top left.
    pub fn pixels(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let width = self.width();
        (0..).zip(self.rows).flat_map(move |(y, row)| {
            (0..width).filter(move |x| row >> x & 1 == 1).map(move |x| (x, y))
        })
    }
}

fn slot(character: char) -> usize {
    match character {
        ' '..='~' => character as usize - ' ' as usize,
        '°' => GLYPH_COUNT - 3,
        '×' => GLYPH_COUNT - 2,
        _ => GLYPH_COUNT - 1,
    }
}

fn without_accent(character: char) -> char {
    const FROM_A_GRAVE: &[u8; 64] =
        b"AAAAAA?CEEEEIIIIDNOOOOO?OUUUUY??aaaaaa?ceeeeiiiidnooooo?ouuuuy?y";
    let plain = (character as usize).checked_sub('À' as usize).and_then(|it| FROM_A_GRAVE.get(it));
    plain.filter(|&&plain| plain != b'?').map_or(character, |&plain| plain.into())
}

/// Each line is a character, then its rows from the top, with `#` for ink.
fn parse(sheet: &str) -> [Glyph; GLYPH_COUNT] {
    let mut glyphs = [Glyph::default(); GLYPH_COUNT];
    for line in sheet.lines() {
        let mut characters = line.chars();
        let Some(character) = characters.next() else { continue };
        let glyph = &mut glyphs[slot(character)];
        for (row, inks) in glyph.rows.iter_mut().zip(characters.as_str().split_whitespace()) {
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
            let drawn = (' '..='~').chain(['°', '×', '語']);
            let drawn = drawn.filter(|c| font == Font::Normal || !c.is_ascii_lowercase());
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

    #[test]
    fn an_accented_letter_is_drawn_plain() {
        for (accented, plain) in "ÀÇËÑØÝàçïõüÿ".chars().zip("ACENOYaciouy".chars()) {
            assert_eq!(Font::Normal.glyph(accented), Font::Normal.glyph(plain), "{accented}");
        }
        assert_eq!(Font::Small.glyph('é'), Font::Small.glyph('E'));
    }

    #[test]
    fn empty_text_has_no_size() {
        assert_eq!(Font::Normal.measure(""), Vec2::ZERO);
    }
}
