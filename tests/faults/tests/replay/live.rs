//! Recordings that are still being written, and what other commands may do to them.

use crate::support::*;
use ratchet_replay::{Ending, Existing, Recorder, Recording};
use ratchet_sim::{InputFrame, Setup, Simulation};
use std::{fs, thread};

const BUSY: &str = "a.rec: is still being written by another run";

fn begin(folder: &Folder, existing: Existing) -> (Recorder, Simulation) {
    let mut simulation = original().start("gallery", &Setup::new()).unwrap();
    let mut recorder = Recorder::create(folder.path("a.rec"), &simulation, existing).unwrap();
    for _ in 0..70 {
        recorder.step(&mut simulation, &InputFrame::default()).unwrap();
    }
    (recorder, simulation)
}

#[test]
fn no_command_replaces_a_run_that_is_being_recorded() {
    // The second time round, the run is in `a.rec.part`, and waits to replace the first.
    let folder = Folder::new();
    folder.record_bot("b.rec", 10);
    for existing in [Existing::Keep, Existing::Replace] {
        let (recorder, simulation) = begin(&folder, existing);
        for words in [
            "run gallery --record a.rec",
            "run gallery --record a.rec --force",
            "trim b.rec --out a.rec --force",
            "save b.rec --out a.rec --force",
            "bless a.rec --force",
        ] {
            folder.run(words).exits(2).complains(BUSY);
        }
        recorder.finish(&simulation).unwrap();
        folder.run("verify a.rec").exits(0).prints("70 frames");
        assert_eq!(folder.names(), ["a.rec", "b.rec"]);
    }
    folder.run("run gallery --record a.rec --force").exits(0);
}

#[test]
fn a_recorder_that_is_dropped_lets_go_of_its_file() {
    let folder = Folder::new();
    drop(begin(&folder, Existing::Keep));
    folder.run("trim a.rec --out a.rec --force").exits(0);
}

#[test]
#[cfg(unix)]
fn a_name_that_another_run_has_taken_meanwhile_costs_neither_run() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 10);
    let (first, simulation) = begin(&folder, Existing::Replace);
    fs::remove_file(folder.path("a.rec")).unwrap();
    let (second, _) = begin(&folder, Existing::Keep);
    assert_contains(first.finish(&simulation).unwrap_err(), BUSY);
    second.finish(&simulation).unwrap();
    folder.run("verify a.rec a.rec.part").exits(0);
}

#[test]
fn a_write_that_is_half_done_is_not_called_damage() {
    let folder = Folder::new();
    let (recorder, _) = begin(&folder, Existing::Keep);
    // Windows lets nobody else write to it.
    if cfg!(unix) {
        let mut torn = folder.read("a.rec");
        *torn.last_mut().unwrap() ^= 1;
        fs::write(folder.path("a.rec"), &torn).unwrap();
        folder.write("copy.rec", torn);
        folder.run("info copy.rec --json").exits(0).prints(r#""state":"damaged""#);
    }
    let ran = folder.run("info a.rec --json").exits(0).prints(r#""state":"cut_short""#);
    ran.complains("as it is still being written; 69 frames intact");
    drop(recorder);
}

#[test]
fn a_recording_reads_well_at_any_moment_of_its_run() {
    let folder = Folder::new();
    let (mut recorder, mut simulation) = begin(&folder, Existing::Keep);
    thread::scope(|scope| {
        let reader = scope.spawn(|| {
            for _ in 0..100 {
                let recording = Recording::open(folder.path("a.rec")).unwrap();
                assert!(matches!(recording.ending(), Ending::CutShort));
                thread::yield_now();
                recording.marks().unwrap();
                assert_eq!(recording.inputs().flatten().count(), recording.frames() as usize);
            }
        });
        while !reader.is_finished() && simulation.frame() < 5000 {
            let input = simulation.bot_input().unwrap();
            recorder.step(&mut simulation, &input).unwrap();
        }
    });
}
