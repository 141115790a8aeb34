//! The server that pages connect to. Each binary message is one packet.

use ratchet_net::{
    Address, Arrival, MOST_CONNECTIONS_AN_ORIGIN, MOST_PACKET_BYTES, Network, PeerId, origin_of,
    waited,
};
use std::{
    cell::Cell,
    collections::{BTreeMap, VecDeque},
    io,
    net::{IpAddr, SocketAddr, TcpListener, TcpStream},
    rc::Rc,
    time::Duration,
};
use tungstenite::{
    Error, HandshakeError, Message, ServerHandshake, WebSocket,
    handshake::{
        MidHandshake,
        server::{Callback, ErrorResponse, Request, Response},
    },
    protocol::WebSocketConfig,
};

/// Past this, the oldest handshake gives way.
const MOST_HANDSHAKES: usize = 64;
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
/// Past this, packets to a slow reader are dropped.
const MOST_UNSENT_BYTES: usize = 256 << 10;
const MOST_READS_A_POLL: usize = 256;

type Handshake = ServerHandshake<TcpStream, Origin>;

pub(crate) struct WebSockets {
    listener: TcpListener,
    most: usize,
    handshakes: VecDeque<(MidHandshake<Handshake>, Origin, Duration)>,
    pages: BTreeMap<PeerId, Page>,
    last_id: PeerId,
}

struct Page {
    socket: WebSocket<TcpStream>,
    origin: IpAddr,
    silence: Duration,
}

/// Where a page is. A proxy on this machine is believed, and nobody else.
#[derive(Clone)]
struct Origin(Rc<Cell<IpAddr>>);

impl Callback for Origin {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let last = request.headers().get_all("x-forwarded-for").into_iter().next_back();
        let named = last.and_then(|it| it.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        if let Some(named) = named.filter(|_| self.0.get().to_canonical().is_loopback()) {
            self.0.set(named);
        }
        Ok(response)
    }
}

impl WebSockets {
    pub(crate) fn bind(address: &Address, most: usize) -> io::Result<Self> {
        let listener = TcpListener::bind(address.resolve()?)?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, most, handshakes: VecDeque::new(), pages: BTreeMap::new(), last_id: 0 })
    }

    pub(crate) fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    pub(crate) fn address_of(&self, peer: PeerId) -> Option<IpAddr> {
        self.pages.get(&peer).map(|page| page.origin)
    }

    fn accept(&mut self) -> io::Result<()> {
        let (stream, address) = self.listener.accept()?;
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default()
            .read_buffer_size(4096)
            .write_buffer_size(0)
            .max_write_buffer_size(MOST_UNSENT_BYTES)
            .max_frame_size(Some(MOST_PACKET_BYTES))
            .max_message_size(Some(MOST_PACKET_BYTES));
        let origin = Origin(Rc::new(address.ip().into()));
        let handshake = ServerHandshake::start(stream, origin.clone(), Some(config));
        self.handshakes.push_front((handshake, origin, Duration::ZERO));
        self.handshakes.truncate(MOST_HANDSHAKES);
        Ok(())
    }

    fn shake_hands(&mut self, elapsed: Duration) {
        for (handshake, origin, age) in std::mem::take(&mut self.handshakes) {
            match handshake.handshake() {
                Ok(socket) => self.add(socket, origin_of(origin.0.get())),
                Err(HandshakeError::Interrupted(rest)) if age < LONGEST_SILENCE => {
                    self.handshakes.push_back((rest, origin, age + waited(elapsed)));
                }
                Err(_) => {}
            }
        }
    }

    fn add(&mut self, socket: WebSocket<TcpStream>, origin: IpAddr) {
        let alike = self.pages.values().filter(|page| page.origin == origin).count();
        if self.pages.len() < self.most && alike < MOST_CONNECTIONS_AN_ORIGIN {
            self.last_id = self.last_id.wrapping_add(1);
            self.pages.insert(self.last_id, Page { socket, origin, silence: Duration::ZERO });
        }
    }
}

impl Page {
    /// False once it is over.
    fn read(&mut self, id: PeerId, arrivals: &mut Vec<Arrival>) -> bool {
        // What did not fit earlier. A failure shows in the reading.
        let _ = self.socket.flush();
        for _ in 0..MOST_READS_A_POLL {
            match self.socket.read() {
                Ok(Message::Binary(packet)) => {
                    self.silence = Duration::ZERO;
                    arrivals.push(Arrival::Packet(id, packet.into()));
                }
                Ok(Message::Ping(_) | Message::Pong(_)) => {}
                Err(Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => break,
                _ => return false,
            }
        }
        self.silence < LONGEST_SILENCE
    }
}

impl Network for WebSockets {
    fn poll(&mut self, elapsed: Duration, arrivals: &mut Vec<Arrival>) {
        let _ = (0..MOST_HANDSHAKES).try_for_each(|_| self.accept());
        self.shake_hands(elapsed);
        self.pages.retain(|&id, page| {
            page.silence += waited(elapsed);
            let goes_on = page.read(id, arrivals);
            arrivals.extend((!goes_on).then_some(Arrival::Closed(id)));
            goes_on
        });
    }

    fn send(&mut self, peer: PeerId, packet: &[u8]) {
        if let Some(page) = self.pages.get_mut(&peer) {
            let _ = page.socket.send(Message::binary(packet.to_vec()));
        }
    }

    fn close(&mut self, peer: PeerId) {
        if let Some(mut page) = self.pages.remove(&peer) {
            let _ = page.socket.close(None);
        }
    }
}
