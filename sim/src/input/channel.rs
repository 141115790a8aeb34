//! The numbers that one player's input is made of.

/// One number of a player's input, as recordings store it.
///
/// Only tools need channels: a game reads [`Inputs`](crate::Inputs). Sticks, triggers, the
/// wheel and the pointer count in steps of 1/256.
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
    /// The first character typed in this frame, as its Unicode number, or 0 for none.
    Text0 = 12,
    /// The second.
    Text1 = 13,
    /// The third.
    Text2 = 14,
    /// The fourth.
    Text3 = 15,
    /// The fifth.
    Text4 = 16,
    /// The sixth.
    Text5 = 17,
    /// The seventh.
    Text6 = 18,
    /// The eighth.
    Text7 = 19,
    /// 1 in a frame in which any key, mouse button or gamepad button went down, bound or not.
    AnyButton = 20,
    /// 1 while nobody has the seat, in an online match.
    Absent = 21,
}

/// The value of a channel that stands for 1.
pub(super) const UNIT: i32 = 256;

impl Channel {
    /// The channels of the buttons, sticks, triggers, wheel and pointer, by tag. This list never
    /// grows, so a game's state may depend on it.
    pub const ALL: &'static [Self] = Self::KNOWN.split_at(Self::Text0 as usize).0;

    /// Every channel that this version knows, by tag, for a tool that copies or stores input. A
    /// later version may add to it, so a game's state must not depend on it.
    pub const KNOWN: &'static [Self] = &[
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
        Self::Text0,
        Self::Text1,
        Self::Text2,
        Self::Text3,
        Self::Text4,
        Self::Text5,
        Self::Text6,
        Self::Text7,
        Self::AnyButton,
        Self::Absent,
    ];

    /// The channels of typed text, in order.
    pub const TEXT: &'static [Self] = Self::KNOWN.split_at(Self::Text0 as usize).1.split_at(8).0;

    /// The number that stands for this channel in files. It never changes.
    pub const fn tag(self) -> u8 {
        self as u8
    }

    /// The channel with this tag, if this version knows it.
    pub fn from_tag(tag: u8) -> Option<Self> {
        Self::KNOWN.get(usize::from(tag)).copied()
    }

    pub(super) fn is_text(self) -> bool {
        (Self::Text0..=Self::Text7).contains(&self)
    }

    pub(super) fn clamp_value(self, value: i32) -> i32 {
        match self {
            Self::StickX | Self::StickY | Self::RightStickX | Self::RightStickY => {
                value.clamp(-UNIT, UNIT)
            }
            Self::LeftTrigger | Self::RightTrigger => value.clamp(0, UNIT),
            Self::AnyButton | Self::Absent => value.clamp(0, 1),
            _ if self.is_text() && char::from_u32(value.cast_unsigned()).is_none() => 0,
            _ => value,
        }
    }
}
