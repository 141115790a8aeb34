use super::*;

#[test]
fn a_rewind_returns_to_the_very_state_and_the_recording_still_verifies() {
    let mut play = Sitting::play::<SOUND>();
    play.down(Button::Right);
    play.wait(20);
    let earlier = play.state();
    play.tap(Button::Space);
    play.wait(10);
    (0..10).for_each(|_| play.function_key(7));
    assert_eq!(play.state(), earlier);
    play.up(Button::Right);
    play.function_key(6);
    play.wait(3);
    assert_eq!((play.session.run.frames(), play.session.run.marks()), (0..=23, &[][..]));
    let end = play.state();
    assert_eq!(verified(&play.finish().1.path().join("out.rec")), end);
}

#[test]
fn a_rewind_loses_nothing_until_play_goes_on() {
    let mut play = Sitting::play::<SOUND>();
    play.down(Button::Right);
    play.wait(30);
    play.up(Button::Right);
    let end = play.state();
    [7, 7, 8, 8].into_iter().for_each(|key| play.function_key(key));
    assert_eq!(play.state(), end);
    play.function_key(7);
    assert_eq!(verified(&play.finish().1.path().join("out.rec")), end);
}

#[test]
fn holding_the_key_rewinds_as_far_as_the_start_and_keeps_no_file_if_asked() {
    let mut play = Sitting::play_with::<SOUND>(|files, _| files.record_nothing());
    play.wait(30);
    play.send(DeviceEvent::Down(Key::Function(7)));
    play.wait(10);
    assert_eq!(play.frame(), 29);
    play.wait(60);
    assert_eq!(play.frame(), 0);
    assert_eq!(play.finish().1.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_step_in_a_pause_takes_what_is_held_and_not_what_was_tapped() {
    let mut play = Sitting::play::<SOUND>();
    play.function_key(6);
    play.tap(Button::Space);
    play.down(Button::Right);
    play.function_key(8);
    play.wait(5);
    assert_eq!((play.frame(), play.input().held(RIGHT), play.input().held(FIRE)), (1, true, false));
}

#[test]
fn a_key_released_in_a_pause_is_not_stuck() {
    let mut play = Sitting::play::<SOUND>();
    play.down(Button::Right);
    play.wait(1);
    play.function_key(1);
    play.up(Button::Right);
    play.wait(5);
    play.function_key(1);
    play.wait(1);
    assert_eq!((play.frame(), play.input().held(RIGHT)), (2, false));
}

#[test]
fn during_play_the_viewer_takes_no_key_that_a_game_can_bind() {
    for &button in Button::ALL {
        assert_eq!(keymap::command_for(Key::Button(button), true), None);
    }
}

#[test]
fn a_quick_load_returns_to_the_newest_save_and_both_recordings_verify() {
    let mut play = Sitting::play::<SOUND>();
    play.function_key(9);
    assert_eq!(play.session.notices.current().unwrap().0, "No quick save yet: F5 makes one");
    play.down(Button::Right);
    for _ in 0..11 {
        play.wait(1);
        play.function_key(5);
    }
    let saved = play.state();
    play.wait(20);
    let first_end = play.state();
    play.function_key(9);
    assert_eq!(play.state(), saved);
    play.wait(5);
    let second_end = play.state();
    let (_, folder) = play.finish();
    assert_eq!(verified(&folder.path().join("out.rec")), first_end);
    assert_eq!(verified(&folder.path().join("out-2.rec")), second_end);
}

#[test]
fn a_damaged_quick_save_is_a_warning_and_play_goes_on() {
    let mut play = Sitting::play::<SOUND>();
    play.function_key(5);
    std::fs::write(play.folder.path().join("saves/quick-1.save"), "not a save").unwrap();
    play.wait(4);
    play.function_key(9);
    play.wait(4);
    let (text, tone) = play.session.notices.current().unwrap();
    assert!(text.contains("quick-1.save") && tone == Tone::Warning, "{text}");
    assert_eq!(verified(&play.finish().1.path().join("out.rec")).0, 8);
}

#[test]
fn with_no_data_folder_play_warns_and_can_still_rewind() {
    let mut play = Sitting::play_with::<SOUND>(|files, _| *files = UserFiles::in_folder(None));
    assert_eq!(
        play.session.notices.current().unwrap().0,
        "not recording: this user has no data folder"
    );
    play.wait(9);
    play.function_key(7);
    assert_eq!(play.frame(), 8);
}

#[test]
fn a_limit_on_frames_is_exact_even_in_a_catch_up() {
    let mut play = Sitting::play::<SOUND>();
    play.session.limit_steps(3);
    play.session.advance(Duration::from_secs(5), &play.layout);
    assert!(play.session.is_over());
    assert_eq!(verified(&play.finish().1.path().join("out.rec")).0, 3);
}

#[test]
fn a_game_can_ask_to_quit() {
    let mut play = Sitting::play::<SOUND>();
    play.tap(Button::Escape);
    play.wait(5);
    assert!(play.session.is_over());
    let (outcome, folder) = play.finish();
    assert_eq!((outcome, verified(&folder.path().join("out.rec")).0), (Ok(()), 1));
}

#[test]
fn a_panic_in_draw_ends_the_session_with_a_whole_recording() {
    let mut play = Sitting::play::<PANICS_IN_DRAW>();
    play.wait(100);
    let (outcome, folder) = play.finish();
    assert!(outcome.unwrap_err().message().contains("planted in draw"));
    assert_eq!(verified(&folder.path().join("out.rec")).0, FAULT_FRAME);
}

#[test]
fn after_several_ticks_in_one_frame_the_last_two_scenes_are_blended() {
    let mut play = Sitting::play::<SOUND>();
    play.session.advance(TICK * 5, &play.layout);
    let shot = &play.session.shot;
    assert_eq!(
        (shot.previous().unwrap().frame + 1, shot.current.frame),
        (play.frame(), play.frame())
    );
}
