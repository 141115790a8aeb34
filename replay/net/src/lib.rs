//! Carries the packets of Ratchet's online play. It knows no game.
//!
//! ```text
//! Connection   whole messages, in order, beside packets that may be lost     renet
//! Impaired     lag and loss, on purpose
//! Relayed      one line to a relay, as a line to each member of a room
//! Udp*         a handshake, and a seal on each packet                        renetcode
//! ```
//!
//! `renet` and `renetcode` have no socket, clock or runtime of their own, so the same code runs
//! over UDP, in a page and in memory. `renet2` has WebSockets too, but by way of `tokio` on a
//! server and `wasm-bindgen` in a page, which Ratchet's pages do without.
//!
//! This package serves `ratchet-replay`, `ratchet-view` and `ratchet-relay`. It is not API for
//! games, and may change in any release.

#![forbid(unsafe_code)]

mod address;
mod budget;
mod connection;
mod impaired;
mod memory;
pub mod relay;
#[cfg(not(target_family = "wasm"))]
mod udp;

pub use address::{Address, origin_of};
pub use budget::Budget;
pub use connection::Connection;
pub use impaired::{Impaired, Impairment};
pub use memory::MemoryNetwork;
#[cfg(not(target_family = "wasm"))]
pub use udp::{UdpClient, UdpServer, random_bytes};

use std::time::Duration;

/// The most that a [`Network`] carries in one packet.
pub const MOST_PACKET_BYTES: usize = 1300;

/// How many connections a server takes from one [origin](origin_of).
pub const MOST_CONNECTIONS_AN_ORIGIN: usize = 32;

/// The other end of one connection. A server never gives a number twice.
pub type PeerId = u32;

/// What a client calls its one peer.
pub const SERVER: PeerId = 0;

/// What a [`Network`] has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// Packets can pass. Through a relay, this has the room's code.
    Opened(Option<String>),
    /// A server knows of a new peer by its first packet.
    Packet(PeerId, Vec<u8>),
    /// That connection is over. A client may dial again.
    Closed(PeerId),
    /// It is of no use to go on, for this reason.
    Failed(String),
}

/// A server or a client. It never blocks, and may lose, repeat and reorder packets.
pub trait Network {
    /// Lets time pass, and adds what has arrived.
    fn poll(&mut self, elapsed: Duration, arrivals: &mut Vec<Arrival>);

    /// Sends a packet, if that peer is connected.
    fn send(&mut self, peer: PeerId, packet: &[u8]);

    /// Ends a connection. Nothing more arrives from it.
    fn close(&mut self, peer: PeerId);

    /// Makes a client drop its connection and begin another.
    fn redial(&mut self) {}
}

impl Network for Box<dyn Network> {
    fn poll(&mut self, elapsed: Duration, arrivals: &mut Vec<Arrival>) {
        (**self).poll(elapsed, arrivals);
    }

    fn send(&mut self, peer: PeerId, packet: &[u8]) {
        (**self).send(peer, packet);
    }

    fn close(&mut self, peer: PeerId) {
        (**self).close(peer);
    }

    fn redial(&mut self) {
        (**self).redial();
    }
}

/// The part of `elapsed` that counts toward a timeout. While this program itself stood still, the
/// silence was not the other side's.
pub fn waited(elapsed: Duration) -> Duration {
    elapsed.min(Duration::from_millis(250))
}

/// Text from a stranger, made short and harmless to a terminal.
pub fn printable(text: &str) -> String {
    let harmless = |sign: char| if sign.is_control() && sign != '\n' { '?' } else { sign };
    text.chars().take(4000).map(harmless).collect()
}
