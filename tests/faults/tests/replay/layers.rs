//! The imports of `replay/src` point one way.

use std::{fs, path::Path};

/// From the top, as in `lib.rs`.
const LAYERS: [&str; 11] = [
    "testing",
    "cli",
    "tools",
    "input",
    "replayer",
    "recording",
    "format",
    "guard",
    "files",
    "failure",
    "text",
];

/// The first name of each path that follows `crate::`, comments aside.
fn imported(source: &str) -> Vec<String> {
    let code = String::from_iter(source.lines().filter(|it| !it.trim_start().starts_with("//")));
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let (mut depth, mut starts) = (0, vec![0]);
        for (index, character) in path.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (..=0, _) => break,
                (1, '{' | ',') => starts.push(index + 1),
                _ => {}
            }
        }
        let is_in_name = |character: &char| character.is_alphanumeric() || *character == '_';
        let name_at =
            |start: usize| path[start..].trim_start().chars().take_while(is_in_name).collect();
        names.extend(starts.into_iter().map(name_at).filter(|name: &String| !name.is_empty()));
    }
    names
}

fn upward_imports(path: &Path, allowed: &[&str]) -> Vec<String> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|it| upward_imports(&it.unwrap().path(), allowed)).collect();
    }
    let names = imported(&fs::read_to_string(path).unwrap()).into_iter();
    let upward = names.filter(|name| !allowed.contains(&name.as_str()));
    upward.map(|name| format!("{} imports crate::{name}", path.display())).collect()
}

#[test]
fn each_layer_imports_only_from_those_below_it_and_by_module() {
    assert_eq!(imported("use crate::{a::{b, c},\n d}; crate::e(f, g)"), ["a", "d", "e"]);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../replay/src");
    for entry in fs::read_dir(source).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name != "lib" && name != "main" {
            let rank = LAYERS.iter().position(|&it| it == name).expect("a layer of the list");
            assert_eq!(upward_imports(&path, &LAYERS[rank..]), [""; 0]);
        }
    }
}
