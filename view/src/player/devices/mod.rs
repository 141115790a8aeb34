//! Keyboard, mouse and gamepads, as a stream of plain events.

mod gamepad;

pub(crate) use gamepad::{DeadZone, Pad, RawPad, Seats};

use crate::screen::Point;
use ratchet_sim::{Button, Player, PlayerInput};

/// What a shell has heard from its devices since the last frame.
#[derive(Default)]
pub(crate) struct DeviceReport {
    /// The mouse's places are in pixels here.
    pub(crate) events: Vec<DeviceEvent>,
    /// Every gamepad that is connected, after a number that it keeps while it is.
    pub(crate) pads: Vec<(i32, RawPad)>,
}

/// A key or a mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// One that a game can bind.
    Button(Button),
    /// F1 to F12, which no game can.
    Function(u8),
}

impl Key {
    /// What it types, if that is no sign.
    pub(crate) fn control_character(self) -> Option<char> {
        match self {
            Self::Button(Button::Backspace) => Some(PlayerInput::BACKSPACE),
            Self::Button(Button::Enter | Button::KeypadEnter) => Some('\n'),
            _ => None,
        }
    }
}

/// Something that a person did. Events come in the order in which they happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DeviceEvent {
    /// A key or mouse button went down. The keyboard's own repeats are left out.
    Down(Key),
    /// A key or mouse button came up, or was down when the window lost the focus.
    Up(Key),
    /// The keyboard typed this, or repeated it. Backspace is `\u{8}` and Enter is `\n`.
    Typed(char),
    /// The mouse moved to this point of the window.
    Moved(Point),
    /// The wheel turned by this many notches. Away from the user is positive.
    Wheel(f32),
    /// A player's gamepad changed. One that is unplugged comes to rest.
    Pad(Player, RawPad),
}
