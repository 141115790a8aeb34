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

/// Empty for a file at the top.
#[cfg(feature = "tiled")]
pub(super) fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The path without this extension, in any letter case, if it has it.
pub(super) fn strip_extension<'a>(path: &'a str, extension: &str) -> Option<&'a str> {
    let (stem, found) = path.rsplit_once('.')?;
    found.eq_ignore_ascii_case(extension).then_some(stem)
}

pub(super) fn is_aseprite(path: &str) -> bool {
    ["aseprite", "ase"].iter().any(|extension| strip_extension(path, extension).is_some())
}

/// Where a path that is written in `file` may point, the likeliest first.
///
/// Editors write paths of the machine that they ran on, so the last resort is beside the file.
pub(super) fn candidates(file: &str, written: &str) -> Vec<String> {
    let beside = |path: &str| normalize(&format!("{file}/../{path}"));
    let mut paths = vec![beside(file_name(written))];
    if !is_absolute(written) {
        paths.insert(0, beside(written));
    }
    paths.dedup();
    paths
}

/// A path that is written in `file`, as it would be written in `other_file`.
#[cfg(feature = "tiled")]
pub(super) fn rebase(written: &str, file: &str, other_file: &str) -> String {
    let (from, to) = (folder(file), folder(other_file));
    if from == to || written.is_empty() || is_absolute(written) || written.contains("://") {
        return written.replace('\\', "/");
    }
    let target = normalize(&format!("{from}/{written}"));
    let (target, to) = (target.split('/'), to.split('/').filter(|part| !part.is_empty()));
    let shared = target.clone().zip(to.clone()).take_while(|(a, b)| a == b).count();
    Vec::from_iter(to.skip(shared).map(|_| "..").chain(target.skip(shared))).join("/")
}

fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.get(1..2) == Some(":")
}
