//! The words that the command lines have in common.

use std::{env, ops::Range, path::Path};

/// The name of this binary, without its folder.
pub fn program_name() -> String {
    let stem = env::args_os().next().and_then(|it| Some(Path::new(&it).file_stem()?.to_owned()));
    stem.map_or_else(|| "ratchet".to_owned(), |it| it.to_string_lossy().into_owned())
}

/// `K=V`
pub fn parse_option(text: &str) -> Result<(String, String), String> {
    let parts = text.split_once('=').filter(|(name, _)| !name.is_empty());
    let (name, value) = parts.ok_or("write it as NAME=VALUE, such as level=3")?;
    Ok((name.to_owned(), value.to_owned()))
}

/// `A..B`, which leaves out B and must not be empty.
pub fn parse_range(text: &str) -> Result<Range<u64>, String> {
    match parse_pair(text, "..").ok_or("write it as A..B, such as 0..100, which leaves out B")? {
        (start, end) if start < end => Ok(start..end),
        _ => Err("it is empty: A..B begins at A and leaves out B".to_owned()),
    }
}

/// Two whole numbers, with `separator` between them.
pub fn parse_pair(text: &str, separator: &str) -> Option<(u64, u64)> {
    let (first, second) = text.split_once(separator)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}
