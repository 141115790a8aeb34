//! What a user of the library says about files. `ratchet-host` does the reading and writing.

mod asset_folder;
mod existing;

pub use asset_folder::AssetFolder;
pub use existing::Existing;
