//! Telling other programs that a file is being written, so that they neither replace it nor take
//! its unfinished end for damage.
//!
//! The system ends a claim with its process, so a crash leaves none behind. Where the file system
//! has no locks, every claim succeeds and none is seen.

use std::{
    fs::{File, OpenOptions},
    io,
    ops::Deref,
    path::Path,
    thread,
    time::Duration,
};

/// A file that is open, and claimed unless it was made with [`unclaimed`](Self::unclaimed).
pub(crate) struct Claim(File);

impl Claim {
    /// Fails with `ResourceBusy` if another has claimed the file.
    pub fn open(path: &Path, options: &OpenOptions) -> io::Result<Self> {
        system::open_claimed(path, options).map(Self)
    }

    /// Claims a file that is waiting to be replaced. One that cannot be opened goes unclaimed.
    pub fn hold(path: &Path) -> io::Result<Option<Self>> {
        match Self::open(path, File::options().read(true).write(cfg!(windows))) {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => Err(error),
            opened => Ok(opened.ok()),
        }
    }

    pub fn unclaimed(file: File) -> Self {
        Self(file)
    }
}

impl Deref for Claim {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is just starting shares the handle.
        let _ = self.0.unlock();
    }
}

/// Whether a run, in this program or another, is still being recorded to this file.
pub fn is_being_written(path: &Path) -> bool {
    path.is_file() && system::probe(path).map(Claim).is_err_and(|error| system::is_held(&error))
}

/// A reader's probe holds the file for a moment, which is no reason to be refused.
fn with_patience<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..10 {
        match attempt() {
            Err(error) if system::is_held(&error) => thread::sleep(Duration::from_millis(20)),
            result => return result,
        }
    }
    Err(io::ErrorKind::ResourceBusy.into())
}

#[cfg(not(windows))]
mod system {
    use super::*;

    pub fn open_claimed(path: &Path, options: &OpenOptions) -> io::Result<File> {
        let file = options.open(path)?;
        match with_patience(|| Ok(file.try_lock()?)) {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => Err(error),
            _ => Ok(file),
        }
    }

    pub fn probe(path: &Path) -> io::Result<File> {
        let file = File::open(path)?;
        file.try_lock_shared()?;
        Ok(file)
    }

    pub fn is_held(error: &io::Error) -> bool {
        error.kind() == io::ErrorKind::WouldBlock
    }
}

/// A lock would keep readers out too, so here a claim is the only handle that may write.
#[cfg(windows)]
mod system {
    use super::*;
    use std::os::windows::fs::OpenOptionsExt;

    /// `FILE_SHARE_READ | FILE_SHARE_DELETE`
    const SHARE_ALL_BUT_WRITING: u32 = 0x1 | 0x4;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    pub fn open_claimed(path: &Path, options: &OpenOptions) -> io::Result<File> {
        with_patience(|| options.clone().share_mode(SHARE_ALL_BUT_WRITING).open(path))
    }

    pub fn probe(path: &Path) -> io::Result<File> {
        File::options().read(true).share_mode(SHARE_ALL_BUT_WRITING).open(path)
    }

    pub fn is_held(error: &io::Error) -> bool {
        error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
    }
}
