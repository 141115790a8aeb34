use ratchet_games::Towers;
use ratchet_replay::testing::{check_golden, check_sync, soak};
use ratchet_sim::DumpOptions;

#[test]
fn the_golden_minute_replays_to_the_same_world() {
    let played = check_golden::<Towers>("golden/towers.rec");
    assert!(played.reached("wave_3") && played.game().lives > 0);
    let sections = ["game", "tower", "enemy", "shot"];
    let options = sections.into_iter().fold(DumpOptions::new(), DumpOptions::section);
    insta::assert_snapshot!(played.dump_with(&options));
}

#[test]
fn building_fighting_and_selling_keep_all_state_in_the_world() {
    assert!(check_sync::<Towers>("golden/towers_opening.rec").reached("wave_1"));
}

#[test]
fn random_play_breaks_nothing() {
    soak::<Towers>(0..8, 400);
}
