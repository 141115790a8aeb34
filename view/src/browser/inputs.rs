//! A page's names for keys, mouse buttons and the parts of a gamepad.

use crate::player::{Key, RawPad};
use ratchet_sim::{
    Button::{self, *},
    Device,
};

/// The keys whose `KeyboardEvent.code` does not follow from their names.
const ODD_CODES: [(Button, &str); 16] = [
    (Left, "ArrowLeft"),
    (Right, "ArrowRight"),
    (Up, "ArrowUp"),
    (Down, "ArrowDown"),
    (LeftShift, "ShiftLeft"),
    (RightShift, "ShiftRight"),
    (LeftControl, "ControlLeft"),
    (RightControl, "ControlRight"),
    (LeftAlt, "AltLeft"),
    (RightAlt, "AltRight"),
    (LeftBracket, "BracketLeft"),
    (RightBracket, "BracketRight"),
    (Apostrophe, "Quote"),
    (KeypadPlus, "NumpadAdd"),
    (KeypadMinus, "NumpadSubtract"),
    (KeypadPeriod, "NumpadDecimal"),
];

/// In the order of the bits of `MouseEvent.buttons`.
pub(super) const MOUSE_BUTTONS: [Button; 5] =
    [MouseLeft, MouseRight, MouseMiddle, MouseBack, MouseForward];

/// For each button of a [`RawPad`], its number in the standard mapping of the Gamepad API.
const STANDARD_BUTTONS: [u32; 15] = [0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14];

/// A key's `KeyboardEvent.code`, which names its place as a [`Button`] does.
pub(super) fn code_of(key: Button) -> Option<String> {
    if let Some((_, code)) = ODD_CODES.iter().find(|(odd, _)| *odd == key) {
        return Some((*code).to_owned());
    }
    let name = key.name().replace("keypad", "numpad");
    let kind = match name.as_bytes() {
        [b'0'..=b'9'] => "Digit",
        [_] => "Key",
        _ => "",
    };
    let words = name.split('_').map(|word| word[..1].to_ascii_uppercase() + &word[1..]);
    (key.device() == Device::Keyboard).then(|| kind.to_owned() + &String::from_iter(words))
}

pub(super) fn key_with_code(code: &str) -> Option<Key> {
    if let Some(number @ 1..=12) = code.strip_prefix('F').and_then(|it| it.parse().ok()) {
        return Some(Key::Function(number));
    }
    Button::ALL
        .iter()
        .find(|&&key| code_of(key).as_deref() == Some(code))
        .map(|&key| Key::Button(key))
}

/// A pad in the standard mapping: a bit for each button, the sticks, and the triggers from 0 to 1.
pub(super) fn standard_pad(pressed: u32, sticks: [f32; 4], triggers: [f32; 2]) -> RawPad {
    let [left, right] = triggers.map(|pull| pull * 2.0 - 1.0);
    RawPad {
        buttons: STANDARD_BUTTONS.map(|number| (pressed >> number & 1) as u8),
        axes: [sticks[0], sticks[1], sticks[2], sticks[3], left, right],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_the_code_that_the_standard_gives_it() {
        let others = "ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape Tab Backspace \
            Insert Delete Home End PageUp PageDown ShiftLeft ShiftRight ControlLeft ControlRight \
            AltLeft AltRight Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma \
            Period Slash Backquote NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide \
            NumpadDecimal NumpadEnter";
        let letters = ('A'..='Z').map(|letter| format!("Key{letter}"));
        let digits = (0..10).flat_map(|digit| [format!("Digit{digit}"), format!("Numpad{digit}")]);
        let mut standard =
            Vec::from_iter(others.split(' ').map(String::from).chain(letters).chain(digits));
        let mut ours = Vec::from_iter(Button::ALL.iter().filter_map(|&key| code_of(key)));
        standard.sort();
        ours.sort();
        assert_eq!(ours, standard);
        let keys = ["KeyQ", "PageUp", "F7", "F13", "MetaLeft"].map(key_with_code);
        let [q, page_up] = [Q, PageUp].map(|key| Some(Key::Button(key)));
        assert_eq!(keys, [q, page_up, Some(Key::Function(7)), None, None]);
        assert!(MOUSE_BUTTONS.iter().all(|button| button.device() == Device::Mouse));
    }

    #[test]
    fn a_standard_pad_is_laid_out_as_the_desktops_are() {
        assert_eq!(standard_pad(0, [0.0; 4], [0.0; 2]), RawPad::AT_REST);
        let (start, left_on_the_cross) = (1 << 9, 1 << 14);
        let pad = standard_pad(start | left_on_the_cross, [0.5, 0.0, 0.0, -1.0], [0.0, 1.0]);
        assert_eq!(pad.buttons, [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1]);
        assert_eq!(pad.axes, [0.5, 0.0, 0.0, -1.0, -1.0, 1.0]);
    }
}
