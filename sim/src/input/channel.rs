//! The numbers that one player's input is made of.

/// One number of a player's input, as recordings store it.
///
/// Only tools need channels: a game reads [`Inputs`](crate::Inputs). Every channel but
/// [`Buttons`](Self::Buttons) counts in steps of 1/256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Channel {
    /// One bit for each [`Action`](crate::Action) that is held.
    Buttons = 0,
    /// The left stick, from -1 (left) to 1.
    StickX = 1,
    /// The left stick, from -1 (up) to 1.
    StickY = 2,
    /// The right stick, from -1 (left) to 1.
    RightStickX = 3,
    /// The right stick, from -1 (up) to 1.
    RightStickY = 4,
    /// From 0 to 1.
    LeftTrigger = 5,
    /// From 0 to 1.
    RightTrigger = 6,
    /// Notches turned in this frame. Away from the player is positive.
    Wheel = 7,
    /// The pointer, in the world.
    PointerX = 8,
    /// The pointer, in the world.
    PointerY = 9,
    /// The pointer, on the canvas.
    ScreenX = 10,
    /// The pointer, on the canvas.
    ScreenY = 11,
}

/// The value of a channel that stands for 1.
pub(super) const UNIT: i32 = 256;

impl Channel {
    /// Every channel, by tag.
    pub const ALL: &'static [Self] = &[
        Self::Buttons,
        Self::StickX,
        Self::StickY,
        Self::RightStickX,
        Self::RightStickY,
        Self::LeftTrigger,
        Self::RightTrigger,
        Self::Wheel,
        Self::PointerX,
        Self::PointerY,
        Self::ScreenX,
        Self::ScreenY,
    ];

    /// The number that stands for this channel in files. It never changes.
    pub const fn tag(self) -> u8 {
        self as u8
    }

    /// The channel with this tag, if this version knows it.
    pub fn from_tag(tag: u8) -> Option<Self> {
        Self::ALL.get(usize::from(tag)).copied()
    }

    pub(super) fn clamp_value(self, value: i32) -> i32 {
        match self {
            Self::StickX | Self::StickY | Self::RightStickX | Self::RightStickY => {
                value.clamp(-UNIT, UNIT)
            }
            Self::LeftTrigger | Self::RightTrigger => value.clamp(0, UNIT),
            _ => value,
        }
    }
}
