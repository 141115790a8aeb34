//! Makes a doctest of every Rust block in the README and under `docs/`.
//!
//! The pages are found here, not listed by hand, so that a new one cannot be forgotten.

use std::{env, fs, io, path::Path};

/// Its examples need raylib, so `ratchet-view` runs them.
const VIEWER_PAGE: &str = "viewer.md";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../docs");
    println!("cargo::rerun-if-changed=../README.md");
    let mut pages = vec!["README.md".to_owned()];
    for entry in fs::read_dir("../docs")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".md") && name != VIEWER_PAGE {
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
