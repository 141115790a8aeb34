//! How this machine stands in online play.

use super::{Draw, SceneOptions};
use crate::Player;

/// How this machine stands in online play. It differs between machines, so only `draw` is told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Online {
    /// How far it has come.
    pub stage: OnlineStage,
    /// This machine's seat. There is none outside a match, or for a spectator.
    pub player: Option<Player>,
    /// The code that others join with. It is empty if there is none.
    pub room: String,
    /// The round trip to the host, in milliseconds.
    pub ping_ms: u32,
    /// Why the last try or the last match failed. It is empty if it did not.
    pub error: String,
}

/// How far a machine has come in online play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnlineStage {
    /// The game cannot host or join, as no relay was named or the build lacks online play.
    #[default]
    Unavailable,
    /// The game can host or join.
    Offline,
    /// It is reaching the relay or the host.
    Connecting,
    /// The host is waiting for more players.
    Waiting,
    /// The match is under way.
    Playing,
    /// The host has gone silent, and is being called again.
    Reconnecting,
}

impl Online {
    /// How many letters and digits the code of a relay's room has.
    pub const CODE_LENGTH: usize = 8;

    /// In a match as this player, to test what a game draws.
    pub fn playing_as(player: Player) -> Self {
        Self { stage: OnlineStage::Playing, player: Some(player), ..Self::default() }
    }
}

impl Draw {
    /// This machine's seat, room and connection.
    pub fn online(&self) -> &Online {
        &self.online
    }
}

impl SceneOptions {
    /// Draws what a machine sees that stands so in online play.
    #[must_use]
    pub fn online(mut self, online: Online) -> Self {
        self.online = online;
        self
    }
}
