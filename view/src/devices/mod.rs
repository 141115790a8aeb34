//! Keyboard, mouse and gamepads, as a stream of plain events.

mod gamepad;
mod glfw;
mod keys;

pub(crate) use gamepad::{DeadZone, Pad, RawPad};
pub(crate) use glfw::Devices;
pub(crate) use keys::Key;

use crate::screen::Point;
use ratchet_sim::Player;

/// Something that a person did. Events come in the order in which they happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DeviceEvent {
    /// A key or mouse button went down. The keyboard's own repeats are left out.
    Down(Key),
    /// A key or mouse button came up, or was down when the window lost the focus.
    Up(Key),
    /// The mouse moved to this point of the window.
    Moved(Point),
    /// The wheel turned by this many notches. Away from the user is positive.
    Wheel(f32),
    /// A player's gamepad changed. One that is unplugged comes to rest.
    Pad(Player, RawPad),
}
