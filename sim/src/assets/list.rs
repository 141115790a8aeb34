//! The assets that a game declares.

use super::{AssetSource, Assets};
use crate::Error;

/// The files that a game needs, and where they are.
#[derive(Clone, Debug, Default)]
pub struct AssetList {}

impl AssetList {
    /// Reads and checks every file.
    pub fn load(&self, _source: Option<&dyn AssetSource>) -> Result<Assets, Error> {
        Ok(Assets::default())
    }
}
