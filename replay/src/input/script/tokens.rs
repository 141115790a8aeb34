//! Taking one line of a script apart.

use super::mistake;
use crate::text::quoted;
use ratchet_sim::Error;
use std::{iter, str::FromStr};

/// What is left of a line. Space between tokens is skipped, and `#` ends the line.
pub(super) struct Tokens<'a> {
    rest: &'a str,
}

/// Editors leave zero-width spaces about, and joined files have a byte order mark in the middle.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line }
    }

    /// The next character, or `None` at the end of the line or at a comment.
    pub fn peek(&self) -> Option<char> {
        self.rest.trim_start_matches(is_space).chars().next().filter(|&next| next != '#')
    }

    /// Takes the next character if it is one of these.
    pub fn take(&mut self, characters: &[char]) -> bool {
        let after = self.rest.trim_start_matches(is_space).strip_prefix(characters);
        after.map(|after| self.rest = after).is_some()
    }

    /// Takes any commas that come next, and says whether there was one.
    pub fn skip_commas(&mut self) -> bool {
        iter::from_fn(|| self.take(&[',']).then_some(())).count() > 0
    }

    /// Takes everything up to a space, a comment or one of `stops`. It may be empty.
    pub fn until(&mut self, stops: &[char]) -> &'a str {
        let rest = self.rest.trim_start_matches(is_space);
        let end = rest.find(|next| is_space(next) || next == '#' || stops.contains(&next));
        let word;
        (word, self.rest) = rest.split_at(end.unwrap_or(rest.len()));
        word
    }

    /// Takes a word, or text in double quotes with JSON's escapes.
    pub fn text(&mut self, stops: &[char]) -> Result<String, Error> {
        let before = self.rest.trim_start_matches(is_space);
        let text = match self.peek() {
            Some('"') => self.quoted_text()?,
            _ => self.until(stops).to_owned(),
        };
        let written = &before[..before.len() - self.rest.len()];
        if written.contains(char::REPLACEMENT_CHARACTER) {
            return Err(mistake(format!("{} has a character that cannot be read", quoted(&text)))
                .with_help("save the script as UTF-8"));
        }
        Ok(text)
    }

    fn quoted_text(&mut self) -> Result<String, Error> {
        let rest = self.rest.trim_start_matches(is_space);
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        let text = values.next().and_then(Result::ok).ok_or_else(|| {
            mistake(format!("the quoted text {} has no end, or a bad escape", quoted(rest)))
                .with_help(r#"inside quotes, write \" for a quote and \\ for a backslash"#)
        })?;
        self.rest = &rest[values.byte_offset()..];
        Ok(text)
    }

    /// Takes a whole number of at most `highest`, which errors call `what`.
    pub fn number<T: FromStr + PartialOrd + ToString>(
        &mut self,
        stops: &[char],
        what: &str,
        [lowest, highest]: [T; 2],
    ) -> Result<T, Error> {
        let before = self.rest.trim_start_matches(is_space);
        let mut word = self.until(stops);
        // A comma ends the number, but `1,000` is not to be read as 1.
        if let Some((digits, after)) = word.split_once(',')
            && !after.starts_with(|next: char| next.is_ascii_digit())
        {
            (word, self.rest) = before.split_at(digits.len());
        }
        word.parse().ok().filter(|number| (&lowest..=&highest).contains(&number)).ok_or_else(|| {
            let (lowest, highest) = (lowest.to_string(), highest.to_string());
            let found = if word.is_empty() { "nothing".to_owned() } else { quoted(word) };
            mistake(format!("{what} is a whole number from {lowest} to {highest}, not {found}"))
        })
    }

    pub fn touches_comment(&self) -> bool {
        self.rest.starts_with('#')
    }

    pub fn expect_end(&self) -> Result<(), Error> {
        match self.peek() {
            None => Ok(()),
            Some(_) => Err(mistake(format!("unexpected {}", quoted(self.rest.trim())))
                .with_help("a comment begins with #, and a value with spaces needs double quotes")),
        }
    }
}
