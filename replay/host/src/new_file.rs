//! Writing a file so that it appears whole or not at all.

use crate::{
    claim::{Claim, is_being_written},
    error::io_error,
};
use ratchet_sim::{Error, ErrorKind};
use std::{
    fs::{self, File, OpenOptions},
    io::{self, Write},
    path::{self, Component, Path, PathBuf, Prefix},
};
use tempfile::TempPath;

/// What to do when the name of a new file is taken. `ratchet_replay::Existing` converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfTaken {
    /// Leave the older file alone, and fail.
    Refuse,
    /// Replace it once the new file is whole, unless it is still being written.
    Replace,
}

/// Writes a whole file atomically.
pub fn write_file(
    path: impl AsRef<Path>,
    bytes: &[u8],
    if_taken: impl Into<IfTaken>,
) -> Result<(), Error> {
    let mut file = NewFile::create(&path, if_taken)?;
    file.write_all(bytes).map_err(|error| io_error(path.as_ref(), "write", &error))?;
    file.commit()
}

/// A file being written. It takes its name at [`commit`](Self::commit); dropped, it leaves nothing.
pub struct NewFile {
    file: Claim,
    name: PathBuf,
    /// `name` with links followed, so that a replacement does not break a link.
    target: PathBuf,
    place: Place,
    if_taken: IfTaken,
}

/// Where the bytes are until the commit.
enum Place {
    /// In a file that is deleted on drop.
    Temporary(TempPath),
    /// At the target already, where they outlive a crash.
    Target,
    /// In a file that outlives a crash, beside an older one that no other run may replace.
    Beside { path: PathBuf, older: Option<Claim> },
    /// At the target already: a device or a pipe, which a rename would destroy.
    Device,
}

impl NewFile {
    /// Starts a file, or fails now if it could not take its name later.
    pub fn create(path: impl AsRef<Path>, if_taken: impl Into<IfTaken>) -> Result<Self, Error> {
        Self::open(path.as_ref(), if_taken.into(), |target, _| {
            require_idle(target)?;
            let (file, path) = temporary_beside(target, |path| new_only().open(path))?;
            Ok((Claim::unclaimed(file), Place::Temporary(path)))
        })
    }

    /// Starts a file that outlives a crash, and that no other program of ours may replace. It has
    /// its name from the first, unless that would cost an older file: then it is `NAME.part` until
    /// the commit.
    pub fn create_visible(path: &Path, if_taken: impl Into<IfTaken>) -> Result<Self, Error> {
        let if_taken = if_taken.into();
        Self::open(path, if_taken, |target, old_length| {
            let is_taken = |error: &io::Error| error.kind() == io::ErrorKind::AlreadyExists;
            let opened = match old_length {
                Some(0) => Claim::open(target, File::options().read(true).write(true)),
                _ => Claim::open(target, &new_only()),
            };
            match opened {
                Err(error) if is_taken(&error) && if_taken == IfTaken::Replace => {}
                opened => return Ok((opened?, Place::Target)),
            }
            let older = Claim::hold(target)?;
            let (mut path, mut number) = (target.with_added_extension("part"), 1);
            loop {
                match Claim::open(&path, &new_only()) {
                    Err(error) if is_taken(&error) => number += 1,
                    opened => return Ok((opened?, Place::Beside { path, older })),
                }
                path = target.with_added_extension(format!("{number}.part"));
            }
        })
    }

    fn open(
        name: &Path,
        if_taken: IfTaken,
        make: impl FnOnce(&Path, Option<u64>) -> io::Result<(Claim, Place)>,
    ) -> Result<Self, Error> {
        let old = name.metadata().ok();
        let target = name.canonicalize().unwrap_or_else(|_| name.to_owned());
        let open_device = || {
            let file = File::options().write(true).open(name)?;
            Ok((Claim::unclaimed(file), Place::Device))
        };
        let opened = match &old {
            _ if is_windows_device(name) => open_device(),
            Some(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Some(old) if if_taken == IfTaken::Refuse && is_disk(old) => {
                Err(io::ErrorKind::AlreadyExists.into())
            }
            Some(old) if !old.is_file() => open_device(),
            _ if if_taken == IfTaken::Refuse && name.symlink_metadata().is_ok() => {
                // So that the help does not advise a `--force` that would be refused.
                require_idle(name).and(Err(io::ErrorKind::AlreadyExists.into()))
            }
            _ => make(&target, old.as_ref().map(fs::Metadata::len)),
        };
        let (file, place) = opened.map_err(|error| write_error(name, &error))?;
        if let Some(old) = old.filter(fs::Metadata::is_file) {
            // Some file systems have no permissions to copy.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(Self { file, name: name.to_owned(), target, place, if_taken })
    }

    /// Gives the file its name.
    pub fn commit(self) -> Result<(), Error> {
        let Self { file, name, target, place, if_taken } = self;
        // The new bytes must be on the disk before the old ones go.
        let result = match place {
            Place::Temporary(path) if if_taken == IfTaken::Refuse => {
                path.persist_noclobber(target).map_err(|refusal| refusal.error)
            }
            Place::Temporary(mut path) => (file.sync_all())
                .and_then(|()| replace(&path, &target))
                .map(|()| path.disable_cleanup(true)),
            Place::Beside { path, older } => file.sync_all().and_then(|()| {
                drop(older);
                replace(&path, &target)
            }),
            Place::Target | Place::Device => Ok(()),
        };
        result.map_err(|error| write_error(&name, &error))
    }

    /// Removes the temporary file when dropped, for a `NewFile` that a hung thread may keep.
    pub fn remover(&self) -> impl Sized + use<> {
        match &self.place {
            Place::Temporary(path) => TempPath::try_from_path(path).ok(),
            _ => None,
        }
    }

    /// Removes what was written.
    pub fn discard(self) {
        let _ = match self.place {
            Place::Target => fs::remove_file(self.target),
            Place::Beside { path, .. } => fs::remove_file(path),
            Place::Temporary(_) | Place::Device => Ok(()),
        };
    }

    /// The name under which the bytes would be found after a crash.
    pub fn current_path(&self) -> &Path {
        match &self.place {
            Place::Beside { path, .. } => path,
            _ => &self.name,
        }
    }

    /// Cuts the file to this length. A device has none.
    pub fn truncate(&self, length: u64) -> io::Result<()> {
        if matches!(self.place, Place::Device) { Ok(()) } else { self.file.set_len(length) }
    }

    /// The file itself, to seek in.
    pub fn file(&self) -> &File {
        &self.file
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

/// Unlike a pipe or a terminal, it holds data that writing would replace.
fn is_disk(_file: &fs::Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::FileTypeExt::is_block_device(&_file.file_type());
    #[cfg(not(unix))]
    false
}

/// `NUL` or `CON`, of which Windows gives no metadata.
fn is_windows_device(name: &Path) -> bool {
    let is_device = |path: PathBuf| {
        let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
        let is_named =
            |device: &str| ["NUL", "CON"].iter().any(|it| device.eq_ignore_ascii_case(it));
        matches!(prefix.kind(), Prefix::DeviceNS(device) if device.to_str().is_some_and(is_named))
    };
    cfg!(windows) && path::absolute(name).is_ok_and(is_device)
}

fn new_only() -> OpenOptions {
    File::options().read(true).write(true).create_new(true).clone()
}

fn temporary_beside<T>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let made = tempfile::Builder::new()
        .prefix(".ratchet-")
        .make_in(folder.unwrap_or(Path::new(".")), make)?;
    Ok(made.into_parts())
}

fn require_idle(target: &Path) -> io::Result<()> {
    if is_being_written(target) { Err(io::ErrorKind::ResourceBusy.into()) } else { Ok(()) }
}

fn replace(new: &Path, target: &Path) -> io::Result<()> {
    require_idle(target)?;
    match fs::rename(new, target) {
        // On some of its file systems, Windows can move a file that is open, but not replace it.
        Err(error) if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied => {
            if target.metadata().is_ok_and(|old| old.is_file() && !old.permissions().readonly()) {
                replace_in_two_moves(new, target)
            } else {
                Err(error)
            }
        }
        renamed => renamed,
    }
}

/// A crash between the moves leaves both files whole, under their temporary names.
fn replace_in_two_moves(new: &Path, target: &Path) -> io::Result<()> {
    let ((), mut aside) = temporary_beside(target, |aside| fs::rename(target, aside))?;
    fs::rename(new, target).inspect_err(|_| {
        aside.disable_cleanup(true);
        let _ = fs::rename(&aside, target);
    })
}

fn write_error(path: &Path, error: &io::Error) -> Error {
    let plain = |message| Error::new(ErrorKind::Io, message).in_file(path.display());
    match error.kind() {
        io::ErrorKind::AlreadyExists => {
            plain("already exists").with_help("choose another name, or replace it with --force")
        }
        io::ErrorKind::ResourceBusy => plain("is still being written by another run")
            .with_help("choose another name, or wait until that run has ended"),
        io::ErrorKind::NotFound => plain("cannot write it: its folder does not exist"),
        _ => io_error(path, "write", error),
    }
}
