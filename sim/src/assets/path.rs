//! Paths within a source, which read the same on every system.

/// With `/` between its parts, no `.`, and `..` only at the start.
pub(super) fn normalize(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The path without this extension, in any letter case, if it has it.
pub(super) fn strip_extension<'a>(path: &'a str, extension: &str) -> Option<&'a str> {
    let (stem, found) = path.rsplit_once('.')?;
    found.eq_ignore_ascii_case(extension).then_some(stem)
}

/// Where a path that is written in `file` may point, the likeliest first.
///
/// Editors write paths of the machine that they ran on, so the last resort is beside the file.
pub(super) fn candidates(file: &str, written: &str) -> Vec<String> {
    let beside = |path: &str| normalize(&format!("{file}/../{path}"));
    let is_absolute = written.starts_with(['/', '\\']) || written.get(1..2) == Some(":");
    let mut paths = vec![beside(file_name(written))];
    if !is_absolute {
        paths.insert(0, beside(written));
    }
    paths.dedup();
    paths
}
