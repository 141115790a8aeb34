use crate::{COUNT, SPRITE, WHOLE, driver::*, game::Probe, support::Display};
use ratchet_replay::{FailureKind, Recording};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt};

const CRASH: [u8; 3] = [0xff, 0x6b, 0x6b];

fn play<'a>(display: &'a Display, home: &'a Home) -> Viewer<'a> {
    let mut command = display.command(crate::PROGRAM);
    command.env("PROBE_PLAYER", "1");
    let viewer = Viewer::spawn_command(display, home, command).find_window("The.Probe");
    viewer.wait_for_color(SPRITE, [0, 200, 0], true);
    viewer
}

#[test]
fn a_player_gets_the_title_the_icon_and_no_tools_and_finds_what_was_stored() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = play(&display, &home);
    viewer.tap("F1 F2 F3 F5 F6 F7 space space");
    viewer.wait_for_color(COUNT, [20, 0, 0], true);
    let colors = std::collections::BTreeSet::from_iter(viewer.pixels(WHOLE));
    assert_eq!(
        Vec::from_iter(colors),
        [[0, 0, 0], [0, 0, 100], [0, 200, 0], [20, 0, 0], [200, 0, 200]]
    );
    assert_eq!(viewer.title(), "The Probe");

    let (connection, _) = x11rb::connect(Some(display.name())).unwrap();
    let atom = connection.intern_atom(false, b"_NET_WM_ICON").unwrap().reply().unwrap().atom;
    let icon = connection.get_property(false, viewer.window(), atom, AtomEnum::CARDINAL, 0, 3);
    assert!(icon.unwrap().reply().unwrap().value32().unwrap().eq([32, 32, 0xff00_c800]));
    viewer.close_cleanly();

    let viewer = play(&display, &home);
    viewer.wait_for_color(COUNT, [20, 0, 0], true);
    let recording = viewer.close_cleanly();
    std::fs::remove_file(home.path("data/ratchet/probe/values.stored")).unwrap();
    assert_eq!(verified(recording.trim().as_ref()).downcast::<Probe>().unwrap().game().count, 2);
}

#[test]
fn a_crash_stays_in_the_window_until_it_is_closed_and_leaves_its_recording() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = play(&display, &home);
    viewer.send("key Delete");
    viewer.wait_for_color(WHOLE, CRASH, true);
    viewer.send("key Escape");
    let ended = viewer.wait();
    let path = ended.stdout.trim();
    assert!(
        ended.status == Some(1) && ended.stderr.contains(path) && path.contains("recent"),
        "{ended:?}"
    );
    let verdict = replayer().verify(&Recording::open(path).unwrap()).unwrap();
    assert_eq!(verdict.failure.unwrap().kind, FailureKind::Panicked);
}

#[test]
fn the_keyboard_types_in_the_users_layout() {
    let (display, home) = (Display::start(), Home::new());
    let _keeps_the_layout = display.set_layout("de");
    let viewer = play(&display, &home);
    // By their places, which on a US keyboard are Shift and G, then R, [, -, X, Backspace and E.
    viewer.send("keydown 50 key 42 keyup 50 key 27 34 20 53 22 26 space");
    viewer.wait_for_color(COUNT, [10, 0, 0], true);
    viewer.tap("space");
    viewer.wait_for_color(COUNT, [20, 0, 0], true);
    let recording = viewer.close_cleanly();
    assert_eq!(
        verified(recording.trim().as_ref()).downcast::<Probe>().unwrap().game().name.trim(),
        "Grüße"
    );
}

#[test]
fn a_rebinding_lasts_and_its_prompt_follows_the_layout() {
    const CORNER: [u32; 4] = [384, 400, 1, 1];
    let (display, home) = (Display::start(), Home::new());
    let _keeps_the_layout = display.set_layout("de");
    let viewer = play(&display, &home);
    // By their places: Insert, then the Y of a US keyboard, and further down Page Up.
    viewer.send("key 118");
    viewer.wait_for_color(CORNER, [255, 255, 0], true);
    viewer.send("key 29");
    viewer.wait_for_color(CORNER, [0, 255, 255], true);
    viewer.send("key space 29");
    viewer.wait_for_color(COUNT, [10, 0, 0], true);
    let played = verified(viewer.close_cleanly().trim().as_ref()).downcast::<Probe>().unwrap();
    assert_eq!((played.game().count, played.game().name.as_str()), (1, " z"));

    let viewer = play(&display, &home);
    viewer.wait_for_color(CORNER, [0, 255, 255], true);
    viewer.send("key 112");
    viewer.wait_for_color(CORNER, [0, 0, 0], true);
    viewer.tap("space");
    viewer.wait_for_color(COUNT, [20, 0, 0], true);
    viewer.close_cleanly();
}
