//! Input as spans of frames: the form that scripts are read into, and that `soak` shrinks.

use ratchet_sim::{Channel, InputFrame, Player};
use std::collections::BTreeMap;

const BUTTONS: u8 = 32;

/// One button, or one channel other than the buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Control {
    Button(u8),
    Axis(Channel),
}

impl Control {
    fn all() -> impl Iterator<Item = Self> {
        let axes = Channel::KNOWN.iter().filter(|&&channel| channel != Channel::Buttons);
        (0..BUTTONS).map(Self::Button).chain(axes.map(|&channel| Self::Axis(channel)))
    }

    fn get(self, input: &InputFrame, player: Player) -> i32 {
        match self {
            Self::Button(number) => input[player].channel(Channel::Buttons) >> number & 1,
            Self::Axis(channel) => input[player].channel(channel),
        }
    }

    fn set(self, input: &mut InputFrame, player: Player, value: i32) {
        match self {
            Self::Button(number) => {
                let others = input[player].channel(Channel::Buttons) & !(1 << number);
                input[player].set_channel(Channel::Buttons, others | value << number);
            }
            Self::Axis(channel) => input[player].set_channel(channel, value),
        }
    }
}

/// A control that has one value from input `first` up to, but not in, input `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub first: u32,
    pub end: u32,
    pub player: Player,
    pub control: Control,
    /// 1 for a button.
    pub value: i32,
}

/// The spans that make up these inputs, the first of which is input 0, in order of beginning.
pub(crate) fn spans_of(inputs: impl IntoIterator<Item = InputFrame>) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    let mut open = BTreeMap::new();
    let mut before = InputFrame::default();
    for (frame, input) in (0..).zip(inputs.into_iter().chain([InputFrame::default()])) {
        for player in Player::all().filter(|&player| input[player] != before[player]) {
            for control in Control::all() {
                let value = control.get(&input, player);
                if value == control.get(&before, player) {
                    continue;
                }
                if let Some(index) = open.remove(&(player, control)) {
                    let ended: &mut Span = &mut spans[index];
                    ended.end = frame;
                }
                if value != 0 {
                    open.insert((player, control), spans.len());
                    spans.push(Span { first: frame, end: frame, player, control, value });
                }
            }
        }
        before = input;
    }
    spans
}

/// Turns spans back into the input of each frame. Spans of one control may overlap only if they
/// have the same value.
pub(crate) struct SpanPlayer {
    /// Latest first, so that the next to begin is popped.
    waiting: Vec<Span>,
    /// When each control that is not at zero goes back to it.
    ends: BTreeMap<(Player, Control), u32>,
    input: InputFrame,
}

impl SpanPlayer {
    pub fn new(mut spans: Vec<Span>) -> Self {
        spans.sort_by_key(|span| std::cmp::Reverse(span.first));
        Self { waiting: spans, ends: BTreeMap::new(), input: InputFrame::default() }
    }

    /// The input that turns `frame` into the next. Frames must be asked for in rising order.
    pub fn input_at(&mut self, frame: u32) -> InputFrame {
        let Self { waiting, ends, input } = self;
        ends.retain(|&(player, control), &mut end| {
            if end <= frame {
                control.set(input, player, 0);
            }
            end > frame
        });
        while let Some(span) = waiting.pop_if(|span| span.first <= frame) {
            if span.end > frame {
                span.control.set(input, span.player, span.value);
                let end = ends.entry((span.player, span.control)).or_default();
                *end = span.end.max(*end);
            }
        }
        *input
    }
}
