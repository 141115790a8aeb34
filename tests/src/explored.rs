//! `explore` and `bless --repair` on whole games. The ignored tests give the manual's figures.

use ratchet_games::Towers;
use ratchet_replay::{
    AssetFolder, Blessing, Existing, Explore, Recording, Replayer, Soak, testing::*,
};
use ratchet_sim::{Games, InputFrame};
use ratchet_starter::{Platformer, Screen};
use std::{fs, path::Path, time::Duration};
use tempfile::TempDir;

const SEEDS: std::ops::Range<u64> = 0..10;
const STARTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/starter");

fn starter() -> Replayer {
    Replayer::new(Games::new().with::<Platformer>())
}

/// The starter with some text of its assets replaced, and a folder with a copy of its golden.
fn changed_starter(edits: &[(&str, &str, &str)]) -> (Replayer, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(Path::new(STARTER).join("assets")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    fs::copy(Path::new(STARTER).join("tests/win.rec"), folder.path().join("win.rec")).unwrap();
    for (file, old, new) in edits {
        let text = fs::read_to_string(folder.path().join(file)).unwrap();
        assert!(text.contains(old), "{file} has no {old:?}");
        fs::write(folder.path().join(file), text.replace(old, new)).unwrap();
    }
    (starter().assets(AssetFolder::open(folder.path()).unwrap()), folder)
}

fn inputs(recording: &Recording) -> Vec<InputFrame> {
    recording.inputs().map(Result::unwrap).collect()
}

/// Repairs the golden for this tuning, and checks the file against what the repair says it did.
fn repair(gravity: &str, run_speed: &str, steps: u64) -> Blessing {
    let (gravity, run_speed) = (format!("gravity = {gravity}"), format!("run_speed = {run_speed}"));
    let (replayer, folder) = changed_starter(&[
        ("tuning.toml", "gravity = 0.2", &gravity),
        ("tuning.toml", "run_speed = 1.25", &run_speed),
    ]);
    let open = || Recording::open(folder.path().join("win.rec")).unwrap();
    let old = inputs(&open());
    let blessing = replayer.repair(&open(), false, steps).unwrap();
    assert!(blessing.written && replayer.verify(&open()).unwrap().is_ok());

    let (new, mut rebuilt) = (inputs(&open()), old);
    for change in blessing.repair.iter().flat_map(|repair| repair.changes.iter().rev()) {
        let [gone, come] =
            [&change.old_frames, &change.new_frames].map(|it| it.start as usize..it.end as usize);
        rebuilt.splice(gone, new[come].iter().copied());
    }
    assert!(rebuilt == new, "the changes do not lead from the old input to the new");

    let mut end =
        replayer.start("platformer", open().setup()).unwrap().downcast::<Platformer>().unwrap();
    new.iter().for_each(|input| end.step(input).unwrap());
    assert_eq!((end.game().screen, end.game().falls), (Screen::Won, 0));
    blessing
}

#[test]
fn a_repair_wins_again_with_no_fall_and_says_what_it_changed() {
    let changes = repair("0.21", "1.1875", 200_000).repair.unwrap().changes;
    assert!(changes[0].old_frames.start > 100, "the beginning still works: {changes:?}");
}

#[test]
fn a_repair_that_finds_no_way_leaves_the_file_alone_even_with_force() {
    let (replayer, folder) =
        changed_starter(&[("tuning.toml", "jump_speed = 3.4", "jump_speed = 1")]);
    let path = folder.path().join("win.rec");
    let before = fs::read(&path).unwrap();
    let blessing = replayer.repair(&Recording::open(&path).unwrap(), true, 4000).unwrap();
    assert_eq!((blessing.written, blessing.lost_marks.len()), (false, 2));
    assert_eq!(blessing.repair.unwrap().steps, 4000);
    assert!(fs::read(&path).unwrap() == before);
}

#[test]
fn the_engine_clicks_its_way_through_a_wave_of_towers() {
    assert_eq!(check_reachable::<Towers>("wave_2", 100_000).game().wave, 2);
}

/// Prints the steps to a mark and the frames of its recording for each seed, and gives the most of
/// the latter.
fn measure(replayer: &Replayer, name: &str, explore: &Explore, mark: &str) -> u32 {
    let figures = SEEDS.map(|seed| {
        let folder = tempfile::tempdir().unwrap();
        let explore = explore.clone().reach(mark).seed(seed).out(folder.path(), Existing::Keep);
        let report = replayer.explore(explore).unwrap();
        let reached = report.reached.iter().find(|it| it.mark == mark).filter(|_| report.is_ok());
        let Some(reached) = reached else {
            println!("{name}, seed {seed}:\n{report}");
            return None;
        };
        let recording = Recording::open(reached.recording.as_ref().unwrap()).unwrap();
        assert!(replayer.verify(&recording).unwrap().is_ok());
        println!("{name}, seed {seed}: {} steps, {} frames", reached.steps, recording.frames());
        Some(recording.frames())
    });
    Vec::from_iter(figures).into_iter().map(|it| it.expect("a seed failed")).fold(0, u32::max)
}

#[test]
#[ignore = "a measurement"]
fn figures_of_the_starter_with_its_hint() {
    let explore = Explore::new().steps(300_000);
    assert!(measure(&starter(), "starter, hint", &explore, "level_2_done") <= 1300);
}

#[test]
#[ignore = "a measurement"]
fn figures_of_the_starter_with_no_hint() {
    let explore = Explore::new().steps(2_000_000).without_hint();
    assert!(measure(&starter(), "starter, no hint", &explore, "level_2_done") <= 1300);
}

#[test]
#[ignore = "a measurement"]
fn figures_of_shump() {
    measure(&Replayer::new(ratchet_games::all()), "shump", &Explore::game("shump"), "boss_dead");
}

#[test]
#[ignore = "a measurement"]
fn figures_of_towers() {
    let explore = Explore::game("towers").steps(10_000_000);
    measure(&Replayer::new(ratchet_games::all()), "towers", &explore, "won");
}

/// A search goes on after a failure, so small budgets are tried first.
fn steps_to_fail(replayer: &Replayer, game: &str, seed: u64) -> Option<u64> {
    [150_000, 600_000, 5_000_000].into_iter().find_map(|steps| {
        let report = replayer.explore(Explore::game(game).seed(seed).steps(steps)).unwrap();
        report.failures.first().map(|found| found.steps)
    })
}

#[test]
#[ignore = "a measurement"]
fn figures_of_deep_faults() {
    let replayer = Replayer::new(ratchet_faults::games::<0>()).timeout(Duration::from_secs(1));
    let mut found_by_soak = 0;
    for game in ["key-and-door", "leaky-wall", "safe", "shop", "terminal"] {
        let steps = Vec::from_iter(SEEDS.map(|seed| steps_to_fail(&replayer, game, seed)));
        let soak = replayer.soak(Soak::new(game, 0..1389, 3600)).unwrap();
        println!("{game}: {steps:?}; soak: {} failures in 5 million steps", soak.failures.len());
        assert!(steps.iter().all(Option::is_some));
        found_by_soak += usize::from(!soak.failures.is_empty());
    }
    assert!(found_by_soak <= 1);
}

#[test]
#[ignore = "a measurement"]
fn figures_of_repairs() {
    for (gravity, run_speed) in
        [("0.21", "1.1875"), ("0.21", "1.3125"), ("0.19", "1.1875"), ("0.19", "1.3125")]
    {
        let blessing = repair(gravity, run_speed, 5_000_000);
        let (steps, changes) = blessing.repair.map(|it| (it.steps, it.changes)).unwrap_or_default();
        let added: usize = changes.iter().map(|change| change.new_frames.len()).sum();
        let (edits, frames) = (changes.len(), blessing.frames);
        println!(
            "gravity {gravity}, speed {run_speed}: {steps} steps, {edits} edits, {added} of {frames} frames new"
        );
    }
}
