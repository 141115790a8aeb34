//! The end that is called.

use super::{PROTOCOL_ID, receive_each};
use crate::{Address, Arrival, MOST_CONNECTIONS_AN_ORIGIN, Network, PeerId, origin_of, waited};
use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};
use std::{
    collections::{BTreeMap, VecDeque},
    io, mem,
    net::{SocketAddr, UdpSocket},
    time::Duration,
};

/// Past this, the oldest call that has not answered gives way.
const MOST_UNANSWERED: usize = 64;
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
/// The first byte of a request to connect.
const REQUEST: u8 = 0;

/// Takes calls from [`UdpClient`](super::UdpClient)s.
pub struct UdpServer {
    socket: UdpSocket,
    callers: Callers,
    is_announced: bool,
}

struct Callers {
    most: usize,
    unanswered: VecDeque<Caller>,
    connected: BTreeMap<PeerId, Caller>,
    ids: BTreeMap<SocketAddr, PeerId>,
    last_id: PeerId,
}

/// Each has a netcode server to itself. A shared one would keep an unanswered call for as long as
/// the caller likes, and take no more once it has 4,096.
struct Caller {
    address: SocketAddr,
    netcode: Box<NetcodeServer>,
    silence: Duration,
}

impl Caller {
    fn new(address: SocketAddr) -> Self {
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: 1,
            protocol_id: PROTOCOL_ID,
            public_addresses: Vec::new(),
            authentication: ServerAuthentication::Unsecure,
        });
        Self { address, netcode: netcode.into(), silence: Duration::ZERO }
    }

    fn client_id(&self) -> u64 {
        self.netcode.clients_id_iter().next().unwrap_or_default()
    }
}

impl UdpServer {
    /// Listens, for at most `most_connections` at a time.
    pub fn bind(address: &Address, most_connections: usize) -> io::Result<Self> {
        let socket = UdpSocket::bind(address.resolve()?)?;
        socket.set_nonblocking(true)?;
        let (unanswered, connected, ids, last_id) = Default::default();
        let callers = Callers { most: most_connections, unanswered, connected, ids, last_id };
        Ok(Self { socket, callers, is_announced: false })
    }

    /// Where it listens, with the port that the system chose for port 0.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// Where a peer is.
    pub fn address_of(&self, peer: PeerId) -> Option<SocketAddr> {
        self.callers.connected.get(&peer).map(|caller| caller.address)
    }
}

impl Callers {
    fn hear(&mut self, from: SocketAddr, packet: &mut [u8], socket: &UdpSocket) -> Option<Arrival> {
        let Some(&id) = self.ids.get(&from) else {
            self.greet(from, packet, socket);
            return None;
        };
        let caller = self.connected.get_mut(&id)?;
        match caller.netcode.process_packet(from, packet) {
            ServerResult::Payload { payload, .. } => {
                caller.silence = Duration::ZERO;
                Some(Arrival::Packet(id, payload.into()))
            }
            ServerResult::ClientDisconnected { .. } => self.remove(id).map(|_| Arrival::Closed(id)),
            _ => None,
        }
    }

    fn greet(&mut self, from: SocketAddr, packet: &mut [u8], socket: &UdpSocket) {
        let known = self.unanswered.iter().position(|caller| caller.address == from);
        let mut caller = match known.and_then(|place| self.unanswered.remove(place)) {
            Some(caller) => caller,
            None if packet.first() == Some(&REQUEST) => Caller::new(from),
            None => return,
        };
        // With no room, netcode answers that the call is denied.
        caller.netcode.set_max_clients(self.has_room_for(from).into());
        match caller.netcode.process_packet(from, packet) {
            ServerResult::ClientConnected { payload, .. } if self.has_room_for(from) => {
                let _ = socket.send_to(payload, from);
                self.last_id = self.last_id.wrapping_add(1);
                self.ids.insert(from, self.last_id);
                self.connected.insert(self.last_id, caller);
                return;
            }
            ServerResult::PacketToSend { payload, .. } => _ = socket.send_to(payload, from),
            ServerResult::None if known.is_some() => {}
            _ => return,
        }
        self.unanswered.push_front(caller);
        self.unanswered.truncate(MOST_UNANSWERED);
    }

    fn has_room_for(&self, address: SocketAddr) -> bool {
        let alike = self.ids.keys().filter(|it| origin_of(it.ip()) == origin_of(address.ip()));
        self.ids.len() < self.most && alike.count() < MOST_CONNECTIONS_AN_ORIGIN
    }

    fn remove(&mut self, id: PeerId) -> Option<Caller> {
        self.connected.remove(&id).inspect(|caller| _ = self.ids.remove(&caller.address))
    }
}

impl Network for UdpServer {
    fn poll(&mut self, elapsed: Duration, arrivals: &mut Vec<Arrival>) {
        let Self { socket, callers, is_announced } = self;
        if !mem::replace(is_announced, true) {
            arrivals.push(Arrival::Opened(None));
        }
        receive_each(socket, |from, packet| arrivals.extend(callers.hear(from, packet, socket)));

        let mut gone = Vec::new();
        for (&id, caller) in &mut callers.connected {
            caller.silence += waited(elapsed);
            caller.netcode.update(waited(elapsed));
            match caller.netcode.update_client(caller.client_id()) {
                _ if caller.silence > LONGEST_SILENCE => gone.push(id),
                ServerResult::PacketToSend { payload, addr } => _ = socket.send_to(payload, addr),
                ServerResult::ClientDisconnected { .. } => gone.push(id),
                _ => {}
            }
        }
        for id in gone {
            self.close(id);
            arrivals.push(Arrival::Closed(id));
        }
    }

    fn send(&mut self, peer: PeerId, packet: &[u8]) {
        if let Some(caller) = self.callers.connected.get_mut(&peer)
            && let Ok((to, sealed)) =
                caller.netcode.generate_payload_packet(caller.client_id(), packet)
        {
            let _ = self.socket.send_to(sealed, to);
        }
    }

    fn close(&mut self, peer: PeerId) {
        if let Some(mut caller) = self.callers.remove(peer)
            && let ServerResult::ClientDisconnected { payload: Some(goodbye), addr, .. } =
                caller.netcode.disconnect(caller.client_id())
        {
            let _ = self.socket.send_to(goodbye, addr);
        }
    }
}
