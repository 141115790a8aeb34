//! Prints each public item of one rustdoc JSON file on a line. `scripts/api` runs it.

use std::collections::BTreeSet;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: ratchet-api RUSTDOC_JSON")?;
    // Blanket impls are the standard library's, and grow with it. Auto traits stay in: losing
    // `Send` is a break.
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    let unstable = ["Freeze", "UnsafeUnpin", "StructuralPartialEq"];
    let lines = api.items().map(|item| shortened(&item.to_string()));
    let is_promise = |line: &String| {
        let is_auto_trait = |name: &&str| line.contains(&format!("{name} for "));
        // Gaining a trait is no break, so its absence is not listed.
        let is_absence = line.starts_with("impl") && line.contains(" !");
        !(is_absence || unstable.iter().any(is_auto_trait))
    };
    lines.filter(is_promise).collect::<BTreeSet<_>>().iter().for_each(|line| println!("{line}"));
    Ok(())
}

/// Drops the modules from each path. They are private, or the standard library's own business, so
/// a move between them is no break.
fn shortened(line: &str) -> String {
    let mut short = String::new();
    for word in
        line.split_inclusive(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter))
    {
        let parts: Vec<&str> = word.split("::").collect();
        let first_type = parts.iter().position(|part| !part.starts_with(char::is_lowercase));
        // A function or a module keeps its whole path, which is how a program names it.
        short += &parts[first_type.unwrap_or(0)..].join("::");
    }
    short
}
