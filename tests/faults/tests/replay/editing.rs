//! `bless`, `trim`, `save` and `--load`.

use crate::support::*;
use ratchet_faults::gallery::*;
use ratchet_replay::{Existing, Recording, Replayer, Run};
use ratchet_sim::prelude::*;

fn inputs(recording: &Recording) -> Vec<InputFrame> {
    recording.inputs().map(Result::unwrap).collect()
}

#[test]
fn bless_keeps_the_inputs_and_renews_the_rest() {
    let folder = Folder::new();
    let old = folder.record_bot("a.rec", 700);
    folder.run_edition("faster", "bless a.rec").exits(0).prints("changed from frame 11");
    folder.run_edition("faster", "verify a.rec").exits(0);
    folder.run("verify a.rec").exits(1);

    let new = folder.open("a.rec");
    assert_eq!(inputs(&new), inputs(&old));
    assert_eq!([old, new].map(|it| it.marks().unwrap()[0].frame), [90, 80]);
    assert_eq!(folder.names(), ["a.rec"]);
}

#[test]
fn blessing_an_unchanged_game_gives_the_same_bytes() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 700);
    let before = folder.read("a.rec");
    folder.run("bless a.rec").exits(0).prints("no frame changed");
    assert_eq!(folder.read("a.rec"), before);
}

#[test]
fn bless_needs_force_if_a_mark_is_no_longer_reached() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 100);
    let before = folder.read("a.rec");
    let lost = "the mark alien_dead is no longer reached";
    folder.run_edition("harmless", "bless a.rec").exits(1).complains(lost).complains("--force");
    assert_eq!((folder.read("a.rec"), folder.names().len()), (before, 1));

    folder.run_edition("harmless", "bless a.rec --force").exits(0).complains(lost);
    folder.run_edition("harmless", "verify a.rec").exits(0);
}

#[test]
fn bless_needs_force_if_the_recording_is_not_whole() {
    let folder = Folder::new();
    folder.record_bot("whole.rec", 700);
    let mut damaged = folder.read("whole.rec");
    let middle = damaged.len() / 2;
    damaged[middle] ^= 1;
    for bytes in [&damaged[..middle], &damaged] {
        folder.write("a.rec", bytes);
        let frames = folder.open("a.rec").frames();
        assert!((1..700).contains(&frames));
        let intact = format!("{frames} frames intact");
        let ran = folder.run("bless a.rec --json").exits(2).complains(&intact);
        assert_eq!(ran.complains("trim a.rec --out").json()["files"][0]["written"], false);
        assert_contains(original().bless(&folder.open("a.rec"), false).unwrap_err(), &intact);
        assert!(folder.read("a.rec") == bytes && folder.names().len() == 2);

        folder.run("bless a.rec --force").exits(0).complains(&intact);
        folder.run("verify a.rec").exits(0).prints(&format!("ok, {frames} frames"));
    }
}

#[test]
fn outside_the_command_line_the_help_says_which_program_has_bless() {
    let folder = Folder::new();
    let verdict = edition::<FASTER>().verify(&folder.record_bot("a.rec", 20)).unwrap();
    assert_contains(verdict.failure.unwrap(), "a.rec` with the game's replay program");
    folder.run_edition("faster", "verify a.rec").exits(1).prints("bless a.rec`; if nothing");
}

#[test]
fn bless_follows_actions_by_name() {
    let folder = Folder::new();
    let recording = folder.record("a.rec", scripted("0-9 left\n12 fire"));
    let renumbered = edition::<RENUMBERED>();
    assert_contains(
        &renumbered.verify(&recording).unwrap().notes[0],
        "left was number 0 and is now 2",
    );

    let blessing = edition::<DISARMED>().bless(&recording, false).unwrap();
    assert_eq!((blessing.written, blessing.lost_actions), (false, vec!["fire".to_owned()]));
    let expected = renumbered.run(scripted("0-9 left\n12 fire")).unwrap().hash;
    assert_eq!(Some(renumbered.bless(&recording, false).unwrap().hash), expected);
}

#[test]
fn bless_needs_force_if_an_option_is_no_longer_taken() {
    let folder = Folder::new();
    folder.record("a.rec", scripted("set quit_at=90\nset mode=hard\nset title=kept\n0-9 left"));
    let before = folder.read("a.rec");
    let run = |words| folder.run_edition("reworked", words);
    run("verify a.rec").exits(2).complains("a.rec: the option mode").complains("bless --force");
    let ran = run("bless a.rec --json").exits(1).complains("quit_at=90 is no longer taken");
    assert_eq!(
        ran.json()["files"][0]["lost_options"],
        serde_json::json!(["mode=hard", "quit_at=90"])
    );
    assert_eq!(folder.read("a.rec"), before);

    run("bless a.rec --force").exits(0).complains("mode=hard");
    run("verify a.rec").exits(0);
    assert_eq!(*folder.open("a.rec").setup(), Setup::new().set("title", "kept"));
}

#[test]
fn a_header_too_large_to_read_back_is_not_written() {
    let folder = Folder::new();
    folder.write("a.txt", format!("frames 0\nset title={}", "x".repeat(16 << 20)));
    folder.run("run --script a.txt --record a.rec").exits(2).complains("the limit of 16 MB");
    assert_eq!(folder.names(), ["a.txt"]);
}

#[test]
fn a_game_that_panics_is_not_blessed() {
    let folder = Folder::new();
    let recording = folder.record_bot("a.rec", 120);
    let before = folder.read("a.rec");
    assert_contains(edition::<CRASHING>().bless(&recording, true).unwrap_err(), "a new bug");
    assert_eq!((folder.read("a.rec"), folder.names().len()), (before, 1));
}

#[test]
fn a_trimmed_recording_is_the_one_that_a_shorter_run_makes() {
    let folder = Folder::new();
    let whole = folder.record_bot("whole.rec", 700);
    for frames in [0, 1, 60, 89, 90, 600, 601, 700] {
        folder.record_bot(&format!("{frames}.rec"), frames);
        original().trim(&whole, Some(frames), folder.path("cut.rec"), Existing::Replace).unwrap();
        assert!(folder.read("cut.rec") == folder.read(&format!("{frames}.rec")), "{frames}");
    }
    folder.run("trim whole.rec --to alien_dead --out mark.rec").exits(0).prints("90 frames");
    folder
        .run("trim whole.rec --to 701 --out no.rec")
        .exits(2)
        .complains("its frames are 0 to 700");
}

#[test]
fn trim_needs_no_game() {
    let folder = Folder::new();
    let whole = folder.record_bot("whole.rec", 100);
    let gameless = Replayer::new(Games::new());
    let trimmed = gameless.trim(&whole, Some(70), folder.path("cut.rec"), Existing::Keep).unwrap();
    assert!(original().verify(&trimmed).unwrap().is_ok());
}

#[test]
fn no_command_replaces_a_file_without_force() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 10);
    for words in ["run gallery --record out", "save a.rec --out out", "trim a.rec --out out"] {
        folder.write("out", "precious");
        folder.run(words).exits(2).complains("out: already exists").complains("--force");
        assert_eq!(folder.read("out"), b"precious");
        folder.run(&format!("{words} --force")).exits(0);
        folder.run("info out").exits(0);
        assert_eq!(folder.names(), ["a.rec", "out"]);
    }
}

#[test]
fn a_run_that_cannot_start_touches_no_file() {
    let folder = Folder::new();
    folder.write("out", "precious");
    folder.write("a.txt", "0 fier");
    for words in ["gallery --script a.txt", "gallery --set mode=odd", "hang --bot", "nothing"] {
        folder.run(&format!("run {words} --record out --force")).exits(2);
        folder.run(&format!("run {words} --record new")).exits(2);
    }
    assert_eq!((folder.read("out"), folder.names().len()), (b"precious".into(), 2));
}

#[test]
fn a_run_from_a_snapshot_equals_one_that_never_stopped() {
    let folder = Folder::new();
    folder.write("a.txt", "seed 4\n0-80 right\n45 fire pointer=1,2\n99 left");
    let straight = folder.run("run --script a.txt --record a.rec --json").exits(0).json();
    folder.run("save a.rec --frame 50 --out a.save").exits(0);
    let resumed =
        folder.run("run --load a.save --script a.txt --record b.rec --json").exits(0).json();
    assert_eq!((&resumed["hash"], &resumed["frames"]), (&straight["hash"], &50.into()));

    std::fs::remove_file(folder.path("a.save")).unwrap();
    folder.run("verify --sync b.rec").exits(0).prints("ok, 50 frames");
    assert_eq!(folder.run("dump b.rec --frame 70").out, folder.run("dump a.rec --frame 70").out);
    folder.run("dump b.rec --frame 49").exits(2).complains("its frames are 50 to 100");
    folder.run("trim b.rec --to 60 --out c.rec").exits(0).prints("10 frames");
    folder.run_edition("faster", "bless c.rec").exits(0).prints("changed from frame 51");

    folder.write("b.txt", folder.run("script b.rec").exits(0).out);
    assert_eq!(folder.run("run --script b.txt --json").exits(0).json()["hash"], straight["hash"]);
}

#[test]
fn a_snapshot_fixes_the_game_and_the_setup() {
    let folder = Folder::new();
    folder.record("a.rec", Run::game("gallery").seed(4).frames(5));
    folder.run("save a.rec --out a.save").exits(0).prints("frame 5");
    folder.run("run hang --load a.save").exits(2).complains("a.save: is a snapshot of gallery");
    folder.run("run --load a.save --seed 5").exits(2).complains("the snapshot has seed 4");
    folder.run("run --load a.save --set mode=hard").exits(2);
    folder.run("run --load a.save --seed 5 --random --frames 5").exits(0);
}

/// The gallery with its fields in another order, some dropped and one added, and no options.
#[derive(Clone, Serialize, Deserialize)]
struct Sequel {
    shots: u32,
    #[serde(default)]
    combo: u32,
    x: i32,
}

impl Game for Sequel {
    fn info() -> GameInfo {
        GameInfo::new("gallery").rules_version(2)
    }

    fn rules(rules: &mut Rules<Self>) {
        #[derive(Clone, Serialize, Deserialize)]
        struct Alien {
            hp: i32,
        }
        rules.component::<Alien>("alien").component::<i32>("quit_at");
    }

    fn start(_: &mut World, _: &Setup) -> Self {
        Self { shots: 0, combo: 0, x: 0 }
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {}
}

#[test]
fn a_save_still_loads_after_the_game_gains_a_field() {
    let folder = Folder::new();
    folder.record("a.rec", Run::game("gallery").set("mode", "hard").bot().frames(35));
    folder.run("save a.rec --out a.save").exits(0);
    let replayer = Replayer::new(Games::new().with::<Sequel>());
    let outcome = replayer.run(Run::new().load(folder.path("a.save"))).unwrap();
    assert_eq!(outcome.notes, ["the snapshot is of rules version 1, and this is 2"]);
    let sequel = replayer.load(folder.path("a.save")).unwrap().downcast::<Sequel>().unwrap();
    assert_eq!((sequel.frame(), sequel.game().shots, sequel.game().combo), (35, 1, 0));
}
