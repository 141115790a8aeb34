//! Showing an edit of the assets in the running game.

mod folders;
mod watcher;

use super::user_files::unused_name;
use crate::player::Viewer;
use folders::{Files, Folders};
use ratchet_host::{io_error, warn};
use ratchet_sim::{AssetList, Error};
use std::{
    fs,
    path::{Component, Path, PathBuf},
    sync::mpsc::Receiver,
};
use watcher::Edit;

/// How many changed files a notice names.
const FILES_NAMED: usize = 3;

pub(super) struct Edits {
    edits: Receiver<Result<Edit, Error>>,
    /// Those of the assets in use.
    files: Files,
    /// The recordings that have been played with assets of the present fingerprints.
    recordings: Vec<PathBuf>,
    /// The last copy of old assets that was kept. The next shares its unchanged files.
    last_copy: Option<(PathBuf, Files)>,
}

impl Edits {
    /// Watches `chosen`, or else the folders that a development build embedded, if there are any.
    pub(super) fn watch(list: &AssetList, chosen: Option<&Path>) -> Option<Self> {
        let folders = match chosen {
            Some(folder) => Folders::open([(String::new(), folder.to_owned())])?,
            None => Folders::open(list.source().embedded_folders())?,
        };
        let in_use = if chosen.is_some() { &folders } else { list.source() };
        let (files, _) = Files::read_by(list, in_use);
        let edits = watcher::start(list.clone(), folders, files.clone());
        Some(Self { edits, files, recordings: Vec::new(), last_copy: None })
    }

    /// Gives the viewer the latest edit, if one has come.
    pub(super) fn pass_on(&mut self, viewer: &mut Viewer) {
        let run = &viewer.session.run;
        let recording = run.path().filter(|_| run.is_playing());
        if recording.is_some() && recording != self.recordings.last().map(PathBuf::as_path) {
            self.recordings.extend(recording.map(Path::to_owned));
        }
        if let Some(edit) = self.edits.try_iter().last() {
            let refusal = edit.and_then(|edit| self.apply(edit, viewer)).err();
            refusal.iter().for_each(|error| viewer.session.refuse_edit(Some(error)));
        }
    }

    fn apply(&mut self, edit: Edit, viewer: &mut Viewer) -> Result<(), Error> {
        let changed = edit.files.changed_since(&self.files);
        if changed.is_empty() {
            viewer.session.refuse_edit(None);
            return Ok(());
        }
        let more = if changed.len() > FILES_NAMED { " and more" } else { "" };
        let names = changed[..changed.len().min(FILES_NAMED)].join(", ") + more;
        let old_fingerprints = viewer.session.run.simulation().world().assets().fingerprints();
        viewer.take_edit(&edit.assets, &names)?;
        let old_files = std::mem::replace(&mut self.files, edit.files);
        if edit.assets.fingerprints() != old_fingerprints {
            self.keep_for_recordings(old_files).unwrap_or_else(warn);
        }
        Ok(())
    }

    /// A recording replays only with the assets that it was played with, and the edit has just
    /// replaced those. So they are kept beside it.
    fn keep_for_recordings(&mut self, files: Files) -> Result<(), Error> {
        let mut recordings = std::mem::take(&mut self.recordings);
        recordings.retain(|path| path.is_file());
        let Some(first) = recordings.first() else { return Ok(()) };
        let folder = unused_name(&first.with_added_extension("assets"));
        let stays_inside =
            |name: &str| Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
        for (name, bytes) in files.iter().filter(|(name, _)| stays_inside(name)) {
            let path = folder.join(name);
            let twin = self.last_copy.as_ref().filter(|(_, old)| old.get(name) == Some(bytes));
            let written = fs::create_dir_all(path.parent().unwrap_or(&folder)).and_then(|()| {
                let linked =
                    twin.is_some_and(|(old, _)| fs::hard_link(old.join(name), &path).is_ok());
                if linked { Ok(()) } else { fs::write(&path, bytes) }
            });
            written.map_err(|cause| io_error(&path, "write", &cause))?;
        }
        for recording in &recordings {
            let (recording, folder) = (recording.display(), folder.display());
            warn(format_args!(
                "{recording} is from before this edit: replay it with --assets {folder}"
            ));
        }
        self.last_copy = Some((folder, files));
        Ok(())
    }
}
