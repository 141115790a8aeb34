//! Maps from editors.
//!
//! A reader knows its editor's files. What they have in common is below it, once:
//!
//! ```text
//!  tiled/ ─┐   ┌─ builder    layers, kinds and objects, as a MapFile
//!          ├───┼─ pictures   parts of images, as sprites
//!  ldtk/ ──┘   └─ settings   the properties that the engine itself reads
//! ```

#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod builder;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod pictures;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod settings;
#[cfg(feature = "tiled")]
mod tiled;

use super::{asset_error, loader::Loader, path};
use crate::Error;
use serde::{Deserialize, de::IgnoredAny};

/// Takes the name of the map, and the path and the text of its file.
type Read = fn(&mut Loader<'_>, &str, &str, &str) -> Result<(), Error>;

/// Those that are built in, by their features.
const READERS: &[(&str, Read)] = &[
    #[cfg(feature = "ldtk")]
    ("ldtk", ldtk::load),
    #[cfg(feature = "tiled")]
    ("tiled", tiled::load),
];

impl Loader<'_> {
    pub fn load_map(&mut self, name: &str, file: &str) -> Result<(), Error> {
        let text = self.read_text(file)?;
        let feature = if is_ldtk(file, &text) { "ldtk" } else { "tiled" };
        match READERS.iter().find(|(built_in, _)| *built_in == feature) {
            Some((_, read)) => read(self, name, file, &text),
            None => Err(asset_error(format!("it needs the feature `{feature}` of ratchet-sim"))
                .with_help(format!("add {feature:?} to ratchet-sim's features in Cargo.toml"))),
        }
    }
}

/// Both editors may save as `.json`.
fn is_ldtk(file: &str, text: &str) -> bool {
    #[derive(Deserialize)]
    struct Project {
        #[serde(rename = "jsonVersion")]
        _version: IgnoredAny,
    }

    ["ldtk", "ldtkl"].iter().any(|extension| path::strip_extension(file, extension).is_some())
        || text.contains("\"jsonVersion\"") && serde_json::from_str::<Project>(text).is_ok()
}
