//! `profile`, as a command. The times themselves are tested with a false clock, in its crate.

use crate::support::*;
use serde_json::{Value, json};

fn sum(parts: &Value) -> u64 {
    parts.as_array().unwrap().iter().map(|part| part["ns"].as_u64().unwrap()).sum()
}

#[test]
fn the_parts_add_up_and_the_slowest_frames_come_first() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 100);
    let profile = folder.run("profile a.rec --top 1000 --runs 2 --json").exits(0).json();
    let keys = ["game", "frames", "runs", "budget_ns", "debug_build", "failure"];
    let expected = json!(["gallery", 100, 2, 16_666_666, cfg!(debug_assertions), null]);
    assert_eq!(Value::from_iter(keys.map(|key| profile[key].clone())), expected);

    let frames = profile["slowest"].as_array().unwrap();
    let times = Vec::from_iter(frames.iter().map(|frame| frame["ns"].as_u64().unwrap()));
    assert!(times.len() == 100 && times.is_sorted_by(|left, right| left >= right));
    assert!(frames.iter().all(|frame| frame["ns"] == sum(&frame["parts"])));
    assert_eq!(profile["total_ns"], sum(&profile["parts"]));
    assert_eq!(profile["total_ns"], sum(&profile["slowest"]));
    let spread = json!([profile["worst_ns"], profile["p99_ns"], profile["median_ns"]]);
    assert_eq!(spread, json!([times[0], times[1], times[50]]));
    let over_budget = times.iter().filter(|&&time| time > 16_666_666).count();
    assert_eq!(profile["frames_over_budget"], over_budget);
}

#[test]
fn the_text_tells_how_to_see_the_slowest_frame() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 100);
    let ran = folder.run("profile a.rec --top 2").exits(0).prints("a.rec: 100 frames of gallery");
    let frames = ran.out.lines().filter_map(|line| line.strip_prefix("frame ")?.split(':').next());
    let frames = Vec::from_iter(frames);
    assert_eq!(frames.len(), 2);
    assert_contains(&ran.out, &format!("`watch a.rec --frame {}`", frames[0]));
    assert_eq!(ran.out.contains("debug build"), cfg!(debug_assertions));
}

#[test]
fn it_plays_on_through_a_divergence_and_exits_with_1() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 100);
    let verdict = folder.run_edition("faster", "verify a.rec --json").exits(1).json();
    let frame = &verdict["files"][0]["first_bad_frame"];
    let ran = folder.run_edition("faster", "profile a.rec").exits(1).prints("100 frames");
    ran.prints(&format!("a.rec: frame {frame}: the state differs"));
}

#[test]
fn a_step_that_panics_or_hangs_leaves_the_times_of_those_before_it() {
    let folder = Folder::new();
    for (game, kind) in [("rare-panic", "panic"), ("hang", "hang")] {
        let words = format!("run {game} --random --seed 1 --record a.rec --force --timeout 0.5");
        folder.run(&words).exits(1);
        // The recorded run's own last step is not taken again.
        folder.run("profile a.rec").exits(0).prints("never ended, and is not timed");

        // With a hash for that step, as if an older game had got through it.
        let failed = folder.run("verify a.rec --json --timeout 0.5").exits(1).json();
        let frame = failed["files"][0]["first_bad_frame"].as_u64().unwrap();
        let mut chunks = crate::format::split(&folder.read("a.rec"));
        let pending = chunks.iter_mut().find(|chunk| chunk.kind == b'P').unwrap();
        pending.kind = b'F';
        pending.payload.splice(..0, [1, 0, 0, 0].into_iter().chain([0; 8]));
        chunks.last_mut().unwrap().frame += 1;
        folder.write("b.rec", crate::format::join(&chunks));

        let profile = folder.run("profile b.rec --json --timeout 0.5").exits(1).json();
        let found = [&profile["frames"], &profile["failure"]["frame"], &profile["failure"]["kind"]];
        assert_eq!(json!(found), json!([frame - 1, frame, kind]));
    }
}

#[test]
fn no_frames_are_no_error_and_a_bad_file_or_count_is_one() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 0);
    folder.run("profile a.rec").exits(0).prints("0 frames");
    assert_eq!(folder.run("profile a.rec --json").json().get("worst_ns"), Some(&json!(null)));
    folder.run("profile a.rec --runs 0").exits(2).complains("--runs");
    folder.run("profile b.rec").exits(2).complains("b.rec");
    folder.run_edition("tug", "profile a.rec").exits(2).complains("gallery");
}
