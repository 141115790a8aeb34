//! What a run starts from, and what the players do.
//!
//! One input type serves every game, so the tools need no game code.

mod action;
mod backlog;
mod button;
mod channel;
mod frame;
mod inputs;
mod player;
mod preferences;
mod presence;
mod setup;
mod text;
mod wire;

pub use action::Action;
pub(crate) use backlog::Backlog;
pub use button::{Button, Device};
pub use channel::Channel;
pub use frame::{InputFrame, PlayerInput};
pub use inputs::Inputs;
pub use player::Player;
pub use preferences::{Binding, Chosen, PreferenceChange, Preferences, Volume};
pub use setup::Setup;
pub(crate) use wire::InputWire;
