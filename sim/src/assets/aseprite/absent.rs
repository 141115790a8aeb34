//! What stands for the reader of Aseprite's files in a build without it.

use super::{asset_error, loader::Loader};
use crate::Error;

pub(super) fn first_frame(_: &[u8]) -> Result<Vec<u8>, Error> {
    Err(absent())
}

impl Loader<'_> {
    pub fn load_aseprite(&mut self, _: &str, _: &str, _: Option<&[String]>) -> Result<(), Error> {
        Err(absent())
    }
}

fn absent() -> Error {
    asset_error("reading Aseprite's own files needs the feature `aseprite`")
        .with_help("add \"aseprite\" to the features of ratchet-sim in Cargo.toml")
}
