//! Real processes that are killed, abort, panic or run out of disk.

use crate::support::*;
use ratchet_replay::{Ending, Recording, Run};
use std::{
    process::{Child, Stdio},
    thread,
    time::{Duration, Instant},
};

/// Files may take this many blocks of 512 bytes, and a write past that fails as on a full disk.
#[cfg(unix)]
const SMALL_DISK: &str = "trap '' XFSZ; ulimit -f 8;";

fn spawn(folder: &Folder, words: &str) -> Child {
    folder.command(BINARY).args(words.split(' ')).stdout(Stdio::null()).spawn().unwrap()
}

/// Kills it, with no warning, once the recording has this many frames.
fn kill_at(mut child: Child, folder: &Folder, name: &str, frames: u32) {
    let deadline = Instant::now() + Duration::from_secs(60);
    let is_there = || Recording::open(folder.path(name)).is_ok_and(|it| it.frames() >= frames);
    while !is_there() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), cfg!(windows).then_some(1));
}

#[test]
fn kill_9_leaves_the_frames_that_were_played() {
    let folder = Folder::new();
    let child = spawn(&folder, "run gallery --bot --frames 100000000 --record a.rec");
    kill_at(child, &folder, "a.rec", 700);

    let recording = folder.open("a.rec");
    assert!(recording.frames() >= 700 - 60);
    let straight = original().run(Run::game("gallery").bot().frames(recording.frames())).unwrap();
    assert_eq!(Some(recording.last_hash()), straight.hash);
    folder.run("verify a.rec").exits(2).complains(&format!("{} frames intact", recording.frames()));
    folder.run("trim a.rec --out b.rec").exits(0);
    folder.run("verify b.rec").exits(0).prints(&recording.last_hash().to_string());
}

#[test]
fn a_game_that_hangs_and_is_killed_leaves_a_recording_that_hangs() {
    let folder = Folder::new();
    folder.write("a.txt", "game hang\n0-200 up\n97 down");
    kill_at(spawn(&folder, "run --script a.txt --record a.rec --timeout 0"), &folder, "a.rec", 97);

    let hang = "frame 98: the game hung";
    folder.run("verify a.rec --timeout 0.5").exits(2).complains("97 frames intact").prints(hang);
    folder.run("dump a.rec --json").exits(0).prints("\"frame\":97");
    folder.run("script a.rec").exits(0).prints("frames 98").prints("97          up down");
    folder.run("trim a.rec --out b.rec --timeout 0.5").exits(0);
    folder.run("verify b.rec --timeout 0.5").exits(1).prints(hang);
}

#[test]
fn a_hang_that_times_out_leaves_a_whole_recording() {
    let folder = Folder::new();
    folder.write("a.txt", "game hang\n70 up down");
    let hang = "frame 71: the game hung";
    folder.run("run --script a.txt --record a.rec --timeout 0.5").exits(1).complains(hang);
    folder.run("info a.rec").exits(0).prints(&format!("complete, and ends in a failure: {hang}"));
    folder.run("bless a.rec --timeout 0.5").exits(1).complains(hang);
    assert_eq!(folder.names(), ["a.rec", "a.txt"]);
}

#[test]
#[cfg(unix)]
fn an_abort_leaves_a_recording_that_aborts() {
    let folder = Folder::new();
    folder.write("a.txt", "game abort\n0-200 left\n97 jump");
    let run = |words| folder.shell(&format!("ulimit -c 0; exec \"$FAULTS\" {words}"));
    assert_eq!(run("run --script a.txt --record a.rec").status, None);
    assert_eq!(run("verify a.rec").complains("is cut short; 97 frames intact").status, None);
    assert_eq!(run("trim a.rec --out b.rec").status, None);
    assert_eq!(folder.names(), ["a.rec", "a.txt"]);

    let advice = "trim a.rec --to 97 --out intact.rec";
    run("info a.rec").exits(0).complains(advice);
    run(advice).exits(0);
    run("verify intact.rec").exits(0);
}

#[test]
fn a_panic_leaves_a_whole_recording_that_panics() {
    let folder = Folder::new();
    folder.write("a.txt", "game rare-panic\n5 fire\n97 left right up down jump\nframes 200");
    let panic = "frame 98: the game panicked at tests/faults/src/planted.rs:";
    let ran = folder.run("run --script a.txt --record a.rec").exits(1).complains(panic);
    let report = without_binary(&ran.complains("cannot jump every way at once").err);
    assert_contains(report, "`verify a.rec` replays it");

    assert!(matches!(folder.open("a.rec").ending(), Ending::Failed(it) if it.frame == 98));
    let verified = folder.run("verify a.rec --json").exits(1).prints(&panic[10..]).json();
    assert_eq!(verified["files"][0]["first_bad_frame"], 98);
    folder.write("b.txt", folder.run("script a.rec").exits(0).out);
    folder.run("run --script b.txt").exits(1).complains(panic);
}

#[test]
fn a_bot_that_panics_leaves_a_recording_that_panics() {
    let folder = Folder::new();
    folder.run("run bad-bot --bot --record a.rec").exits(1).complains("verify a.rec` replays it");
    folder.run("verify a.rec").exits(1).prints("a.rec: frame 31").prints("nothing to aim at");
}

#[test]
fn a_recording_can_be_thrown_away() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 10);
    let names: &[&str] = if cfg!(windows) { &["NUL", "nul", r"\\.\NUL"] } else { &["/dev/null"] };
    for null in names {
        folder.run(&format!("run gallery --random --frames 300 --record {null}")).exits(0);
        folder.run(&format!("run gallery --frames 3 --record {null} --force")).exits(0);
        folder.run(&format!("save a.rec --out {null}")).exits(0);
    }
    assert_eq!(folder.names(), ["a.rec"]);
}

#[test]
#[cfg(unix)]
fn on_a_full_disk_a_game_is_warned_once_and_plays_on() {
    let folder = Folder::new();
    let ran = folder.shell(&format!("{SMALL_DISK} PLAY_INTO=a.rec exec \"$FAULTS\"")).exits(0);
    let ran = ran.prints("played to frame 2000").complains("warning: a.rec: cannot write it");
    assert_eq!(ran.err.lines().count(), 1);

    let recording = folder.open("a.rec");
    assert!(matches!(recording.ending(), Ending::CutShort) && recording.frames() >= 300);
    assert!(original().verify(&recording).unwrap().failure.is_none());
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_an_error_that_costs_no_older_file() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 1000);
    let before = folder.read("a.rec");
    for words in [
        "bless a.rec",
        "trim a.rec --to 900 --out a.rec --force",
        "run gallery --frames 1000 --record a.rec --force",
    ] {
        let ran = folder.shell(&format!("{SMALL_DISK} exec \"$FAULTS\" {words}"));
        ran.exits(2).complains("cannot write it");
        assert_eq!(folder.read("a.rec"), before, "{words}");
    }
    assert_eq!(folder.names(), ["a.rec", "a.rec.part"]);
}

#[test]
#[cfg(target_os = "linux")]
fn no_space_is_reported_for_files_and_for_standard_output() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 10);
    let full = "cannot write it: no space left on device";
    folder.shell("\"$FAULTS\" script a.rec > /dev/full").exits(2).complains(full);
    for words in ["--help", "--version", "help run", "completions bash", "games --json"] {
        folder.shell(&format!("\"$FAULTS\" {words} > /dev/full")).exits(2).complains(full);
    }
    folder.run("run gallery --record /dev/full").exits(2).complains(full);
    folder.run("save a.rec --out /dev/full").exits(2).complains(full);
}

#[test]
fn a_killed_replacement_leaves_both_the_old_recording_and_the_new() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 10);
    let before = folder.read("a.rec");
    let child = spawn(&folder, "run gallery --frames 100000000 --record a.rec --force");
    kill_at(child, &folder, "a.rec.part", 100);
    assert_eq!(folder.read("a.rec"), before);
    assert!(folder.open("a.rec.part").frames() >= 60);
}

#[test]
#[cfg(unix)]
fn a_reader_that_stops_early_is_no_error() {
    let folder = Folder::new();
    folder.record("a.rec", Run::game("gallery").random().frames(3000));
    let ran = folder.shell("(\"$FAULTS\" script a.rec; echo $? >&2) | head -n 1");
    assert_eq!((&*ran.out, &*ran.err), ("game gallery\n", "0\n"));
}

#[test]
#[cfg(unix)]
fn a_replacement_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    folder.record_bot("a.rec", 100);
    std::fs::set_permissions(folder.path("a.rec"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("a.rec", folder.path("link.rec")).unwrap();

    folder.run_edition("faster", "bless link.rec").exits(0);
    folder.run_edition("faster", "verify a.rec").exits(0);
    assert!(folder.path("link.rec").is_symlink());
    assert_eq!(folder.path("a.rec").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
