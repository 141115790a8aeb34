//! Each planted fault is caught, with a report that points at it.

use crate::support::*;
use serde_json::Value;
use std::path::MAIN_SEPARATOR;

/// Records a script, which shows nothing wrong, and returns what `verify --sync` then says.
fn sync_report(script: &str) -> Ran {
    let folder = Folder::new();
    folder.write("a.txt", script);
    folder.run("run --script a.txt --record a.rec").exits(0);
    folder.run("verify --sync a.rec").exits(1).prints("after a save and a load")
}

/// Soaks a game, checks that the printed command shows the first failure again, and returns that
/// failure and its script.
fn soak(game: &str, flags: &str) -> (Value, String) {
    let folder = Folder::new();
    let report = folder.run(&format!("soak {game} --json {flags}")).exits(1).json();
    let failure = report["failures"][0].clone();
    let command = without_binary(failure["command"].as_str().unwrap());
    let again = folder.run(&command);
    assert_ne!(again.status, Some(0));
    assert_contains(again.out + &again.err, failure["message"].as_str().unwrap());

    let script =
        failure["recording"].as_str().map(|path| folder.run(&format!("script {path}")).out);
    let lines = script.iter().flat_map(|script| script.lines().skip(2));
    let lines = lines.map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    (failure, Vec::from_iter(lines).join("; "))
}

#[test]
fn a_counter_in_a_static_is_caught() {
    let ran = sync_report("game static-counter\n12 fire").prints("`static`");
    ran.prints("frame 13: game.last_serial: 1, reloaded 2");
    let (failure, script) = soak("static-counter", "--seeds 0..2 --frames 600");
    assert_eq!((&failure["kind"], &*script), (&"sync".into(), "frames 1; 0 fire"));
}

#[test]
fn a_skipped_field_is_caught() {
    let ran = sync_report("game skipped-field\n12-20 fire").prints("`#[serde(skip)]`");
    ran.prints("frame 14: game.shots: 1, reloaded 2");
    let (failure, script) = soak("skipped-field", "--seeds 0..4 --frames 600");
    assert_eq!(
        (&failure["fields"][0]["place"], &*script),
        (&"game.shots".into(), "frames 2; 0-1 fire")
    );
}

#[test]
fn a_skipped_field_that_shows_only_some_steps_after_a_load_is_shown_again() {
    let (failure, script) = soak("skipped-clock", "--seeds 0..2 --frames 600");
    assert_eq!(failure["fields"][0]["place"], "game.bonuses");
    assert_eq!(script, "frames 31; 30 fire");
}

#[test]
fn a_state_that_only_a_restore_gets_wrong_is_caught() {
    for (game, field) in [
        ("partial-clone", "frame 14: game.shots: 1, reloaded 0"),
        ("stale-restore", "frame 13: game.shots: 1, reloaded 2"),
        ("shared-state", "frame 13: game.shots: 1, reloaded 3"),
    ] {
        let folder = Folder::new();
        folder.record("a.rec", scripted(&format!("game {game}\n12 fire\nframes 20")));
        folder.run("verify a.rec").exits(0);
        let ran = folder.run("verify --sync a.rec").exits(1);
        ran.prints("after a snapshot and a restore").prints(field).prints("`Clone`");
        let (failure, _) = soak(game, "--seeds 0..1 --frames 600");
        assert_contains(&failure["message"], "after a snapshot and a restore");
    }
}

#[test]
fn a_loop_over_a_hash_map_is_caught() {
    sync_report("game hash-order\n12 fire").prints("`HashMap`").prints("frame 13: game.turns");
    assert_eq!(soak("hash-order", "--seeds 0..2 --frames 600").1, "frames 1; 0 fire");
}

#[test]
fn a_float_in_state_is_caught() {
    let folder = Folder::new();
    folder.write("a.txt", "game float\n12 jump\nframes 20");
    folder.run("run --script a.txt").exits(2).complains("game.jump_speed");
    let (failure, script) = soak("float", "--seeds 0..2 --frames 600");
    assert_contains(&failure["message"], "game.jump_speed");
    assert_eq!(script, "frames 1; 0 jump");
}

#[test]
fn a_rare_panic_shrinks_to_two_lines() {
    let (failure, script) = soak("rare-panic", "--seeds 0..4 --frames 2000");
    assert_contains(&failure["message"], "planted.rs:");
    assert!(failure["found_at_frame"].as_u64().unwrap() > 50);
    assert_eq!(script, "frames 2; 0 fire; 1 left right up down jump");
}

#[test]
fn a_broken_invariant_is_caught() {
    let (failure, script) = soak("overdraft", "--seeds 0..2 --frames 1000");
    assert_eq!(failure["message"], "broken invariant: gold is -1");
    assert_eq!(script, "frames 7; 0 fire; 2 fire; 4 fire; 6 fire");
}

#[test]
fn a_hang_is_caught_and_ends_the_soak() {
    let (failure, script) = soak("hang", "--seeds 0..1000 --frames 1000 --timeout 1");
    assert_eq!((&failure["kind"], &failure["seed"]), (&"hang".into(), &0.into()));
    assert_eq!(script, "frames 1; 0 up down");
}

#[test]
fn a_panic_before_the_first_frame_gives_a_command_and_no_recording() {
    let (failure, _) = soak("bad-start", "--seeds 0..5 --frames 10");
    assert_eq!((&failure["seed"], &failure["recording"]), (&3.into(), &Value::Null));
}

#[test]
fn an_unknown_sprite_exits_with_2() {
    let folder = Folder::new();
    folder.write("a.txt", "game missing-sprite\n12 fire");
    folder.run("run --script a.txt").exits(2).complains("rocket");
}

#[test]
fn a_sound_game_passes_and_leaves_nothing() {
    let folder = Folder::new();
    let ran = folder.run("soak gallery --seeds 5..9 --frames 200 --players 2 --set mode=hard");
    ran.exits(0).prints("gallery: 4 runs of 200 frames, 0 failures");
    assert!(folder.names().is_empty());
}

#[test]
fn results_depend_neither_on_jobs_nor_on_shards() {
    let soak = |flags: &str| {
        let folder = Folder::new();
        let report =
            folder.run(&format!("soak overdraft --seeds 3..10 --frames 150 --json {flags}")).json();
        let failures = report["failures"].as_array().unwrap().iter();
        let files =
            failures.map(|it| (it.to_string(), folder.read(it["recording"].as_str().unwrap())));
        (report["runs"].as_u64().unwrap(), Vec::from_iter(files))
    };
    let (runs, mut failures) = soak("--jobs 1");
    assert!(runs == 7 && (1..7).contains(&failures.len()), "{} failures", failures.len());
    assert!(soak("--jobs 4") == (runs, failures.clone()));

    let shards = ["1/3", "2/3", "3/3"].map(|shard| soak(&format!("--shard {shard}")));
    assert_eq!(shards.each_ref().map(|shard| shard.0), [3, 2, 2]);
    assert!(soak("--shard 0/3") == shards[2]);
    let mut together = Vec::from_iter(shards.into_iter().flat_map(|shard| shard.1));
    together.sort();
    failures.sort();
    assert!(together == failures);
}

#[test]
fn run_with_random_input_is_the_soak_of_that_seed() {
    let folder = Folder::new();
    let report = folder.run("soak overdraft --seeds 1..2 --frames 2000 --json").json();
    let ran = folder.run("run overdraft --seed 1 --random --frames 2000 --json").exits(1);
    assert_eq!(ran.json()["failure"]["frame"], report["failures"][0]["found_at_frame"]);
}

#[test]
fn a_second_soak_keeps_the_recordings_of_the_first() {
    let folder = Folder::new();
    let soak = "soak overdraft --seeds 1..2 --frames 2000 --out .";
    let report = without_binary(&folder.run(soak).exits(1).out);
    assert_contains(report, &format!("replay: verify .{MAIN_SEPARATOR}overdraft-1.rec"));
    folder.run(soak).exits(1);
    folder.run(&format!("{soak} --force")).exits(1);
    assert_eq!(folder.names(), ["overdraft-1.2.rec", "overdraft-1.rec"]);
}

#[test]
fn failures_are_reported_though_their_recordings_cannot_be_written() {
    let folder = Folder::new();
    folder.write("file", "precious");
    for game in ["overdraft", "skipped-field"] {
        let ran = folder.run(&format!("soak {game} --seeds 1..3 --out file/below --json")).exits(1);
        let ran = ran.complains("warning: file/below: cannot create it");
        assert_eq!(ran.err.lines().count(), 1);
        let failure = &ran.json()["failures"][0];
        assert!(failure["recording"].is_null());
        let command = without_binary(failure["command"].as_str().unwrap());
        let again = folder.run(&command).exits(1);
        assert_contains(again.out + &again.err, failure["message"].as_str().unwrap());
    }
}

#[test]
fn where_a_hang_ends_the_soak_does_not_depend_on_jobs() {
    let soak = |jobs| {
        let words = format!("soak hang --seeds 13..99 --frames 3 --timeout 1 --json --jobs {jobs}");
        Folder::new().run(&words).exits(1).json()
    };
    let report = soak(1);
    assert!(report["runs"].as_u64().unwrap() > 1 && report["stopped_early"] == true, "{report}");
    assert_eq!(soak(8), report);
}

#[test]
fn a_game_has_as_much_stack_with_no_timeout_whatever_the_main_thread_has() {
    let (folder, run) = (Folder::new(), "run deep-stack --frames 1 --timeout 0");
    folder.run(run).exits(0);
    #[cfg(target_os = "linux")]
    folder.shell(&format!("ulimit -s 1024; exec \"$FAULTS\" {run}")).exits(0);
}

#[test]
fn a_soak_with_no_timeout_gives_a_game_as_much_stack() {
    Folder::new().run("soak deep-stack --seeds 0..1 --frames 1 --timeout 0").exits(0);
}
