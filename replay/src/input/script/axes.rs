//! The controls that take numbers, as in `stick=-1,0.5`.

use super::mistake;
use crate::text::quoted;
use ratchet_sim::{Channel, Error, Fx, PlayerInput};

/// An `Fx` has 32 bits after the point, and a channel has 8.
const DROPPED_BITS: u32 = 24;
/// What a channel's 32 bits hold, in whole units.
const WIDEST: i32 = 1 << 23;

pub(super) struct Axes {
    pub name: &'static str,
    pub channels: &'static [Channel],
    /// Whether it keeps its value after its line ends.
    pub stays: bool,
    lowest: i32,
    highest: i32,
}

pub(super) const AXES: [Axes; 8] = [
    Axes::new("stick", &[Channel::StickX, Channel::StickY], -1, 1),
    Axes::new("right_stick", &[Channel::RightStickX, Channel::RightStickY], -1, 1),
    Axes::new("left_trigger", &[Channel::LeftTrigger], 0, 1),
    Axes::new("right_trigger", &[Channel::RightTrigger], 0, 1),
    Axes::new("wheel", &[Channel::Wheel], -WIDEST, WIDEST),
    Axes::pointer("pointer", &[Channel::PointerX, Channel::PointerY]),
    Axes::pointer("screen", &[Channel::ScreenX, Channel::ScreenY]),
    Axes::new("absent", &[Channel::Absent], 0, 1),
];

impl Axes {
    const fn new(
        name: &'static str,
        channels: &'static [Channel],
        lowest: i32,
        highest: i32,
    ) -> Self {
        Self { name, channels, stays: false, lowest, highest }
    }

    const fn pointer(name: &'static str, channels: &'static [Channel]) -> Self {
        Self { stays: true, ..Self::new(name, channels, -WIDEST, WIDEST) }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        AXES.iter().find(|axes| axes.name.eq_ignore_ascii_case(name))
    }

    pub fn of(channel: Channel) -> Option<&'static Self> {
        AXES.iter().find(|axes| axes.channels.contains(&channel))
    }

    /// `write it as stick=X,Y`
    pub fn usage(&self) -> String {
        let values = if self.channels.len() == 2 { "X,Y" } else { "N" };
        format!("write it as {}={values}, with a point for decimals", self.name)
    }

    pub fn parse(&self, text: &str) -> Result<i32, Error> {
        let number: Fx = (text.strip_prefix('+').unwrap_or(text).replace('−', "-").parse())
            .map_err(|_| {
                mistake(format!("{} is not a number", quoted(text))).with_help(self.usage())
            })?;
        let Self { name, lowest, highest, .. } = *self;
        if number < lowest || number > highest {
            return Err(mistake(format!(
                "{name} goes from {lowest} to {highest}, not to {number}"
            )));
        }
        if self.channels == [Channel::Absent] {
            let is_whole = number == 0 || number == 1;
            return is_whole
                .then_some((number == 1).into())
                .ok_or_else(|| mistake("absent is 0 or 1"));
        }
        if number == -WIDEST {
            return Ok(i32::MIN);
        }
        // The wheel has the full range, and rounds as every channel does.
        Ok(PlayerInput::new().with_wheel(number).channel(Channel::Wheel))
    }

    /// `stick=-1,0.5`
    pub fn show(&self, input: &PlayerInput) -> String {
        let value = |&channel| match channel {
            Channel::Absent => Fx::from_int(input.channel(channel)),
            _ => Fx::from_bits(i64::from(input.channel(channel)) << DROPPED_BITS),
        };
        let values: Vec<String> = self.channels.iter().map(|it| value(it).to_string()).collect();
        format!("{}={}", self.name, values.join(","))
    }

    pub fn differ(&self, left: &PlayerInput, right: &PlayerInput) -> bool {
        self.channels.iter().any(|&channel| left.channel(channel) != right.channel(channel))
    }
}
