//! The folders that a game's assets come from, and the files that it reads there.

use ratchet_replay::{__viewer::guard, AssetFolder};
use ratchet_sim::{AssetList, AssetSource, Assets, Error, ErrorKind};
use std::{
    borrow::Cow,
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    time::SystemTime,
};

/// Each folder, after the name that it has among the assets. The name of the only one is empty.
pub(super) struct Folders(Vec<(String, PathBuf, AssetFolder)>);

/// What changes when a file is written, without reading it.
pub(super) type Stamp = Option<(SystemTime, u64)>;

impl Folders {
    /// Nothing, unless all of them are on this machine.
    pub(super) fn open(
        folders: impl IntoIterator<Item = (String, impl Into<PathBuf>)>,
    ) -> Option<Self> {
        let open = |(name, path): (String, PathBuf)| {
            Some((name, path.clone(), AssetFolder::open(path).ok()?))
        };
        let folders: Vec<_> = folders
            .into_iter()
            .map(|(name, path)| open((name, path.into())))
            .collect::<Option<_>>()?;
        (!folders.is_empty()).then_some(Self(folders))
    }

    pub(super) fn stamp(&self, path: &str) -> Stamp {
        let ((_, root, _), inside) = self.holding(path)?;
        let metadata = root.join(inside).metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    fn holding<'a>(&self, path: &'a str) -> Option<(&(String, PathBuf, AssetFolder), &'a str)> {
        self.0.iter().find_map(|folder| match folder.0.as_str() {
            "" => Some((folder, path)),
            name if name == path => Some((folder, "")),
            name => Some((folder, path.strip_prefix(name)?.strip_prefix('/')?)),
        })
    }
}

impl AssetSource for Folders {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        let missing = || Error::new(ErrorKind::Asset, "there is no such file").in_file(path);
        let ((_, _, folder), inside) = self.holding(path).ok_or_else(missing)?;
        folder.read(inside)
    }

    fn list(&self, path: &str) -> Vec<String> {
        let Some(((name, _, folder), inside)) = self.holding(path) else { return Vec::new() };
        let from_the_top = |path| if name.is_empty() { path } else { format!("{name}/{path}") };
        folder.list(inside).into_iter().map(from_the_top).collect()
    }
}

/// The files that one loading asked for, with the bytes of those that it got.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Files(BTreeMap<String, Option<Arc<[u8]>>>);

impl Files {
    pub(super) fn read_by(
        list: &AssetList,
        source: &dyn AssetSource,
    ) -> (Self, Result<Assets, Error>) {
        let noting = Noting { source, files: Mutex::default() };
        // Reading a tuning file runs the game's own code.
        let assets = guard(0, || list.load(Some(&noting))).map_err(Error::from);
        (noting.files.into_inner().unwrap_or_else(PoisonError::into_inner), assets)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().filter_map(|(name, bytes)| Some((name.as_str(), bytes.as_deref()?)))
    }

    pub(super) fn get(&self, name: &str) -> Option<&[u8]> {
        self.0.get(name)?.as_deref()
    }

    pub(super) fn changed_since(&self, old: &Self) -> Vec<&str> {
        let changed = self.iter().filter(|&(name, bytes)| old.get(name) != Some(bytes));
        changed.map(|(name, _)| name).collect()
    }
}

struct Noting<'a> {
    source: &'a dyn AssetSource,
    files: Mutex<Files>,
}

impl AssetSource for Noting<'_> {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        let bytes = self.source.read(path);
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        files.0.insert(path.to_owned(), bytes.as_deref().ok().map(Arc::from));
        bytes
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.source.list(folder)
    }
}
