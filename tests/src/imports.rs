//! Imports point the way that `docs/architecture.md` says.
//!
//! It reads each path that begins with `crate::` or `super::`, and follows re-exports to the file
//! that defines the name. Comments and unit tests are left out. A method call names no path, so it
//! is not seen.

use std::collections::{BTreeMap, BTreeSet};
use std::{fs, path::Path};

/// A module's or an item's path from the root of its crate.
type Name = Vec<String>;

/// Each module that has a file.
struct Source(BTreeMap<Name, Module>);

struct Module {
    /// The paths in it that begin with `crate::` or `super::`.
    imports: Vec<Name>,
    /// The paths of its `use` lines, if it is a folder's module or the root.
    reexports: Vec<Name>,
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn name_of(path: &str) -> Name {
    let words = path.trim_end_matches(".rs").split('/');
    words.filter(|word| !["", "lib", "mod"].contains(word)).map(str::to_owned).collect()
}

/// Takes a path such as `a::{b, c::d}` from the front of `code`, and gives `a::b` and `a::c::d`.
fn take_paths(code: &mut &str) -> Vec<Name> {
    *code = code.trim_start();
    if let Some(rest) = code.strip_prefix('{') {
        *code = rest;
        let mut paths = Vec::new();
        loop {
            paths.extend(take_paths(code));
            let (passed, rest) = code.split_at(code.find([',', '}']).expect("a `}`") + 1);
            *code = rest;
            if passed.ends_with('}') {
                return paths;
            }
        }
    }
    let length = code.find(|next| !is_in_word(next) && next != '*').unwrap_or(code.len());
    let (word, rest) = code.split_at(length);
    *code = rest.strip_prefix("::").unwrap_or(rest);
    let tails = if rest.starts_with("::") { take_paths(code) } else { vec![Name::new()] };
    let head = Vec::from_iter((!word.is_empty()).then(|| word.to_owned()));
    tails.into_iter().map(|tail| [head.clone(), tail].concat()).collect()
}

/// The paths at each place where `start` begins a word, less their first `skipped` bytes.
fn paths_at(code: &str, start: &str, skipped: usize) -> Vec<Name> {
    let places = code.match_indices(start).map(|(place, _)| place);
    let places = places.filter(|&at| !code[..at].ends_with(|last| is_in_word(last) || last == ':'));
    places.flat_map(|place| take_paths(&mut &code[place + skipped..])).collect()
}

impl Source {
    fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let module = |(path, text): (&str, &str)| {
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
            let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
            let code = Vec::from_iter(lines).join("\n");
            let imports = [paths_at(&code, "crate::", 0), paths_at(&code, "super::", 0)].concat();
            let is_folder = path == "lib.rs" || path.ends_with("/mod.rs");
            let reexports = if is_folder { paths_at(&code, "use ", 4) } else { Vec::new() };
            (name_of(path), Module { imports, reexports })
        };
        let is_for_tests = |path: &str| {
            name_of(path).iter().any(|word| word == "tests" || word.starts_with("test_"))
        };
        Self(files.into_iter().filter(|file| !is_for_tests(file.0)).map(module).collect())
    }

    fn of_package(package: &str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(package).join("src");
        let (mut waiting, mut files) = (vec![String::new()], Vec::new());
        while let Some(path) = waiting.pop() {
            if let Ok(entries) = fs::read_dir(root.join(&path)) {
                let names = entries.map(|entry| entry.unwrap().file_name().display().to_string());
                waiting.extend(names.map(|name| format!("{path}/{name}").trim_matches('/').into()));
            } else if path.ends_with(".rs") && path != "main.rs" {
                files.push((fs::read_to_string(root.join(&path)).unwrap().replace('\r', ""), path));
            }
        }
        Self::new(files.iter().map(|(text, path)| (&**path, &**text)))
    }

    /// The module that defines what `path` names, as seen from `module`.
    fn resolve(&self, module: &[String], path: &[String]) -> Name {
        let Some((first, rest)) = path.split_first() else { return module.into() };
        let child = [module, &path[..1]].concat();
        match first.as_str() {
            "crate" => self.resolve(&[], rest),
            "super" => self.resolve(&module[..module.len() - 1], rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            _ => {
                let names_it = |used: &&Name| used.len() > 1 && used.last() == Some(first);
                let used = self.0[module].reexports.iter().find(names_it).filter(|_| first != "*");
                used.map_or(module.into(), |used| self.resolve(module, used))
            }
        }
    }

    /// Which of a folder's files and folders each of them imports, itself aside.
    fn imports_within(&self, folder: &str) -> BTreeSet<(String, String)> {
        let folder = name_of(folder);
        let member = |module: &[String]| module.strip_prefix(&*folder)?.first().cloned();
        let mut imports = BTreeSet::new();
        for (name, module) in &self.0 {
            for path in &module.imports {
                let pair = member(name).zip(member(&self.resolve(name, path)));
                imports.extend(pair.filter(|(from, to)| from != to));
            }
        }
        imports
    }

    /// What breaks the rule that a module imports only from the rows below its own.
    fn faults(&self, rows: &[Vec<String>]) -> Vec<String> {
        let row_of = |name: &String| rows.iter().position(|row| row.contains(name));
        let modules = BTreeSet::from_iter(self.0.keys().filter_map(|module| module.first()));
        let listed = BTreeSet::from_iter(rows.iter().flatten());
        let unmatched = modules.symmetric_difference(&listed);
        let imports = self.imports_within("");
        let upward = imports.iter().filter(|(from, to)| row_of(from) >= row_of(to));
        (unmatched.map(|name| format!("{name} is in only one of the table and the code")))
            .chain(upward.map(|(from, to)| format!("{from} imports {to}")))
            .collect()
    }

    /// The imports that make circles among a folder's files.
    fn circles(&self, folder: &str) -> Vec<String> {
        let mut imports = self.imports_within(folder);
        assert!(!imports.is_empty(), "nothing was found in {folder}");
        loop {
            let (importers, imported): (Vec<_>, Vec<_>) = imports.iter().cloned().unzip();
            imports.retain(|(from, to)| imported.contains(from) && importers.contains(to));
            if imports.len() == importers.len() {
                return imports.iter().map(|(from, to)| format!("{from} imports {to}")).collect();
            }
        }
    }
}

/// The modules of each row of the table under "Inside `package`".
fn documented_rows(package: &str) -> Vec<Vec<String>> {
    let page = include_str!("../../docs/architecture.md");
    let (_, section) = page.split_once(&format!("## Inside `{package}`")).expect("the heading");
    let lines = section.lines().take_while(|line| !line.starts_with("## "));
    let cells = lines.filter_map(|line| line.strip_prefix("| `")?.split('|').next());
    cells.map(|cell| cell.split('`').step_by(2).flat_map(name_of).collect()).collect()
}

#[test]
fn imports_point_down_the_documented_lists() {
    for package in ["sim", "replay", "view"] {
        let faults = Source::of_package(package).faults(&documented_rows(package));
        assert_eq!(faults, [""; 0], "{package}/src against docs/architecture.md");
    }
}

#[test]
fn the_files_of_these_folders_import_each_other_in_no_circle() {
    let sim = Source::of_package("sim");
    for folder in ["collision", "collision/index", "section", "snapshot", "stored"] {
        assert_eq!(sim.circles(folder), [""; 0], "in sim/src/{folder}");
    }
}

/// A crate in which `high` stands on `low`, with this code in the lowest file.
fn planted(code: &str) -> Source {
    Source::new([
        ("lib.rs", "pub use high::Top;\npub use low::{Middle, Bottom};"),
        ("high.rs", "use crate::{Bottom, low::Middle};\npub struct Top;"),
        ("low/mod.rs", "pub use {bottom::Bottom, middle::Middle};"),
        ("low/middle.rs", "use super::bottom::Bottom;\npub struct Middle;"),
        ("low/bottom.rs", code),
    ])
}

#[test]
fn an_import_that_points_up_is_found_however_it_is_written() {
    let rows = [vec!["high".into()], vec!["low".into()]];
    for code in [
        "use crate::high::Top;",
        "use crate::{\n    low::{self, Bottom as B},\n    Top,\n};",
        "use super::super::high::*;",
        "fn make() { crate::Top::new::<u8>(); }",
    ] {
        assert_eq!(planted(code).faults(&rows), ["low imports high"], "{code}");
    }
    let harmless = "/// See [`crate::Top`].\n#[cfg(test)]\nmod tests {\n    use crate::Top;\n}";
    assert_eq!(planted(harmless).faults(&rows), [""; 0]);
    assert_eq!(planted("").faults(&[rows.concat()]), ["high imports low"]);
    assert_eq!(planted("").faults(&rows[..1])[0], "low is in only one of the table and the code");
}

#[test]
fn a_circle_is_found_through_a_reexport() {
    assert_eq!(planted("").circles("low"), [""; 0]);
    for code in ["use super::middle::Middle;", "use super::Middle;", "use crate::Middle;"] {
        let circle = ["bottom imports middle", "middle imports bottom"];
        assert_eq!(planted(code).circles("low"), circle, "{code}");
    }
}
