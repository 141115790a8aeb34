//! A picture that is being written, and leaves nothing behind if it is never finished.

use super::unwritten;
use ratchet_host::NewFile;
use ratchet_replay::Existing;
use ratchet_sim::Error;
use std::{
    fs::File,
    io::{self, Seek},
    path::Path,
};

/// The bytes wait in a file with no name, which the system frees however the process ends.
pub(super) struct Draft<'a> {
    pub file: File,
    path: &'a Path,
    existing: Existing,
}

impl<'a> Draft<'a> {
    /// Fails now, and not after the work, if the name is taken or cannot be written.
    pub fn begin(path: &'a Path, existing: Existing) -> Result<Self, Error> {
        // A pipe's reader would take the trial for the whole picture.
        let is_stream = path.metadata().is_ok_and(|old| !old.is_file() && !old.is_dir());
        if !is_stream {
            NewFile::create(path, existing)?;
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let file = tempfile::tempfile_in(folder.unwrap_or(Path::new(".")))
            .or_else(|_| tempfile::tempfile())
            .map_err(|cause| unwritten(path, cause))?;
        Ok(Self { file, path, existing })
    }

    pub fn commit(mut self) -> Result<(), Error> {
        let mut named = NewFile::create(self.path, self.existing)?;
        let copied = self.file.rewind().and_then(|()| io::copy(&mut self.file, &mut named));
        copied.map_err(|cause| unwritten(self.path, cause))?;
        named.commit()
    }
}
