//! Loads an Aseprite file, or a sheet if the input starts as JSON does.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ratchet_fuzz::aseprite::Canvas;
use ratchet_sim::{AssetFiles, AssetList};

fuzz_target!(init: ratchet_fuzz::seeds::write().unwrap(), |data: &[u8]| {
    let path = if data.starts_with(b"{") { "a.json" } else { "a.aseprite" };
    let files = AssetFiles::new().file(path, data).file("a.png", Canvas::rgba(9, 9).file(&[&[]]));
    match AssetList::new(files).sprites(path).load(None) {
        Ok(assets) => {
            for sprite in assets.sprites() {
                let count = sprite.frames().len() as u32;
                let mut steps = sprite.clips().iter().flat_map(|clip| clip.steps());
                assert!(steps.all(|step| step.frame < count));
                (0..count).for_each(|frame| _ = sprite.pivot(frame));
            }
        }
        Err(error) => assert!(error.file().is_some(), "it names no file: {error}"),
    }
});
