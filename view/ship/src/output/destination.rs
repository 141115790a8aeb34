//! Writes the folder and its zip, and never harms a file that it did not write.
//!
//! A ledger in the folder has the name and the fingerprint of each file written there. Only a file
//! that still matches its line is replaced or removed.

use super::{File, archive, fingerprint, is_inside};
use crate::error::{Error, InFile, Result};
use std::{
    collections::BTreeSet,
    fs,
    io::ErrorKind,
    path::{self, Path, PathBuf},
};

const LEDGER: &str = ".ratchet-ship";
const LEDGER_HEADING: &str = "The files that cargo ship wrote here, and may replace:";

/// Names, each with a fingerprint.
type Ledger = BTreeSet<(String, String)>;

pub(crate) struct Destination {
    pub(crate) folder: PathBuf,
    pub(crate) zip: PathBuf,
}

impl Destination {
    /// Refuses now what it can, before a build of minutes.
    pub(crate) fn new(out: &Path) -> Result<Self> {
        let folder: PathBuf = path::absolute(out).in_file(out)?.components().collect();
        if folder.file_name().is_none() {
            return Err(Error::in_file(
                out,
                "the zip is named after the folder, which has no name",
            )
            .with_help("end --out with the folder's name"));
        }
        if let Some(file) = folder.ancestors().find(|path| path.is_file()) {
            return Err(Error::in_file(file, "this is a file, and --out takes a folder"));
        }
        let destination = Self { zip: folder.with_added_extension("zip"), folder };
        require_ours(&destination.zip, archive::is_sealed)?;
        destination.read_ledger()?;
        Ok(destination)
    }

    /// Gives the size of the zip.
    pub(crate) fn write(&self, files: &[File]) -> Result<usize> {
        let zip = File::new("", archive::zip(files).in_file(&self.zip)?);
        let old = self.read_ledger()?;
        let new: Ledger = files.iter().map(|file| line(&file.name, &file.bytes)).collect();
        let both = &old | &new;
        require_ours(&self.zip, archive::is_sealed)?;
        for File { name, .. } in files {
            require_ours(&self.folder.join(name), |bytes| both.contains(&line(name, bytes)))?;
        }

        // While both are listed, a run that is cut short leaves nothing that the next would refuse.
        self.write_ledger(&both)?;
        files.iter().try_for_each(|file| file.write(&self.folder.join(&file.name)))?;
        for (name, _) in old.iter().filter(|(name, _)| files.iter().all(|file| file.name != *name))
        {
            let path = self.folder.join(name);
            if fs::read(&path).is_ok_and(|bytes| old.contains(&line(name, &bytes))) {
                fs::remove_file(&path).in_file(&path)?;
                // This removes only the folders that are now empty.
                let folders = path.ancestors().skip(1).take_while(|path| *path != self.folder);
                folders.for_each(|folder| drop(fs::remove_dir(folder)));
            }
        }
        self.write_ledger(&new)?;
        zip.write(&self.zip)?;
        Ok(zip.bytes.len())
    }

    fn read_ledger(&self) -> Result<Ledger> {
        let path = self.folder.join(LEDGER);
        let bytes = require_ours(&path, |bytes| bytes.starts_with(LEDGER_HEADING.as_bytes()))?;
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.lines().skip(1).filter_map(|line| line.split_once(' '));
        let inside = lines.filter(|(_, name)| is_inside(name));
        Ok(inside.map(|(fingerprint, name)| (name.into(), fingerprint.into())).collect())
    }

    fn write_ledger(&self, ledger: &Ledger) -> Result<()> {
        let mut text = format!("{LEDGER_HEADING}\n");
        text.extend(ledger.iter().map(|(name, fingerprint)| format!("{fingerprint} {name}\n")));
        File::new(LEDGER, text).write(&self.folder.join(LEDGER))
    }
}

fn line(name: &str, bytes: &[u8]) -> (String, String) {
    (name.to_owned(), fingerprint(&[bytes]))
}

/// The bytes of a file that may be replaced. A missing file has none.
fn require_ours(path: &Path, is_ours: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>> {
    let bytes = match fs::symlink_metadata(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        found => {
            found.in_file(path)?.is_file().then(|| fs::read(path)).transpose().in_file(path)?
        }
    };
    bytes.filter(|bytes| is_ours(bytes)).ok_or_else(|| {
        Error::in_file(path, "cargo ship did not write this, or it has been changed since")
            .with_help("move it away, or choose another folder with --out")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ship(folder: &Path, files: &[(&str, &str)]) -> Result<usize> {
        let files: Vec<_> = files.iter().map(|(name, text)| File::new(*name, *text)).collect();
        Destination::new(folder)?.write(&files)
    }

    fn text(path: PathBuf) -> String {
        fs::read_to_string(path).unwrap()
    }

    #[test]
    fn a_second_run_replaces_the_first_and_keeps_what_the_user_added_or_changed() {
        let root = tempfile::tempdir().unwrap();
        let out = root.path().join("v1.2");
        ship(&out, &[("page", "1"), ("Old.app/a/code", "1"), ("edited", "1")]).unwrap();
        fs::write(out.join("added"), "mine").unwrap();
        fs::write(out.join("edited"), "mine").unwrap();
        ship(&out, &[("page", "2")]).unwrap();

        assert_eq!(
            ["page", "added", "edited"].map(|name| text(out.join(name))),
            ["2", "mine", "mine"]
        );
        assert!(!out.join("Old.app").exists());
        assert!(root.path().join("v1.2.zip").is_file());
    }

    #[test]
    fn nothing_is_written_if_any_file_is_someone_elses() {
        for (shipped_before, theirs) in [false, true].into_iter().flat_map(|before| {
            ["out/page", "out/.ratchet-ship", "out.zip"].map(|name| (before, name))
        }) {
            let root = tempfile::tempdir().unwrap();
            let out = root.path().join("out");
            fs::create_dir(&out).unwrap();
            if shipped_before {
                ship(&out, &[("page", "1")]).unwrap();
            }
            fs::write(root.path().join(theirs), "mine, and longer than a seal").unwrap();

            let error = ship(&out, &[("code", "2"), ("page", "2")]).unwrap_err().to_string();
            assert!(error.contains(theirs.trim_start_matches("out/")), "{error}");
            assert_eq!(text(root.path().join(theirs)), "mine, and longer than a seal");
            assert!(!out.join("code").exists());
        }
    }

    #[test]
    fn what_an_earlier_release_shipped_is_replaced() {
        let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released/0.2.0");
        let root = tempfile::tempdir().unwrap();
        let out = root.path().join("shipped");
        fs::create_dir(&out).unwrap();
        for name in ["shipped.zip", "shipped/.ratchet-ship", "shipped/page", "shipped/code"] {
            fs::copy(released.join(name), root.path().join(name)).unwrap();
        }
        ship(&out, &[("page", "new")]).unwrap();
        assert_eq!(text(out.join("page")), "new");
        assert!(!out.join("code").exists());
    }

    #[test]
    fn the_folder_or_the_zip_may_be_taken_away() {
        let root = tempfile::tempdir().unwrap();
        let out = root.path().join("out");
        ship(&out, &[("page", "1")]).unwrap();
        fs::remove_dir_all(&out).unwrap();
        ship(&out, &[("page", "2")]).unwrap();
        fs::remove_file(root.path().join("out.zip")).unwrap();
        ship(&out, &[("page", "3")]).unwrap();
        assert_eq!(text(out.join("page")), "3");
    }

    #[test]
    fn a_ledger_cannot_name_a_file_outside_its_folder() {
        let root = tempfile::tempdir().unwrap();
        let out = root.path().join("out");
        fs::write(root.path().join("notes"), "mine").unwrap();
        Destination::new(&out).unwrap().write_ledger(&[line("../notes", b"mine")].into()).unwrap();
        ship(&out, &[("page", "1")]).unwrap();
        assert_eq!(text(root.path().join("notes")), "mine");
    }
}
