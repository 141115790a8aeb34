//! Where the player is in the game's menus.

use crate::{Fx, Player};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Any values will do here: a menu fits them to its rows as it uses them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct MenuFocus {
    /// The pages that led here, so that going back finds each as it was left. It is empty while no
    /// menu is open.
    pub trail: Vec<PagePlace>,
    /// Who is at the controls.
    pub player: Player,
    /// How long a direction has been held, or 0.
    pub held_frames: u32,
    /// The mouse has hold of a slider.
    pub is_dragging: bool,
    /// A text field has been given text, so the player has a keyboard.
    pub is_typing: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PagePlace {
    pub page: Cow<'static, str>,
    pub row: u32,
    /// In pixels.
    pub scroll: Fx,
}
