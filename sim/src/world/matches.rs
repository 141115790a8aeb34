//! What a game's own menu can ask of online play.

use super::{Event, World};
use crate::{Player, Setup};

/// What a game asks of online play. Only a live viewer carries it out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatchRequest {
    /// See [`World::host_match`].
    Host(Setup),
    /// See [`World::join_match`].
    Join(String),
    /// See [`World::spectate_match`].
    Spectate(String),
    /// See [`World::leave_match`].
    Leave(Player),
}

/// This run goes on while the viewer connects, and [`Draw::online`](crate::Draw::online) tells how
/// that stands. The match is then a new run. When it is over, the game starts afresh.
impl World {
    /// Asks the relay for a room, and starts a match of this setup in it. The host is the first
    /// player, and the others are [absent](crate::PlayerInput::is_present) until they join.
    pub fn host_match(&mut self, setup: Setup) {
        self.ask_of_match(MatchRequest::Host(setup));
    }

    /// Asks for a seat in the room with this code. Letter case, spaces and dashes do not count.
    pub fn join_match(&mut self, code: &str) {
        self.ask_of_match(MatchRequest::Join(code.to_owned()));
    }

    /// As [`join_match`](Self::join_match), with no seat.
    pub fn spectate_match(&mut self, code: &str) {
        self.ask_of_match(MatchRequest::Spectate(code.to_owned()));
    }

    /// Takes this player's machine out of the match. For the host, that ends it. Outside a match,
    /// it gives up connecting to one.
    pub fn leave_match(&mut self, player: Player) {
        self.ask_of_match(MatchRequest::Leave(player));
    }

    fn ask_of_match(&mut self, request: MatchRequest) {
        self.queue.events.push(Event::Match(request));
    }
}
