//! What part a machine is to take in a match, and how it reaches the others.

use super::{Guest, Host, Peer};
use crate::replayer::Replayer;
use ratchet_net::{Address, Impaired, Impairment, Network, relay::Relayed};
use ratchet_sim::{Error, ErrorKind, Simulation};

/// What a [`Peer`] is told.
#[derive(Clone, Debug)]
pub struct Terms {
    /// The least that a press waits. A guest on a slow line waits longer.
    pub delay_frames: u32,
    /// How far a guest may predict.
    pub window_frames: u32,
    /// For a host: how many steps the match has.
    pub frames: Option<u32>,
    /// For a host: how many players it waits for, if not for all.
    pub start_with: Option<u8>,
    /// The code that a guest must know.
    pub room: Option<String>,
    /// What a guest calls, to name in an error.
    pub address: String,
    /// Whether the game's invariants are checked.
    pub checks: bool,
}

impl Default for Terms {
    fn default() -> Self {
        let (frames, start_with, room, address) = Default::default();
        Self { delay_frames: 2, window_frames: 8, frames, start_with, room, address, checks: false }
    }
}

/// What a machine is in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// It orders the input, and is the first player.
    Host,
    /// It has a seat.
    Guest,
    /// It has none.
    Spectator,
}

/// How the machines reach each other.
#[derive(Clone, Debug)]
pub enum Route {
    /// At the host's address.
    Direct(Address),
    /// At a relay's.
    Relay(Address),
}

/// What a system lends to online play.
pub trait Sockets {
    /// Begins to call a host or a relay.
    fn dial(&mut self, address: &Address) -> Box<dyn Network>;

    /// Listens for guests.
    fn listen(&mut self, address: &Address) -> Result<Box<dyn Network>, Error>;

    /// A number that nobody can guess.
    fn secret(&mut self) -> u64;
}

/// A match that has yet to begin.
#[derive(Clone, Debug)]
pub struct Plan {
    /// This machine's part.
    pub part: Part,
    /// The way to the others.
    pub route: Route,
    /// What the peer is told.
    pub terms: Terms,
    /// What `--lag` and `--loss` ask for.
    pub impairment: Impairment,
}

impl Plan {
    /// How many seats a match has whose host does not say.
    pub fn usual_players(&self, info: &ratchet_sim::GameInfo) -> u8 {
        info.max_players.min(2)
    }

    /// Begins to connect. A host's match starts as `simulation` did, which must be at frame 0. A
    /// guest needs it only to know the game.
    pub fn begin(
        self,
        replayer: &Replayer,
        simulation: Simulation,
        sockets: &mut dyn Sockets,
    ) -> Result<Box<dyn Peer>, Error> {
        let Self { part, route, mut terms, impairment } = self;
        let (Route::Direct(address) | Route::Relay(address)) = &route;
        terms.address = address.to_string();
        let mut network: Box<dyn Network> = match (route, part, terms.room.clone()) {
            (Route::Direct(address), Part::Host, _) => sockets.listen(&address)?,
            (Route::Direct(address), ..) => sockets.dial(&address),
            (Route::Relay(at), Part::Host, room) => {
                Box::new(Relayed::host(sockets.dial(&at), room))
            }
            (Route::Relay(at), _, Some(room)) => Box::new(Relayed::guest(sockets.dial(&at), room)),
            (Route::Relay(_), ..) => {
                return Err(Error::new(ErrorKind::Usage, "a guest of a relay needs a room's code"));
            }
        };
        if impairment != Impairment::default() {
            network = Box::new(Impaired::new(network, impairment, sockets.secret()));
        }
        let secret = sockets.secret();
        Ok(match part {
            Part::Host => Box::new(Host::new(replayer, simulation, network, terms, secret)?),
            _ => Box::new(Guest::new(replayer, simulation, network, terms, part, secret)?),
        })
    }
}

/// The desktop's [`Sockets`].
#[cfg(not(target_family = "wasm"))]
#[derive(Debug, Default)]
pub struct Udp {
    /// Where it last began to listen.
    pub listening: Option<std::net::SocketAddr>,
}

#[cfg(not(target_family = "wasm"))]
impl Sockets for Udp {
    fn dial(&mut self, address: &Address) -> Box<dyn Network> {
        Box::new(ratchet_net::UdpClient::new(address))
    }

    fn listen(&mut self, address: &Address) -> Result<Box<dyn Network>, Error> {
        let server = ratchet_net::UdpServer::bind(address, super::host::MOST_VISITORS);
        let server = server.map_err(|cause| {
            Error::new(ErrorKind::Io, format!("cannot host at {address}: {cause}"))
                .with_help("name an address of this machine, or 0.0.0.0 for all, and a free port")
        })?;
        self.listening = server.address().ok();
        Ok(Box::new(server))
    }

    fn secret(&mut self) -> u64 {
        u64::from_le_bytes(ratchet_net::random_bytes())
    }
}
