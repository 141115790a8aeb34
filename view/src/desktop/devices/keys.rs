//! GLFW's numbers for keys and mouse buttons.

use crate::player::Key;
use ratchet_sim::Button::{self, *};

const F1: i32 = 290;
const F12: i32 = 301;

/// Keys with consecutive numbers, after the number of the first.
const KEY_RUNS: &[(i32, &[Button])] = &[
    (32, &[Space]),
    (39, &[Apostrophe]),
    (44, &[Comma, Minus, Period, Slash]),
    (48, &[Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]),
    (59, &[Semicolon]),
    (61, &[Equal]),
    (65, &[A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z]),
    (91, &[LeftBracket, Backslash, RightBracket]),
    (96, &[Backquote]),
    (256, &[Escape, Enter, Tab, Backspace, Insert, Delete, Right, Left, Down, Up]),
    (266, &[PageUp, PageDown, Home, End]),
    (320, &[Keypad0, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8]),
    (329, &[Keypad9, KeypadPeriod, KeypadDivide, KeypadMultiply, KeypadMinus, KeypadPlus]),
    (335, &[KeypadEnter]),
    (340, &[LeftShift, LeftControl, LeftAlt]),
    (344, &[RightShift, RightControl, RightAlt]),
];

const MOUSE_BUTTONS: &[Button] = &[MouseLeft, MouseRight, MouseMiddle, MouseBack, MouseForward];

pub(super) fn key_numbered(number: i32) -> Option<Key> {
    if (F1..=F12).contains(&number) {
        return Some(Key::Function((number - F1 + 1) as u8));
    }
    KEY_RUNS.iter().find_map(|(first, run)| nth(run, number - first))
}

pub(super) fn number_of_key(button: Button) -> Option<i32> {
    let mut numbered = KEY_RUNS.iter().flat_map(|&(first, run)| (first..).zip(run));
    numbered.find(|&(_, &other)| other == button).map(|(number, _)| number)
}

pub(super) fn mouse_button_numbered(number: i32) -> Option<Key> {
    nth(MOUSE_BUTTONS, number)
}

fn nth(buttons: &[Button], index: i32) -> Option<Key> {
    buttons.get(usize::try_from(index).ok()?).copied().map(Key::Button)
}

#[cfg(test)]
mod tests {
    use super::*;
    use ratchet_sim::Device;
    use raylib_sys::KeyboardKey::*;

    #[test]
    fn every_key_and_mouse_button_has_exactly_one_number() {
        let keys = (-1..400).filter_map(key_numbered);
        let all: Vec<Key> = keys.chain((-1..8).filter_map(mouse_button_numbered)).collect();
        for &button in Button::ALL.iter().filter(|button| button.device() != Device::Gamepad) {
            let numbers = all.iter().filter(|&&key| key == Key::Button(button)).count();
            assert_eq!(numbers, 1, "{button}");
        }
    }

    #[test]
    fn the_ends_of_each_run_agree_with_raylib() {
        #[rustfmt::skip]
        let known = [
            (KEY_SPACE, Space), (KEY_APOSTROPHE, Apostrophe), (KEY_COMMA, Comma),
            (KEY_SLASH, Slash), (KEY_ZERO, Digit0), (KEY_NINE, Digit9), (KEY_SEMICOLON, Semicolon),
            (KEY_EQUAL, Equal), (KEY_A, A), (KEY_Z, Z), (KEY_LEFT_BRACKET, LeftBracket),
            (KEY_RIGHT_BRACKET, RightBracket), (KEY_GRAVE, Backquote), (KEY_ESCAPE, Escape),
            (KEY_LEFT, Left), (KEY_UP, Up), (KEY_PAGE_UP, PageUp), (KEY_END, End),
            (KEY_KP_0, Keypad0), (KEY_KP_9, Keypad9), (KEY_KP_ADD, KeypadPlus),
            (KEY_KP_ENTER, KeypadEnter), (KEY_LEFT_ALT, LeftAlt), (KEY_RIGHT_ALT, RightAlt),
        ];
        for (key, button) in known {
            assert_eq!(key_numbered(key as i32), Some(Key::Button(button)));
        }
        assert_eq!(key_numbered(KEY_F1 as i32), Some(Key::Function(1)));
        assert_eq!(key_numbered(KEY_F12 as i32), Some(Key::Function(12)));
    }
}
