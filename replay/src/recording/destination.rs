//! The choice of where a recorder writes.

use super::{MemoryFile, Recording, writer::Sink};
use ratchet_sim::{Error, ErrorKind};
use std::path::Path;
#[cfg(not(target_family = "wasm"))]
use {crate::files::Existing, ratchet_host::NewFile, std::path::PathBuf};

/// Where a [`Recorder`](crate::Recorder) keeps its recording.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Destination {
    /// A file. One that is to be replaced stays until the run ends, and until then the new
    /// recording is beside it, as `NAME.part`.
    #[cfg(not(target_family = "wasm"))]
    File(PathBuf, Existing),
    /// Memory, which must still be empty.
    Memory(MemoryFile),
}

impl Destination {
    /// The name of the finished recording.
    pub fn name(&self) -> &Path {
        match self {
            #[cfg(not(target_family = "wasm"))]
            Self::File(path, _) => path,
            Self::Memory(memory) => memory.path(),
        }
    }

    pub(super) fn create(&self) -> Result<Box<dyn Sink>, Error> {
        match self {
            #[cfg(not(target_family = "wasm"))]
            Self::File(path, existing) => Ok(Box::new(NewFile::create_visible(path, *existing)?)),
            Self::Memory(memory) if memory.size_bytes() == 0 => Ok(Box::new(memory.clone())),
            Self::Memory(_) => Err(Error::new(ErrorKind::Usage, "already holds a recording")
                .with_help("give each recording a `MemoryFile` of its own")
                .in_file(self.name().display())),
        }
    }

    /// Opens what has been written. A file is at `_path` for now.
    pub(super) fn open(&self, _path: &Path) -> Result<Recording, Error> {
        match self {
            #[cfg(not(target_family = "wasm"))]
            Self::File(..) => Recording::open_own(_path),
            Self::Memory(memory) => memory.open(),
        }
    }
}
