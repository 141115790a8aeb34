//! The licence notices of everything in a program.

mod raylib;
mod rust;

use crate::{
    error::{InFile, Result},
    game::Game,
    metadata::{Package, RAYLIB},
    output::File,
    toolchain::Toolchain,
};
use std::{
    collections::{BTreeMap, BTreeSet, btree_map::Entry},
    fs,
    path::{Path, PathBuf},
};

const FILE_PREFIXES: [&str; 6] = ["licen", "unlicen", "copying", "copyright", "notice", "patents"];

struct Notice {
    name: String,
    texts: Vec<String>,
}

pub(crate) fn file(
    game: &Game,
    linked: &[(Package, Vec<String>)],
    toolchain: &Toolchain,
) -> Result<File> {
    let mut notices = Vec::new();
    if !game.credits.is_empty() {
        notices.push(Notice { name: "Credits".into(), texts: game.credits.clone() });
    }
    for (package, features) in linked {
        notices.extend(of_package(package)?);
        if package.name == RAYLIB {
            notices.extend(raylib::notices(&package.folder().join("raylib"), features)?);
        }
    }
    notices.extend(rust::notices(&toolchain.sysroot));
    Ok(File::new("LICENSES.txt", render(&game.title, &notices)))
}

fn of_package(package: &Package) -> Result<Option<Notice>> {
    let mut paths =
        BTreeSet::from_iter(package.license_file.iter().map(|path| package.folder().join(path)));
    for path in entries(package.folder())? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if FILE_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
            paths.extend(if path.is_dir() { entries(&path)? } else { vec![path] });
        }
    }
    paths.retain(|path| !path.is_dir());
    // Where there is the choice, the terms are MIT's, which are a tenth as long.
    let is_named = |path: &PathBuf, word: &str| {
        path.file_name().unwrap_or_default().to_string_lossy().to_lowercase().contains(word)
    };
    let choices = ["MIT OR Apache-2.0", "Apache-2.0 OR MIT", "MIT/Apache-2.0"];
    if choices.contains(&package.license.as_deref().unwrap_or_default())
        && paths.iter().any(|path| is_named(path, "mit"))
    {
        paths.retain(|path| !is_named(path, "apache"));
    }
    // The author's own packages often state nothing, and then there is nothing to pass on.
    if paths.is_empty() && package.license.is_none() && package.source.is_none() {
        return Ok(None);
    }
    let mut facts = format!("Licence: {}", package.license.as_deref().unwrap_or("not named"));
    if paths.is_empty() && !package.authors.is_empty() {
        facts += &format!("\nCopyright: {}", package.authors.join(", "));
    }
    if let Some(address) = &package.repository {
        facts += &format!("\nSource: {address}");
    }
    let texts = [Ok(facts)]
        .into_iter()
        .chain(paths.iter().map(|path| read(path)))
        .collect::<Result<_>>()?;
    Ok(Some(Notice { name: format!("{} {}", package.name, package.version), texts }))
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder).and_then(|list| list.map(|entry| Ok(entry?.path())).collect());
    paths.in_file(folder)
}

pub(crate) fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).in_file(path)?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// A long text is given once. Most crates have the same 10 kB of the Apache licence.
fn render(title: &str, notices: &[Notice]) -> String {
    const LONG_BYTES: usize = 500;
    // The mark tells a browser the encoding, which static hosts leave out.
    let mut page = format!("\u{feff}{title} contains the following works.\n");
    let mut given = BTreeMap::new();
    for Notice { name, texts } in notices {
        page += &format!("\n{}\n{name}\n", "=".repeat(80));
        let pieces = texts.iter().flat_map(|text| around_apache_terms(text));
        let pieces = pieces.map(|text| text.trim_end().trim_start_matches('\n'));
        for text in pieces.filter(|text| !text.is_empty()) {
            match given.entry(text.split_whitespace().collect::<Vec<_>>()) {
                Entry::Occupied(first) if text.len() > LONG_BYTES => {
                    let opening = first.key()[..first.key().len().min(6)].join(" ");
                    page +=
                        &format!("\n\"{opening} ...\", as given above under {}.\n", first.get());
                }
                entry => {
                    entry.or_insert(name);
                    page += &format!("\n{text}\n");
                }
            }
        }
    }
    page
}

/// Copies of that licence differ in what comes before and after its terms.
fn around_apache_terms(text: &str) -> [&str; 3] {
    let (first, last) = ("TERMS AND CONDITIONS FOR USE", "END OF TERMS AND CONDITIONS");
    let start = text.find(first).unwrap_or(text.len());
    let end = text[start..].find(last).map_or(text.len(), |length| start + length);
    [&text[..start], &text[start..end], &text[end..]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_terms_of_the_apache_licence_are_given_once_whatever_surrounds_them() {
        let terms = format!("TERMS AND CONDITIONS FOR USE {}", "and so on ".repeat(60));
        let notices = ["one", "two"].map(|name| Notice {
            name: name.into(),
            texts: vec![format!("By {name}\n{terms}END OF TERMS AND CONDITIONS\nFor {name}")],
        });
        let page = render("Game", &notices);
        assert_eq!(page.matches(terms.trim()).count(), 1);
        assert!(page.contains("By two") && page.contains("For two"));
    }

    #[test]
    fn a_long_text_is_given_once_and_a_different_one_is_kept() {
        let terms = "these are the terms ".repeat(40);
        let notice = |name: &str, text: String| Notice { name: name.into(), texts: vec![text] };
        let notices = [
            notice("one", terms.clone()),
            notice("two", terms.replace(' ', "\n")),
            notice("three", format!("Copyright three\n{terms}")),
        ];
        let page = render("Game", &notices);
        assert_eq!(page.matches(terms.trim()).count(), 2);
        assert!(
            page.contains(
                "two\n\n\"these are the terms these are ...\", as given above under one."
            )
        );
    }
}
