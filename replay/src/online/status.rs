//! How a peer stands.

use crate::failure::Failure;
use ratchet_sim::{Error, ErrorKind, OnlineStage, Player};

/// How a [`Peer`](super::Peer) stands.
#[derive(Clone, Debug, Default)]
pub struct Status {
    /// How far it had come when it last moved on.
    pub stage: OnlineStage,
    /// Whether it has the match's state, and so has begun its recording.
    pub has_entered: bool,
    /// Its seat.
    pub player: Option<Player>,
    /// The code that others join with, or nothing.
    pub room: String,
    /// Its own round trip to the host.
    pub ping_ms: u16,
    /// By seat: the round trip of whoever is in it.
    pub pings_ms: [Option<u16>; 8],
    /// How many watch.
    pub spectators: u8,
    /// How many of the frames that are shown are predicted.
    pub depth_frames: u32,
    /// How long a press waits before it shows.
    pub delay_frames: u32,
    /// How far the clock is from the frame shown to the next, from 0 to 1.
    pub blend: f32,
    /// How often it has gone back.
    pub rollbacks: u32,
    /// How long the picture has stood still because the window was full.
    pub stalled_frames: f64,
    /// Why it has stopped stepping. Until it is done, a desync may still replace this.
    pub ending: Option<Ending>,
    /// Whether it has nothing more to say.
    pub is_done: bool,
}

impl Status {
    /// Who has come and gone since it stood as `before`, in words.
    pub fn comings_since(&self, before: &Self) -> impl Iterator<Item = String> {
        let seats = Player::all().zip(before.pings_ms.iter().zip(&self.pings_ms));
        let others =
            seats.filter(|(player, _)| Some(*player) != self.player && self.ending.is_none());
        others.filter_map(|(player, pings)| match pings {
            (None, Some(_)) => Some(format!("{player} has joined")),
            (Some(_), None) => Some(format!("{player} has left")),
            _ => None,
        })
    }
}

/// Why a match is over for one machine.
#[derive(Clone, Debug)]
pub enum Ending {
    /// It ran its frames, or the game quit.
    Finished,
    /// This machine left.
    Left,
    /// The host left.
    HostLeft,
    /// It was refused, or lost its connection.
    Broken(Error),
    /// The game failed, or two machines differ.
    Failed(Failure),
}

impl Ending {
    pub(super) fn broken(message: impl Into<String>) -> Self {
        Self::Broken(Error::new(ErrorKind::Io, message))
    }

    /// What went wrong, if anything did.
    pub fn error(&self) -> Option<Error> {
        match self {
            Self::Broken(error) => Some(error.clone()),
            Self::Failed(failure) => Some(failure.clone().into()),
            _ => None,
        }
    }
}
