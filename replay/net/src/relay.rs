//! What a relay and its clients say to each other, and the client's side of it.

use crate::{Arrival, Network, PeerId, SERVER, printable, waited};
use std::{collections::VecDeque, str, time::Duration};

/// Rises when a relay and a client of different versions would not understand each other.
pub const VERSION: u8 = 1;

const ASKING_INTERVAL: Duration = Duration::from_millis(200);
/// Once admitted, a client goes on asking, so that each side knows that the other is there.
const KEEPALIVE_INTERVAL: Duration = Duration::from_secs(1);
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
const REMEMBERED_GUESTS: usize = 64;

/// One packet between a relay and a client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal<'a> {
    /// Asks to be the host of a room, with a version and a code. With no code the relay makes one.
    Open(u8, &'a str),
    /// Asks to be a guest in a room.
    Join(u8, &'a str),
    /// The answer, with the room's code.
    Admitted(&'a str),
    /// The other answer, with the reason.
    Refused(&'a str),
    /// A packet to or from a guest. The relay never believes the number that a guest gives.
    Data(PeerId, &'a [u8]),
    /// That guest has gone, or the host wants it gone.
    Gone(PeerId),
}

impl<'a> Signal<'a> {
    /// Its bytes.
    pub fn encode(self) -> Vec<u8> {
        match self {
            Self::Open(version, code) => [&[0, version], code.as_bytes()].concat(),
            Self::Join(version, code) => [&[1, version], code.as_bytes()].concat(),
            Self::Admitted(code) => [&[2], code.as_bytes()].concat(),
            Self::Refused(reason) => [&[3], reason.as_bytes()].concat(),
            Self::Data(guest, packet) => [&[4][..], &guest.to_le_bytes(), packet].concat(),
            Self::Gone(guest) => [&[5][..], &guest.to_le_bytes()].concat(),
        }
    }

    /// Nothing, if the bytes are not a signal.
    pub fn decode(bytes: &'a [u8]) -> Option<Self> {
        let text = |bytes| str::from_utf8(bytes).ok();
        Some(match bytes {
            [0, version, code @ ..] => Self::Open(*version, text(code)?),
            [1, version, code @ ..] => Self::Join(*version, text(code)?),
            [2, code @ ..] => Self::Admitted(text(code)?),
            [3, reason @ ..] => Self::Refused(text(reason)?),
            [4, rest @ ..] => {
                let (guest, packet) = rest.split_first_chunk()?;
                Self::Data(PeerId::from_le_bytes(*guest), packet)
            }
            [5, guest @ ..] => Self::Gone(PeerId::from_le_bytes(guest.try_into().ok()?)),
            _ => return None,
        })
    }
}

/// A room's code as it is compared: in capitals, with no spaces or dashes.
pub fn room_code(typed: &str) -> Result<String, String> {
    let signs = typed.chars().filter(|&sign| sign != ' ' && sign != '-');
    let code: String = signs.map(|sign| sign.to_ascii_uppercase()).collect();
    if (4..=32).contains(&code.len()) && code.bytes().all(|sign| sign.is_ascii_alphanumeric()) {
        return Ok(code);
    }
    Err("a room's code is 4 to 32 letters and digits".to_owned())
}

/// A line to a relay, as the host's server or a guest's client.
pub struct Relayed<N> {
    line: N,
    is_host: bool,
    code: String,
    is_admitted: bool,
    /// Missing until the line is open.
    since_asking: Option<Duration>,
    silence: Duration,
    /// Guests that were closed. The relay may not have heard so yet.
    closed: VecDeque<PeerId>,
}

impl<N: Network> Relayed<N> {
    /// Opens a room. With no code, the relay makes one.
    pub fn host(line: N, code: Option<String>) -> Self {
        Self { is_host: true, ..Self::guest(line, code.unwrap_or_default()) }
    }

    /// Joins a room.
    pub fn guest(line: N, code: String) -> Self {
        let (is_host, is_admitted, since_asking, silence, closed) = Default::default();
        Self { line, is_host, code, is_admitted, since_asking, silence, closed }
    }

    fn say(&mut self, signal: Signal) {
        self.line.send(SERVER, &signal.encode());
    }

    fn hear(&mut self, signal: Signal) -> Option<Arrival> {
        self.silence = Duration::ZERO;
        match signal {
            Signal::Admitted(code) if !self.is_admitted => {
                (self.is_admitted, self.code) = (true, room_code(code).ok()?);
                Some(Arrival::Opened(Some(self.code.clone())))
            }
            Signal::Refused(reason) => Some(Arrival::Failed(printable(reason))),
            Signal::Data(_, packet) if !self.is_host => {
                Some(Arrival::Packet(SERVER, packet.into()))
            }
            Signal::Data(guest, _) if self.closed.contains(&guest) => {
                self.say(Signal::Gone(guest));
                None
            }
            Signal::Data(guest, packet) => Some(Arrival::Packet(guest, packet.into())),
            Signal::Gone(guest) if self.is_host => Some(Arrival::Closed(guest)),
            _ => None,
        }
    }

    fn ask_when_due(&mut self, elapsed: Duration) {
        let Some(since_asking) = &mut self.since_asking else { return };
        *since_asking += elapsed;
        if *since_asking >= if self.is_admitted { KEEPALIVE_INTERVAL } else { ASKING_INTERVAL } {
            *since_asking = Duration::ZERO;
            let request = if self.is_host { Signal::Open } else { Signal::Join };
            self.line.send(SERVER, &request(VERSION, &self.code).encode());
        }
    }
}

impl<N: Network> Network for Relayed<N> {
    fn poll(&mut self, elapsed: Duration, arrivals: &mut Vec<Arrival>) {
        self.silence += waited(elapsed);
        let mut heard = Vec::new();
        self.line.poll(elapsed, &mut heard);
        for arrival in heard {
            match arrival {
                Arrival::Opened(_) => self.since_asking = Some(ASKING_INTERVAL),
                Arrival::Packet(_, bytes) => {
                    arrivals.extend(Signal::decode(&bytes).and_then(|signal| self.hear(signal)));
                }
                // The room went with the line, so a host has nothing to dial again.
                Arrival::Closed(_) if self.is_host => {
                    let what = if self.is_admitted { "has hung up" } else { "cannot be reached" };
                    arrivals.push(Arrival::Failed(format!("the relay {what}")));
                }
                other => arrivals.push(other),
            }
        }
        self.ask_when_due(elapsed);
        if self.is_host && self.silence > LONGEST_SILENCE {
            arrivals.push(Arrival::Failed("the relay does not answer".to_owned()));
        }
    }

    fn send(&mut self, peer: PeerId, packet: &[u8]) {
        self.say(Signal::Data(peer, packet));
    }

    fn close(&mut self, peer: PeerId) {
        if !self.is_host {
            return self.line.close(SERVER);
        }
        self.closed.push_front(peer);
        self.closed.truncate(REMEMBERED_GUESTS);
        self.say(Signal::Gone(peer));
    }

    fn redial(&mut self) {
        (self.is_admitted, self.since_asking) = (false, None);
        self.line.redial();
    }
}
