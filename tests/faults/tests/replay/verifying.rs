//! What `verify` and `diff` say when the rules have changed.

use crate::support::*;
use ratchet_faults::gallery::*;
use ratchet_replay::{Existing, FailureKind, Run};

#[test]
fn a_changed_bullet_speed_exits_with_1_and_names_the_first_bad_frame() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 105);
    folder.run("verify a.rec").exits(0).prints("a.rec: ok, 105 frames");

    let ran = folder.run_edition("faster", "verify a.rec").exits(1);
    assert_contains(without_binary(&ran.out), "`bless a.rec`");
    ran.prints("a.rec: frame 11: the state differs from the recording")
        .prints("bullet.y: 50, recorded 25");
    let json = folder.run_edition("faster", "verify a.rec --json").exits(1).json();
    assert_eq!((&json["ok"], &json["files"][0]["first_bad_frame"]), (&false.into(), &11.into()));
}

#[test]
fn the_fields_are_those_of_the_next_keyframe() {
    let folder = Folder::new();
    let recording = folder.record("a.rec", scripted("frames 1300\n700 fire"));
    let verdict = edition::<STRONGER>().verify(&recording).unwrap();
    let report = verdict.failure.unwrap().to_string();
    assert!(report.starts_with("frame 720: the state differs from the recording\n"), "{report}");
    assert_contains(&report, "\n  frame 1200: entity ");
    assert_contains(&report, ", alien.hp: 1, recorded 2\n  help: ");
    assert_eq!(verdict.notes, ["it was recorded with gallery's rules version 1, and this is 2"]);
}

#[test]
fn a_state_that_is_wrong_for_one_frame_fails_at_that_frame() {
    let folder = Folder::new();
    let verdict = edition::<GLITCH>().verify(&folder.record_bot("a.rec", 100)).unwrap();
    let failure = verdict.failure.unwrap();
    assert_eq!((failure.kind, failure.frame), (FailureKind::Diverged, 57));
    assert_eq!(verdict.notes, ["by the next keyframe, at frame 100, they agree again"]);
}

#[test]
fn a_trimmed_recording_names_the_fields_of_the_very_frame() {
    let folder = Folder::new();
    let whole = folder.record_bot("a.rec", 100);
    let trimmed = original().trim(&whole, Some(57), folder.path("b.rec"), Existing::Keep).unwrap();
    let failure = edition::<GLITCH>().verify(&trimmed).unwrap().failure.unwrap();
    assert_contains(failure, "frame 57: game.glitching: true, recorded false");
}

#[test]
fn a_panic_that_has_been_fixed_verifies_with_a_note() {
    let folder = Folder::new();
    let run = Run::game("gallery").record(folder.path("a.rec"), Existing::Keep);
    assert_eq!(edition::<CRASHING>().run(run).unwrap().failure.unwrap().frame, 100);

    let verdict = original().verify(&folder.open("a.rec")).unwrap();
    assert!(verdict.is_ok());
    assert_contains(&verdict.notes[0], "this no longer happens: frame 100: the game panicked");
    assert_eq!(original().bless(&folder.open("a.rec"), false).unwrap().frames, 100);
}

#[test]
fn every_file_is_verified_and_the_worst_gives_the_status() {
    let folder = Folder::new();
    folder.record("idle.rec", Run::game("gallery").frames(20));
    folder.record_bot("bot.rec", 20);
    let ran = folder.run_edition("faster", "verify bot.rec idle.rec").exits(1);
    ran.prints("idle.rec: ok").prints("1 of 2 recordings verified");

    let json =
        folder.run_edition("faster", "verify none.rec bot.rec idle.rec --json").exits(2).json();
    let files = json["files"].as_array().unwrap();
    assert_eq!(Vec::from_iter(files.iter().map(|file| file["ok"] == true)), [false, false, true]);
    assert!(files[2]["first_bad_frame"].is_null());
}

#[test]
fn diff_names_the_first_frame_and_field_of_two_runs() {
    let folder = Folder::new();
    folder.record("a.rec", scripted("frames 700\n650 fire"));
    folder.record("same.rec", scripted("frames 700\n650 fire"));
    folder.record("b.rec", scripted("frames 700\n650 fire\n640 fire"));
    folder.run("diff a.rec same.rec").exits(0).prints("are the same");
    let ran = folder.run("diff a.rec b.rec").exits(1).prints("differ at frame 641");
    ran.prints("frame 641: game.shots: 0 against 1")
        .prints("the inputs that lead to frame 641 differ");
}

#[test]
fn diff_of_two_builds_falls_back_on_a_keyframe() {
    let folder = Folder::new();
    folder.record("old.rec", scripted("frames 50\n0 fire"));
    let run = scripted("frames 50\n0 fire").record(folder.path("new.rec"), Existing::Keep);
    edition::<STRONGER>().run(run).unwrap();

    let diff = original().diff(folder.path("old.rec"), folder.path("new.rec")).unwrap().unwrap();
    assert_eq!((diff.frame, diff.fields_frame), (20, 50));
    assert_contains(&diff.fields[0], "alien.hp: 2 against 1");
    assert_contains(&diff.notes[0], "so the code or the assets differed");
}

#[test]
fn diff_tells_of_other_lengths_setups_and_snapshots() {
    let folder = Folder::new();
    folder.record_bot("long.rec", 50);
    folder.record_bot("short.rec", 30);
    folder.record("seeded.rec", Run::game("gallery").seed(5).frames(30));
    folder.run("diff long.rec short.rec").exits(1).prints("differ at frame 31");
    let ran = folder.run("diff short.rec seeded.rec").exits(1).prints("differ at frame 0");
    ran.prints("the setups differ: seed 0, 1 player against seed 5, 1 player");

    folder.run("save long.rec --frame 20 --out a.save").exits(0);
    folder.run("save seeded.rec --frame 20 --out b.save").exits(0);
    folder.run("diff short.rec a.save").exits(0);
    folder.run("diff a.save a.save").exits(0);
    folder.run("diff a.save b.save").exits(1).prints("game.shots: 1 against 0");
}

#[test]
fn a_state_that_is_not_the_recorded_one_is_never_passed_off_as_it() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 50);
    let ran = folder.run_edition("faster", "dump a.rec --frame 12").exits(1).prints("20");
    ran.complains("frame 11: the state differs").complains("not the recorded one");
    folder.run_edition("faster", "save a.rec --frame 12 --out a.save").exits(1);
    assert_eq!(folder.names(), ["a.rec"]);
}

#[test]
fn a_panic_that_is_gone_because_the_actions_moved_says_so() {
    let folder = Folder::new();
    let run = scripted("99 fire").record(folder.path("a.rec"), Existing::Keep);
    edition::<CRASHING>().run(run).unwrap();
    let notes = edition::<RENUMBERED>().verify(&folder.open("a.rec")).unwrap().notes;
    assert_contains(notes.join("\n"), "left was number 0 and is now 2");
}

#[test]
fn diff_counts_a_step_that_failed() {
    let folder = Folder::new();
    folder.record("failed.rec", scripted("game rare-panic\n0 fire\n9 left right up down jump"));
    folder.record("short.rec", scripted("game rare-panic\n0 fire\nframes 9"));
    folder.run("diff failed.rec failed.rec").exits(0);
    folder.run("diff short.rec failed.rec").exits(1).prints("at frame 10").prints("panicked");
}
