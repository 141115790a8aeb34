//! One player's input on its way into the log.

use ratchet_sim::{Channel, GameInfo, InputFrame, PlayerInput};
use std::collections::VecDeque;

/// The prediction of the input after this one: what is held stays, and nothing new happens.
pub(crate) fn repeated(input: &PlayerInput) -> PlayerInput {
    let mut next = *input;
    next.set_channel(Channel::Wheel, 0);
    next.set_channel(Channel::AnyButton, 0);
    next.clear_typed();
    next
}

/// Whether something happens in `input` that a game would miss if it were passed over.
pub(crate) fn is_press(before: &PlayerInput, input: &PlayerInput) -> bool {
    before.channel(Channel::Buttons) != input.channel(Channel::Buttons) || repeated(input) != *input
}

/// What a player who is present may put into the log.
pub(crate) fn sent_part(info: &GameInfo, input: PlayerInput) -> PlayerInput {
    let mut input = info.filter_input(&InputFrame::from(input))[Default::default()];
    let is_axis = |it: &&Channel| (Channel::StickX..=Channel::ScreenY).contains(it);
    let unsent = Channel::KNOWN.iter().filter(is_axis).filter(|it| !info.online_axes.contains(it));
    unsent.chain([&Channel::Absent]).for_each(|&channel| input.set_channel(channel, 0));
    input
}

/// The changes of one player's input, each with the frame that it is meant for.
///
/// The host takes them to make the log. A guest reads its own the same way, to predict.
#[derive(Default)]
pub(super) struct Presses {
    waiting: VecDeque<(u32, PlayerInput)>,
    /// How many came before those.
    taken: u32,
    newest: PlayerInput,
}

impl Presses {
    const MOST_WAITING: usize = 256;

    pub fn taken(&self) -> u32 {
        self.taken
    }

    /// How many there have been.
    pub fn count(&self) -> u32 {
        self.taken.saturating_add(self.waiting.len() as u32)
    }

    pub fn is_full(&self) -> bool {
        self.waiting.len() >= Self::MOST_WAITING
    }

    pub fn push(&mut self, frame: u32, input: PlayerInput) {
        self.waiting.push_back((frame, input));
        self.newest = input;
    }

    /// Pushes an input, unless it is what would be predicted.
    pub fn offer(&mut self, frame: u32, input: PlayerInput) {
        if input != repeated(&self.newest) {
            self.push(frame, input);
        }
    }

    /// Those after the first `count` that there have been.
    pub fn after(&self, count: u32) -> impl Iterator<Item = &(u32, PlayerInput)> {
        self.waiting.iter().skip(count.saturating_sub(self.taken) as usize)
    }

    /// The input of `frame`, if `taken` were taken before. It adds those that this one takes.
    ///
    /// A frame takes all that are due, but only one press. So a late press moves to the next open
    /// frame, and none is lost or merged with another.
    pub fn input_at(&self, frame: u32, before: &PlayerInput, taken: &mut u32) -> PlayerInput {
        let mut input = repeated(before);
        input.set_channel(Channel::Absent, 0);
        for (_, next) in self.after(*taken).take_while(|(due, _)| *due <= frame) {
            (input, *taken) = (*next, taken.saturating_add(1));
            if is_press(before, next) {
                break;
            }
        }
        input
    }

    /// Drops the first `taken` that there have been.
    pub fn drop_taken(&mut self, taken: u32) {
        let taken = taken.clamp(self.taken, self.count());
        self.waiting.drain(..(taken - self.taken) as usize);
        self.taken = taken;
    }
}
