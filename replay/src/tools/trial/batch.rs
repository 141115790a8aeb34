//! The shard that a job runs, and the folder that its recordings go to.

use crate::files::Existing;
use ratchet_host::{NewFile, io_error};
use ratchet_sim::{Error, ErrorKind};
use std::{
    fs,
    path::{Path, PathBuf},
};

pub(crate) fn check_shard((number, count): (u64, u64)) -> Result<(), Error> {
    if (1..=count).contains(&number) {
        return Ok(());
    }
    let error = Error::new(ErrorKind::Usage, format!("there is no shard {number}/{count}"));
    Err(error.with_help("shards go from 1/N to N/N"))
}

pub(crate) fn check_folder(folder: &Path) -> Result<(), Error> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::new(ErrorKind::Usage, "is not a folder").in_file(folder.display()));
    }
    Ok(())
}

/// `STEM.rec`, or `STEM.2.rec` and so on if that is taken and is to be kept.
pub(crate) fn create_in(
    folder: &Path,
    stem: &str,
    existing: Existing,
) -> Result<(PathBuf, NewFile), Error> {
    fs::create_dir_all(folder).map_err(|error| io_error(folder, "create", &error))?;
    let mut path = folder.join(format!("{stem}.rec"));
    let mut number = 1;
    while existing == Existing::Keep && path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}.{number}.rec"));
    }
    NewFile::create(&path, existing).map(|file| (path, file))
}
