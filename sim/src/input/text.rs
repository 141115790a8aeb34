//! Typed text, as part of a player's input.

use super::{Channel, PlayerInput};

/// Only a game that says [`reads_text`](crate::GameInfo::reads_text) is given any text.
///
/// ```
/// # use ratchet_sim::PlayerInput;
/// let input = PlayerInput::new().with_typed("Zoe\u{8}ë\n");
/// let mut name = String::new();
/// input.edit_text(&mut name, 12);
/// assert_eq!(name, "Zoë");
/// assert!(input.typed().any(|typed| typed == '\n'));
/// ```
impl PlayerInput {
    /// What the Backspace key types. Enter types `'\n'`.
    pub const BACKSPACE: char = '\u{8}';

    /// How many characters one frame holds.
    pub const MAX_TYPED: usize = Channel::TEXT.len();

    /// The characters typed in this step, in order. A key that is held repeats its character.
    pub fn typed(&self) -> impl Iterator<Item = char> + use<> {
        let input = *self;
        let numbers = Channel::TEXT.iter().map(move |&channel| input.channel(channel));
        numbers.filter(|&number| number != 0).filter_map(|number| char::from_u32(number as u32))
    }

    /// Types this step's characters into a text field of at most `max_chars`. Backspace takes off
    /// the last character, and other control characters, such as Enter, are passed over.
    pub fn edit_text(&self, text: &mut String, max_chars: usize) {
        for typed in self.typed() {
            if typed == Self::BACKSPACE {
                text.pop();
            } else if !typed.is_control() && text.chars().count() < max_chars {
                text.push(typed);
            }
        }
    }

    /// Types more text in this step.
    ///
    /// # Panics
    /// If that makes more than [`MAX_TYPED`](Self::MAX_TYPED) characters.
    #[must_use]
    #[track_caller]
    pub fn with_typed(mut self, text: &str) -> Self {
        assert!(
            text.chars().all(|typed| self.push_typed(typed)),
            "a frame holds {} typed characters, so {text:?} does not fit\n  \
             help: type it over several frames",
            Self::MAX_TYPED
        );
        self
    }

    /// Types one more character in this step. False if it is full: keep that one for the next.
    #[must_use]
    pub fn push_typed(&mut self, typed: char) -> bool {
        let free = Channel::TEXT.iter().rev().take_while(|&&channel| self.channel(channel) == 0);
        free.last().map(|&channel| self.set_channel(channel, typed as i32)).is_some()
    }

    /// Takes back what was typed. Text lasts one step, so do this to an input that is used again.
    pub fn clear_typed(&mut self) {
        self.channels[Channel::Text0 as usize..][..Self::MAX_TYPED].fill(0);
    }
}
