use ratchet_games::Colony;
use ratchet_replay::testing::{check_golden, check_sync, run_bot, soak};
use ratchet_sim::{DumpOptions, Setup};

#[test]
fn the_golden_replays_to_the_same_world() {
    let played = check_golden::<Colony>("golden/colony.rec");
    assert!(played.game().jobs_done > 30 && played.reached("order_refused"));
    let sections = ["game", "colonist", "walker", "tilemap"];
    let options = sections.into_iter().fold(DumpOptions::new(), DumpOptions::section);
    insta::assert_snapshot!(played.dump_with(&options));
}

#[test]
fn plans_jobs_and_orders_keep_all_state_in_the_world() {
    let played = check_sync::<Colony>("golden/colony_orders.rec");
    assert!(played.game().jobs_done > 0 && played.reached("order_refused"));
}

#[test]
fn a_thousand_colonists_get_to_work() {
    let played = run_bot::<Colony>(&Setup::new().set("colonists", 1000), 240);
    assert!(played.game().jobs_done > 10, "{} jobs done", played.game().jobs_done);
}

#[test]
fn random_play_breaks_nothing() {
    soak::<Colony>(0..4, 300);
}
