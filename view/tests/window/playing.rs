use crate::{
    driver::*,
    support::{Display, wait_for},
};
use ratchet_games::Shump;
use ratchet_replay::Recording;
use ratchet_sim::{InputFrame, Player, Simulation, vec2};
use std::{fs, path::Path};

/// Whether a player holds the action of shump that has this name.
pub fn holds(input: &InputFrame, player: Player, name: &str) -> bool {
    let actions = <Shump as ratchet_sim::Game>::info().actions;
    input[player].held(*actions.iter().find(|action| action.name() == name).unwrap())
}

#[track_caller]
pub fn wait_for_state(path: &Path, what: &str, is_reached: impl Fn(Simulation) -> bool) {
    wait_for(what, || is_reached(state_at(path, None)?).then_some(()));
}

fn presses(path: &Path, name: &str) -> usize {
    let held: Vec<bool> =
        inputs(path).iter().map(|input| holds(input, Player::ONE, name)).collect();
    held.chunk_by(|a, b| a == b).filter(|run| run[0]).count()
}

#[test]
fn keys_move_the_ship_and_shoot_an_alien_and_the_recording_verifies() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = Viewer::open(&display, &home, "play shump --seed 0 --record out.rec");
    let path = home.path("out.rec");
    let ship = state_at(&path, None).unwrap().entities_at(vec2(64, 112))[0];
    // In single steps, so that the ship is in the same place however slow the machine is.
    viewer.send("keydown Left keydown Up");
    viewer.tap("F8");
    viewer.send("keyup Left keyup Up keydown space key F6");
    let score = |simulation: Simulation| simulation.downcast::<Shump>().unwrap().game().score;
    wait_for_state(&path, "a score", |simulation| score(simulation) > 0);
    assert_eq!(viewer.close_cleanly(), "out.rec\n");

    verified(&path);
    let position = state_at(&path, Some(1)).unwrap().world().position(ship);
    assert!(position.x < 64 && position.y < 112, "{position:?}");
}

#[test]
fn forty_taps_in_a_burst_are_forty_presses() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = Viewer::open(&display, &home, "play --record out.rec");
    viewer.tap(&format!("F6 {}Left", "z ".repeat(40)));
    wait_for("the last key", || (presses(&home.path("out.rec"), "left") == 1).then_some(()));
    viewer.close_cleanly();
    assert_eq!(presses(&home.path("out.rec"), "fire"), 40);
}

#[test]
fn with_no_arguments_it_plays_shump_and_prints_where_it_records() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = Viewer::spawn(&display, &home, "");
    let printed =
        || Some(fs::read_to_string(home.path("stdout")).ok()?.strip_suffix('\n')?.to_owned());
    let path = wait_for("the path", printed);
    wait_for_state(path.as_ref(), "ten frames", |simulation| simulation.frame() >= 10);
    assert_eq!(viewer.interrupt().status, Some(0));
    assert!(Path::new(&path).starts_with(home.path("data/ratchet/shump/recordings")), "{path}");
    assert_eq!(verified(path.as_ref()).info().name, "shump");
}

#[test]
fn after_a_rewind_the_recording_still_verifies() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = Viewer::open(&display, &home, "play --record out.rec");
    let path = home.path("out.rec");
    viewer.send("keydown Right key F6");
    wait_for_state(&path, "thirty frames", |simulation| simulation.frame() >= 30);
    let end = viewer.pause();
    viewer.send("keyup Right keydown F7");
    viewer.wait_for_title(&format!("frame 0 of {end}"));
    viewer.send("keyup F7");
    viewer.tap("F8 F8 F8");
    viewer.wait_for_title(&format!("frame 3 of {end}"));
    viewer.send("keydown Left key F6");
    wait_for_state(&path, "the new future", |s| holds(s.last_input(), Player::ONE, "left"));
    viewer.close_cleanly();

    verified(&path);
    for (index, input) in inputs(&path).iter().enumerate() {
        let held = ["right", "left"].map(|name| holds(input, Player::ONE, name));
        assert_eq!(held, [index < 3, index >= 3], "input {index}");
    }
}

#[test]
fn a_quick_load_goes_back_to_the_quick_save_and_so_does_a_later_run() {
    let (display, home) = (Display::start(), Home::new());
    let viewer = Viewer::open(&display, &home, "play --record out.rec");
    viewer.send("keydown Right");
    viewer.tap("F8 F8 F8 F5 F8 F8");
    viewer.wait_for_title("frame 5 of 5");
    viewer.tap("F9");
    viewer.wait_for_title("frame 3 of 3");
    viewer.send("keyup Right");
    viewer.tap("F8");
    viewer.wait_for_title("frame 4 of 4");
    let save = home.path("data/ratchet/shump/saves/quick-1.save");
    assert_eq!(viewer.close_cleanly(), format!("out.rec\n{}\nout-2.rec\n", save.display()));
    let arguments = format!("play --load {} --frames 1 --record later.rec", save.display());
    assert_eq!(Viewer::spawn(&display, &home, &arguments).wait().status, Some(0));

    let hash = |name: &str, frame| state_at(&home.path(name), Some(frame)).unwrap().hash().unwrap();
    for (name, frames) in [("out.rec", 5), ("out-2.rec", 4), ("later.rec", 4)] {
        assert_eq!(verified(&home.path(name)).frame(), frames);
        assert_eq!(hash(name, 3), hash("out.rec", 3));
    }
    assert_ne!(hash("out-2.rec", 4), hash("out.rec", 4));
}

#[test]
fn two_players_share_a_keyboard_with_bindings_from_the_users_file() {
    let (display, home) = (Display::start(), Home::new());
    fs::create_dir_all(home.path("config/ratchet/shump")).unwrap();
    fs::write(home.path("config/ratchet/shump/bindings.toml"), "[player2]\nfire = 'q'").unwrap();
    let viewer = Viewer::open(&display, &home, "play --players 2 --record out.rec");
    viewer.send("keydown Right keydown a keydown q");
    viewer.tap("F8");
    viewer.wait_for_title("frame 1 of 1");
    viewer.close_cleanly();

    let input = *verified(&home.path("out.rec")).last_input();
    let held = |player| ["left", "right", "fire"].map(|name| holds(&input, player, name));
    assert_eq!([held(Player::ONE), held(Player::TWO)], [[false, true, false], [true, false, true]]);
}

#[test]
fn a_limit_on_frames_ends_the_run_and_force_replaces_a_recording() {
    let (display, home) = (Display::start(), Home::new());
    home.record_bot("out.rec", 3);
    let ended =
        Viewer::spawn(&display, &home, "play --seed 9 --frames 12 --record out.rec --force").wait();
    assert_eq!((ended.status, ended.stdout.as_str()), (Some(0), "out.rec\n"));
    assert_eq!(verified(&home.path("out.rec")).frame(), 12);
    assert_eq!(Recording::open(home.path("out.rec")).unwrap().setup().seed, 9);
}

#[test]
fn on_a_full_disk_it_warns_and_plays_on() {
    let (display, home) = (Display::start(), Home::new());
    let ended = Viewer::spawn(&display, &home, "play --frames 5 --record /dev/full").wait();
    assert_eq!(ended.status, Some(0), "{ended:?}");
    assert!(ended.stderr.contains("warning: /dev/full"), "{ended:?}");
}

#[test]
fn a_forced_recording_says_where_it_is_until_it_ends() {
    let (display, home) = (Display::start(), Home::new());
    let stderr = || fs::read_to_string(home.path("stderr")).unwrap();
    Viewer::open(&display, &home, "play --seed 1 --record out.rec --force").close_cleanly();
    assert!(!stderr().contains("old recording"), "{}", stderr());

    // The second kill finds the name that the first one left taken.
    for (seed, name) in [(2, "out.rec.part"), (3, "out.rec.2.part")] {
        let arguments = format!("play --seed {seed} --record out.rec --force");
        let killed = Viewer::open(&display, &home, &arguments);
        drop(killed);
        let stderr = stderr();
        let named = stderr.lines().find_map(|line| line.split("the new one is ").nth(1)).unwrap();
        assert!(named.ends_with(name), "{stderr}");
        assert_eq!(state_at(named.as_ref(), None).unwrap().setup().seed, seed);
        assert_eq!(verified(&home.path("out.rec")).setup().seed, 1);
    }
}
