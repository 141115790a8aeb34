//! The input of one step, as a game reads it.

use super::{Action, Channel, InputFrame, Player, PlayerInput};
use crate::{Vec2, vec2};
use std::ops::Deref;

/// What [`Game::update`](crate::Game::update) reads: this step's input, beside the last one's.
///
/// It answers for the first player. [`Self::player`] gives another's. The sticks, the pointer and
/// [`held`](PlayerInput::held) come from [`PlayerInput`].
///
/// ```
/// # use ratchet_sim::prelude::*;
/// const JUMP: Action = Action::new(0, "jump");
/// let (idle, jumping) = (InputFrame::default(), PlayerInput::new().hold(JUMP).into());
/// assert!(Inputs::new(&idle, &jumping).pressed(JUMP));
/// assert!(!Inputs::new(&jumping, &jumping).pressed(JUMP));
/// assert!(Inputs::new(&jumping, &idle).released(JUMP));
/// assert!(!Inputs::new(&idle, &jumping).player(Player::TWO).held(JUMP));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Inputs<'a> {
    before: &'a InputFrame,
    now: &'a InputFrame,
    player: Player,
}

impl<'a> Inputs<'a> {
    /// Pairs two frames, to test a function with no simulation around it.
    pub fn new(before: &'a InputFrame, now: &'a InputFrame) -> Self {
        Self { before, now, player: Player::ONE }
    }

    /// The same step, for another player.
    #[must_use]
    pub fn player(&self, player: Player) -> Self {
        Self { player, ..*self }
    }

    /// The player that it answers for.
    pub fn who(&self) -> Player {
        self.player
    }

    /// Whether any action was [pressed](Self::pressed). In a game that says
    /// [`reads_any_button`](crate::GameInfo::reads_any_button), a button with no action counts too.
    pub fn any_pressed(&self) -> bool {
        let held_before = self.before[self.player].channel(Channel::Buttons);
        self.channel(Channel::AnyButton) != 0 || self.channel(Channel::Buttons) & !held_before != 0
    }

    /// Whether an action is held now, and was not in the step before.
    pub fn pressed(&self, action: Action) -> bool {
        self.held(action) && !self.before[self.player].held(action)
    }

    /// Whether an action was held in the step before, and is not now.
    pub fn released(&self, action: Action) -> bool {
        !self.held(action) && self.before[self.player].held(action)
    }

    /// Whether the player [is present](PlayerInput::is_present) now, and was not in the step before.
    pub fn just_joined(&self) -> bool {
        self.is_present() && !self.before[self.player].is_present()
    }

    /// Whether the player was present in the step before, and is not now. Before the first step
    /// everyone is, so a seat that is empty from the start is left in that step.
    pub fn just_left(&self) -> bool {
        !self.is_present() && self.before[self.player].is_present()
    }

    pub(crate) fn has_pointer_moved(&self) -> bool {
        self.screen() != self.before[self.player].screen()
    }

    /// -1, 0 or 1 from two opposite actions. Both together are 0.
    pub fn axis(&self, negative: Action, positive: Action) -> i32 {
        i32::from(self.held(positive)) - i32::from(self.held(negative))
    }

    /// Two [axes](Self::axis) as a vector. A diagonal is longer than 1, unless you normalise it.
    pub fn direction(&self, left: Action, right: Action, up: Action, down: Action) -> Vec2 {
        vec2(self.axis(left, right), self.axis(up, down))
    }
}

impl Deref for Inputs<'_> {
    type Target = PlayerInput;

    fn deref(&self) -> &PlayerInput {
        &self.now[self.player]
    }
}
