//! Writing a file so that it appears whole or not at all.

use super::io_error;
use ratchet_sim::{Error, ErrorKind};
use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};
use tempfile::TempPath;

/// What to do when the file to be written is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Leave it alone, and fail.
    Keep,
    /// Replace it in one step, once the new file is whole.
    Replace,
}

impl Existing {
    /// The meaning of a `--force` flag.
    pub fn replace_if(force: bool) -> Self {
        if force { Self::Replace } else { Self::Keep }
    }
}

/// Writes a whole file atomically.
pub fn write_file(path: impl AsRef<Path>, bytes: &[u8], existing: Existing) -> Result<(), Error> {
    let mut file = NewFile::create(&path, existing)?;
    file.write_all(bytes).map_err(|error| io_error(path.as_ref(), "write", &error))?;
    file.commit()
}

/// A file being written. It takes its name at [`commit`](Self::commit); dropped, it leaves nothing.
pub struct NewFile {
    file: File,
    name: PathBuf,
    /// `name` with links followed, so that a replacement does not break a link.
    target: PathBuf,
    place: Place,
    existing: Existing,
}

/// Where the bytes are until the commit.
enum Place {
    /// In a file that is deleted on drop.
    Temporary(TempPath),
    /// In a file that outlives a crash.
    Visible(PathBuf),
    /// Already at the target: a device or a pipe, which a rename would destroy.
    Device,
}

impl NewFile {
    /// Starts a file, or fails now if it could not take its name later.
    pub fn create(path: impl AsRef<Path>, existing: Existing) -> Result<Self, Error> {
        Self::open(path.as_ref(), existing, |target, _| {
            let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
            let file = tempfile::Builder::new()
                .prefix(".ratchet-")
                .make_in(folder.unwrap_or(Path::new(".")), create_new)?;
            let (file, path) = file.into_parts();
            Ok((file, Place::Temporary(path)))
        })
    }

    /// Starts a file that outlives a crash. It has its name from the first, unless that would
    /// cost an older file: then it is `NAME.part` until the commit.
    pub(crate) fn create_visible(path: &Path, existing: Existing) -> Result<Self, Error> {
        Self::open(path, existing, |target, old_length| {
            let mut place = target.to_owned();
            let mut file = match old_length {
                Some(0) => File::options().read(true).write(true).open(target),
                _ => create_new(target),
            };
            let mut number = 1;
            while existing == Existing::Replace
                && file.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
            {
                place = target.with_added_extension(match number {
                    1 => "part".to_owned(),
                    _ => format!("{number}.part"),
                });
                file = create_new(&place);
                number += 1;
            }
            Ok((file?, Place::Visible(place)))
        })
    }

    fn open(
        name: &Path,
        existing: Existing,
        make: impl FnOnce(&Path, Option<u64>) -> io::Result<(File, Place)>,
    ) -> Result<Self, Error> {
        let old = name.metadata().ok();
        let target = name.canonicalize().unwrap_or_else(|_| name.to_owned());
        let opened = match &old {
            Some(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Some(old) if existing == Existing::Keep && is_disk(old) => {
                Err(io::ErrorKind::AlreadyExists.into())
            }
            Some(old) if !old.is_file() => {
                File::options().write(true).open(name).map(|file| (file, Place::Device))
            }
            _ if existing == Existing::Keep && name.symlink_metadata().is_ok() => {
                Err(io::ErrorKind::AlreadyExists.into())
            }
            _ => make(&target, old.as_ref().map(fs::Metadata::len)),
        };
        let (file, place) = opened.map_err(|error| write_error(name, &error))?;
        if let Some(old) = old.filter(fs::Metadata::is_file) {
            // Some file systems have no permissions to copy.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(Self { file, name: name.to_owned(), target, place, existing })
    }

    /// Gives the file its name.
    pub fn commit(self) -> Result<(), Error> {
        let Self { file, name, target, place, existing } = self;
        // The new bytes must be on the disk before the old ones go.
        let result = match place {
            Place::Temporary(path) if existing == Existing::Keep => {
                path.persist_noclobber(target).map_err(|refusal| refusal.error)
            }
            Place::Temporary(path) => {
                file.sync_all().and_then(|()| path.persist(target).map_err(|refusal| refusal.error))
            }
            Place::Visible(path) if path != target => {
                file.sync_all().and_then(|()| fs::rename(path, target))
            }
            Place::Visible(_) | Place::Device => Ok(()),
        };
        result.map_err(|error| write_error(&name, &error))
    }

    /// Removes the temporary file when dropped, for a `NewFile` that a hung thread may keep.
    pub(crate) fn remover(&self) -> Option<TempPath> {
        match &self.place {
            Place::Temporary(path) => TempPath::try_from_path(path).ok(),
            Place::Visible(_) | Place::Device => None,
        }
    }

    /// Removes what was written.
    pub(crate) fn discard(self) {
        if let Place::Visible(path) = self.place {
            let _ = fs::remove_file(path);
        }
    }

    /// The name under which the bytes would be found after a crash.
    pub(crate) fn current_path(&self) -> &Path {
        match &self.place {
            Place::Visible(path) if *path != self.target => path,
            _ => &self.name,
        }
    }

    /// Cuts the file to this length. A device has none.
    pub(crate) fn truncate(&self, length: u64) -> io::Result<()> {
        if matches!(self.place, Place::Device) { Ok(()) } else { self.file.set_len(length) }
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Unlike a pipe or a terminal, it holds data that writing would replace.
fn is_disk(_file: &fs::Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::FileTypeExt::is_block_device(&_file.file_type());
    #[cfg(not(unix))]
    false
}

fn create_new(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create_new(true).open(path)
}

fn write_error(path: &Path, error: &io::Error) -> Error {
    let plain = |message| Error::new(ErrorKind::Io, message).in_file(path.display());
    match error.kind() {
        io::ErrorKind::AlreadyExists => {
            plain("already exists").with_help("choose another name, or replace it with --force")
        }
        io::ErrorKind::NotFound => plain("cannot write it: its folder does not exist"),
        _ => io_error(path, "write", error),
    }
}
