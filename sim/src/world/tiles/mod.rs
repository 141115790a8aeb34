//! The World's tilemap, and the walkers on it.

use super::World;

impl World {
    pub(super) fn advance_walkers(&mut self) {}
}

/// Walks on the tilemap.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Walker {}
