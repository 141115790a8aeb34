//! Where a game's recordings, quick saves and bindings are kept.

use ratchet_replay::{Existing, internal};
use ratchet_sim::{Error, ErrorKind, Simulation};
use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

/// Where one recording goes: nowhere if none is to be kept, and an error if there is no place.
pub(crate) type Destination = Option<Result<(PathBuf, Existing), Error>>;

/// Names new files, and never one that exists unless it was asked to.
pub(crate) struct UserFiles {
    /// The game's own folder, within the user's data folder.
    folder: Option<PathBuf>,
    chosen: Option<(PathBuf, Existing)>,
    keeps_recordings: bool,
    has_recorded: bool,
}

impl UserFiles {
    pub(crate) fn of_game(game: &str) -> Self {
        Self::in_folder(dirs::data_dir().map(|data| data.join("ratchet").join(game)))
    }

    pub(crate) fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { folder, chosen: None, keeps_recordings: true, has_recorded: false }
    }

    pub(crate) fn record_to(&mut self, path: PathBuf, existing: Existing) {
        self.chosen = Some((path, existing));
    }

    pub(crate) fn record_nothing(&mut self) {
        self.keeps_recordings = false;
    }

    /// The place for one more recording. After `run.rec` comes `run-2.rec`.
    pub(crate) fn next_recording(&mut self) -> Destination {
        let is_first = !std::mem::replace(&mut self.has_recorded, true);
        self.keeps_recordings.then(|| match &self.chosen {
            Some(chosen) if is_first => Ok(chosen.clone()),
            Some((path, _)) => Ok((unused_name(path), Existing::Keep)),
            None => {
                let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
                // Windows allows no colon in a name.
                let path = self.subfolder("recordings")?.join(time.replace(':', "-") + ".rec");
                Ok((unused_name(&path), Existing::Keep))
            }
        })
    }

    /// Writes a new save beside the older ones, so a slip of the finger loses nothing.
    pub(crate) fn quick_save(&self, simulation: &Simulation) -> Result<PathBuf, Error> {
        let bytes = simulation.save()?.to_bytes();
        let number = self.newest_save().map_or(1, |(number, _)| number.saturating_add(1));
        let path = self.subfolder("saves")?.join(format!("quick-{number}.save"));
        internal::write_file(&path, &bytes, Existing::Keep)?;
        Ok(path)
    }

    pub(crate) fn last_quick_save(&self) -> Option<PathBuf> {
        self.newest_save().map(|(_, path)| path)
    }

    fn newest_save(&self) -> Option<(u64, PathBuf)> {
        let entries = fs::read_dir(self.folder.as_ref()?.join("saves")).ok()?;
        let numbered = entries.flatten().filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            Some((name.strip_prefix("quick-")?.strip_suffix(".save")?.parse().ok()?, entry.path()))
        });
        numbered.max()
    }

    fn subfolder(&self, name: &str) -> Result<PathBuf, Error> {
        let missing = || Error::new(ErrorKind::Io, "this user has no data folder");
        let folder = self.folder.as_ref().ok_or_else(missing)?.join(name);
        fs::create_dir_all(&folder).map_err(|cause| {
            let message = format!("cannot create the folder: {cause}");
            Error::new(ErrorKind::Io, message).in_file(folder.display())
        })?;
        Ok(folder)
    }
}

/// The bindings file that is read when the command line names none.
pub(crate) fn bindings_path(game: &str) -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("ratchet").join(game).join("bindings.toml"))
}

fn unused_name(wanted: &Path) -> PathBuf {
    let mut path = wanted.to_owned();
    for number in 2_u64.. {
        if path.symlink_metadata().is_err() {
            break;
        }
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = wanted.extension() {
            name.push(".");
            name.push(extension);
        }
        path.set_file_name(name);
    }
    path
}
