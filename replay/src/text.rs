//! Small pieces of messages.

use ratchet_sim::Setup;
use std::fmt::Display;

/// `1 frame`, `2 frames`
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    match number.to_string().as_str() {
        "1" => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// A word as a shell needs it, for a command that is printed to be pasted.
pub(crate) fn shell_word(word: impl Display) -> String {
    let word = word.to_string();
    let plain = |character: char| {
        character.is_alphanumeric()
            || "_-+=/.,:@".contains(character)
            || (cfg!(windows) && character == '\\')
    };
    match () {
        () if !word.is_empty() && word.chars().all(plain) => word,
        () if cfg!(windows) => format!("\"{word}\""),
        () => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// Text from a file, quoted and kept short, for an error to point at.
pub(crate) fn quoted(text: &str) -> String {
    const MOST_SHOWN_BYTES: usize = 40;
    let shown = &text[..text.floor_char_boundary(MOST_SHOWN_BYTES)];
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

/// `seed 7, 2 players, level=3`
pub(crate) fn describe_setup(setup: &Setup) -> String {
    let mut parts = vec![format!("seed {}", setup.seed), count(setup.players, "player")];
    parts.extend(setup.options.iter().map(|(name, value)| format!("{name}={value}")));
    parts.join(", ")
}
