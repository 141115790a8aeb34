//! The input of one step, as it is fed to a simulation.

use super::{Action, Channel, Player};
use crate::{Fx, Vec2};
use std::ops::{Index, IndexMut};

/// An `Fx` has 32 bits after the point, and a channel has 8.
const DROPPED_BITS: u32 = 24;

/// What one player holds and points at during one step. Bots return it, and tests build it.
///
/// Values are rounded to the nearest 1/256 as they are set, so a game sees exactly what its
/// recording holds.
///
/// ```
/// # use ratchet_sim::prelude::*;
/// const FIRE: Action = Action::new(0, "fire");
/// let input = PlayerInput::new().hold(FIRE).with_pointer(vec2(40, fx!(12.501)));
/// assert!(input.held(FIRE));
/// assert_eq!(input.pointer(), vec2(40, fx!(12.5)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PlayerInput {
    pub(super) channels: [i32; Channel::KNOWN.len()],
}

impl PlayerInput {
    /// Nothing held, and everything at zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// Holds an action.
    #[must_use]
    pub fn hold(self, action: Action) -> Self {
        self.hold_if(action, true)
    }

    /// Holds an action if `condition` is true, and changes nothing if not.
    #[must_use]
    pub fn hold_if(mut self, action: Action, condition: bool) -> Self {
        self.channels[Channel::Buttons as usize] |= i32::from(condition) << action.number();
        self
    }

    /// Presses some button in this step, for [`Inputs::any_pressed`](crate::Inputs::any_pressed).
    #[must_use]
    pub fn with_any_button(mut self) -> Self {
        self.set_channel(Channel::AnyButton, 1);
        self
    }

    /// Sets the left stick. Each axis is kept from -1 to 1.
    #[must_use]
    pub fn with_stick(self, stick: Vec2) -> Self {
        self.with(Channel::StickX, stick.x).with(Channel::StickY, stick.y)
    }

    /// Sets the right stick. Each axis is kept from -1 to 1.
    #[must_use]
    pub fn with_right_stick(self, stick: Vec2) -> Self {
        self.with(Channel::RightStickX, stick.x).with(Channel::RightStickY, stick.y)
    }

    /// Sets the triggers. Each is kept from 0 to 1.
    #[must_use]
    pub fn with_triggers(self, left: impl Into<Fx>, right: impl Into<Fx>) -> Self {
        self.with(Channel::LeftTrigger, left.into()).with(Channel::RightTrigger, right.into())
    }

    /// Sets how far the wheel turns in this step.
    #[must_use]
    pub fn with_wheel(self, notches: impl Into<Fx>) -> Self {
        self.with(Channel::Wheel, notches.into())
    }

    /// Sets where the pointer is in the world.
    #[must_use]
    pub fn with_pointer(self, position: Vec2) -> Self {
        self.with(Channel::PointerX, position.x).with(Channel::PointerY, position.y)
    }

    /// Sets where the pointer is on the canvas.
    #[must_use]
    pub fn with_screen(self, position: Vec2) -> Self {
        self.with(Channel::ScreenX, position.x).with(Channel::ScreenY, position.y)
    }

    /// Whether an action is held.
    pub fn held(&self, action: Action) -> bool {
        self.channel(Channel::Buttons) >> action.number() & 1 == 1
    }

    /// The left stick.
    pub fn stick(&self) -> Vec2 {
        Vec2::new(self.value(Channel::StickX), self.value(Channel::StickY))
    }

    /// The right stick.
    pub fn right_stick(&self) -> Vec2 {
        Vec2::new(self.value(Channel::RightStickX), self.value(Channel::RightStickY))
    }

    /// The left trigger.
    pub fn left_trigger(&self) -> Fx {
        self.value(Channel::LeftTrigger)
    }

    /// The right trigger.
    pub fn right_trigger(&self) -> Fx {
        self.value(Channel::RightTrigger)
    }

    /// How far the wheel turns in this step.
    pub fn wheel(&self) -> Fx {
        self.value(Channel::Wheel)
    }

    /// Where the pointer is in the world.
    pub fn pointer(&self) -> Vec2 {
        Vec2::new(self.value(Channel::PointerX), self.value(Channel::PointerY))
    }

    /// Where the pointer is on the canvas.
    pub fn screen(&self) -> Vec2 {
        Vec2::new(self.value(Channel::ScreenX), self.value(Channel::ScreenY))
    }

    /// One channel as it is stored.
    pub fn channel(&self, channel: Channel) -> i32 {
        self.channels[channel as usize]
    }

    /// Sets one channel as it is stored, keeping it within its range.
    pub fn set_channel(&mut self, channel: Channel, value: i32) {
        self.channels[channel as usize] = channel.clamp_value(value);
    }

    fn value(&self, channel: Channel) -> Fx {
        Fx::from_bits(i64::from(self.channel(channel)) << DROPPED_BITS)
    }

    fn with(mut self, channel: Channel, value: Fx) -> Self {
        // The size is rounded, not the value, so that left mirrors right.
        let bits = value.to_bits();
        let size = (bits.unsigned_abs() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS;
        let size = i32::try_from(size).unwrap_or(i32::MAX);
        self.set_channel(channel, if bits < 0 { -size } else { size });
        self
    }
}

/// The input of every player for one step. Index it with a [`Player`].
///
/// ```
/// # use ratchet_sim::prelude::*;
/// const FIRE: Action = Action::new(0, "fire");
/// let mut frame = InputFrame::default();
/// frame[Player::ONE] = PlayerInput::new().hold(FIRE);
/// assert_eq!(frame, PlayerInput::new().hold(FIRE).into());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct InputFrame {
    players: [PlayerInput; Player::MOST],
}

/// A frame in which only the first player does anything.
impl From<PlayerInput> for InputFrame {
    fn from(input: PlayerInput) -> Self {
        let mut frame = Self::default();
        frame[Player::ONE] = input;
        frame
    }
}

impl Index<Player> for InputFrame {
    type Output = PlayerInput;

    fn index(&self, player: Player) -> &PlayerInput {
        &self.players[player.index()]
    }
}

impl IndexMut<Player> for InputFrame {
    fn index_mut(&mut self, player: Player) -> &mut PlayerInput {
        &mut self.players[player.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{fx, vec2};

    #[test]
    fn values_round_to_the_nearest_step_alike_on_both_sides() {
        let input = PlayerInput::new().with_stick(vec2(fx!(0.3), fx!(-0.3)));
        assert_eq!([input.channel(Channel::StickX), input.channel(Channel::StickY)], [77, -77]);
    }

    #[test]
    fn values_out_of_range_stop_at_its_ends() {
        let input = PlayerInput::new()
            .with_stick(vec2(5, -5))
            .with_triggers(-1, 2)
            .with_pointer(Vec2::new(Fx::MAX, Fx::MIN));
        assert_eq!(input.stick(), vec2(1, -1));
        assert_eq!([input.left_trigger(), input.right_trigger()], [Fx::ZERO, Fx::ONE]);
        assert_eq!(input.channel(Channel::PointerX), i32::MAX);
        assert_eq!(input.channel(Channel::PointerY), -i32::MAX);
    }

    #[test]
    fn the_last_action_is_apart_from_the_others() {
        let input = PlayerInput::new().hold(Action::new(31, "last"));
        assert!(input.held(Action::new(31, "last")));
        assert!(!input.held(Action::new(30, "other")));
    }

    #[test]
    fn a_channel_is_found_by_its_tag() {
        assert!(Channel::KNOWN.iter().all(|&each| Channel::from_tag(each.tag()) == Some(each)));
        assert_eq!(Channel::from_tag(Channel::KNOWN.len() as u8), None);
    }

    #[test]
    fn the_released_list_of_channels_has_not_grown() {
        assert!(Channel::ALL.iter().map(|channel| channel.tag()).eq(0..12));
    }
}
