//! Hands the library the icon that `cargo ship` names, or an empty file.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=RATCHET_SHIP_ICON");
    let icon = env::var_os("RATCHET_SHIP_ICON").map(fs::read).transpose()?;
    let out_dir = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&out_dir).join("icon.png"), icon.unwrap_or_default())
}
