//! The keys and buttons that an action can be bound to.

use crate::{Error, ErrorKind};
use std::{fmt, str::FromStr};

/// Declares each button once, with its device and its name as text.
macro_rules! buttons {
    ($($device:ident { $($button:ident = $name:literal,)* })*) => {
        /// A key, a mouse button, a gamepad button or a direction of a stick.
        ///
        /// Keys are named for their place on a US keyboard, so `W`, `A`, `S` and `D` form a cross
        /// in every layout. The function keys are missing on purpose: they belong to the viewer.
        /// `PadSouth` is the lowest of the four face buttons, `PadLeft` is on the direction pad,
        /// and `StickLeft` is the left stick pushed to the left.
        ///
        /// Buttons only say how devices become actions. A recording holds the actions, so a
        /// change of bindings never breaks one.
        ///
        /// ```
        /// # use ratchet_sim::Button;
        /// assert_eq!(Button::PadSouth.to_string(), "pad_south");
        /// assert_eq!("Left-Shift".parse(), Ok(Button::LeftShift));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Button {
            $($(#[doc = concat!("`", $name, "`")] $button,)*)*
        }

        impl Button {
            /// Every button: the keys, then the mouse's, then the gamepad's. This list never grows,
            /// so a game's state may depend on it.
            pub const ALL: &'static [Self] = &[$($(Self::$button,)*)*];

            /// The name that a bindings file uses.
            pub const fn name(self) -> &'static str {
                match self {
                    $($(Self::$button => $name,)*)*
                }
            }

            /// The device that has this button.
            pub const fn device(self) -> Device {
                match self {
                    $($(Self::$button)|* => Device::$device,)*
                }
            }
        }
    };
}

buttons! {
    Keyboard {
        Left = "left", Right = "right", Up = "up", Down = "down", A = "a", B = "b", C = "c",
        D = "d", E = "e", F = "f", G = "g", H = "h", I = "i", J = "j", K = "k", L = "l", M = "m",
        N = "n", O = "o", P = "p", Q = "q", R = "r", S = "s", T = "t", U = "u", V = "v", W = "w",
        X = "x", Y = "y", Z = "z", Digit0 = "0", Digit1 = "1", Digit2 = "2", Digit3 = "3",
        Digit4 = "4", Digit5 = "5", Digit6 = "6", Digit7 = "7", Digit8 = "8", Digit9 = "9",
        Space = "space", Enter = "enter", Escape = "escape", Tab = "tab", Backspace = "backspace",
        Insert = "insert", Delete = "delete", Home = "home", End = "end", PageUp = "page_up",
        PageDown = "page_down", LeftShift = "left_shift", RightShift = "right_shift",
        LeftControl = "left_control", RightControl = "right_control", LeftAlt = "left_alt",
        RightAlt = "right_alt", Minus = "minus", Equal = "equal", LeftBracket = "left_bracket",
        RightBracket = "right_bracket", Backslash = "backslash", Semicolon = "semicolon",
        Apostrophe = "apostrophe", Comma = "comma", Period = "period", Slash = "slash",
        Backquote = "backquote", Keypad0 = "keypad_0", Keypad1 = "keypad_1", Keypad2 = "keypad_2",
        Keypad3 = "keypad_3", Keypad4 = "keypad_4", Keypad5 = "keypad_5", Keypad6 = "keypad_6",
        Keypad7 = "keypad_7", Keypad8 = "keypad_8", Keypad9 = "keypad_9",
        KeypadPlus = "keypad_plus", KeypadMinus = "keypad_minus",
        KeypadMultiply = "keypad_multiply", KeypadDivide = "keypad_divide",
        KeypadPeriod = "keypad_period", KeypadEnter = "keypad_enter",
    }
    Mouse {
        MouseLeft = "mouse_left", MouseRight = "mouse_right", MouseMiddle = "mouse_middle",
        MouseBack = "mouse_back", MouseForward = "mouse_forward",
    }
    Gamepad {
        PadSouth = "pad_south", PadEast = "pad_east", PadWest = "pad_west", PadNorth = "pad_north",
        PadLeft = "pad_left", PadRight = "pad_right", PadUp = "pad_up", PadDown = "pad_down",
        PadLeftBumper = "pad_left_bumper", PadRightBumper = "pad_right_bumper",
        PadLeftTrigger = "pad_left_trigger", PadRightTrigger = "pad_right_trigger",
        PadSelect = "pad_select", PadStart = "pad_start", StickLeft = "stick_left",
        StickRight = "stick_right", StickUp = "stick_up", StickDown = "stick_down",
        StickPress = "stick_press", RightStickLeft = "right_stick_left",
        RightStickRight = "right_stick_right", RightStickUp = "right_stick_up",
        RightStickDown = "right_stick_down", RightStickPress = "right_stick_press",
    }
}

/// What a [`Button`] is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard, which two players can share.
    Keyboard,
    /// The mouse.
    Mouse,
    /// A gamepad. Each player has their own.
    Gamepad,
}

impl Button {
    /// What a prompt calls it. A gamepad's buttons are named as on an Xbox pad.
    pub(super) fn label(self) -> String {
        let words = match self {
            Self::MouseLeft => "left_click",
            Self::MouseRight => "right_click",
            Self::MouseMiddle => "middle_click",
            Self::PadSouth => "A",
            Self::PadEast => "B",
            Self::PadWest => "X",
            Self::PadNorth => "Y",
            Self::PadLeftBumper => "LB",
            Self::PadRightBumper => "RB",
            Self::PadLeftTrigger => "LT",
            Self::PadRightTrigger => "RT",
            Self::PadSelect => "back",
            Self::PadStart => "start",
            _ => self.name(),
        };
        let mut starts_word = true;
        let spell = |letter: char| match std::mem::replace(&mut starts_word, letter == '_') {
            _ if letter == '_' => ' ',
            true => letter.to_ascii_uppercase(),
            false => letter,
        };
        words.chars().map(spell).collect()
    }
}

/// What else people call a button.
const ALIASES: &[(&str, Button)] = &[
    ("return", Button::Enter),
    ("esc", Button::Escape),
    ("del", Button::Delete),
    ("spacebar", Button::Space),
    ("left_ctrl", Button::LeftControl),
    ("right_ctrl", Button::RightControl),
    ("arrow_left", Button::Left),
    ("arrow_right", Button::Right),
    ("arrow_up", Button::Up),
    ("arrow_down", Button::Down),
];

/// A name in lower case and without its separators, so that `PageUp` equals `page_up`.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, '_' | '-' | ' ')).map(|c| c.to_ascii_lowercase())
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name in any letter case, with `_`, `-`, a space or nothing between its words.
impl FromStr for Button {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // "-1" is a mistake, not the key 1.
        let starts_well = text.starts_with(|c: char| c.is_ascii_alphanumeric());
        let names = Self::ALL.iter().map(|&button| (button.name(), button));
        names
            .chain(ALIASES.iter().copied())
            .find(|(name, _)| starts_well && letters(name).eq(letters(text)))
            .map(|(_, button)| button)
            .ok_or_else(|| {
                Error::new(ErrorKind::Usage, format!("there is no button {text:?}")).with_help(
                    "buttons have names such as a, 1, left, space, left_shift, comma, keypad_4, \
                     mouse_left, pad_south and stick_up",
                )
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_button_reads_back_from_its_name() {
        for &button in Button::ALL {
            assert_eq!(button.to_string().parse(), Ok(button));
            assert_eq!(button.name().to_uppercase().replace('_', "-").parse(), Ok(button));
        }
    }

    #[test]
    fn an_unknown_name_is_refused() {
        for text in ["", "-", "-1", "f1", "spcae"] {
            let error = text.parse::<Button>().unwrap_err();
            assert_eq!(error.message(), format!("there is no button {text:?}"));
        }
    }
}
