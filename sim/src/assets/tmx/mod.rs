//! Tiled's TMX maps.
//!
//! The `tiled` crate reads the structure. It trusts its input, so `documents` checks every file
//! first, and takes out the layer data for `layer_data` to unpack within the limits.

mod attributes;
mod documents;
mod layer_data;
mod layers;
mod objects;
mod tilesets;
mod values;

use super::{MapFile, asset_error, loader::Loader};
use crate::Error;
use documents::Documents;
use std::{io, path::Path};

impl Loader<'_> {
    pub fn load_map(&mut self, name: &str, file: &str) -> Result<(), Error> {
        if self.library.maps.contains_key(name) {
            return Err(asset_error(format!("two maps are named {name:?}")));
        }
        let documents = Documents::read(self, file)?;
        let parsed = tiled::Loader::with_reader(&documents)
            .load_tmx_map(documents.map.to_string())
            .map_err(|error| asset_error(error.to_string()))?;
        let map: MapFile = layers::convert(self, &parsed, &documents)?;
        self.library.fingerprints.insert(format!("map {name}"), map.fingerprint());
        self.library.maps.insert(name.to_owned(), map);
        Ok(())
    }
}

impl<'a> tiled::ResourceReader for &'a Documents {
    type Resource = &'a [u8];
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<&'a [u8]> {
        let text = index_in(path).and_then(|index| self.texts.get(index));
        text.map(String::as_bytes).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

/// The checked documents name files by index, so that no system's rules for paths come into it.
fn index_in(path: &Path) -> Option<usize> {
    path.to_str()?.parse().ok()
}
