//! Where the bytes of assets come from.

use super::{asset_error, path};
use crate::Error;
use crate::order;
use std::{borrow::Cow, collections::BTreeMap, fmt};

/// A set of files that assets are read from.
///
/// [`embed_assets!`](crate::embed_assets) and [`AssetFiles`] are sources, and `ratchet-replay` has
/// one for a folder on disk.
pub trait AssetSource: Send + Sync {
    /// The bytes of a file. `path` is from the top of the assets folder, with `/` between its parts.
    ///
    /// # Errors
    /// If the file is missing or cannot be read.
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error>;

    /// The paths of what lies directly in a folder, in any order. The top folder is `""`, and the
    /// path of a folder ends in `/`.
    ///
    /// It is how a Tiled project is found, and a file whose name is nearly the one asked for.
    /// The default lists nothing.
    fn list(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }

    /// For the viewer, which watches them: the name and the path of each folder that a development
    /// build embedded. It is not part of the API.
    #[doc(hidden)]
    fn embedded_folders(&self) -> Vec<(String, String)> {
        Vec::new()
    }
}

/// Files held in memory, for tests and for assets that a program makes or downloads.
///
/// ```
/// # use ratchet_sim::{AssetFiles, AssetSource};
/// let files = AssetFiles::new().file("ship.toml", "speed = 2");
/// assert!(files.read("ship.toml").is_ok());
/// ```
#[derive(Clone, Default)]
pub struct AssetFiles(BTreeMap<String, Vec<u8>>);

impl AssetFiles {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one at that path.
    #[must_use]
    pub fn file(mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), bytes.into());
        self
    }
}

impl AssetSource for AssetFiles {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        match self.0.get(path) {
            Some(bytes) => Ok(Cow::Borrowed(bytes)),
            None => Err(asset_error("there is no such file").in_file(path)),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        entries_of(folder, self.0.keys().cloned())
    }
}

/// What lies directly in a folder, given the paths of all files.
fn entries_of(folder: &str, files: impl Iterator<Item = String>) -> Vec<String> {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let entries = files.filter_map(|file| {
        let first_part = file.strip_prefix(&prefix)?.split_inclusive('/').next()?;
        Some(format!("{prefix}{first_part}"))
    });
    order::distinct(entries)
}

impl fmt::Debug for AssetFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// Files built into the program by [`embed_assets!`](crate::embed_assets).
#[derive(Clone, Copy)]
pub struct EmbeddedAssets(Embedded);

#[derive(Clone, Copy)]
struct Embedded {
    folders: &'static [embedding::Folder],
    origin: &'static embedding::Origin,
}

impl AssetSource for EmbeddedAssets {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        let file = self.0.folders.iter().find_map(|(name, folder)| match *name {
            "" => folder.get_file(path),
            name => folder.get_file(path.strip_prefix(name)?.strip_prefix('/')?),
        });
        file.map(|file| Cow::Borrowed(file.contents())).ok_or_else(|| {
            asset_error("there is no such file among the embedded assets").in_file(path).with_help(
                "check its spelling and letter case; if it is new, save the source file that \
                 holds `embed_assets!` and build again",
            )
        })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut files = Vec::new();
        let mut waiting = Vec::from_iter(self.0.folders.iter().map(|(name, top)| (name, top)));
        while let Some((name, inner)) = waiting.pop() {
            let paths = inner.files().map(|file| format!("{name}/{}", file.path().display()));
            files.extend(paths.map(|file| path::normalize(&file)));
            waiting.extend(inner.dirs().map(|below| (name, below)));
        }
        entries_of(folder, files.into_iter())
    }

    fn embedded_folders(&self) -> Vec<(String, String)> {
        let Some((package, folders)) = self.0.origin else { return Vec::new() };
        let path_of = |folder: &str| folder.replace("$CARGO_MANIFEST_DIR", package);
        self.0
            .folders
            .iter()
            .zip(*folders)
            .map(|((name, _), it)| ((*name).into(), path_of(it)))
            .collect()
    }
}

impl fmt::Debug for EmbeddedAssets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EmbeddedAssets").finish_non_exhaustive()
    }
}

/// Builds a folder of assets into the program, and gives an [`EmbeddedAssets`].
///
/// Cargo builds the crate again when one of the files changes. To notice a new file too, it needs
/// a `build.rs` that prints `cargo::rerun-if-changed=FOLDER`.
///
/// The second form embeds several folders, each under a name.
/// Both can initialise a `static`.
///
/// ```
/// # use ratchet_sim::{AssetSource, embed_assets};
/// let all = embed_assets!("$CARGO_MANIFEST_DIR/src/assets");
/// assert!(all.read("source.rs").is_ok());
///
/// let some = embed_assets! { "code" => "$CARGO_MANIFEST_DIR/src/assets" };
/// assert!(some.read("code/source.rs").is_ok());
/// ```
#[macro_export]
macro_rules! embed_assets {
    ($folder:tt) => {
        $crate::embed_assets! { "" => $folder }
    };
    ($($name:literal => $folder:tt),+ $(,)?) => {{
        use $crate::__embedding::include_dir;
        static FOLDERS: &[$crate::__embedding::Folder] =
            &[$(($name, include_dir::include_dir!($folder))),+];
        // A path of the author's machine has no place in a build for others.
        static ORIGIN: $crate::__embedding::Origin = match option_env!("CARGO_MANIFEST_DIR") {
            Some(package) if cfg!(debug_assertions) => Some((package, &[$($folder),+])),
            _ => None,
        };
        $crate::__embedding::embedded(FOLDERS, &ORIGIN)
    }};
}

/// What `embed_assets!` expands to. It is not part of the API.
#[doc(hidden)]
pub mod embedding {
    pub use include_dir;

    pub type Folder = (&'static str, include_dir::Dir<'static>);

    /// The package's folder, and each embedded one as the macro was given it.
    pub type Origin = Option<(&'static str, &'static [&'static str])>;

    pub const fn embedded(
        folders: &'static [Folder],
        origin: &'static Origin,
    ) -> super::EmbeddedAssets {
        super::EmbeddedAssets(super::Embedded { folders, origin })
    }
}
