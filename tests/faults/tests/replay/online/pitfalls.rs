//! Faults that other rollback games and libraries are known to have had.

use super::table::{Table, line, pulling};
use crate::support::assert_contains;
use ratchet_faults::tug::PULL;
use ratchet_replay::{
    __online::{Part, Terms},
    AssetFolder, Replayer,
};
use ratchet_sim::{AssetSource, Error, OnlineStage, prelude::*};
use std::borrow::Cow;

fn two() -> Setup {
    Setup::new().players(2)
}

#[test]
fn a_frame_that_is_stepped_many_times_sounds_once() {
    let mut table = Table::of_tug(two());
    // The wheel is never predicted, so each of the host's frames is a correction.
    table.machines[0].person.hands = Box::new(|_, _, _| PlayerInput::new().with_wheel(1));
    table.add(Part::Guest, line(100, 20)).person.hands = pulling(20, 25);
    table.run(700);
    assert!(table.machines[1].status().rollbacks > 400);
    for machine in &mut table.machines {
        assert_eq!(
            (machine.person.sounds, machine.person.marks, machine.game().pulls[1]),
            (25, 25, 25)
        );
    }
}

#[test]
fn a_sound_that_appears_only_after_a_correction_sounds_once() {
    let mut table = Table::of_tug(two());
    table.machines[0].person.hands = pulling(20, 25);
    table.add(Part::Guest, line(100, 5));
    table.run(700);
    assert!(table.machines[1].status().rollbacks >= 25);
    assert_eq!(table.machines[1].person.sounds, 25);
}

#[test]
fn every_recording_is_the_match_and_verifies() {
    let mut table = Table::of_tug(Setup::new().players(3));
    table.machines[0].person.hands = pulling(7, 100);
    table.add(Part::Guest, line(150, 5)).person.hands = pulling(3, 100);
    table.add(Part::Guest, line(150, 5)).person.hands = pulling(2, 100);
    table.add(Part::Spectator, line(150, 5));
    table.run(900);
    table.end_alike(&[1, 2, 3]);
    assert_eq!(table.machines[3].game().pulls, [100; 3]);
    let players = table.machines[..3].iter().map(|machine| machine.person.file.bytes());
    assert!(players.clone().zip(players.skip(1)).all(|(one, other)| one == other));
}

struct Richer(AssetFolder);

impl AssetSource for Richer {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        let bytes = self.0.read(path)?;
        Ok(match path {
            "towers/tuning.toml" => String::from_utf8_lossy(&bytes)
                .replace("gold = 120", "gold = 121")
                .into_bytes()
                .into(),
            _ => bytes,
        })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.list(folder)
    }
}

#[test]
fn one_changed_tuning_value_is_refused_at_the_handshake_by_name() {
    let replayer = Replayer::new(ratchet_games::all());
    let mut table = Table::new(replayer.clone(), "towers", &Setup::new(), Terms::default());
    table.replayer = replayer.assets(Richer(AssetFolder::open("../../assets").unwrap()));
    table.add(Part::Spectator, line(0, 0));
    table.run(10);
    assert_contains(table.machines[1].error(), "these assets are not the host's");
    assert_contains(table.machines[1].error(), "towers/tuning.toml");
    assert!(table.machines[0].status().ending.is_none());
}

#[test]
fn all_drop_a_leaver_on_the_same_frame_though_its_last_packets_are_lost() {
    let mut table = Table::of_tug(Setup::new().players(3));
    table.add(Part::Guest, line(60, 5)).person.hands = pulling(5, 1000);
    table.run(60);
    table.add(Part::Guest, line(200, 5)).person.hands = pulling(3, 1000);
    table.add(Part::Spectator, line(100, 5));
    table.run(200);
    table.machines[2].network.cut(true);
    table.run(10);
    table.machines[2].peer.leave();
    table.run(300);
    table.end_alike(&[1, 3]);
    let comings = table.machines[3].game().comings;
    assert!(matches!(comings[..], [(_, player, false)] if player.number() == 3), "{comings:?}");
}

#[test]
fn ten_thousand_wrong_guesses_raise_no_alarm() {
    let mut table = Table::of_tug(two());
    table.machines[0].person.hands =
        Box::new(|tick, _, _| PlayerInput::new().hold_if(PULL, tick % 2 == 0));
    table.add(Part::Guest, line(30, 0));
    table.run(10_100);
    assert!(table.machines[1].status().rollbacks >= 10_000);
    assert!(table.machines.iter().all(|machine| machine.status().ending.is_none()));
}

#[test]
fn after_a_stall_of_200_frames_a_guest_plays_on_in_the_same_recording() {
    let mut table = Table::of_tug(two());
    table.machines[0].person.hands = pulling(9, 1000);
    table.add(Part::Guest, line(100, 5));
    table.run(100);
    table.machines[1].is_frozen = true;
    table.run(200);
    table.machines[1].is_frozen = false;
    table.run(300);
    table.machines[1].person.hands = Box::new(|_, _, _| PlayerInput::new().hold(PULL));
    table.run(30);

    assert_eq!(table.machines[1].status().stage, OnlineStage::Playing);
    let game = table.machines[0].game();
    assert!(matches!(game.comings[..], [(_, _, false), (_, _, true)]) && game.pulls[1] == 1);
    table.end_alike(&[1]);
    assert_eq!(table.machines[1].recording().first_frame(), 0);
}

#[test]
fn after_a_stall_longer_than_the_hosts_log_a_guest_is_dropped_cleanly() {
    let mut table = Table::of_tug(two());
    table.add(Part::Guest, line(0, 0));
    table.run(30);
    table.machines[1].is_frozen = true;
    table.run(4500);
    table.machines[1].is_frozen = false;
    table.run(300);
    assert_contains(table.machines[1].error(), "away too long");
    assert!(table.replayer.verify(&table.machines[1].recording()).unwrap().is_ok());
}

#[test]
fn with_clocks_one_percent_apart_no_guest_takes_all_the_rollbacks() {
    let mut table = Table::of_tug(Setup::new().players(3));
    table.add(Part::Guest, line(50, 0)).speed = 0.99;
    table.add(Part::Guest, line(50, 0)).speed = 1.01;
    let mut depths = [0; 2];
    for _ in 0..3600 {
        table.run(1);
        [1, 2]
            .into_iter()
            .for_each(|it| depths[it - 1] += table.machines[it].status().depth_frames);
    }
    assert!(depths[0] > 3600 && depths[0].abs_diff(depths[1]) < 3600, "{depths:?}");
    assert!(table.machines.iter().all(|machine| machine.status().stalled_frames == 0.0));
}
