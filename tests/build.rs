//! Makes a doctest of every Rust block under `docs/`.
//!
//! The pages are found here, not listed by hand, so that a new one cannot be forgotten.

use std::{env, fs, io, path::Path};

/// Their examples need raylib. `ratchet-view` runs those of the first and of the README, and
/// `scripts/test-install` follows the second.
const TESTED_ELSEWHERE: [&str; 2] = ["viewer.md", "first-game.md"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../docs");
    let mut pages = Vec::new();
    for entry in fs::read_dir("../docs")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".md") && !TESTED_ELSEWHERE.contains(&name.as_str()) {
            pages.push(format!("docs/{name}"));
        }
    }
    pages.sort();

    let module = |page: &String| {
        let name = page.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_");
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../{page}\")");
        format!("#[doc = include_str!({path})]\nmod {name} {{}}\n")
    };
    let out_dir = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&out_dir).join("pages.rs"), pages.iter().map(module).collect::<String>())
}
