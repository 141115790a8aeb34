//! Joining, leaving, ending and differing, in memory.

use super::table::{Table, line, pulling, tug};
use crate::support::{Folder, assert_contains};
use ratchet_faults::tug::{TWIST, Tug};
use ratchet_replay::{
    __online::{Ending, Part, Terms},
    FailureKind, Replayer, testing,
};
use ratchet_sim::{OnlineStage, StoredValues, prelude::*};

fn two() -> Setup {
    Setup::new().players(2)
}

#[test]
fn seeded_matches_over_a_faulty_network_all_end_alike() {
    testing::soak_online::<Tug>(0..6, 200);
    let ran =
        Folder::new().run_edition("tug", "soak --online --seeds 6..30 --frames 200 --players 3");
    ran.exits(0).prints("tug: 24 runs of 200 frames, 0 failures");
}

#[test]
fn a_soak_names_the_field_of_a_nondeterministic_game_and_the_command_that_repeats_it() {
    let folder = Folder::new();
    let words = "soak tug --online --seeds 1..2 --frames 100 --players 2 --set luck=90";
    let ran = folder.run_edition("tug", words).exits(1);
    ran.prints("frame 90: desync").prints("frame 90: game.luck: ").prints(words);

    let ran = folder.run("soak static-counter --online --seeds 0..4 --frames 300 --json").exits(1);
    assert_eq!(ran.json()["failures"][0]["kind"], "desync");
    assert_eq!(ran.json()["failures"][0]["fields"][0]["place"], "game.last_serial");
}

#[test]
#[should_panic(expected = "replay: soak static-counter --online --seeds")]
fn the_test_helper_fails_with_the_command() {
    use ratchet_faults::planted::{Planted, StaticCounter};
    testing::soak_online::<Planted<StaticCounter>>(0..4, 300);
}

#[test]
fn a_desync_of_one_frame_stops_both_sides_with_that_frame_and_its_fields() {
    // At some of these frames the first word of the desync is lost.
    (100..112).for_each(check_desync_at);
}

fn check_desync_at(frame: u32) {
    let mut table = Table::of_tug(two().set("luck", frame));
    table.add(Part::Guest, line(300, 20));
    table.run(600);
    let fields = [0, 1].map(|place| {
        let status = table.machines[place].status();
        let Some(Ending::Failed(failure)) = &status.ending else { panic!("{status:?}") };
        assert_eq!(
            (failure.kind, failure.frame, failure.fields_frame),
            (FailureKind::Desynced, frame, frame)
        );
        assert!(status.is_done && failure.fields.len() == 1);
        failure.fields[0].clone()
    });
    assert_eq!(fields[0].place(), "game.luck");
    assert_eq!((&fields[0].left, &fields[0].right), (&fields[1].right, &fields[1].left));
}

#[test]
fn a_spectator_that_differs_does_not_stop_the_match() {
    let mut table = Table::of_tug(Setup::new().set("luck", 60));
    table.add(Part::Spectator, line(50, 0));
    table.run(200);
    assert_contains(table.machines[1].error(), "frame 60: game.luck");
    assert!(table.machines[0].status().ending.is_none());
}

#[test]
fn eight_play_and_a_ninth_may_only_watch() {
    let mut table = Table::of_tug(Setup::new().players(8));
    for place in 1..8 {
        table.add(Part::Guest, line(0, 0)).person.hands = pulling(4, place);
    }
    table.run(60);
    table.add(Part::Guest, line(0, 0));
    table.add(Part::Spectator, line(0, 0));
    table.run(30);
    assert_contains(table.machines[8].error(), "every seat of the 8 is taken");
    assert_eq!(table.machines[3].status().spectators, 1);
    table.end_alike(&[1, 2, 3, 4, 5, 6, 7, 9]);
    assert_eq!(table.machines[9].game().pulls, [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn the_seventeenth_spectator_is_refused() {
    let mut table = Table::of_tug(Setup::new());
    (0..17).for_each(|_| _ = table.add(Part::Spectator, line(0, 0)));
    table.run(10);
    assert_contains(table.machines[17].error(), "16 spectators already");
}

#[test]
fn a_late_guest_gets_the_state_with_what_the_host_had_stored() {
    // Noise does not compress, so the state takes many packets.
    let mut rng = Rng::new(1);
    let noise = Vec::from_iter((0..10_000).map(|_| rng.range(0..u32::MAX)));
    let stored = StoredValues::new().with("noise", &noise);
    let start = tug().start_with_stored("tug", &two(), &stored).unwrap();
    let mut table =
        Table::from_start(tug(), start, Terms { start_with: Some(1), ..Terms::default() });
    table.run(100);
    table.add(Part::Guest, line(200, 20)).person.hands = pulling(10, 5);
    table.run(500);
    table.end_alike(&[1]);

    let game = table.machines[1].game();
    assert!(matches!(game.comings[..], [(0, Player::TWO, false), (101.., Player::TWO, true)]));
    assert_eq!(game.pulls, [0, 5]);
    assert_eq!(table.machines[1].peer.shown().world().stored_values(), &stored);
    assert!(table.machines[1].recording().first_frame() >= 100);
}

#[test]
fn a_program_that_is_started_again_at_once_gets_its_seat_back() {
    let mut table = Table::of_tug(two());
    table.add(Part::Guest, line(0, 0));
    table.run(30);
    table.machines[1].is_frozen = true;
    table.add(Part::Guest, line(0, 0));
    table.run(220);
    assert_eq!(table.machines[2].status().player, Some(Player::TWO));
    table.end_alike(&[2]);
}

#[test]
fn a_guest_calls_a_silent_host_again_and_then_gives_up_with_a_whole_recording() {
    let mut table = Table::of_tug(two());
    table.add(Part::Guest, line(0, 0));
    table.run(60);
    table.machines[0].is_frozen = true;
    table.run(240);
    assert_eq!(table.machines[1].status().stage, OnlineStage::Reconnecting);
    table.run(400);
    assert_contains(table.machines[1].error(), "the host has gone");
    assert!(tug().verify(&table.machines[1].recording()).unwrap().is_ok());
}

#[test]
fn quitting_ends_the_match_for_all_at_that_frame() {
    let mut table = Table::of_tug(two().set("quit", 50));
    table.add(Part::Guest, line(200, 20));
    table.run(400);
    for machine in &table.machines {
        assert!(matches!(machine.status().ending, Some(Ending::Finished)));
        assert_eq!(machine.recording().last_frame(), 50);
    }
}

#[test]
fn a_panic_counts_only_once_it_is_confirmed() {
    let mut table = Table::of_tug(two().set("fragile", 1));
    // A guest predicts that each tap goes on, which would snap the rope.
    table.machines[0].person.hands =
        Box::new(|tick, _, _| PlayerInput::new().hold_if(TWIST, tick % 20 == 0 || tick > 250));
    table.add(Part::Guest, line(100, 0));
    table.run(240);
    assert!(table.machines.iter().all(|machine| machine.status().ending.is_none()));
    table.run(120);
    table.machines.iter().for_each(|machine| assert_contains(machine.error(), "it snapped"));
    assert!(!tug().verify(&table.machines[0].recording()).unwrap().is_ok());
}

#[test]
fn another_game_version_or_code_is_refused_by_name() {
    let terms = Terms { room: Some("OPEN".into()), ..Terms::default() };
    let mut table = Table::new(tug(), "tug", &two(), terms);
    table.terms.room = Some("SESAME".into());
    table.add(Part::Guest, line(0, 0));
    table.terms.room = Some("OPEN".into());
    table.replayer = Replayer::new(ratchet_games::all().with::<Tug<2>>());
    table.add(Part::Guest, line(0, 0));
    table.game = "shump";
    table.add(Part::Guest, line(0, 0));
    table.run(5);
    assert_contains(table.machines[1].error(), "that is not the room's code");
    assert_contains(table.machines[2].error(), "game's rules is 1, and this program's is 2");
    assert_contains(
        table.machines[3].error(),
        "the host's game is tug, and this program's is shump",
    );
}

#[test]
fn a_gap_longer_than_the_window_is_counted_as_a_stall() {
    let mut table = Table::of_tug(two());
    table.add(Part::Guest, line(0, 0));
    for (is_cut, ticks) in [(false, 60), (true, 30), (false, 30)] {
        table.machines[1].network.cut(is_cut);
        table.run(ticks);
        assert!(table.machines[1].status().depth_frames <= 8);
    }
    assert!((20.0..30.0).contains(&table.machines[1].status().stalled_frames));
}

#[test]
fn shump_at_100_ms_and_5_percent_loss_never_stalls_and_needs_under_10_kb_a_second() {
    let mut table =
        Table::new(Replayer::new(ratchet_games::all()), "shump", &two(), Terms::default());
    table.add(Part::Guest, line(100, 5));
    for machine in &mut table.machines {
        // A mouse that never rests must cost nothing.
        machine.person.hands = Box::new(|tick, shown, player| {
            shown.bot_input().unwrap()[player].with_pointer(vec2(tick as i32 % 128, 0))
        });
    }
    table.run(30 * 60);
    let guest = &table.machines[1];
    assert_eq!(guest.status().stalled_frames, 0.0);
    assert!(guest.status().rollbacks > 20 && guest.status().delay_frames <= 5);
    assert!(guest.network.bytes().iter().all(|&bytes| bytes < 30 * 10_000));
}
