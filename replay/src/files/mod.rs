//! Files: reading them within limits, and writing them without ever losing an older one.

mod asset_folder;
mod new_file;
mod read;

pub use asset_folder::AssetFolder;
pub use new_file::{Existing, NewFile, write_file};
pub(crate) use read::{TEXT_LIMIT_BYTES, decode_text, open_regular, read_all};
pub use read::{is_snapshot, read_file, read_snapshot, read_text};

use ratchet_sim::{Error, ErrorKind};
use std::{io, path::Path};

/// `boss.rec: cannot write it: no space left on device`
pub(crate) fn io_error(path: &Path, verb: &str, error: &io::Error) -> Error {
    let text = error.to_string();
    let mut cause = text.split(" (os error").next().unwrap_or_default().to_owned();
    if let Some(first) = cause.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    Error::new(ErrorKind::Io, format!("cannot {verb} it: {cause}")).in_file(path.display())
}
