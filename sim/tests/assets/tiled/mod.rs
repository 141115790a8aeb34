//! Tiled's maps.

mod classes;
mod damage;
mod drawing;
mod json;
mod maps;
mod oversights;
mod shapes;

use crate::png;
use ratchet_sim::{AssetFiles, AssetList, Assets, Error};

/// Loads the first file as the map `cave`, beside `art/cave.png`.
fn list_of(files: &[(&str, &str)]) -> AssetList {
    let source = AssetFiles::new().file("art/cave.png", png(32, 32));
    let source = files.iter().fold(source, |source, &(path, text)| source.file(path, text));
    AssetList::new(source).map("cave", files[0].0)
}

fn warnings(assets: &Assets) -> Vec<String> {
    assets.warnings().iter().map(Error::to_string).collect()
}

#[track_caller]
fn assert_warns(assets: &Assets, expected: &str) {
    let warnings = warnings(assets);
    assert!(matches!(&warnings[..], [only] if only.starts_with(expected)), "{warnings:?}");
}
