//! The end that calls.

use super::{PROTOCOL_ID, receive_each};
use crate::{Address, Arrival, Network, PeerId, SERVER, waited};
use renetcode::{ClientAuthentication, NetcodeClient};
use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    thread::{self, JoinHandle},
    time::Duration,
};

/// A goodbye is never answered, so it is said this often.
const GOODBYES: usize = 3;

/// Calls a [`UdpServer`](super::UdpServer).
pub struct UdpClient {
    name: Address,
    /// Looking a name up can take seconds.
    lookup: Option<JoinHandle<io::Result<SocketAddr>>>,
    server: Option<SocketAddr>,
    wants_call: bool,
    call: Option<Box<Call>>,
}

struct Call {
    socket: UdpSocket,
    netcode: NetcodeClient,
    is_open: bool,
}

impl UdpClient {
    /// Begins to call. Whatever goes wrong is told by a later poll.
    pub fn new(address: &Address) -> Self {
        let name = address.clone();
        let lookup = Some(thread::spawn(move || name.resolve()));
        Self { name: address.clone(), lookup, server: None, wants_call: true, call: None }
    }

    fn dial_if_wanted(&mut self) -> io::Result<()> {
        if let Some(lookup) = self.lookup.take_if(|lookup| lookup.is_finished()) {
            self.server = Some(lookup.join().unwrap_or(Err(io::ErrorKind::Other.into()))?);
        }
        if let Some(server) = self.server.filter(|_| self.wants_call) {
            self.wants_call = false;
            self.call = Some(Call::new(server)?.into());
        }
        Ok(())
    }
}

impl Call {
    fn new(server_addr: SocketAddr) -> io::Result<Self> {
        let own: IpAddr = match server_addr.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => ip.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket = UdpSocket::bind((own, 0))?;
        socket.connect(server_addr)?;
        socket.set_nonblocking(true)?;
        let (protocol_id, client_id, user_data) = (PROTOCOL_ID, 0, None);
        let token =
            ClientAuthentication::Unsecure { protocol_id, client_id, server_addr, user_data };
        // Both ends count from 0 when the call begins, so their clocks need not agree.
        let netcode = NetcodeClient::new(Duration::ZERO, token).map_err(io::Error::other)?;
        Ok(Self { socket, netcode, is_open: false })
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        if self.netcode.is_connected()
            && let Ok((_, goodbye)) = self.netcode.disconnect()
        {
            (0..GOODBYES).for_each(|_| _ = self.socket.send(goodbye));
        }
    }
}

impl Network for UdpClient {
    fn poll(&mut self, elapsed: Duration, arrivals: &mut Vec<Arrival>) {
        if let Err(cause) = self.dial_if_wanted() {
            arrivals.push(Arrival::Failed(format!("cannot call {}: {cause}", self.name)));
        }
        let Some(Call { socket, netcode, is_open }) = self.call.as_deref_mut() else { return };
        receive_each(socket, |_, packet| {
            let payload = netcode.process_packet(packet);
            if netcode.is_connected() && !std::mem::replace(is_open, true) {
                arrivals.push(Arrival::Opened(None));
            }
            arrivals.extend(payload.map(|payload| Arrival::Packet(SERVER, payload.into())));
        });
        if let Some((packet, _)) = netcode.update(waited(elapsed)) {
            let _ = socket.send(packet);
        }
        if netcode.is_disconnected() {
            self.call = None;
            arrivals.push(Arrival::Closed(SERVER));
        }
    }

    fn send(&mut self, _: PeerId, packet: &[u8]) {
        if let Some(call) = &mut self.call
            && let Ok((_, sealed)) = call.netcode.generate_payload_packet(packet)
        {
            // What cannot be sent is lost, as it may be anywhere on the way.
            let _ = call.socket.send(sealed);
        }
    }

    fn close(&mut self, _: PeerId) {
        (self.call, self.wants_call) = (None, false);
    }

    fn redial(&mut self) {
        (self.call, self.wants_call) = (None, true);
    }
}
