use super::{keeping::sprints, *};
use ratchet_sim::{AssetFiles, Game};

impl Sitting {
    fn edit(&mut self, files: &AssetFiles) {
        let assets = Sprint::info().assets.load(Some(files)).unwrap();
        self.session.take_edit(&assets, "a file").unwrap();
        self.finish_background_work();
    }

    fn dot_x(&self) -> i32 {
        let game = self.game();
        game.world().position(game.game().dot).x.to_int()
    }
}

fn play() -> Sitting {
    Sitting::sprint(TempDir::new().unwrap(), Mode::Author)
}

#[track_caller]
fn assert_verifies(folder: &TempDir, name: &str, files: AssetFiles, frames: [u32; 2]) {
    let recording = Recording::open(folder.path().join(name)).unwrap();
    assert_eq!(
        (recording.damage(), [recording.first_frame(), recording.last_frame()]),
        (None, frames)
    );
    let verdict = sprints().assets(files).verify(&recording).unwrap();
    assert!(verdict.is_ok(), "{name}: {verdict:?}");
}

#[test]
fn play_goes_on_from_the_same_moment_and_each_recording_verifies() {
    let mut play = play();
    play.wait(10);
    play.edit(&Sprint::files(3, 10));
    assert_eq!((play.frame(), play.dot_x(), play.notice()), (10, 10, "Reloaded a file"));
    play.wait(5);
    play.function_key(7);
    assert_eq!(play.dot_x(), 22, "a rewind has the new assets too");
    let (_, folder) = play.finish();
    assert_verifies(&folder, "out.rec", Sprint::files(1, 10), [0, 10]);
    assert_verifies(&folder, "out-2.rec", Sprint::files(3, 10), [10, 15]);
}

#[test]
fn a_changed_map_leaves_the_level_as_it_is_until_it_is_started_again() {
    let mut play = play();
    play.wait(20);
    play.shoot();
    play.wait(30);
    play.edit(&Sprint::files(1, 50));
    assert_eq!((play.dot_x(), play.notice()), (41, "Reloaded a file. F12 starts the level again"));
    play.wait(3);
    play.edit(&Sprint::files(1, 70));
    for _ in 0..2 {
        play.function_key(12);
        assert_eq!((play.frame(), play.dot_x(), play.game().game().shots), (21, 70, 1));
        play.wait(4);
    }
    assert_verifies(&play.finish().1, "out-5.rec", Sprint::files(1, 70), [20, 25]);
}

#[test]
fn with_no_map_loaded_since_the_start_the_game_starts_again() {
    let mut play = play();
    play.wait(20);
    play.edit(&Sprint::files(2, 10));
    play.function_key(12);
    play.wait(3);
    assert_eq!((play.frame(), play.dot_x()), (3, 6));
    assert_verifies(&play.finish().1, "out-3.rec", Sprint::files(2, 10), [0, 3]);
}

#[test]
fn a_bad_edit_shows_until_it_is_mended() {
    let mut play = play();
    let broken = Sprint::files(1, 10).file("tuning.toml", "speed = fast");
    play.session.refuse_edit(Sprint::info().assets.load(Some(&broken)).err().as_ref());
    play.wait(600);
    assert!(
        play.notice().starts_with("tuning.toml:1:") && play.dot_x() == 600,
        "{}",
        play.notice()
    );
    play.edit(&Sprint::files(2, 10));
    play.wait(600);
    assert_eq!(play.notice(), "");
}

#[test]
fn a_quick_load_and_a_rewind_never_read_the_assets_again() {
    let assets = TempDir::new().unwrap();
    for name in ["tuning.toml", "level.tmx"] {
        let bytes = ratchet_sim::AssetSource::read(&Sprint::files(1, 10), name).unwrap().to_vec();
        std::fs::write(assets.path().join(name), bytes).unwrap();
    }
    let replayer = sprints().assets(ratchet_replay::AssetFolder::open(assets.path()).unwrap());
    let mut play = Sitting::new(TempDir::new().unwrap(), Mode::Author, record_to_out, |host| {
        Opening::of_game(host, replayer, "sprint", &Setup::new())
    });
    let first = play.session.run.simulation().world().assets().clone();
    drop(assets);
    play.wait(5);
    for key in [5, 7, 9, 12] {
        play.function_key(key);
        assert!(play.session.run.simulation().world().assets().is_same_as(&first), "F{key}");
        assert_ne!(play.session.notices.current().unwrap().1, Tone::Warning, "F{key}");
    }
}

#[test]
fn in_a_recording_an_edit_plays_the_same_input_again_beside_the_old_way() {
    let mut play = play();
    play.wait(10);
    play.shoot();
    play.wait(700);
    let (_, folder) = play.finish();
    let mut watch = Sitting::watch_in(Mode::Author, sprints(), &folder.path().join("out.rec"));
    watch.session.pause_at(20);
    watch.click(19.0 * 4.0, 256.0);
    watch.edit(&Sprint::files(2, 10));
    assert_eq!((watch.frame(), watch.dot_x(), watch.session.status()), (20, 28, "as edited"));
    let shown = &watch.session.inspection.as_ref().unwrap().fields;
    assert!(shown.iter().any(|field| field.value == "(28, 64)"), "{shown:?}");

    // Past a keyframe, which holds the old result.
    for (frame, before, after) in [(20, 19, 28), (5, 5, 10), (712, 711, 1412)] {
        watch.session.seek(frame);
        watch.finish_background_work();
        let trails = watch.session.run.trails().unwrap();
        let places = [&trails.before, &trails.after].map(|trail| trail.place_at(frame));
        assert_eq!((places, watch.dot_x()), ([before, after].map(|x| Some(vec2(x, 64))), after));
    }
    watch.edit(&Sprint::files(1, 10));
    assert_eq!((watch.dot_x(), watch.session.status()), (711, "verified"));
    assert!(watch.session.run.trails().is_none());
    assert_eq!(watch.finish().0, Ok(()));
}

#[test]
fn a_recording_whose_assets_have_changed_is_reported_after_a_take_over() {
    let mut play = play();
    play.wait(10);
    let (_, folder) = play.finish();
    let changed = sprints().assets(Sprint::files(2, 10));
    let mut watch = Sitting::watch_in(Mode::Author, changed, &folder.path().join("out.rec"));
    watch.tap(Button::T);
    assert!(watch.session.is_live() && watch.notice().contains("tuning"), "{}", watch.notice());
    assert!(watch.finish().0.unwrap_err().to_string().contains("tuning"));
}
