//! `explore`, on the games whose faults lie deep.

use crate::support::*;
use ratchet_faults::deep::*;
use ratchet_replay::{Existing, Explore, ExploreReport, FailureKind, Recording, testing::*};
use serde_json::{Value, json};
use std::{fs::File, io::BufReader, sync::Arc};

fn explore(explore: Explore, folder: &Folder) -> ExploreReport {
    original().explore(explore.out(folder.path("found"), Existing::Keep)).unwrap()
}

/// The one failure of a game, once its recording has shown it again.
#[track_caller]
fn failure_of(game: &str, steps: u64) -> (FailureKind, String, u32) {
    let folder = Folder::new();
    let report = explore(Explore::game(game).steps(steps), &folder);
    let [found] = &report.failures[..] else { panic!("{report}") };
    let recording = Recording::open(found.recording.as_ref().unwrap()).unwrap();
    let again = original().verify(&recording).unwrap().failure.unwrap();
    assert_eq!((again.kind, again.frame), (found.failure.kind, found.failure.frame));
    assert_eq!(report.steps, steps);
    (again.kind, again.message, again.frame)
}

#[test]
fn it_clicks_through_menus_to_a_broken_invariant() {
    let (kind, message, frames) = failure_of("shop", 300_000);
    assert_eq!(
        (kind, &*message),
        (FailureKind::Invariant, "broken invariant: -1 swords are owned")
    );
    assert!(frames < 60, "{frames}");
}

#[test]
fn it_opens_a_sequence_lock_and_finds_the_unsaved_state_behind_it() {
    let (kind, _, frames) = failure_of("safe", 100_000);
    assert_eq!(kind, FailureKind::Unsynced);
    assert!(frames < 40, "{frames}");
}

#[test]
fn it_types_what_it_reads_on_the_screen() {
    assert!(check_reachable::<Terminal>("known", 300_000).reached("known"));
}

#[test]
fn a_hang_ends_the_search_with_a_recording_and_the_same_report_for_any_jobs() {
    let reports = [1, 3].map(|jobs| {
        let folder = Folder::new();
        let report =
            folder.run(&format!("explore hang --timeout 0.5 --json --jobs {jobs}")).exits(1).json();
        folder.run("verify explore/hang-hang-1.rec --timeout 0.5").exits(1).prints("the game hung");
        report
    });
    assert_eq!(reports[0], reports[1]);
    assert_eq!(
        (&reports[0]["stopped_early"], &reports[0]["failures"][0]["frame"]),
        (&json!(true), &json!(1))
    );
}

#[test]
fn the_result_depends_on_the_seed_and_the_shard_and_not_on_the_jobs() {
    let outcome = |flags: &str| {
        let folder = Folder::new();
        let ran = folder.run(&format!("explore safe --reach open --json {flags}"));
        let reached = &ran.json()["reached"][0];
        (reached["steps"].as_u64().unwrap(), folder.read(reached["recording"].as_str().unwrap()))
    };
    let one = outcome("--jobs 1");
    assert!(one == outcome("--jobs 5"));
    assert_ne!(one.0, outcome("--seed 1").0);
    assert_ne!(outcome("--shard 1/2").0, outcome("--shard 2/2").0);
    assert!(outcome("--shard 0/2") == outcome("--shard 2/2"));
}

#[test]
fn with_no_room_for_snapshots_it_rebuilds_states_from_their_input() {
    let [roomy, cramped] = [1 << 30, 1 << 15].map(|bytes| {
        let folder = Folder::new();
        let report = explore(Explore::game("safe").reach("open").memory_bytes(bytes), &folder);
        let played = check_golden::<Safe>(report.reached[0].recording.as_ref().unwrap());
        assert_eq!(played.marks()[0].frame, played.frame());
        report.steps
    });
    assert_ne!(roomy, cramped);
}

#[test]
fn a_mark_that_is_not_reached_fails_and_says_only_that() {
    let folder = Folder::new();
    let words = "explore gallery --reach alien_dead --reach boss_dead --steps 3000";
    let ran = folder.run(words).exits(1).prints("boss_dead: not reached in 3000 steps");
    let in_folder = |name: &str| format!("explore{}{name}", std::path::MAIN_SEPARATOR);
    ran.prints(&format!("frames in {}", in_folder("gallery-alien_dead.rec")));
    folder.run("verify explore/gallery-alien_dead.rec").exits(0);

    // The first recording is kept.
    let report = folder.run(&format!("{words} --json")).exits(1).json();
    assert_eq!(report["reached"][0]["recording"], in_folder("gallery-alien_dead.2.rec"));
    assert_eq!((&report["steps"], &report["unreached"]), (&json!(3000), &json!(["boss_dead"])));
    assert_eq!(report["failures"], Value::Array(Vec::new()));
}

#[test]
fn it_goes_on_from_a_recording_or_a_snapshot() {
    let folder = Folder::new();
    folder.record("a.rec", scripted("game safe\n0 up\n2 left\n4 left\nframes 500"));
    folder.run("save a.rec --out a.save").exits(0);
    for file in ["a.rec", "a.save"] {
        folder.run(&format!("explore --from {file} --steps 100000 --force")).exits(1);
        let opened = folder.open("explore/safe-open.rec");
        assert_eq!(opened.first_frame(), 500);
        assert!(original().verify(&opened).unwrap().is_ok());
        folder.run("verify explore/safe-sync-1.rec").exits(1).prints("after a save and a load");
    }
    folder.run("explore shop --from a.rec").exits(2).complains("a.rec: is of safe, not of shop");
    folder.run("explore --from a.rec --players 2").exits(2).complains("cannot change the players");
}

#[test]
fn what_cannot_be_searched_is_refused_before_any_step() {
    let folder = Folder::new();
    folder.write("taken", "mine");
    folder.run("explore --steps 0").exits(2).complains("at least 1 step");
    folder.run("explore --out taken").exits(2).complains("taken: is not a folder");
    folder.run("explore --map taken").exits(2).complains("--force");
    folder.run("explore --set speed=1").exits(2).complains("has no option");
    folder.run("explore --from missing.rec").exits(2).complains("missing.rec: cannot read it");
    folder.run("explore bad-start --seed 3").exits(1).complains("no room for the exit");
    assert_eq!(
        (folder.names(), folder.read("taken")),
        (vec!["taken".to_owned()], b"mine".to_vec())
    );
}

#[test]
fn the_map_has_dots_on_this_side_of_a_locked_door_and_none_behind_it() {
    let folder = Folder::new();
    folder.run("explore key-and-door --steps 20000 --map map.png").exits(0).prints("map: map.png");
    let file = BufReader::new(File::open(folder.path("map.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    // A tile is 32 pixels, after the margin and the title.
    let has_dot = |column: usize, row: usize| {
        let mut tile =
            (0..32 * 32).map(|it| (34 + row * 32 + it / 32) * width + 8 + column * 32 + it % 32);
        tile.any(|index| pixels[index * 3..][..3] == [0xff, 0x3d, 0xf0])
    };
    assert!(has_dot(15, 5) && has_dot(13, 3), "round the start");
    assert!(!has_dot(15, 6), "in a wall");
    assert!((25..30).all(|column| !has_dot(column, 9)), "behind the door");
}

#[test]
fn a_search_that_is_stopped_says_so() {
    let report = original().explore(Explore::game("shop").stop_on(Arc::new(true.into()))).unwrap();
    assert_eq!((report.steps, report.stopped_early), (0, true));
}

#[test]
#[cfg(unix)]
fn ctrl_c_gives_what_it_has() {
    let folder = Folder::new();
    // The map's temporary file appears after the handler is set.
    let line = "mkdir m; (until [ -n \"$(ls -A m)\" ]; do sleep 0.05; done; sleep 0.5; kill -INT $$) & \
                exec $FAULTS explore gallery --steps 1000000000000 --map m/map.png";
    folder.shell(line).exits(0).prints("map: m/map.png").prints("0 failures, stopped early");
}

#[test]
fn a_test_that_does_not_reach_its_mark_names_a_map() {
    let failed = std::panic::catch_unwind(|| drop(check_reachable::<KeyAndDoor>("key", 100)));
    let report: String = *failed.unwrap_err().downcast().unwrap();
    assert_contains(&report, "key: not reached in 100 steps");
    let map = std::path::Path::new(report.lines().find_map(|it| it.strip_prefix("map: ")).unwrap());
    assert!(map.is_file());
    std::fs::remove_dir_all(map.parent().unwrap()).unwrap();
}
