use super::*;
use ratchet_sim::{Vec2, fx};

/// Clicks, and gives the world and canvas positions that the game sees with the press.
fn clicked(play: &mut Sitting, x: f32, y: f32) -> [Vec2; 2] {
    play.click(x, y);
    play.wait(1);
    let input = play.input();
    assert!(input.held(PICK));
    play.wait(1);
    [input.pointer(), input.screen()]
}

#[test]
fn a_click_is_true_at_any_density_and_after_a_resize() {
    let mut play = Sitting::play::<SOUND>();
    for pixels_per_point in [1.0, 2.0, 3.0] {
        play.layout = layout([512.0, 512.0], pixels_per_point, false);
        assert_eq!(clicked(&mut play, 256.0, 128.0), [vec2(64, 32); 2]);
    }
    // Five times the canvas, with bars of 130 at the sides and 30 above and below.
    play.layout = layout([900.0, 700.0], 1.0, false);
    assert_eq!(clicked(&mut play, 450.0, 190.0), [vec2(64, 32); 2]);
    play.click(100.0, 190.0);
    play.wait(1);
    assert!(!play.input().held(PICK), "a click on a bar is not the game's");
}

#[test]
fn a_click_is_true_after_a_pan_and_a_zoom() {
    let mut play = Sitting::play::<PLAYER_CAMERA>();
    let [start, _] = clicked(&mut play, 256.0, 128.0);
    play.down(Button::MouseMiddle);
    play.point(56.0, 28.0);
    play.up(Button::MouseMiddle);
    assert_eq!(clicked(&mut play, 56.0, 28.0), [start, vec2(14, 7)]);
    play.send(DeviceEvent::Wheel(4.0));
    assert_eq!(clicked(&mut play, 56.0, 28.0), [start, vec2(14, 7)]);
    assert_eq!(clicked(&mut play, 136.0, 28.0), [start + vec2(10, 0), vec2(34, 7)]);
}

#[test]
fn a_key_pans_only_if_the_game_does_not_bind_it() {
    let mut play = Sitting::play::<PLAYER_CAMERA>();
    let start = play.session.shot.viewport().center;
    play.down(Button::D);
    play.down(Button::S);
    play.wait(30);
    let moved = play.session.shot.viewport().center - start;
    assert!(moved.distance(vec2(0, 64)) < fx!(0.01), "{moved:?}");
    assert!(play.input().held(RIGHT));
}

#[test]
fn a_game_that_directs_the_camera_has_the_wheel_and_gets_the_camera_back_after_a_pause() {
    let mut play = Sitting::play::<SOUND>();
    play.send(DeviceEvent::Wheel(4.0));
    play.wait(1);
    assert_eq!((play.input().wheel(), play.session.shot.current.viewport.zoom), (fx!(4), fx!(1)));
    play.function_key(6);
    play.send(DeviceEvent::Wheel(4.0));
    play.wait(1);
    assert_eq!(play.session.shot.current.viewport.zoom, 2);
    play.function_key(6);
    play.wait(1);
    assert_eq!((play.input().wheel(), play.session.shot.current.viewport.zoom), (fx!(0), fx!(1)));
}

#[test]
fn in_a_pause_a_click_inspects_and_never_reaches_the_game() {
    let mut play = Sitting::play::<SOUND>();
    play.wait(3);
    play.function_key(6);
    play.click(256.0, 256.0);
    assert!(play.session.inspection.is_some());
    play.function_key(6);
    play.wait(1);
    assert_eq!((play.frame(), play.input().held(PICK)), (4, false));
}
