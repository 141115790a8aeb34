fn main() {
    // Cargo notices an embedded file that changes, but not one that is only added.
    println!("cargo::rerun-if-changed=assets");
}
