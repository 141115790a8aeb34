//! Sprites, maps and sounds of the games that ship with Ratchet.

use ratchet_sim::{EmbeddedAssets, embed_assets};

/// The files, at the paths that they have in this folder, so that it also serves as `--assets`.
pub static FILES: EmbeddedAssets = embed_assets! {
    "sprites" => "$CARGO_MANIFEST_DIR/sprites",
    "sounds" => "$CARGO_MANIFEST_DIR/sounds",
    "horde" => "$CARGO_MANIFEST_DIR/horde",
    "towers" => "$CARGO_MANIFEST_DIR/towers",
};
