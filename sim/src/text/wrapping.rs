//! Where a line breaks.
//!
//! `update` can see the answer, so these rules are our own and fixed, and no crate's.

use super::{Ruler, ruler::Caret};
use crate::Fx;

impl Ruler<'_> {
    /// The lines of a text, none wider than `width` unless it is a single character.
    pub(crate) fn lines(self, text: &str, width: Fx) -> impl Iterator<Item = &str> {
        text.lines().flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let text = rest?;
                let (line, after) = text.split_at(self.first_break(text, width));
                rest = Some(after.trim_start_matches(' ')).filter(|after| !after.is_empty());
                Some(if width == Fx::MAX { line } else { line.trim_end_matches(' ') })
            })
        })
    }

    pub(super) fn wrap(self, text: &str, width: Fx) -> String {
        self.lines(text, width).collect::<Vec<_>>().join("\n")
    }

    /// The length in bytes of the first line.
    fn first_break(self, text: &str, width: Fx) -> usize {
        if width == Fx::MAX {
            return text.len();
        }
        let (mut caret, mut before, mut last_chance) = (Caret::default(), ' ', None);
        let indent = text.len() - text.trim_start_matches(' ').len();
        for (at, character) in text.char_indices() {
            if at > indent && may_break(before, character) {
                last_chance = Some(at);
            }
            _ = self.advance(&mut caret, character);
            // Spaces may hang past the end, where they are dropped.
            if at > 0 && character != ' ' && caret.width() > width {
                return last_chance.unwrap_or(at);
            }
            before = character;
        }
        text.len()
    }
}

fn may_break(before: char, after: char) -> bool {
    const NEVER_FIRST: &str =
        "!),.:;?]}、。，．：；！？）」』】〉》・ーゝ々…ぁぃぅぇぉっゃゅょァィゥェォッャュョ";
    const NEVER_LAST: &str = "([{（「『【〈《";
    // Chinese and Japanese have no spaces. Korean has, and breaks at them.
    let stands_alone =
        |it| matches!(it, '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..);
    let is_gap = before == ' '
        || before == '-' && after.is_alphabetic()
        || stands_alone(before)
        || stands_alone(after);
    is_gap && !NEVER_FIRST.contains(after) && !NEVER_LAST.contains(before)
}

#[cfg(test)]
mod tests {
    use crate::{Font, Rng};

    /// Digits, capitals other than I, and the box are all 5 wide, with 1 between.
    fn wrapped(text: &str, characters: i32) -> String {
        Font::Normal.wrap(text, 6 * characters - 1).replace('\n', "|")
    }

    #[test]
    fn a_line_breaks_at_a_space_or_after_a_hyphen_and_a_long_word_anywhere() {
        assert_eq!(wrapped("AA BB CC", 5), "AA BB|CC");
        assert_eq!(wrapped("AAAAA   BB", 5), "AAAAA|BB");
        assert_eq!(wrapped("AAA-BBB", 5), "AAA-|BBB");
        assert_eq!(wrapped("ABCDEFGH", 3), "ABC|DEF|GH");
        assert_eq!(wrapped("A\n\n B", 9), "A|| B");
        assert_eq!(wrapped("AB", 0), "A|B");
    }

    #[test]
    fn a_space_that_must_not_break_does_not() {
        assert_eq!(wrapped("AA BB\u{a0}CC", 6), "AA|BB\u{a0}CC");
        assert_eq!(wrapped("AA BB ?", 5), "AA|BB ?");
    }

    #[test]
    fn japanese_breaks_between_characters_but_not_before_a_full_stop() {
        assert_eq!(wrapped("夜が来る。灯", 4), "夜が来|る。灯");
        assert_eq!(wrapped("夜が来「灯」", 4), "夜が来|「灯」");
    }

    #[test]
    fn wrapping_loses_only_spaces_and_every_line_fits() {
        let (mut rng, alphabet) = (Rng::new(1), ['a', 'i', 'W', ' ', ' ', '-', '語', '。', '\n']);
        for _ in 0..500 {
            let text: String = (0..30).map(|_| rng.pick(&alphabet)).collect();
            let width = rng.range(5..60);
            let lines = Font::Normal.wrap(&text, width);
            assert!(Font::Normal.measure(&lines).x <= width, "{text:?} in {width}");
            assert_eq!(lines.replace([' ', '\n'], ""), text.replace([' ', '\n'], ""));
        }
    }
}
