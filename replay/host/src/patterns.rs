//! Patterns and folders as arguments. The shells of Windows leave these to the program.

use crate::error::io_error;
use glob::{MatchOptions, glob_with};
use ratchet_sim::{Error, ErrorKind};
use std::path::{Path, PathBuf};

/// The files that an argument stands for, in order of name, and never none.
///
/// A folder stands for its files with this extension. In a pattern, `*` is any part of a name, `?`
/// is one character, and `**` is any folders. A name that exists is never taken for a pattern.
pub fn expand_path(argument: &Path, extension: &str) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in matches(argument)? {
        if !path.is_dir() {
            files.push(path);
            continue;
        }
        let entries = path.read_dir().and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
        let mut inside: Vec<PathBuf> = entries.map_err(|error| io_error(&path, "read", &error))?;
        inside.retain(|file| {
            file.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)) && !file.is_dir()
        });
        inside.sort();
        files.extend(inside);
    }
    if files.is_empty() {
        return Err(refuse(argument, format!("is a folder with no .{extension} file")));
    }
    Ok(files)
}

/// For `clap`: a file's name, or a pattern that matches just one.
pub fn one_path(argument: PathBuf) -> Result<PathBuf, String> {
    match matches(&argument).as_deref() {
        Ok([only]) => Ok(only.clone()),
        Ok(several) => Err(format!("it matches {} files, and one is wanted", several.len())),
        // Opening it tells what is wrong.
        Err(_) => Ok(argument),
    }
}

fn matches(argument: &Path) -> Result<Vec<PathBuf>, Error> {
    // The `?` of a path such as `\\?\C:\a.rec` is no wildcard.
    let is_pattern = |text: &&str| text.trim_start_matches(r"\\?\").contains(['*', '?']);
    let Some(pattern) = argument.to_str().filter(is_pattern).filter(|_| !argument.exists()) else {
        return Ok(vec![argument.to_owned()]);
    };
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    // Brackets are common in names, and so stand for themselves.
    let found = glob_with(&pattern.replace('[', "[[]"), options)
        .map_err(|error| refuse(argument, format!("is not a pattern: {}", error.msg)))?;
    let paths = found.map(|it| it.map_err(|error| io_error(error.path(), "read", error.error())));
    let paths: Vec<PathBuf> = paths.collect::<Result<_, _>>()?;
    if paths.is_empty() { Err(refuse(argument, "matches no file".to_owned())) } else { Ok(paths) }
}

fn refuse(argument: &Path, message: String) -> Error {
    Error::new(ErrorKind::Usage, message).in_file(argument.display())
}
