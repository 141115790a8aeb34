//! Points `embed_assets!` at the starter's folder, in place of this one.

fn main() {
    let here = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets CARGO_MANIFEST_DIR");
    let starter = format!("{here}/../../../docs/starter");
    println!("cargo::rustc-env=CARGO_MANIFEST_DIR={starter}");
    println!("cargo::rerun-if-changed={starter}/assets");
}
