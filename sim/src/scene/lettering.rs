//! How the text of a figure is set.

use super::Figure;
use crate::text::{Letter, Ruler};
use crate::{Fx, Rect, Typeface, Vec2, vec2};

/// How a [`Figure::Text`] is set: its typeface, where it wraps, and how much of it shows.
/// [`Figure::for_each_letter`] applies it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lettering {
    pub(super) typeface: Option<Typeface>,
    pub(super) width: Fx,
    pub(super) shown_characters: u32,
}

impl Lettering {
    pub(super) fn new(typeface: Option<Typeface>) -> Self {
        Self { typeface, width: Fx::MAX, shown_characters: u32::MAX }
    }
}

impl Figure {
    /// Gives each character of a text with its place in the figure. Any other figure has none.
    pub fn for_each_letter<'a>(&'a self, mut take: impl FnMut(Vec2, Letter<'a>)) {
        let Self::Text { text, font, align, lettering, .. } = self else { return };
        let ruler = Ruler::new(*font, lettering.typeface.as_ref());
        let hidden = text.char_indices().nth(lettering.shown_characters as usize);
        let shown = &text[..hidden.map_or(text.len(), |(at, _)| at)];
        for (line, above) in ruler.lines(text, lettering.width).zip(0..) {
            let start = align.start(ruler.width(line).ceil().to_int());
            let corner = vec2(start, ruler.line_height() * above);
            // Each line is a part of the text, and is aligned as it will be when all of it shows.
            let first_byte = line.as_ptr().addr() - text.as_ptr().addr();
            let line = &line[..shown.len().saturating_sub(first_byte).min(line.len())];
            ruler.letters(line).for_each(|(place, letter)| take(corner + place, letter));
        }
    }

    pub(super) fn text_area(&self) -> Rect {
        let Self::Text { text, font, align, lettering, .. } = self else {
            return Rect::new(Vec2::ZERO, Vec2::ZERO);
        };
        let size = Ruler::new(*font, lettering.typeface.as_ref()).measure(text, lettering.width);
        Rect::at(align.start(size.x.ceil().to_int()), 0, size.x, size.y)
    }
}
