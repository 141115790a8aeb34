use platformer::{Platformer, Screen};
use ratchet_replay::testing::*;
use ratchet_sim::StoredValues;

/// After a change made on purpose: `cargo replay bless --repair tests/win.rec`.
#[test]
fn the_golden_run_still_wins() {
    let played = check_sync::<Platformer>("tests/win.rec");
    assert_eq!((played.game().screen, played.game().falls), (Screen::Won, 0));
}

/// The engine finds its own way. If it cannot, the failure names a map of where it has been.
#[test]
fn the_game_can_be_won() {
    check_reachable::<Platformer>("level_2_done", 1_000_000);
}

#[test]
fn only_a_better_time_replaces_the_best() {
    let win_after = |best: u32| {
        let stored = StoredValues::new().with("best_frames", &best);
        let played = run_script_with_stored::<Platformer>(include_str!("win.txt"), &stored);
        (played.world().stored_values().get("best_frames").unwrap(), played.game().frames_played)
    };
    let (best, time) = win_after(9999);
    assert_eq!((best, win_after(1).0), (Some(time), Some(1)));
}

#[test]
fn the_title_continues_from_the_last_flag_or_starts_anew() {
    let left_off =
        run_script::<Platformer>(&include_str!("win.txt").replace("frames 1026", "frames 600"));
    let level_after = |script| {
        run_script_with_stored::<Platformer>(script, left_off.world().stored_values()).game().level
    };
    assert_eq!((level_after("0 jump"), level_after("0 menu_down\n2 menu_ok")), (2, 1));
}

#[test]
fn the_world_is_as_it_was_in_the_middle_of_a_jump() {
    let played = run_script::<Platformer>("0 jump\n10-29 right\n20-29 jump");
    insta::assert_snapshot!(played.dump());
}

#[test]
fn running_into_spikes_is_one_fall() {
    let played = run_script::<Platformer>("0 jump\n1-70 right");
    assert_eq!(played.game().falls, 1);
}

#[test]
fn nothing_moves_while_paused() {
    let places = |script| {
        let played = run_script::<Platformer>(script);
        played.dump_with(&ratchet_sim::DumpOptions::new().section("transform"))
    };
    let (early, late) = (places("0 jump\n5 pause"), places("0 jump\n5 pause\n6-99 right"));
    assert!(early.lines().skip(1).eq(late.lines().skip(1)), "{early}\n{late}");
}

#[test]
fn random_play_breaks_nothing() {
    soak::<Platformer>(0..8, 600);
}
