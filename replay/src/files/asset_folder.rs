//! Assets read from a folder.

use ratchet_host::{TEXT_LIMIT_BYTES, io_error, open_regular, read_all};
use ratchet_sim::{AssetSource, Error, ErrorKind};
use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

/// A folder to read a game's assets from, in place of those embedded in it.
#[derive(Clone, Debug)]
pub struct AssetFolder {
    root: PathBuf,
}

impl AssetFolder {
    /// Checks that the folder is there. Its files are read when a game asks for them.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let root = folder.as_ref();
        if !root.metadata().map_err(|error| io_error(root, "read", &error))?.is_dir() {
            return Err(Error::new(ErrorKind::Usage, "is not a folder").in_file(root.display()));
        }
        Ok(Self { root: root.to_owned() })
    }

    /// Adds the folder to the path in an error about a file's content. A failed read has it.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let file = error.file().filter(|_| error.kind() != ErrorKind::Io);
        let Some(path) = file.map(|file| self.root.join(file)).filter(|path| path.is_file()) else {
            return error;
        };
        let located = Error::new(error.kind(), error.message()).in_file(path.display());
        let located = error.line().into_iter().fold(located, Error::at_line);
        error.help().into_iter().fold(located, Error::with_help)
    }
}

impl AssetSource for AssetFolder {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        let path = self.root.join(path);
        read_all(open_regular(&path)?, &path, TEXT_LIMIT_BYTES).map(Cow::Owned)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = self.root.join(folder).read_dir().into_iter().flatten().flatten();
        let paths = entries.filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let before = if folder.is_empty() { "" } else { "/" };
            let after = if entry.path().is_dir() { "/" } else { "" };
            Some(format!("{folder}{before}{name}{after}"))
        });
        paths.collect()
    }
}
