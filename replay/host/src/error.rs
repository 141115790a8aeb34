//! The system's errors, in the engine's form.

use ratchet_sim::{Error, ErrorKind};
use std::{io, path::Path};

/// `boss.rec: cannot write it: no space left on device`
pub fn io_error(path: &Path, verb: &str, error: &io::Error) -> Error {
    let text = error.to_string();
    let mut cause = text.split(" (os error").next().unwrap_or_default().to_owned();
    if let Some(first) = cause.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    Error::new(ErrorKind::Io, format!("cannot {verb} it: {cause}")).in_file(path.display())
}
