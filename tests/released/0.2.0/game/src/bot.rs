//! Input that goes by the frame alone.

use crate::{JUMP, SAVE};
use ratchet_sim::{Menu, prelude::*};

/// A press in every second frame. It works each entry of both pages.
const TOUR: &str = "oo><<dod>>d<d<<od<dodododoodododob";

pub fn input(frame: u32, player: Player) -> PlayerInput {
    match (player == Player::ONE, frame) {
        (false, _) => guest(frame),
        (true, ..140) => keys(frame),
        (true, _) => mouse(frame),
    }
}

fn keys(frame: u32) -> PlayerInput {
    let input = PlayerInput::new();
    let turn = TOUR.as_bytes().get(frame as usize / 2).filter(|_| frame % 2 == 0);
    match (turn, frame) {
        (Some(b'o'), _) => input.hold(Menu::OK),
        (Some(b'd'), _) => input.hold(Menu::DOWN),
        (Some(b'<'), _) => input.hold(Menu::LEFT),
        (Some(b'>'), _) => input.hold(Menu::RIGHT),
        (Some(_), _) => input.hold(Menu::BACK),
        (_, 69) => input.hold(SAVE).hold(JUMP),
        (_, 70 | 72) => input.hold(Menu::DOWN),
        (_, 74) => input.with_typed("\u{8}\u{8}ë語\n"),
        (_, 76) => input.hold(Menu::DOWN),
        (_, 78..112) => input.hold(Menu::RIGHT),
        (_, 112..) => input.hold(Menu::UP),
        _ => input,
    }
}

/// Sweeps down the page, turning the wheel, clicking and dragging.
fn mouse(frame: u32) -> PlayerInput {
    let time = frame as i32;
    PlayerInput::new()
        .with_screen(vec2(30 + time * 11 % 140, 10 + time * 3 % 155))
        .with_wheel(match time % 23 {
            0 => 1,
            9 => -1,
            _ => 0,
        })
        .hold_if(Menu::CLICK, time % 7 < 3)
        .hold_if(Menu::BACK, time % 20 == 5)
        .hold_if(SAVE, time % 50 == 46)
}

fn guest(frame: u32) -> PlayerInput {
    let input = PlayerInput::new().hold_if(JUMP, frame % 27 == 0 || frame % 81 == 80);
    match frame % 100 {
        40..50 => PlayerInput::absent(),
        _ if frame % 30 == 2 => input.with_typed("Añ\u{8}\u{1f600}\" #\t"),
        _ if frame % 10 == 3 => input.with_any_button().with_typed("\u{8}"),
        _ => input,
    }
}
