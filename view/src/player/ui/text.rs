//! Fitting text into a number of columns.

use crate::screen::CHARACTER_WIDTH;

pub(super) fn columns_in(width: f32) -> usize {
    ((width / CHARACTER_WIDTH) as usize).max(1)
}

/// Breaks lines at a space where there is one. What is carried over keeps its line's indent.
pub(super) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.lines() {
        let indent = (line.len() - line.trim_start_matches(' ').len()).min(columns / 2);
        let letters: Vec<char> = line.trim_start_matches(' ').chars().collect();
        let (mut rest, room) = (&letters[..], (columns - indent).max(1));
        loop {
            let space = || rest[..=room].iter().rposition(|&letter| letter == ' ');
            let end = if rest.len() <= room { rest.len() } else { space().unwrap_or(room) };
            lines.push(" ".repeat(indent) + &String::from_iter(&rest[..end]));
            rest = &rest[end..];
            rest = &rest[rest.iter().take_while(|&&letter| letter == ' ').count()..];
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

/// Minutes, seconds and tenths.
pub(super) fn clock(frame: u32, tick_rate: u32) -> String {
    let tenths = u64::from(frame) * 10 / u64::from(tick_rate);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_long_words_are_cut() {
        assert_eq!(
            wrap("one two three\n\n  ééééééé x", 7),
            ["one two", "three", "", "  ééééé", "  éé x"]
        );
        assert_eq!(wrap("   ab", 1), ["a", "b"]);
    }

    #[test]
    fn a_frame_reads_as_a_time() {
        assert_eq!([clock(0, 60), clock(3906, 60)], ["0:00.0", "1:05.1"]);
    }
}
