//! The desktop's [`Host`]: where a game's recordings, saves, stored values and bindings are kept.

use super::devices;
use crate::player::{Check, Clock, Host, Kept, Slice};
use ratchet_host::{io_error, print, program_name, read_snapshot, write_file};
use ratchet_replay::{__viewer::Verification, Destination, Existing, Verdict};
use ratchet_sim::{Button, Error, ErrorKind, SavedState, StoredValues};
use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
    sync::LazyLock,
    thread::{self, JoinHandle},
    time::{Instant, SystemTime},
};

/// What a player's machine keeps of their recordings. One that reaches its share gives way to the
/// next, so the folder never holds much more than the two multiplied.
const RECENT_RECORDINGS: usize = 5;
const RECENT_RECORDING_BYTES: u64 = 8 << 20;

/// Names new files, and never one that exists unless it was asked to.
pub(crate) struct UserFiles {
    /// The game's own folder, within the user's data folder.
    folder: Option<PathBuf>,
    recordings: Recordings,
    /// The name that the latest recording was given.
    latest: Option<PathBuf>,
}

enum Recordings {
    Nowhere,
    /// An author's, which are never deleted.
    All,
    /// A player's.
    Recent,
    Chosen(PathBuf, Existing),
}

impl UserFiles {
    pub(super) fn of_game(game: &str) -> Self {
        Self::in_folder(game_folder(game))
    }

    pub(crate) fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { folder, recordings: Recordings::All, latest: None }
    }

    pub(crate) fn record_to(&mut self, path: PathBuf, existing: Existing) {
        self.recordings = Recordings::Chosen(path, existing);
    }

    pub(crate) fn record_nothing(&mut self) {
        self.recordings = Recordings::Nowhere;
    }

    pub(crate) fn keep_only_recent_recordings(&mut self) {
        self.recordings = Recordings::Recent;
    }

    /// Where the last play of a game stopped.
    pub(super) fn resume_path(&self) -> Result<PathBuf, Error> {
        Ok(self.own_folder()?.join("resume.save"))
    }

    pub(super) fn save_for_resuming(&self, state: &SavedState) -> Result<(), Error> {
        self.subfolder("")?;
        write_file(self.resume_path()?, state.as_bytes(), Existing::Replace)
    }

    /// After `run.rec` comes `run-2.rec`.
    fn name_next_recording(&self) -> Option<Result<(PathBuf, Existing), Error>> {
        let named_for_now = |folder: PathBuf| {
            let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
            // Windows allows no colon in a name.
            (unused_name(&folder.join(time.replace(':', "-") + ".rec")), Existing::Keep)
        };
        Some(match &self.recordings {
            Recordings::Nowhere => return None,
            Recordings::All => self.subfolder("recordings").map(named_for_now),
            Recordings::Recent => {
                self.subfolder("recent").inspect(|it| make_room(it)).map(named_for_now)
            }
            Recordings::Chosen(path, existing) if self.latest.is_none() => {
                Ok((path.clone(), *existing))
            }
            Recordings::Chosen(path, _) => Ok((unused_name(path), Existing::Keep)),
        })
    }

    fn newest_save(&self) -> Option<(u64, PathBuf)> {
        let entries = fs::read_dir(self.folder.as_ref()?.join("saves")).ok()?;
        let numbered = entries.flatten().filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            Some((name.strip_prefix("quick-")?.strip_suffix(".save")?.parse().ok()?, entry.path()))
        });
        numbered.max()
    }

    fn path_of(&self, kept: Kept) -> Result<PathBuf, Error> {
        Ok(self.own_folder()?.join(kept.name()).with_extension("stored"))
    }

    fn own_folder(&self) -> Result<&Path, Error> {
        let missing = || Error::new(ErrorKind::Io, "this user has no data folder");
        self.folder.as_deref().ok_or_else(missing)
    }

    fn subfolder(&self, name: &str) -> Result<PathBuf, Error> {
        let folder = self.own_folder()?.join(name);
        fs::create_dir_all(&folder).map_err(|cause| {
            let message = format!("cannot create the folder: {cause}");
            Error::new(ErrorKind::Io, message).in_file(folder.display())
        })?;
        Ok(folder)
    }
}

impl Host for UserFiles {
    fn clock(&self) -> Clock {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        Clock(|| START.elapsed())
    }

    fn warn(&mut self, message: &str) {
        ratchet_host::warn(message);
    }

    #[cfg(feature = "online")]
    fn tell(&mut self, message: &str) {
        ratchet_host::note(message);
    }

    fn key_cap(&self, key: Button) -> Option<String> {
        devices::key_cap(key)
    }

    fn next_recording(&mut self) -> Option<Result<Destination, Error>> {
        Some(self.name_next_recording()?.map(|(path, existing)| {
            self.latest = Some(path.clone());
            Destination::File(path, existing)
        }))
    }

    fn recording_began(&mut self, interim: &Path) {
        let Some(name) = self.latest.as_deref() else { return };
        announce(name);
        if name != interim {
            let (name, interim) = (name.display(), interim.display());
            ratchet_host::warn(format_args!(
                "{name} is the old recording until this run ends; until then, and after a crash \
                 or a kill, the new one is {interim}"
            ));
        }
    }

    fn is_recording_full(&self) -> bool {
        let is_large =
            |path: &PathBuf| path.metadata().is_ok_and(|it| it.len() >= RECENT_RECORDING_BYTES);
        matches!(self.recordings, Recordings::Recent) && self.latest.as_ref().is_some_and(is_large)
    }

    fn crash_advice(&self) -> Option<String> {
        let path = self.latest.as_ref()?.display();
        Some(match self.recordings {
            Recordings::Recent => format!("this file lets the game's author see it happen: {path}"),
            _ => format!("see it again: {} watch {path}", program_name()),
        })
    }

    /// Writes a new save beside the older ones, so a slip of the finger loses nothing.
    fn quick_save(&mut self, state: &SavedState) -> Result<(), Error> {
        let number = self.newest_save().map_or(1, |(number, _)| number.saturating_add(1));
        let path = self.subfolder("saves")?.join(format!("quick-{number}.save"));
        write_file(&path, state.as_bytes(), Existing::Keep).map(|()| announce(&path))
    }

    fn last_quick_save(&self) -> Result<Option<(String, SavedState)>, Error> {
        let read = |path: PathBuf| Ok((path.display().to_string(), read_snapshot(&path)?));
        self.newest_save().map(|(_, path)| read(path)).transpose()
    }

    fn read(&mut self, kept: Kept) -> Result<Option<Vec<u8>>, Error> {
        let Some(path) = self.path_of(kept).ok().filter(|it| it.symlink_metadata().is_ok()) else {
            return Ok(None);
        };
        // Too large a file is damaged, and a part of it is enough to show that.
        let mut bytes = Vec::new();
        let most = 2 * StoredValues::MAX_BYTES as u64;
        let read = fs::File::open(&path).and_then(|file| file.take(most).read_to_end(&mut bytes));
        read.map(|_| Some(bytes)).map_err(|cause| io_error(&path, "read", &cause))
    }

    fn write(&mut self, kept: Kept, bytes: &[u8]) -> Result<(), Error> {
        self.subfolder("")?;
        write_file(self.path_of(kept)?, bytes, Existing::Replace)
    }

    fn set_aside(&mut self, kept: Kept) -> Result<String, Error> {
        let path = self.path_of(kept)?;
        let aside = unused_name(&path.with_extension("damaged"));
        fs::rename(&path, &aside).map_err(|cause| io_error(&path, "move", &cause))?;
        Ok(aside.display().to_string())
    }

    fn start_check(&self, verification: Verification) -> Box<dyn Check> {
        let thread = thread::Builder::new().stack_size(ratchet_host::GAME_STACK_BYTES);
        let check = thread.spawn(|| verification.finish());
        Box::new(Some(check.expect("the system should have room for a thread")))
    }
}

impl Check for Option<JoinHandle<Verdict>> {
    fn poll(&mut self, _: Slice) -> Option<Verdict> {
        let joined = self.take_if(|thread| thread.is_finished())?.join();
        Some(joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

fn game_folder(game: &str) -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("ratchet").join(game))
}

/// The bindings file that is read when the command line names none.
pub(super) fn bindings_path(game: &str) -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("ratchet").join(game).join("bindings.toml"))
}

/// A game is no reason to stop if its output has nowhere to go.
fn announce(path: &Path) {
    print(&format!("{}\n", path.display())).unwrap_or_else(ratchet_host::warn);
}

/// Deletes the oldest recordings, so that one more can be kept.
fn make_room(folder: &Path) {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let recordings = paths.filter(|path| path.extension().is_some_and(|it| it == "rec"));
    let mut dated: Vec<_> =
        recordings.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it))).collect();
    dated.sort();
    for (_, path) in dated.iter().rev().skip(RECENT_RECORDINGS - 1) {
        // One that another window still has open goes the next time.
        let _ = fs::remove_file(path);
    }
}

pub(super) fn unused_name(wanted: &Path) -> PathBuf {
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
