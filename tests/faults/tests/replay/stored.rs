//! A recording holds the stored values that its run could read.

use crate::{format::*, support::*};
use ratchet_faults::notebook::Notebook;
use ratchet_replay::{Existing, Recorder, Recording, Replayer, testing::run_script_with_stored};
use ratchet_sim::{Games, PlayerInput, StoredValues};

const SCRIPT: &str = "frames 700\n5 type=\"!\"\n650 type=\"?\\n\"";

fn earlier() -> StoredValues {
    StoredValues::new().with("runs", &4_u32).with("page", &"one\u{2028}two".to_owned())
}

fn record(folder: &Folder, name: &str, stored: StoredValues) -> Recording {
    let run = scripted(SCRIPT).stored(stored).record(folder.path(name), Existing::Keep);
    notebook().run(run).unwrap();
    folder.open(name)
}

#[track_caller]
fn assert_verifies(replayer: &Replayer, recording: &Recording) {
    let verdict = replayer.verification(recording).unwrap().sync().finish();
    assert!(verdict.is_ok(), "{verdict:?}");
}

#[test]
fn a_test_starts_from_given_values_and_sees_what_was_stored() {
    let played = run_script_with_stored::<Notebook>(SCRIPT, &earlier());
    let page = "one\u{2028}two!?".to_owned();
    assert_eq!(played.world().stored_values(), &earlier().with("runs", &5_u32).with("page", &page));
}

#[test]
fn the_recording_verifies_seeks_branches_and_trims_with_no_file() {
    let folder = Folder::new();
    let (replayer, recording) = (notebook(), record(&folder, "a.rec", earlier()));
    assert_eq!(recording.stored_at_start(), &earlier());
    assert_verifies(&replayer, &recording);

    let mut playback = replayer.playback(&recording).unwrap();
    for (frame, page) in [(690, "one\u{2028}two!?"), (610, "one\u{2028}two"), (3, "one\u{2028}two")]
    {
        playback.seek(frame).unwrap();
        let stored = playback.simulation().world().stored_values();
        assert_eq!(stored.get("page"), Ok(Some(page.to_owned())), "frame {frame}");
    }

    playback.seek(620).unwrap();
    let mut simulation = playback.into_simulation();
    let mut branch =
        Recorder::branch(folder.path("b.rec"), &recording, &simulation, Existing::Keep).unwrap();
    branch.step(&mut simulation, &PlayerInput::new().with_typed("x\n").into()).unwrap();
    branch.rewind(2).unwrap();
    branch.finish(&simulation).unwrap();
    replayer.trim(&recording, Some(9), folder.path("c.rec"), Existing::Keep).unwrap();
    for copy in [folder.open("b.rec"), folder.open("c.rec")] {
        assert_eq!((copy.first_frame(), copy.stored_at_start()), (0, &earlier()));
        assert_verifies(&replayer, &copy);
    }

    let after_load = Recorder::create(folder.path("d.rec"), &simulation, Existing::Keep);
    after_load.unwrap().finish(&simulation).unwrap();
    assert_verifies(&replayer, &folder.open("d.rec"));
}

#[test]
fn bless_starts_from_the_same_values() {
    let folder = Folder::new();
    let shorter = Replayer::new(Games::new().with::<Notebook<8>>());
    let blessing = shorter.bless(&record(&folder, "a.rec", earlier()), false).unwrap();
    assert_eq!(blessing.first_changed_frame, Some(651));
    assert_eq!(folder.open("a.rec").stored_at_start(), &earlier());
    assert_verifies(&shorter, &folder.open("a.rec"));
}

#[test]
fn the_commands_take_show_and_compare_them_and_write_none() {
    let folder = Folder::new();
    let run = |words| folder.run_edition("notebook", words);
    folder.write("a.stored", earlier().to_bytes());
    folder.write("a.txt", SCRIPT);
    run("run --stored a.stored --script a.txt --record a.rec").exits(0);
    assert_eq!(folder.read("a.stored"), earlier().to_bytes());
    run("info a.stored").exits(0).prints("stored     runs: 4\n");
    std::fs::remove_file(folder.path("a.stored")).unwrap();

    run("info a.rec").exits(0).prints("stored     runs: 4\n");
    assert_eq!(run("info a.rec --json").json()["stored"][1], "runs: 4");
    run("dump a.rec --frame 7 --section stored").exits(0).prints("\n  runs: 5\n");
    folder.write("b.txt", run("script a.rec").exits(0).prints("#   runs: 4\nstored 5254").out);
    run("run --script b.txt --record b.rec").exits(0);
    assert_eq!(folder.read("b.rec"), folder.read("a.rec"));

    run("run --script a.txt --record c.rec").exits(0);
    run("diff a.rec c.rec").exits(1).prints("stored.runs: 5 against 1");
    run("verify a.rec").exits(0);
    run("soak --seeds 0..2 --frames 300").exits(0);
    assert_eq!(folder.names(), ["a.rec", "a.txt", "b.rec", "b.txt", "c.rec"]);
}

#[test]
fn values_that_are_damaged_misplaced_or_unfit_are_reported() {
    let folder = Folder::new();
    let run = |words| folder.run_edition("notebook", words);
    folder.write("cut.stored", &earlier().to_bytes()[..30]);
    run("run --stored cut.stored")
        .exits(2)
        .complains("cut.stored: the file of stored values is cut short");
    folder.write("bad.txt", "frames 1\nstored 5254");
    run("run --script bad.txt").exits(2).complains("bad.txt:2: bad `stored` lines");

    folder.write("old.stored", StoredValues::new().with("runs", &4_u8).to_bytes());
    run("run --stored old.stored --record a.rec")
        .exits(0)
        .complains("warning: stored.runs: the stored value has a u8, but the game has a u32")
        .complains("the old value is kept as \"runs.old1\"");
    run("save a.rec --out a.save").exits(0);
    run("run --stored old.stored --load a.save").exits(2).complains("the snapshot holds its own");
}

#[test]
fn their_chunk_is_there_only_if_needed_and_is_part_of_the_header() {
    let folder = Folder::new();
    record(&folder, "none.rec", StoredValues::new());
    assert!(split(&folder.read("none.rec")).iter().all(|chunk| chunk.kind != b'V'));

    record(&folder, "a.rec", earlier());
    let mut chunks = split(&folder.read("a.rec"));
    assert_eq!(chunks[1], Chunk { kind: b'V', frame: 0, payload: earlier().to_bytes() });
    let (start, file) = (join(&chunks[..1]).len(), join(&chunks[..2]));
    for place in start + 1..file.len() {
        let mut damaged = file.clone();
        damaged[place] ^= 1;
        for bytes in [&file[..place], &damaged] {
            assert_contains(Recording::from_bytes("a", bytes).unwrap_err(), "in its header");
        }
    }
    chunks[1].payload.pop();
    let forged = Recording::from_bytes("a", join(&chunks));
    assert_contains(forged.unwrap_err(), "its stored values cannot be read");
}
