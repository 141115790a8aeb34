//! Tampers with a live match, in both directions, and feeds the same bytes to a relay's rooms.
//!
//! The input is a list of deeds: a tick to wait for, a kind, a place, a length, and that many bytes.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ratchet_fuzz::{replayer, zoo::Zoo};
use ratchet_relay::Rooms;
use ratchet_replay::__online::net::{Arrival, Connection, MemoryNetwork, Network, PeerId, SERVER};
use ratchet_replay::__online::{Guest, Host, Local, Part, Peer, Terms};
use ratchet_replay::Failure;
use ratchet_sim::{Game, Player, PlayerInput, Setup, Simulation};
use std::{cell::RefCell, rc::Rc, time::Duration};

const TICK: Duration = Duration::from_millis(17);
const TICKS: u8 = 16;

#[derive(Clone)]
struct Deed {
    tick: u8,
    is_toward_host: bool,
    kind: u8,
    place: usize,
    bytes: Vec<u8>,
}

fn deeds(mut data: &[u8]) -> Vec<Deed> {
    let mut deeds = Vec::new();
    while let [tick, kind, place, length, rest @ ..] = data {
        let bytes;
        (bytes, data) = rest.split_at(rest.len().min(usize::from(*length)));
        let (tick, is_toward_host, place) = (tick % TICKS, kind & 1 == 1, usize::from(*place));
        deeds.push(Deed { tick, is_toward_host, kind: kind >> 1 & 3, place, bytes: bytes.into() });
    }
    deeds
}

/// The guest's end of the line, and the deeds of this tick.
struct Tamperer(MemoryNetwork, Rc<RefCell<Vec<Deed>>>);

impl Tamperer {
    /// The packets that go in place of this one.
    fn tamper(&self, packet: &[u8], is_toward_host: bool) -> Vec<Vec<u8>> {
        let mut packets = vec![packet.to_vec()];
        for deed in self.1.borrow().iter().filter(|deed| deed.is_toward_host == is_toward_host) {
            let Deed { place, bytes, .. } = deed;
            let tail = packets[0].iter_mut().skip(*place);
            match deed.kind {
                0 => tail.zip(bytes).for_each(|(old, new)| *old = *new),
                1 => packets[0] = [&packet[..packet.len().min(*place)], bytes].concat(),
                2 => packets.push(bytes.clone()),
                // As a whole message, with one of the next numbers that the other end expects.
                _ => {
                    let length = (bytes.len() as u16 + 1) | 0x4000;
                    let head = [0, 63, 0, 0, 1, *place as u8 % 8];
                    packets.push([&head[..], &length.to_be_bytes(), &[0], bytes].concat());
                }
            }
        }
        packets
    }
}

impl Network for Tamperer {
    fn poll(&mut self, elapsed: Duration, arrivals: &mut Vec<Arrival>) {
        let mut honest = Vec::new();
        self.0.poll(elapsed, &mut honest);
        for arrival in honest {
            match arrival {
                Arrival::Packet(_, packet) => {
                    let packets = self.tamper(&packet, false).into_iter();
                    arrivals.extend(packets.map(|packet| Arrival::Packet(SERVER, packet)));
                }
                other => arrivals.push(other),
            }
        }
    }

    fn send(&mut self, peer: PeerId, packet: &[u8]) {
        self.tamper(packet, true)
            .iter()
            .for_each(|packet| self.0.send(peer, &packet[..packet.len().min(1300)]));
    }

    fn close(&mut self, peer: PeerId) {
        self.0.close(peer);
    }
}

/// The guest turns the wheel, and the host does nothing, whatever the guest sends.
struct Hands {
    is_host: bool,
}

impl Local for Hands {
    fn input(&mut self, shown: &Simulation, _: Player) -> Result<PlayerInput, Failure> {
        assert!(!self.is_host || shown.last_input()[Player::ONE] == PlayerInput::new());
        Ok(PlayerInput::new().with_wheel(i32::from(!self.is_host)))
    }
}

fuzz_target!(|data: &[u8]| {
    thread_local! {
        static REPLAYER: ratchet_replay::Replayer = {
            let name = Zoo::info().name;
            replayer().with_assets(name, replayer().read_assets(name).unwrap())
        };
    }
    let (replayer, deeds, due) = (REPLAYER.with(Clone::clone), deeds(data), Rc::default());
    let start = || replayer.start(Zoo::info().name, &Setup::new().players(2)).unwrap();
    let (server, terms) =
        (MemoryNetwork::server(), Terms { start_with: Some(1), ..Terms::default() });
    let line = Box::new(Tamperer(server.client(), Rc::clone(&due)));
    let mut host = Host::new(&replayer, start(), Box::new(server), terms.clone(), 0).unwrap();
    let mut guest = Guest::new(&replayer, start(), line, terms, Part::Guest, 1).unwrap();
    for tick in 0..TICKS {
        *due.borrow_mut() = deeds.iter().filter(|deed| deed.tick == tick).cloned().collect();
        host.advance(TICK, &mut Hands { is_host: true });
        guest.advance(TICK, &mut Hands { is_host: false });
    }

    let (mut rooms, mut connection, mut nowhere) =
        (Rooms::new(2), Connection::default(), MemoryNetwork::server());
    for Deed { tick, kind, bytes, .. } in deeds {
        match kind {
            0 => rooms.remove(tick.into(), &mut nowhere),
            _ => rooms.hear(tick.into(), [127, 0, 0, 1].into(), &bytes, &mut nowhere),
        }
        rooms.advance(TICK, &mut nowhere);
        connection.receive(&bytes);
        connection.next_message(1000);
        connection.flush(TICK, &mut nowhere, SERVER);
    }
});
