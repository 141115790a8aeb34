//! Input that came while the game's `update` did not run.

use super::{Channel, InputFrame, InputWire, Player, PlayerInput};
use serde::{Deserialize, Serialize};

/// Besides text, the channels that tell of one step alone, and so add up.
const PASSING: &[Channel] = &[Channel::Wheel, Channel::AnyButton];
/// The channels that a game compares with those of the step before.
const LASTING: &[Channel] = &[Channel::Buttons, Channel::Absent];

/// Keeps presses, the wheel and typed text for the next `update`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Backlog {
    /// The lasting channels, as the last `update` saw them.
    seen: InputWire,
    /// What has been pressed, turned and typed since.
    missed: InputWire,
}

impl PlayerInput {
    fn buttons(&mut self) -> &mut i32 {
        &mut self.channels[Channel::Buttons as usize]
    }
}

impl Backlog {
    /// `seen` is the input of the last `update`.
    pub(crate) fn after(seen: &InputFrame) -> Self {
        let mut kept = InputFrame::default();
        for player in Player::all() {
            for &channel in LASTING {
                kept[player].set_channel(channel, seen[player].channel(channel));
            }
        }
        Self { seen: InputWire(kept), missed: InputWire::default() }
    }

    /// Takes note of one step's input.
    pub(crate) fn add(&mut self, before: &InputFrame, now: &InputFrame) {
        for player in Player::all() {
            let (missed, now) = (&mut self.missed.0[player], &now[player]);
            *missed.buttons() |=
                now.channel(Channel::Buttons) & !before[player].channel(Channel::Buttons);
            for &channel in PASSING {
                let sum = missed.channel(channel).saturating_add(now.channel(channel));
                missed.set_channel(channel, sum);
            }
            now.typed().for_each(|typed| _ = missed.push_typed(typed));
        }
    }

    /// The two frames to show an `update`, once `now` has been added. A button that was pressed is
    /// up in the first and down in the second, even if it has been let go.
    pub(crate) fn frames(&self, now: &InputFrame) -> (InputFrame, InputFrame) {
        let (mut before, mut now) = (self.seen.0, *now);
        for player in Player::all() {
            let missed = &self.missed.0[player];
            *before[player].buttons() &= !missed.channel(Channel::Buttons);
            *now[player].buttons() |= missed.channel(Channel::Buttons);
            for &channel in PASSING.iter().chain(Channel::TEXT) {
                now[player].set_channel(channel, missed.channel(channel));
            }
        }
        (before, now)
    }

    /// Whether the next `update` needs nothing but this input to go by.
    pub(crate) fn is_settled_by(&self, input: &InputFrame) -> bool {
        self.seen.0 == Self::after(input).seen.0
    }
}
