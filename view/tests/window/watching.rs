use crate::{
    driver::*,
    playing::{holds, wait_for_state},
    support::{Display, wait_for},
};
use ratchet_games::Shump;
use ratchet_replay::{Existing, Recorder};
use ratchet_sim::prelude::*;
use std::fs;

const GAME: [u32; 4] = [0, 0, 512, 512];
const PANEL: [u32; 4] = [512, 0, 256, 512];
const CHANGED_BEHIND: [u8; 3] = [0x40, 0x38, 0x17];
const PANEL_EDGE: [u8; 3] = [0x34, 0x3b, 0x4a];
const FAILED: [u8; 3] = [0xff, 0x6b, 0x6b];

/// The place of a frame on the timeline, whose track is 752 wide.
fn on_timeline(frame: i32, frames: i32) -> [i32; 2] {
    [8 + 752 * frame / frames, 536]
}

/// 188 frames, four points of the track each. The ship moves right in frames 91 to 100 only.
fn record_a_sidestep(home: &Home) {
    let right = Shump::info().actions.into_iter().find(|action| action.name() == "right").unwrap();
    let mut simulation = replayer().start("shump", &Setup::new()).unwrap();
    let mut recorder = Recorder::create(home.path("in.rec"), &simulation, Existing::Keep).unwrap();
    for frame in 0..188 {
        let input = PlayerInput::new().hold_if(right, (90..100).contains(&frame));
        recorder.step(&mut simulation, &input.into()).unwrap();
    }
    recorder.finish(&simulation).unwrap();
}

#[test]
fn seek_step_back_inspect_take_over_and_verify() {
    let (display, home) = (Display::start(), Home::new());
    record_a_sidestep(&home);
    let (old, new) = (home.path("in.rec"), home.path("out.rec"));
    let original = fs::read(&old).unwrap();
    let viewer = Viewer::open(&display, &home, "watch in.rec --record out.rec");

    viewer.click(on_timeline(150, 188), 1);
    viewer.wait_for_title("frame 150 of 188");
    viewer.drag(on_timeline(20, 188), on_timeline(102, 188), 1);
    viewer.wait_for_title("frame 102 of 188");
    viewer.tap("Left Left");
    viewer.wait_for_title("frame 100 of 188");

    let ship = state_at(&old, Some(100)).unwrap().entities_at(vec2(84, 112))[0];
    viewer.click([84 * 4, 112 * 4], 1);
    viewer.wait_for_title(&format!("frame 100 of 188 - entity {ship}"));
    viewer.wait_for_color(PANEL, CHANGED_BEHIND, true);
    viewer.tap("Home");
    viewer.wait_for_color(PANEL, CHANGED_BEHIND, false);
    viewer.click(on_timeline(100, 188), 1);

    viewer.send("key t keydown Left");
    wait_for_state(&new, "the ship to turn", |s| holds(s.last_input(), Player::ONE, "left"));
    assert_eq!(viewer.close_cleanly(), "out.rec\n");
    assert!(verified(&new).frame() > 100);
    assert_eq!(inputs(&new)[..100], inputs(&old)[..100]);
    assert_eq!(fs::read(&old).unwrap(), original);
}

#[test]
fn the_buttons_step_and_change_the_speed_and_it_stops_at_the_end() {
    let (display, home) = (Display::start(), Home::new());
    record_a_sidestep(&home);
    let viewer = Viewer::open(&display, &home, "watch in.rec --frame 7");
    let [back, run, forward, slower] = [47, 74, 101, 167].map(|x| [x, 556]);
    [forward, forward, back].into_iter().for_each(|button| viewer.click(button, 1));
    viewer.wait_for_title("frame 8 of 188");
    [slower, slower, slower, run].into_iter().for_each(|button| viewer.click(button, 1));
    viewer.wait_for_title(" - 0.1x");
    viewer.tap("Up Up Up Up Up Up Up");
    viewer.wait_for_title("frame 188 of 188");
    viewer.tap("q");
    assert_eq!(viewer.wait().status, Some(0));
}

#[test]
fn the_free_camera_and_each_overlay_change_the_picture_and_change_it_back() {
    let (display, home) = (Display::start(), Home::new());
    record_a_sidestep(&home);
    let viewer = Viewer::open(&display, &home, "watch in.rec --frame 150");
    // The first notice goes by itself.
    viewer.wait_for_color(GAME, PANEL_EDGE, false);
    let plain = viewer.pixels(GAME);
    let wait_until_plain = |is_plain| {
        wait_for("the picture", || ((viewer.pixels(GAME) == plain) == is_plain).then_some(()));
    };
    for key in ["F1", "F2", "F3"] {
        viewer.tap(key);
        wait_until_plain(false);
        viewer.tap(key);
        wait_until_plain(true);
    }
    viewer.drag([100, 100], [200, 180], 1);
    viewer.click([200, 180], 4);
    wait_until_plain(false);
    viewer.tap("F4");
    wait_until_plain(true);
    viewer.close_cleanly();
}

#[test]
fn it_stops_at_a_divergence_shows_the_report_and_exits_with_1() {
    let (display, home) = (Display::start(), Home::new());
    let mut simulation = replayer().start("shump", &Setup::new()).unwrap();
    let mut recorder = Recorder::create(home.path("in.rec"), &simulation, Existing::Keep).unwrap();
    for frame in 0..188 {
        if frame == 56 {
            // The same frame of another seed's game, as if state had leaked in from outside.
            let mut other = replayer().start("shump", &Setup::new().seed(1)).unwrap();
            (0..56).for_each(|_| other.step(&InputFrame::default()).unwrap());
            simulation.restore(&other.snapshot()).unwrap();
        }
        recorder.step(&mut simulation, &InputFrame::default()).unwrap();
    }
    recorder.finish(&simulation).unwrap();

    let viewer = Viewer::open(&display, &home, "watch in.rec");
    let [x, y] = on_timeline(57, 188).map(|value| value as u32);
    viewer.wait_for_color([x, y, 1, 1], FAILED, true);
    viewer.wait_for_color(GAME, FAILED, false);
    viewer.tap("Up Up space");
    viewer.wait_for_title("frame 57 of 188");
    viewer.wait_for_color(GAME, FAILED, true);
    let ended = viewer.close();
    assert_eq!(ended.status, Some(1));
    assert!(ended.stderr.contains("frame 57: the state differs"), "{ended:?}");
}

#[test]
fn the_intact_part_of_a_cut_recording_is_shown_with_a_warning() {
    let (display, home) = (Display::start(), Home::new());
    home.record_bot("in.rec", 400);
    let bytes = fs::read(home.path("in.rec")).unwrap();
    fs::write(home.path("in.rec"), &bytes[..bytes.len() - 3]).unwrap();
    let viewer = Viewer::open(&display, &home, "watch in.rec");
    viewer.tap("End");
    viewer.wait_for_title("frame 400 of 400");
    let ended = viewer.close();
    assert!(ended.status == Some(0) && ended.stderr.contains("warning: in.rec"), "{ended:?}");
}

#[test]
fn it_opens_at_a_mark_given_by_name() {
    let (display, home) = (Display::start(), Home::new());
    home.record_bot("in.rec", 900);
    let marks = ratchet_replay::Recording::open(home.path("in.rec")).unwrap().marks().unwrap();
    let mark = marks.iter().find(|mark| mark.frame > 1).unwrap();
    let viewer = Viewer::open(&display, &home, &format!("watch in.rec --frame {}", mark.name));
    let title = viewer.title();
    assert!(title.contains(&format!("frame {} of 900", mark.frame)), "{title}");
    viewer.close_cleanly();
}
