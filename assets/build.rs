//! Rebuilds when a file is added to an embedded folder, which Cargo does not notice by itself.

fn main() {
    for folder in ["horde", "sounds", "sprites", "towers"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
