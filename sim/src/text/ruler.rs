//! Measuring and placing the characters of a text.

use super::{Face, Font, Letter, Typeface};
use crate::{Fx, Vec2, vec2};

/// A typeface, with a built-in font for what that lacks, or a built-in font alone.
#[derive(Clone, Copy)]
pub(crate) struct Ruler<'a> {
    font: Font,
    typeface: Option<&'a Typeface>,
}

/// The place of the pen in a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Caret {
    x: Fx,
    /// The face and the glyph of the last character, unless it was a built-in one.
    last: Option<(usize, u32)>,
}

impl Caret {
    /// A built-in glyph is followed by a blank column, which does not count at the end.
    pub(super) fn width(self) -> Fx {
        (self.x - i32::from(self.last.is_none())).max(0)
    }
}

impl<'a> Ruler<'a> {
    pub(crate) fn new(font: Font, typeface: Option<&'a Typeface>) -> Self {
        Self { font, typeface }
    }

    pub(crate) fn line_height(self) -> Fx {
        self.typeface.map_or(self.font.line_height().into(), Typeface::line_height)
    }

    pub(crate) fn capital_height(self) -> Fx {
        self.typeface.map_or(self.font.capital_height().into(), |it| it.0.metrics.capital_height)
    }

    pub(crate) fn width(self, line: &str) -> Fx {
        let mut caret = Caret::default();
        line.chars().for_each(|character| _ = self.advance(&mut caret, character));
        caret.width()
    }

    /// From the top of the first line's capitals to the last baseline, when wrapped at `width`.
    pub(crate) fn measure(self, text: &str, width: Fx) -> Vec2 {
        self.lines(text, width).zip(0..).fold(Vec2::ZERO, |size, (line, above)| {
            vec2(size.x.max(self.width(line)), self.capital_height() + self.line_height() * above)
        })
    }

    /// Gives each character of a line a place, from the top left of its first capital.
    pub(crate) fn letters(self, line: &str) -> impl Iterator<Item = (Vec2, Letter<'a>)> {
        let mut caret = Caret::default();
        line.chars().map(move |character| {
            let pen = vec2(self.advance(&mut caret, character), self.capital_height());
            let (offset, letter) = match caret.last {
                Some((face, glyph)) => self.faces()[face].letter(glyph),
                None => {
                    (vec2(0, -self.font.capital_height()), Letter::BuiltIn(self.font, character))
                }
            };
            (pen + offset, letter)
        })
    }

    /// Moves past a character, and says where that begins.
    pub(super) fn advance(self, caret: &mut Caret, character: char) -> Fx {
        let mut faces = self.faces().iter().enumerate();
        let Some((face, (glyph, advance))) =
            faces.find_map(|(index, face)| Some((index, face.find(character)?)))
        else {
            let start = caret.x;
            *caret = Caret { x: start + (self.font.glyph(character).width() + 1), last: None };
            return start;
        };
        let before = caret.last.filter(|&(before, _)| before == face);
        let start =
            caret.x + before.map_or(Fx::ZERO, |(_, left)| self.faces()[face].kerning(left, glyph));
        *caret = Caret { x: start + advance, last: Some((face, glyph)) };
        start
    }

    fn faces(self) -> &'a [Box<dyn Face>] {
        self.typeface.map_or(&[], |typeface| &typeface.0.faces)
    }
}
