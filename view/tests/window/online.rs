//! Two windows in one match, each on a display of its own.

use crate::{
    driver::*,
    playing::holds,
    support::{Display, wait_for},
};
use ratchet_sim::Player;
use std::fs;

/// The viewer's colour for a warning.
const WARNING: [u8; 3] = [0xff, 0xd7, 0x5e];

fn presses(home: &Home, player: Player, action: &str) -> usize {
    let held =
        Vec::from_iter(inputs(&home.path("out.rec")).iter().map(|it| holds(it, player, action)));
    held.chunk_by(|a, b| a == b).filter(|run| run[0]).count()
}

fn start<'a>(displays: &'a [Display; 2], homes: &'a [Home; 2]) -> [Viewer<'a>; 2] {
    let host =
        Viewer::spawn(&displays[0], &homes[0], "play shump --host 127.0.0.1:0 --record out.rec");
    let host = host.find_window("shump.-.p1");
    let notes = fs::read_to_string(homes[0].path("stderr")).unwrap();
    let address = notes.lines().find_map(|line| line.strip_prefix("note: hosting at ")).unwrap();
    let words = format!("play shump --join {address} --lag 100 --loss 5 --record out.rec");
    let guest = Viewer::spawn(&displays[1], &homes[1], &words).find_window("shump.-.p2");
    wait_for("the match", || (inputs(&homes[1].path("out.rec")).len() > 30).then_some(()));
    [host, guest]
}

#[test]
fn two_windows_play_shump_with_real_keys_and_record_the_same_match() {
    let (displays, homes) = ([(); 2].map(|()| Display::start()), [(); 2].map(|()| Home::new()));
    let [host, guest] = start(&displays, &homes);
    host.tap("Left Left z");
    guest.tap("Right z z z");
    wait_for("the host's keys", || (presses(&homes[1], Player::ONE, "fire") == 1).then_some(()));
    // A minimised host must go on, or the guest's last key would never come back to it.
    host.minimise();
    guest.tap("Up");
    wait_for("the guest's keys", || (presses(&homes[1], Player::TWO, "up") == 1).then_some(()));
    host.close_cleanly();
    guest.wait_for_color([0, 0, 512, 160], WARNING, true);
    assert!(guest.close().stderr.contains("the host has left"));

    let [first, second] = homes.each_ref().map(|home| verified(&home.path("out.rec")).hash());
    assert_eq!(first, second);
    let counts = [
        (Player::ONE, "left"),
        (Player::TWO, "right"),
        (Player::TWO, "fire"),
        (Player::TWO, "left"),
    ];
    assert_eq!(counts.map(|(player, action)| presses(&homes[0], player, action)), [2, 1, 3, 0]);
}

#[test]
fn a_killed_host_leaves_a_message_in_the_window_and_a_whole_recording() {
    let (displays, homes) = ([(); 2].map(|()| Display::start()), [(); 2].map(|()| Home::new()));
    let [host, guest] = start(&displays, &homes);
    drop(host);
    let has_said =
        || fs::read_to_string(homes[1].path("stderr")).unwrap().contains("the host has gone");
    wait_for("the message", || has_said().then_some(()));
    guest.wait_for_color([0, 0, 512, 160], WARNING, true);
    verified(&homes[1].path("out.rec"));
    assert_eq!(guest.close().status, Some(2));
}
