use super::*;
use ratchet_sim::ErrorKind;

/// 100 frames: a walk to the right in frames 1 to 10, and a shot in frame 31.
fn recorded<const VARIANT: u8>() -> (PathBuf, Result<(), Error>, TempDir) {
    let mut play = Sitting::play::<VARIANT>();
    play.down(Button::Right);
    play.wait(10);
    play.up(Button::Right);
    play.wait(20);
    play.tap(Button::Space);
    play.wait(70);
    let (outcome, folder) = play.finish();
    (folder.path().join("out.rec"), outcome, folder)
}

fn changed_fields(watch: &Sitting) -> Vec<String> {
    let inspection = watch.session.inspection.as_ref().unwrap();
    let changes = inspection.fields.iter().filter_map(|field| {
        Some(format!("{} {} {:?}", field.path, field.value, inspection.change_of(field)?))
    });
    changes.collect()
}

#[test]
fn a_recording_runs_to_its_end_and_then_starts_again_on_request() {
    let (path, _, _folder) = recorded::<SOUND>();
    let mut watch = Sitting::watch::<SOUND>(&path);
    watch.wait(120);
    assert_eq!((watch.state(), watch.session.is_paused()), (verified(&path), true));
    watch.tap(Button::Space);
    watch.wait(2);
    assert_eq!(watch.frame(), 2);
    assert_eq!(watch.finish().0, Ok(()));
}

#[test]
fn the_timeline_seeks_by_click_and_by_drag_and_snaps_to_a_mark() {
    let (path, _, _folder) = recorded::<SOUND>();
    let mut watch = Sitting::watch::<SOUND>(&path);
    let track = watch.layout.timeline.track;
    watch.point(track.x + track.width * 0.8, track.y);
    watch.down(Button::MouseLeft);
    watch.wait(5);
    assert_eq!(watch.frame(), 80);
    watch.point(track.x + track.width * 0.2, 0.0);
    watch.up(Button::MouseLeft);
    assert_eq!(watch.frame(), 20);
    // A frame is under half a point wide here, so this would be frame 36 or so without the mark.
    watch.layout = layout([56.0, 572.0], 1.0, true);
    watch.click(8.0 + 40.0 * 0.31 + 2.0, track.y);
    assert_eq!(watch.frame(), 31);
}

#[test]
fn cues_sound_as_frames_run_and_never_on_a_seek() {
    let (path, _, _folder) = recorded::<SOUND>();
    let mut watch = Sitting::watch::<SOUND>(&path);
    for key in [Button::End, Button::P, Button::Left, Button::Right, Button::Home] {
        watch.tap(key);
        watch.wait(1);
    }
    assert_eq!((watch.frame(), watch.session.take_cues().len()), (0, 0));
    watch.tap(Button::Space);
    watch.wait(40);
    let cues = watch.session.take_cues();
    assert_eq!(cues.iter().filter(|cue| matches!(cue, Event::Sound(_))).count(), 1);
}

#[test]
fn the_inspector_shows_what_changed_in_this_frame_however_it_was_reached() {
    let (path, _, _folder) = recorded::<SOUND>();
    let mut watch = Sitting::watch::<SOUND>(&path);
    watch.wait(10);
    watch.tap(Button::Space);
    watch.click(300.0, 256.0);
    let last_move = ["position (66, 56) From(\"(65, 56)\")"];
    assert_eq!((watch.frame(), changed_fields(&watch)), (10, last_move.map(String::from).to_vec()));
    watch.tap(Button::Right);
    assert_eq!(changed_fields(&watch), [""; 0]);
    watch.tap(Button::Left);
    assert_eq!(changed_fields(&watch), last_move);
    watch.tap(Button::Home);
    assert_eq!(changed_fields(&watch), [""; 0]);
    watch.click(10.0, 10.0);
    assert!(watch.session.inspection.is_none());
}

#[test]
fn a_take_over_plays_on_into_a_new_recording_and_leaves_the_original_alone() {
    let (path, _, _folder) = recorded::<SOUND>();
    let original = std::fs::read(&path).unwrap();
    let mut watch = Sitting::watch::<SOUND>(&path);
    watch.wait(40);
    watch.tap(Button::Up);
    watch.tap(Button::T);
    watch.down(Button::Right);
    watch.wait(5);
    assert_eq!((watch.frame(), watch.input().held(RIGHT)), (45, true));
    assert_eq!(watch.session.run.marks(), [(31, "shot".to_owned())]);
    // The frames before the take-over can be rewound to as well.
    (0..10).for_each(|_| watch.function_key(7));
    watch.function_key(6);
    watch.wait(2);
    let end = watch.state();
    assert_eq!((verified(&watch.finish().1.path().join("out.rec")), end.0), (end, 37));
    assert_eq!(std::fs::read(&path).unwrap(), original);
}

#[test]
fn at_any_speed_it_stops_on_a_divergence_with_the_report() {
    let (path, _, _folder) = recorded::<SOUND>();
    let mut watch = Sitting::watch::<DIVERGES>(&path);
    assert_eq!(watch.session.run.failure().unwrap().0, FAULT_FRAME);
    (0..4).for_each(|_| watch.tap(Button::Up));
    watch.wait(100);
    assert_eq!(watch.frame(), FAULT_FRAME);
    assert!(watch.session.report().unwrap().contains("shots: 2, recorded 1"));
    watch.tap(Button::Escape);
    assert_eq!(watch.session.report(), None);
    watch.tap(Button::Space);
    watch.wait(100);
    assert_eq!(watch.frame(), 100);
    assert_eq!(watch.finish().0.unwrap_err().kind(), ErrorKind::Game);
}

#[test]
fn a_panic_ends_play_and_its_recording_stops_just_before_it_with_the_report() {
    let (path, outcome, _folder) = recorded::<PANICS>();
    let error = outcome.unwrap_err();
    assert!(error.to_string().contains(&format!("watch {}", path.display())), "{error}");
    assert_eq!(error.kind(), ErrorKind::Game);
    let mut watch = Sitting::watch::<PANICS>(&path);
    watch.wait(100);
    assert_eq!(watch.frame(), FAULT_FRAME - 1);
    assert!(watch.session.report().unwrap().contains("planted"));
}

#[test]
fn a_new_panic_stops_a_seek_just_before_it() {
    let (path, _, _folder) = recorded::<SOUND>();
    let mut watch = Sitting::watch::<PANICS>(&path);
    watch.tap(Button::End);
    assert_eq!(watch.frame(), FAULT_FRAME - 1);
    assert!(watch.session.report().unwrap().starts_with("frame 57: the game panicked"));
}

#[test]
fn a_panic_in_draw_is_reported_and_can_be_stepped_past() {
    let (path, _, _folder) = recorded::<SOUND>();
    let mut watch = Sitting::watch::<PANICS_IN_DRAW>(&path);
    watch.wait(100);
    assert_eq!(watch.frame(), FAULT_FRAME);
    assert!(watch.session.report().unwrap().contains("planted in draw"));
    watch.tap(Button::Space);
    watch.wait(100);
    assert_eq!((watch.frame(), watch.session.report()), (100, None));
}

#[test]
fn a_panic_that_follows_a_divergence_gets_a_report_of_its_own() {
    let (path, _, _folder) = recorded::<SOUND>();
    let mut watch = Sitting::watch::<DIVERGES_THEN_PANICS>(&path);
    for expected in ["frame 57: the state differs", "frame 67: the game panicked"] {
        watch.wait(100);
        assert!(watch.session.report().unwrap().starts_with(expected));
        watch.tap(Button::Space);
    }
}

#[test]
fn a_take_over_past_a_divergence_verifies_even_after_a_seek_to_a_keyframe() {
    let mut play = Sitting::play::<DIVERGES>();
    play.wait(700);
    let (_, folder) = play.finish();
    let mut watch = Sitting::watch::<SOUND>(&folder.path().join("out.rec"));
    watch.tap(Button::End);
    watch.tap(Button::T);
    watch.wait(5);
    let end = watch.state();
    assert_eq!((verified(&watch.finish().1.path().join("out.rec")), end.0), (end, 705));
}

#[test]
fn a_run_from_a_save_with_an_option_that_has_since_gone_can_be_taken_over() {
    let folder = TempDir::new().unwrap();
    let [save, path] = ["old.save", "old.rec"].map(|name| folder.path().join(name));
    let old = replayer::<HAS_AN_OPTION>().start("walk", &Setup::new().set("level", 3)).unwrap();
    std::fs::write(&save, old.save().unwrap().as_bytes()).unwrap();
    let run = ratchet_replay::Run::new().load(save).frames(20).record(&path, Existing::Keep);
    replayer::<SOUND>().run(run).unwrap();
    let mut watch = Sitting::watch::<SOUND>(&path);
    watch.tap(Button::End);
    watch.tap(Button::T);
    watch.wait(5);
    let end = watch.state();
    assert_eq!((verified(&watch.finish().1.path().join("out.rec")), end.0), (end, 25));
}

#[test]
fn a_step_that_the_engine_refuses_is_marked_before_it_is_reached() {
    for (path, _, _folder) in [recorded::<SOUND>(), recorded::<IS_REFUSED>()] {
        let mut watch = Sitting::watch::<IS_REFUSED>(&path);
        assert_eq!(watch.session.run.failure().map(|(frame, _)| frame), Some(FAULT_FRAME - 1));
        watch.wait(100);
        assert!(watch.session.report().unwrap().contains("missing"));
        assert!(watch.finish().0.is_err());
    }
}

/// As an abort leaves it: with the input of the fatal step, and no end.
fn without_its_end(path: &Path) {
    let bytes = std::fs::read(path).unwrap();
    std::fs::write(path, &bytes[..bytes.len() - 1]).unwrap();
}

#[test]
fn the_recording_of_an_abort_can_be_watched_up_to_the_fatal_step() {
    let (path, _, _folder) = recorded::<PANICS>();
    without_its_end(&path);
    let verdict = replayer::<PANICS>().verify(&Recording::open(&path).unwrap()).unwrap();
    assert_eq!(verdict.failure.unwrap().frame, FAULT_FRAME, "the step must still be in the file");
    let mut watch = Sitting::watch::<ABORTS>(&path);
    watch.wait(100);
    assert_eq!(watch.frame(), FAULT_FRAME - 1);
}

#[test]
fn a_recording_with_no_end_is_still_checked() {
    let (path, _, _folder) = recorded::<SOUND>();
    without_its_end(&path);
    let watch = Sitting::watch::<DIVERGES>(&path);
    assert_eq!(watch.session.run.failure().unwrap().0, FAULT_FRAME);
}

#[test]
fn a_failure_is_still_reported_after_the_recording_is_left_for_play() {
    let (path, _, _folder) = recorded::<SOUND>();
    let by_take_over = |watch: &mut Sitting| watch.tap(Button::T);
    let by_quick_load =
        |watch: &mut Sitting| [5, 9].into_iter().for_each(|it| watch.function_key(it));
    for leave in [&by_take_over as &dyn Fn(&mut Sitting), &by_quick_load] {
        let mut watch = Sitting::watch::<DIVERGES>(&path);
        leave(&mut watch);
        watch.wait(3);
        assert!(
            watch.session.is_live() && watch.notice().starts_with("frame 57: the state differs")
        );
        assert!(watch.finish().0.unwrap_err().message().starts_with("frame 57: the state differs"));
    }
}
