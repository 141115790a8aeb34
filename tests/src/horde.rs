use ratchet_games::Horde;
use ratchet_replay::testing::{check_golden, check_sync, soak};
use ratchet_sim::DumpOptions;

#[test]
fn the_golden_opening_replays_with_all_state_in_the_world() {
    let played = check_sync::<Horde>("golden/horde.rec");
    insta::assert_snapshot!(played.dump_with(&DumpOptions::new().section("game")));
}

#[test]
fn the_golden_last_minute_brings_the_king_and_his_horde() {
    let played = check_golden::<Horde>("golden/horde_king.rec");
    assert!(played.reached("minute_10") && played.world().entity_count() > 300);
}

#[test]
fn random_play_breaks_nothing() {
    soak::<Horde>(0..4, 600);
}
