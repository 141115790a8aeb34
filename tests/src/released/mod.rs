//! What each release wrote must open whole, and replay, in every later one.

mod second;

use ratchet_pinned::Pinned;
use ratchet_pinned2::Pinned2;
use ratchet_replay::{Ending, Recording, Replayer, Run, Script};
use ratchet_sim::{Games, SavedState};
use std::{fs, path::PathBuf};

fn games() -> Games {
    ratchet_games::all().with::<Pinned>().with::<Pinned2>()
}

fn replayer() -> Replayer {
    // A debug build on a busy machine can be slow enough to look hung.
    Replayer::new(games()).timeout(None)
}

/// Each released recording, and its path.
fn recordings() -> Vec<(Recording, PathBuf)> {
    let paths_in = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths_in("released".into()).filter(|path| path.is_dir()).flat_map(paths_in);
    let recordings: Vec<_> = files
        .filter(|path: &PathBuf| path.extension().is_some_and(|extension| extension == "rec"))
        .map(|path| (Recording::open(&path).unwrap(), path))
        .collect();
    for game in ["shump", "colony", "towers", "pinned", "pinned2"] {
        let is_covered = recordings.iter().any(|(recording, _)| recording.game() == game);
        assert!(is_covered, "no released recording is of {game}");
    }
    recordings
}

#[test]
fn every_recording_opens_whole_and_verifies() {
    for (recording, path) in recordings() {
        assert!(matches!(recording.ending(), Ending::Finished), "{path:?}");
        let verdict = replayer().verify(&recording).unwrap();
        assert!(verdict.is_ok() && verdict.notes.is_empty(), "{path:?}: {verdict:?}");
    }
}

#[test]
fn every_snapshot_loads_to_the_state_that_it_was_saved_from() {
    for (recording, path) in recordings() {
        let path = path.with_extension("save");
        let loaded = replayer().load(&path).unwrap();
        assert_eq!(loaded.hash().unwrap(), recording.last_hash(), "{path:?}");
        let stored = SavedState::from_bytes(&fs::read(&path).unwrap()).unwrap();
        assert_eq!(stored.diff(&loaded.save().unwrap()), [], "{path:?}");
    }
}

#[test]
fn every_script_makes_the_run_that_it_made() {
    for (recording, path) in recordings() {
        let script = Script::read(path.with_extension("txt")).unwrap();
        let outcome = replayer().run(Run::new().script(script)).unwrap();
        assert_eq!(outcome.hash, Some(recording.last_hash()), "{path:?}");
    }
}
