//! What becomes of the first release's files where it got a result wrong.

mod game;

use game::{CASE_FRAME, CASES, Corrected};
use ratchet_replay::{Existing, FailureKind, Recorder, Recording, Replayer};
use ratchet_sim::{ENGINE_RULES_VERSION, Games, InputFrame};
use std::fs;

/// For each case, what the first release answered and what is right.
const ANSWERS: [(&str, &str); CASES.len()] = [
    ("-2.07 -11.70", "-2.40 -10.40 on the floor"),
    ("13.00 -4.00", "13.00 4.00 on the floor"),
    ("25.32 6.66 on the floor", "26.00 7.00 on the floor"),
    ("36.00 28.00 on the floor", "36.00 28.00"),
    ("12.00 36.00 on the floor", "15.50 39.50 on the floor"),
    ("0 crushed", "1 crushed"),
    ("0 hit", "1 hit"),
];

fn replayer() -> Replayer {
    Replayer::new(Games::new().with::<Corrected>()).timeout(None)
}

fn recorded(case: &str) -> Recording {
    Recording::open(format!("corrected/{case}.rec")).unwrap()
}

#[test]
fn verify_names_the_wrong_result_and_says_what_was_corrected() {
    for ((case, _), (wrong, right)) in CASES.into_iter().zip(ANSWERS) {
        let verdict = replayer().verify(&recorded(case)).unwrap();
        let failure = verdict.failure.unwrap_or_else(|| panic!("{case} is not corrected"));
        assert_eq!((failure.kind, failure.frame), (FailureKind::Diverged, CASE_FRAME), "{case}");
        let report = failure.to_string();
        for part in [&format!("{wrong:?}"), &format!("{right:?}"), "bless"] {
            assert!(report.contains(part), "{case} lacks {part}: {report}");
        }
        let notes = verdict.notes.join("\n");
        for part in ["rules version 1, and this is 2", "stairs", "docs/determinism.md"] {
            assert!(notes.contains(part), "{case} lacks {part}: {notes}");
        }
    }
}

#[test]
fn bless_renews_it_under_the_new_rules() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stairs.rec");
    fs::copy(recorded("stairs").path(), &path).unwrap();
    let blessing = replayer().bless(&Recording::open(&path).unwrap(), false).unwrap();
    assert_eq!((blessing.written, blessing.first_changed_frame), (true, Some(CASE_FRAME)));
    let verdict = replayer().verify(&Recording::open(&path).unwrap()).unwrap();
    assert!(verdict.is_ok() && verdict.notes.is_empty(), "{verdict:?}");
}

#[test]
fn its_snapshot_loads_as_it_was_saved() {
    let loaded = replayer().load("corrected/stairs.save").unwrap();
    assert_eq!(loaded.hash().unwrap(), recorded("stairs").last_hash());
    assert_eq!(loaded.save().unwrap().engine_rules_version(), ENGINE_RULES_VERSION);
}

#[test]
fn taking_over_before_or_after_the_wrong_frame_makes_a_recording_that_verifies() {
    let (folder, recording) = (tempfile::tempdir().unwrap(), recorded("stairs"));
    for frame in [CASE_FRAME - 1, recording.last_frame()] {
        let mut playback = replayer().playback(&recording).unwrap();
        playback.seek(frame).unwrap();
        let mut simulation = playback.into_simulation();
        let path = folder.path().join(format!("from_{frame}.rec"));
        let mut recorder =
            Recorder::branch(&path, &recording, &simulation, Existing::Keep).unwrap();
        for _ in 0..3 {
            recorder.step(&mut simulation, &InputFrame::default()).unwrap();
        }
        recorder.finish(&simulation).unwrap();
        let branch = Recording::open(&path).unwrap();
        let verdict = replayer().verify(&branch).unwrap();
        assert!(verdict.is_ok() && verdict.notes.is_empty(), "{verdict:?}");
        assert_eq!(branch.first_frame(), frame);
    }
}
