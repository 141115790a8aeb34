//! The thread that notices a saved file, and loads the assets again.
//!
//! It looks at the times and sizes of the files that the game reads. That needs nothing of the
//! system, and sees an editor that saves by renaming as it sees any other.

use super::folders::{Files, Folders, Stamp};
use ratchet_sim::{AssetList, Assets, Error};
use std::{
    collections::BTreeMap,
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

const LOOK_INTERVAL: Duration = Duration::from_millis(40);
/// An editor that saves in two writes leaves a bad file between them, so an error has to last for
/// this many looks before it is told.
const LOOKS_BEFORE_AN_ERROR: u32 = 6;

pub(super) struct Edit {
    pub(super) assets: Assets,
    pub(super) files: Files,
}

/// `files` are those in use. The thread ends at the first edit that nobody receives.
pub(super) fn start(
    list: AssetList,
    folders: Folders,
    files: Files,
) -> Receiver<Result<Edit, Error>> {
    let (sender, receiver) = mpsc::channel();
    let mut watcher = Watcher::new(list, folders, files);
    let watch = move || {
        while watcher.look().is_none_or(|edit| sender.send(edit).is_ok()) {
            thread::sleep(LOOK_INTERVAL);
        }
    };
    // With no thread to spare, the game plays unwatched.
    let _ = thread::Builder::new().stack_size(ratchet_host::GAME_STACK_BYTES).spawn(watch);
    receiver
}

struct Watcher {
    list: AssetList,
    folders: Folders,
    /// Every file that any loading has asked for, found or not.
    stamps: BTreeMap<String, Stamp>,
    quiet_looks: u32,
    /// The files of the last edit or error that was told.
    told: Files,
    untold_error: Option<(Files, Error)>,
}

impl Watcher {
    fn new(list: AssetList, folders: Folders, told: Files) -> Self {
        let stamps = told.names().map(|name| (name.clone(), None)).collect();
        Self { list, folders, stamps, quiet_looks: 0, told, untold_error: None }
    }

    fn look(&mut self) -> Option<Result<Edit, Error>> {
        self.quiet_looks = self.quiet_looks.saturating_add(1);
        for (name, stamp) in &mut self.stamps {
            let now = self.folders.stamp(name);
            if std::mem::replace(stamp, now) != now {
                (self.quiet_looks, self.untold_error) = (0, None);
            }
        }
        match self.quiet_looks {
            1 => self.load().map(Ok),
            LOOKS_BEFORE_AN_ERROR => self.untold_error.take().map(|(files, error)| {
                self.told = files;
                Err(error)
            }),
            _ => None,
        }
    }

    fn load(&mut self) -> Option<Edit> {
        let (files, assets) = Files::read_by(&self.list, &self.folders);
        files.names().for_each(|name| _ = self.stamps.entry(name.clone()).or_default());
        match assets {
            _ if files == self.told => None,
            Ok(assets) => {
                self.told = files.clone();
                Some(Edit { assets, files })
            }
            Err(error) => {
                self.untold_error = Some((files, error));
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;
    use tempfile::TempDir;

    #[derive(serde::Deserialize)]
    struct Tuning {
        speed: i32,
    }

    struct Desk(Watcher, TempDir);

    impl Desk {
        fn new() -> Self {
            let folder = TempDir::new().unwrap();
            fs::write(folder.path().join("tuning.toml"), "speed = 1").unwrap();
            let list = AssetList::default().tuning::<Tuning>("tuning.toml");
            let folders = Folders::open([(String::new(), folder.path().to_owned())]).unwrap();
            let (files, _) = Files::read_by(&list, &folders);
            let mut desk = Self(Watcher::new(list, folders, files), folder);
            assert_eq!(desk.looks(10), []);
            desk
        }

        fn write(&self, name: &str, text: &str) {
            fs::write(self.1.path().join(name), text).unwrap();
        }

        /// The speed of each edit that is told, or the line of its error.
        fn looks(&mut self, count: u32) -> Vec<Result<i32, Option<u32>>> {
            let speed = |edit: Edit| edit.assets.tuning::<Tuning>().unwrap().speed;
            let told = (0..count).filter_map(|_| self.0.look());
            told.map(|edit| edit.map(speed).map_err(|error| error.line())).collect()
        }
    }

    #[test]
    fn a_save_by_renaming_is_one_edit_though_the_file_is_missing_for_a_moment() {
        let mut desk = Desk::new();
        let [file, backup, new] =
            ["", "~", ".new"].map(|end| desk.1.path().join(format!("tuning.toml{end}")));
        desk.write("tuning.toml.new", "speed = 22");
        fs::rename(&file, backup).unwrap();
        assert_eq!(desk.looks(3), []);
        fs::rename(new, file).unwrap();
        assert_eq!((desk.looks(2), desk.looks(10)), (vec![Ok(22)], vec![]));
    }

    #[test]
    fn a_save_in_two_writes_gives_no_error() {
        let mut desk = Desk::new();
        desk.write("tuning.toml", "spe");
        assert_eq!(desk.looks(4), []);
        desk.write("tuning.toml", "speed = 333");
        assert_eq!(desk.looks(10), [Ok(333)]);
    }

    #[test]
    fn a_bad_edit_is_told_once_and_so_is_its_undoing() {
        let mut desk = Desk::new();
        desk.write("tuning.toml", "\nspeed = fast");
        assert_eq!(desk.looks(20), [Err(Some(2))]);
        desk.write("tuning.toml", "speed = 1");
        assert_eq!(desk.looks(20), [Ok(1)]);
    }

    #[test]
    fn a_file_that_is_saved_unchanged_or_is_not_read_is_no_edit() {
        let mut desk = Desk::new();
        desk.write("tuning.toml", "");
        assert_eq!(desk.looks(1), []);
        desk.write("tuning.toml", "speed = 1");
        desk.write(".tuning.toml.swp", "noise");
        assert_eq!(desk.looks(20), []);
    }
}
