//! `cargo new-game`: copies the starter game to a new folder, and points it at the engine by a git
//! URL. It has no dependencies, so that it builds in a moment.

use std::{
    env,
    ffi::OsString,
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    process::ExitCode,
};

const USAGE: &str = "usage: cargo new-game FOLDER [GIT_URL]
  GIT_URL is where the game gets the engine from. By default it is this checkout.";

/// What building in the starter's own folder leaves there.
const LEFT_OUT: [&str; 5] = ["target", "dist", "soak", "failures", "Cargo.lock"];

fn main() -> ExitCode {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let has_option = arguments.iter().any(|word| word.as_encoded_bytes().starts_with(b"-"));
    let outcome = match &arguments[..] {
        [word] if word == "--help" || word == "-h" => Ok(USAGE.into()),
        [folder, url @ ..] if url.len() <= 1 && !has_option && !folder.is_empty() => {
            new_game(folder.as_ref(), url.first().map(|url| url.to_string_lossy().into_owned()))
        }
        _ => Err(format!("this takes a folder\n{USAGE}")),
    };
    match outcome {
        Ok(message) => println!("{message}"),
        Err(cause) => {
            eprintln!("error: {cause}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn checkout() -> PathBuf {
    // `cargo run` says where the package is now, and the checkout may have moved since the build.
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).ancestors().nth(2).expect("the package is in docs/").to_owned()
}

fn new_game(folder: &Path, url: Option<String>) -> Result<String, String> {
    let root = checkout();
    if url.is_none() && !root.join(".git").exists() {
        let root = root.display();
        return Err(format!(
            "{root} is not a git clone, so give the GIT_URL of one after the folder"
        ));
    }
    let url = url.unwrap_or_else(|| file_url(&root.to_string_lossy()));
    let is_free = fs::read_dir(folder)
        .map_or_else(|cause| cause.kind() == ErrorKind::NotFound, |mut list| list.next().is_none());
    if !is_free {
        return Err(format!("{} is there already, and is not an empty folder", folder.display()));
    }

    // All is read first, as the new folder may be inside the starter's.
    let mut files = Vec::new();
    gather(&root.join("docs/starter"), folder, &url, &mut files)?;
    // The game starts on the versions that the engine is tested with. Cargo drops the unused ones.
    gather(&root.join("Cargo.lock"), &folder.join("Cargo.lock"), &url, &mut files)?;
    for (path, bytes) in files {
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(&path, bytes)).map_err(in_file(&path))?;
    }
    Ok(format!("made {}. In it, run `cargo play` or `cargo test`", folder.display()))
}

fn gather(
    from: &Path,
    to: &Path,
    url: &str,
    files: &mut Vec<(PathBuf, Vec<u8>)>,
) -> Result<(), String> {
    if from.is_dir() {
        for entry in fs::read_dir(from).map_err(in_file(from))? {
            let name = entry.map_err(in_file(from))?.file_name();
            if !LEFT_OUT.iter().any(|left_out| name == *left_out) {
                gather(&from.join(&name), &to.join(&name), url, files)?;
            }
        }
    } else if from.ends_with("Cargo.toml") {
        let manifest = fs::read_to_string(from).map_err(in_file(from))?;
        files.push((to.to_owned(), point_at(url, &manifest).into()));
    } else {
        files.push((to.to_owned(), fs::read(from).map_err(in_file(from))?));
    }
    Ok(())
}

fn in_file(path: &Path) -> impl Fn(io::Error) -> String {
    move |cause| format!("{}: {cause}", path.display())
}

/// Replaces each path into the checkout with the URL.
fn point_at(url: &str, manifest: &str) -> String {
    let url = url.replace('\\', "\\\\").replace('"', "\\\"");
    let mut pieces = manifest.split("path = \"../../");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        format!("{text}git = \"{url}\"{}", piece.split_once('"').unwrap_or_default().1)
    })
}

fn file_url(folder: &str) -> String {
    let folder = folder.strip_prefix(r"\\?\").unwrap_or(folder);
    let path = match folder.as_bytes() {
        [b'/', ..] => folder.to_owned(),
        [b'\\', b'\\', ..] => folder[2..].replace('\\', "/"),
        _ => format!("/{}", folder.replace('\\', "/")),
    };
    let escape = |letter: char| match letter {
        '%' | ' ' | '#' | '?' | '"' | '\\' => format!("%{:02X}", letter as u8),
        _ => letter.into(),
    };
    format!("file://{}", path.chars().map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkout_has_a_url_on_every_system() {
        assert_eq!(file_url("/home/a b/100%#"), "file:///home/a%20b/100%25%23");
        assert_eq!(file_url(r"C:\My Games\ratchet"), "file:///C:/My%20Games/ratchet");
        assert_eq!(file_url(r"\\?\C:\ratchet"), "file:///C:/ratchet");
        assert_eq!(file_url(r"\\server\share"), "file://server/share");
    }

    #[test]
    fn the_copy_has_no_path_into_the_checkout_and_is_never_written_over() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("games/mine");
        new_game(&folder, Some("https://example.com/ratchet".into())).unwrap();
        for name in ["Cargo.toml", "ship/Cargo.toml"] {
            let manifest = fs::read_to_string(folder.join(name)).unwrap();
            assert!(manifest.contains("{ git = \"https://example.com/ratchet\""), "{manifest}");
            assert!(!manifest.contains("../"), "{manifest}");
        }
        assert!(folder.join(".cargo/config.toml").is_file() && folder.join("Cargo.lock").is_file());

        for taken in [folder.clone(), folder.join("Cargo.toml")] {
            assert!(
                new_game(&taken, Some("other".into())).unwrap_err().contains("is there already")
            );
        }
    }
}
