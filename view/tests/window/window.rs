use crate::{
    driver::*,
    playing::{holds, wait_for_state},
    support::{Display, wait_for},
};
use ratchet_sim::{Player, Vec2, vec2};
use x11rb::{
    connection::Connection,
    protocol::xproto::{AtomEnum, ConnectionExt as _, PropMode},
    wrapper::ConnectionExt as _,
};

/// Moves the mouse to the corner and then to `window`. The first place that the game sees outside
/// the corner must be `world`.
#[track_caller]
fn assert_points_at(viewer: &Viewer, home: &Home, window: [i32; 2], world: Vec2) {
    let pointers = || {
        Vec::from_iter(
            inputs(&home.path("out.rec")).iter().map(|input| input[Player::ONE].pointer()),
        )
    };
    let is_in_corner = |at: Vec2| at.x < 8 && at.y < 8;
    viewer.point([1, 1]);
    let left = wait_for("the mouse to leave", || {
        let pointers = pointers();
        is_in_corner(*pointers.last()?).then_some(pointers.len())
    });
    viewer.point(window);
    let arrived = wait_for("the mouse to arrive", || {
        pointers().into_iter().skip(left).find(|&at| !is_in_corner(at))
    });
    assert_eq!(arrived, world);
}

#[test]
fn the_mouse_stays_true_through_a_resize_and_fullscreen() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = Viewer::open(&display, &home, "play --record out.rec");
    viewer.tap("F6");
    assert_points_at(&viewer, &home, [256, 128], vec2(64, 32));
    viewer.send("windowmove WINDOW 0 0 windowsize --sync WINDOW 900 700");
    assert_points_at(&viewer, &home, [130 + 64 * 5, 30 + 32 * 5], vec2(64, 32));
    viewer.tap("F11");
    wait_for("fullscreen", || (viewer.geometry() == [0, 0, 1600, 1000]).then_some(()));
    assert_points_at(&viewer, &home, [352 + 64 * 7, 52 + 32 * 7], vec2(64, 32));
    viewer.tap("F11");
    wait_for("the window", || (viewer.geometry()[2..] == [900, 700]).then_some(()));
    viewer.close_cleanly();
}

#[test]
fn on_a_dense_display_the_window_is_larger_and_the_mouse_is_true() {
    let (display, home) = (Display::start(), Home::new());
    let (connection, _) = x11rb::connect(Some(display.name())).unwrap();
    let (root, resources) = (connection.setup().roots[0].root, AtomEnum::RESOURCE_MANAGER);
    let set = connection.change_property8(
        PropMode::REPLACE,
        root,
        resources,
        AtomEnum::STRING,
        b"Xft.dpi: 168\n",
    );
    set.unwrap().check().unwrap();
    let viewer = Viewer::open(&display, &home, "play --record out.rec");
    assert_eq!(viewer.geometry()[2..], [896, 896]);
    viewer.send("windowmove WINDOW 0 0 key F6");
    assert_points_at(&viewer, &home, [64 * 7, 32 * 7], vec2(64, 32));
    viewer.tap("F11");
    wait_for("fullscreen", || (viewer.geometry() == [0, 0, 1600, 1000]).then_some(()));
    viewer.tap("F11");
    wait_for("the same window", || (viewer.geometry()[2..] == [896, 896]).then_some(()));
    viewer.close_cleanly();
}

#[test]
fn losing_the_focus_leaves_no_key_stuck() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = Viewer::open(&display, &home, "play --record out.rec");
    let path = home.path("out.rec");
    viewer.send("key F6 keydown Left");
    wait_for_state(&path, "the key", |s| holds(s.last_input(), Player::ONE, "left"));
    // To no window. The key stays down, so this window never hears of a release.
    let (connection, _) = x11rb::connect(Some(display.name())).unwrap();
    connection
        .set_input_focus(0.into(), x11rb::NONE, x11rb::CURRENT_TIME)
        .unwrap()
        .check()
        .unwrap();
    wait_for_state(&path, "its release", |s| !holds(s.last_input(), Player::ONE, "left"));
    viewer.close_cleanly();
    verified(&path);
}

#[test]
fn raylibs_own_keys_neither_close_the_window_nor_write_a_file() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = Viewer::open(&display, &home, "play --no-record");
    viewer.send("key Escape key F12");
    viewer.tap("F8");
    viewer.wait_for_title("frame 1 of 1");
    assert_eq!(viewer.close_cleanly(), "");
    // The graphics and sound libraries may keep folders of their own here.
    let paths = home.path("").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.filter(|path| path.is_file()).collect();
    assert_eq!(files.len(), 2, "only stdout and stderr: {files:?}");
    assert!(!home.path("data/ratchet").exists());
}

#[test]
fn ctrl_c_ends_the_recording_of_a_minimised_window() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = Viewer::open(&display, &home, "play --record out.rec");
    viewer.minimise();
    // Events come in order, so once the save is there the viewer knows of its window.
    viewer.tap("F6 F5");
    let save = home.path("data/ratchet/shump/saves/quick-1.save");
    wait_for("the save", || save.exists().then_some(()));
    assert_eq!(viewer.interrupt().status, Some(0));
    assert_eq!(verified(&home.path("out.rec")).frame(), 0, "no time passes out of sight");
}

#[test]
fn every_screen_can_be_drawn_in_a_tiny_window() {
    let (display, home) = (Display::start(), Home::new());
    home.record_bot("in.rec", 5);
    let viewer = Viewer::open(&display, &home, "watch in.rec");
    viewer.click([256, 448], 1);
    viewer.tap("F1 F2 F3");
    for (step, size) in ["300 200", "40 700", "1 1"].into_iter().enumerate() {
        viewer.send(&format!("windowsize --sync WINDOW {size}"));
        viewer.tap("Right");
        wait_for(size, || viewer.title().contains(&format!("frame {}", step + 1)).then_some(()));
    }
    viewer.close_cleanly();
}

#[test]
fn the_window_opens_centred_and_no_larger_than_the_monitor() {
    // shump asks for 512×512, and `watch` adds 256×60.
    let (display, home) = (Display::of_size(700, 500), Home::new());
    home.record_bot("in.rec", 5);
    let viewer = Viewer::open(&display, &home, "play --no-record");
    assert_eq!(viewer.geometry(), [94, 0, 512, 500]);
    viewer.close_cleanly();

    let viewer = Viewer::open(&display, &home, "watch in.rec");
    assert_eq!(viewer.geometry(), [0, 0, 700, 500]);
    let to_the_end = [128, 484];
    viewer.click(to_the_end, 1);
    wait_for("the last frame", || viewer.title().contains("frame 5 of 5").then_some(()));
    viewer.close_cleanly();
}

#[test]
fn a_resting_mouse_is_true_when_the_window_opens_or_moves_under_it() {
    let (display, home) = (Display::of_size(1280, 800), Home::new());
    let _keeps_the_mouse = x11rb::connect(Some(display.name())).unwrap();
    display.xdotool("mousemove 400 200").unwrap();
    let viewer = Viewer::open(&display, &home, "play --record out.rec");
    assert_eq!(viewer.geometry(), [384, 144, 512, 512]);
    viewer.tap("F8");
    viewer.wait_for_title("frame 1 of 1");
    viewer.send("windowmove --sync WINDOW 200 100");
    viewer.tap("F8");
    viewer.wait_for_title("frame 2 of 2");
    viewer.close_cleanly();
    let pointers =
        inputs(&home.path("out.rec")).into_iter().map(|input| input[Player::ONE].screen());
    assert_eq!(Vec::from_iter(pointers), [vec2(4, 14), vec2(50, 25)]);
}

#[test]
fn the_list_of_keys_shows_them_as_the_users_keyboard_does() {
    const PANEL: [u8; 3] = [0x17, 0x1a, 0x21];
    let home = Home::new();
    home.record_bot("in.rec", 5);
    let list_with = |layout: &str| {
        let display = Display::start();
        let _keeps_the_layout = display.set_layout(layout);
        let viewer = Viewer::open(&display, &home, "watch in.rec");
        viewer.tap("F1");
        viewer.wait_for_color([250, 280, 20, 20], PANEL, true);
        viewer.tap("Right");
        viewer.wait_for_title("frame 1 of 5");
        // Only the text, and not what shows dimly behind the list.
        let is_text = |pixel: [u8; 3]| matches!(pixel, [0xe4, 0xe8, 0xf0] | [0x92, 0x9c, 0xb0]);
        Vec::from_iter(viewer.pixels([0, 0, 768, 572]).into_iter().map(is_text))
    };
    let american = list_with("us");
    assert!(list_with("gb") == american, "its letters are in the same places");
    assert!(list_with("fr") != american);
}
