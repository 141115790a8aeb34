use ratchet_games::Shump;
use ratchet_replay::testing::{check_golden, check_sync, run_bot, run_script, soak};
use ratchet_sim::Setup;

#[test]
fn the_golden_minute_replays_to_the_same_world() {
    let played = check_golden::<Shump>("golden/shump.rec");
    assert!(played.frame() >= 3600 && played.reached("boss_dead"));
    insta::assert_snapshot!(played.dump());
}

#[test]
fn two_players_pause_lose_and_restart_with_all_state_in_the_world() {
    let played = check_sync::<Shump>("golden/shump_two_players.rec");
    assert!(played.reached("game_over") && played.game().best_score > 0);
}

#[test]
fn the_first_hit() {
    insta::assert_snapshot!(run_script::<Shump>("0-119 fire").dump());
}

#[test]
fn the_bot_beats_the_first_boss_unharmed() {
    for seed in 2..4 {
        let played = run_bot::<Shump>(&Setup::new().seed(seed), 2700);
        assert!(played.reached("boss_dead") && played.game().lives >= 3, "seed {seed}");
    }
}

#[test]
fn random_play_breaks_nothing() {
    soak::<Shump>(0..8, 600);
}
