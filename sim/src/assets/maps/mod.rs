//! Maps from editors.
//!
//! A reader knows its editor's files. What they have in common is below it, once:
//!
//! ```text
//!  tiled/ ─┐   ┌─ builder    layers, kinds and objects, as a MapFile
//!          ├───┼─ pictures   parts of images, as sprites
//!  ldtk/ ──┘   └─ settings   the properties that the engine itself reads
//! ```

#[cfg(feature = "tiled")]
mod builder;
#[cfg(feature = "tiled")]
mod pictures;
#[cfg(feature = "tiled")]
mod settings;
#[cfg(feature = "tiled")]
mod tiled;

use super::{asset_error, loader::Loader};
use crate::Error;

impl Loader<'_> {
    #[cfg_attr(not(feature = "tiled"), expect(unused_variables))]
    pub fn load_map(&mut self, name: &str, file: &str) -> Result<(), Error> {
        let text = self.read_text(file)?;
        #[cfg(feature = "tiled")]
        return tiled::load(self, name, file, &text);
        #[cfg(not(feature = "tiled"))]
        Err(lacks_feature("Tiled", "tiled"))
    }
}

#[cfg_attr(feature = "tiled", expect(dead_code))]
fn lacks_feature(editor: &str, feature: &str) -> Error {
    asset_error(format!("reading {editor}'s files needs the feature `{feature}` of ratchet-sim"))
        .with_help(format!("add {feature:?} to the features of ratchet-sim in Cargo.toml"))
}
