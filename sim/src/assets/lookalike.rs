//! Files whose names look like the one that was asked for.
//!
//! Windows and macOS take such names for the same. Linux and embedded assets do not, so a game that
//! runs from a folder on one machine can fail on the next.

use super::AssetSource;
use crate::Error;
use crate::order;

/// The path of a file that differs from this one only in letter case or Unicode form.
pub(super) fn find(source: &dyn AssetSource, wanted: &str) -> Option<String> {
    let mut found = String::new();
    for part in wanted.split_inclusive('/') {
        let exact = format!("{found}{part}");
        let mut entries = source.list(found.trim_end_matches('/'));
        order::sort_by(&mut entries, Ord::cmp);
        let is_alike =
            |entry: &String| entry.strip_prefix(&found).is_some_and(|it| look_alike(it, part));
        let is_there = part == "../" || entries.contains(&exact);
        found = if is_there { exact } else { entries.into_iter().find(is_alike)? };
    }
    (found != wanted).then_some(found)
}

/// Adds the lookalike, if there is one, to the error of a file that could not be read.
pub(super) fn explain(source: &dyn AssetSource, wanted: &str, error: Error) -> Error {
    let Some(found) = find(source, wanted) else { return error };
    let how = if lower_case(&found) == lower_case(wanted) {
        "letter case"
    } else {
        "Unicode form: one has an accent as a character of its own"
    };
    let message = format!("{}, but {found:?} differs only in {how}", error.message());
    Error::new(error.kind(), message)
        .in_file(error.file().unwrap_or(wanted))
        .with_help("rename the file, or write its name as it is")
}

/// Any whole letter beyond ASCII may stand for a letter in parts. That is nearly always the same
/// letter, and spares every game the tables of Unicode.
fn look_alike(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| Vec::from_iter(lower_case(name).chars()));
    let [a, b] = [&a, &b].map(|name| Vec::from_iter(name.chunk_by(|_, &next| is_combining(next))));
    let is_same = |(a, b): (&&[char], &&[char])| match (a, b) {
        ([whole], [_, _, ..]) | ([_, _, ..], [whole]) => !whole.is_ascii(),
        _ => a == b,
    };
    a.len() == b.len() && a.iter().zip(&b).all(is_same)
}

/// A page does without Unicode's table of cases. Its assets fail alike on the desktop, which has it.
fn lower_case(name: &str) -> String {
    if cfg!(target_family = "wasm") { name.to_ascii_lowercase() } else { name.to_lowercase() }
}

/// Accents, the later parts of a Korean syllable, and the voicing marks of kana.
fn is_combining(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{1160}'..='\u{11ff}' | '\u{3099}' | '\u{309a}')
}
