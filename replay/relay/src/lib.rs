//! Passes packets between the host and the guests of a room. It knows no game.
//!
//! Pages reach it by WebSocket, and the desktop by UDP. `docs/online.md` says how to run it. The
//! library serves the tests: it is not API, and may change in any release.

#![forbid(unsafe_code)]

mod rooms;
mod websockets;

pub use rooms::Rooms;

use ratchet_net::{Address, Arrival, Network, PeerId, UdpServer, origin_of};
use std::{io, net::SocketAddr, thread, time::Duration};
use websockets::WebSockets;

/// By UDP, and as many again by WebSocket.
const MOST_CONNECTIONS: usize = 512;

/// A relay that is listening.
pub struct Relay {
    sockets: Sockets,
    rooms: Rooms,
}

/// Both servers as one. Those who come by WebSocket have the odd numbers.
struct Sockets {
    udp: UdpServer,
    web: WebSockets,
}

impl Relay {
    /// Listens for WebSockets at `address`, and for UDP at `udp`, or else at the same place.
    pub fn bind(address: &Address, udp: Option<&Address>, most_rooms: usize) -> io::Result<Self> {
        let web = WebSockets::bind(address, MOST_CONNECTIONS)?;
        let same = || web.address()?.to_string().parse().map_err(io::Error::other);
        let udp = UdpServer::bind(&udp.cloned().map_or_else(same, Ok)?, MOST_CONNECTIONS)?;
        Ok(Self { sockets: Sockets { udp, web }, rooms: Rooms::new(most_rooms) })
    }

    /// Where it listens for WebSockets, and where for UDP.
    pub fn addresses(&self) -> io::Result<[SocketAddr; 2]> {
        Ok([self.sockets.web.address()?, self.sockets.udp.address()?])
    }

    /// Serves for as long as `goes_on` says.
    pub fn serve(&mut self, mut goes_on: impl FnMut() -> bool) {
        let (mut polled, mut arrivals) = (std::time::Instant::now(), Vec::new());
        while goes_on() {
            let elapsed = polled.elapsed();
            polled += elapsed;
            self.sockets.poll(elapsed, &mut arrivals);
            for arrival in arrivals.drain(..) {
                match arrival {
                    Arrival::Packet(peer, packet) => {
                        // One who has just hung up has no address, and may have had a last word.
                        let address = self.sockets.address_of(peer).unwrap_or([0; 4].into());
                        self.rooms.hear(peer, origin_of(address), &packet, &mut self.sockets);
                    }
                    Arrival::Closed(peer) => self.rooms.remove(peer, &mut self.sockets),
                    _ => {}
                }
            }
            self.rooms.advance(elapsed, &mut self.sockets);
            thread::sleep(Duration::from_millis(if self.rooms.is_empty() { 20 } else { 1 }));
        }
    }
}

impl Sockets {
    fn server_of(&mut self, peer: PeerId) -> &mut dyn Network {
        if peer % 2 == 1 { &mut self.web } else { &mut self.udp }
    }

    fn address_of(&self, peer: PeerId) -> Option<std::net::IpAddr> {
        match peer % 2 {
            1 => self.web.address_of(peer / 2),
            _ => self.udp.address_of(peer / 2).map(|address| address.ip()),
        }
    }
}

impl Network for Sockets {
    fn poll(&mut self, elapsed: Duration, arrivals: &mut Vec<Arrival>) {
        for parity in [0, 1] {
            let earlier = arrivals.len();
            self.server_of(parity).poll(elapsed, arrivals);
            for arrival in &mut arrivals[earlier..] {
                if let Arrival::Packet(peer, _) | Arrival::Closed(peer) = arrival {
                    *peer = *peer << 1 | parity;
                }
            }
        }
    }

    fn send(&mut self, peer: PeerId, packet: &[u8]) {
        self.server_of(peer).send(peer / 2, packet);
    }

    fn close(&mut self, peer: PeerId) {
        self.server_of(peer).close(peer / 2);
    }
}
