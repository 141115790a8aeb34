//! The helpers of `ratchet_replay::testing`, passing and failing.

use crate::support::*;
use ratchet_faults::{gallery::*, planted::*};
use ratchet_replay::testing::*;
use ratchet_sim::{DumpOptions, Setup};
use std::panic::{AssertUnwindSafe, catch_unwind};

fn panic_of<T>(test: impl FnOnce() -> T) -> String {
    *catch_unwind(AssertUnwindSafe(test)).err().expect("it should fail").downcast().unwrap()
}

#[test]
fn a_script_gives_the_game_its_marks_and_its_dump() {
    let played = run_script::<Gallery>("0 fire\n2 fire\n4 fire\nframes 30");
    assert_eq!((played.frame(), played.game().shots), (30, 3));
    assert!(played.reached("alien_dead") && !played.reached("boss_dead"));
    assert_eq!(played.marks()[0].frame, 24);
    assert_contains(played.dump(), "shots");
    assert!(!played.dump_with(&DumpOptions::new().section("alien")).contains("shots"));
}

#[test]
fn a_golden_a_script_file_and_the_bot_agree() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 100);
    folder.write("a.txt", folder.run("script a.rec").out);
    let hash = run_bot::<Gallery>(&Setup::new(), 100).hash();
    assert_eq!(run_script_file::<Gallery>(folder.path("a.txt")).hash(), hash);
    assert_eq!(check_sync::<Gallery>(folder.path("a.rec")).hash(), hash);
    assert!(check_golden::<Gallery>(folder.path("a.rec")).reached("alien_dead"));
}

#[test]
fn a_golden_that_fails_prints_the_report_of_verify() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 105);
    let path = folder.path("a.rec");
    let output = folder.command(BINARY).env("EDITION", "faster").arg("verify").arg(&path).output();
    let command = Ran::from(output.unwrap()).exits(1);
    let report = panic_of(|| check_golden::<Gallery<FASTER>>(&path));
    let unnamed = without_binary(&command.out);
    assert_eq!(report + "\n", unnamed.replacen("`; if", "` with the game's replay program; if", 1));
}

#[test]
fn a_golden_that_is_missing_or_cut_short_fails() {
    let folder = Folder::new();
    assert_contains(panic_of(|| check_golden::<Gallery>(folder.path("a.rec"))), "cannot read it");
    folder.record_bot("a.rec", 70);
    let cut = folder.write("b.rec", folder.read("a.rec").split_last().unwrap().1);
    assert_contains(panic_of(|| check_golden::<Gallery>(cut)), "is cut short; 70 frames intact");
}

#[test]
fn a_script_fails_on_a_mistake_another_game_or_a_broken_invariant() {
    assert_contains(
        panic_of(|| run_script::<Gallery>("\n0 fier")),
        "line 2: gallery has no action",
    );
    assert_contains(panic_of(|| run_script::<Gallery>("game hang")), "no game \"hang\"");
    let overdraw = || run_script::<Planted<Overdraft>>("0 fire\n2 fire\n4 fire\n6 fire");
    assert_eq!(panic_of(overdraw), "frame 7: broken invariant: gold is -1");
}

#[test]
fn a_soak_that_fails_prints_a_script_that_fails() {
    soak::<Gallery>(0..2, 50);
    let report = panic_of(|| soak::<Planted<Overdraft>>(0..2, 1000));
    let (_, script) = report.split_once("This script shows it:").unwrap();
    assert_contains(panic_of(|| run_script::<Planted<Overdraft>>(script)), "gold is -1");
}

#[test]
fn the_marks_of_a_golden_are_those_of_the_replay() {
    let folder = Folder::new();
    let recording = folder.record_bot("a.rec", 100);
    assert_eq!(check_golden::<Gallery>(recording.path()).marks(), recording.marks().unwrap());
    assert!(!check_golden::<Gallery<UNMARKED>>(recording.path()).reached("alien_dead"));
}

#[test]
fn a_soak_says_that_a_script_alone_does_not_show_a_sync_failure() {
    let report = panic_of(|| soak::<Planted<SkippedField>>(0..4, 600));
    assert_contains(report, "`check_sync`");
}
