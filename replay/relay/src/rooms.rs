//! Who is in which room, and where each packet goes. It has no socket and no clock.

use ratchet_net::{
    Budget, MOST_PACKET_BYTES, Network, PeerId, random_bytes,
    relay::{Signal, VERSION, room_code},
    waited,
};
use std::{collections::BTreeMap, net::IpAddr, time::Duration};

const MOST_GUESTS: usize = 31;
const GUEST_PACKETS_A_SECOND: u32 = 1_000;
const HOST_PACKETS_A_SECOND: u32 = 10_000;
/// It is this that makes codes hard to guess.
const REQUESTS_A_MINUTE: u32 = 60;
const MOST_ORIGINS: usize = 65_536;
/// One who is refused stays this long, in case the refusal is lost.
const REFUSAL_TIME: Duration = Duration::from_secs(2);
/// With none that looks like another.
const CODE_SIGNS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 8;

/// All the rooms of a relay.
pub struct Rooms {
    most_rooms: usize,
    hosts: BTreeMap<String, PeerId>,
    members: BTreeMap<PeerId, Member>,
    requests: BTreeMap<IpAddr, Budget>,
    since_refill: Duration,
}

struct Member {
    role: Role,
    packets: Budget,
}

enum Role {
    Host { code: String },
    Guest { code: String, host: PeerId },
    Refused { reason: String, since: Duration },
}

impl Role {
    fn refused(reason: impl Into<String>) -> Self {
        Self::Refused { reason: reason.into(), since: Duration::ZERO }
    }

    fn answer(&self) -> Vec<u8> {
        match self {
            Self::Host { code } | Self::Guest { code, .. } => Signal::Admitted(code).encode(),
            Self::Refused { reason, .. } => Signal::Refused(reason).encode(),
        }
    }

    fn is_guest_of(&self, peer: PeerId) -> bool {
        matches!(self, Self::Guest { host, .. } if *host == peer)
    }
}

impl Rooms {
    /// No rooms yet.
    pub fn new(most_rooms: usize) -> Self {
        let (hosts, members, requests, since_refill) = Default::default();
        Self { most_rooms, hosts, members, requests, since_refill }
    }

    /// Whether nobody is connected.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Takes one packet.
    pub fn hear(&mut self, from: PeerId, origin: IpAddr, packet: &[u8], out: &mut dyn Network) {
        let signal = Signal::decode(packet).filter(|_| packet.len() <= MOST_PACKET_BYTES);
        let Some(member) = self.members.get_mut(&from) else {
            let role = self.admit(from, origin, signal).unwrap_or_else(Role::refused);
            let is_host = matches!(role, Role::Host { .. });
            let rate = if is_host { HOST_PACKETS_A_SECOND } else { GUEST_PACKETS_A_SECOND };
            out.send(from, &role.answer());
            let packets = Budget::new(rate, Duration::from_secs(1));
            self.members.insert(from, Member { role, packets });
            return;
        };
        if !member.packets.spend() {
            return;
        }
        let is_own = |guest| self.members.get(&guest).is_some_and(|it| it.role.is_guest_of(from));
        match (&self.members[&from].role, signal) {
            (role @ Role::Refused { .. }, _)
            | (role, Some(Signal::Open(..) | Signal::Join(..))) => {
                out.send(from, &role.answer());
            }
            (Role::Guest { host, .. }, Some(Signal::Data(_, data))) => {
                out.send(*host, &Signal::Data(from, data).encode());
            }
            (_, Some(Signal::Data(guest, _))) if is_own(guest) => out.send(guest, packet),
            (_, Some(Signal::Gone(guest))) if is_own(guest) => {
                self.members.remove(&guest);
                out.close(guest);
            }
            _ => {}
        }
    }

    fn admit(
        &mut self,
        from: PeerId,
        origin: IpAddr,
        first: Option<Signal>,
    ) -> Result<Role, String> {
        let is_known = self.requests.len() < MOST_ORIGINS || self.requests.contains_key(&origin);
        let fresh = || Budget::new(REQUESTS_A_MINUTE, Duration::from_secs(60));
        if !is_known || !self.requests.entry(origin).or_insert_with(fresh).spend() {
            return Err("the relay has had too many requests from here: wait a minute".into());
        }
        match first {
            Some(Signal::Open(VERSION, code)) => self.open(from, code),
            Some(Signal::Join(VERSION, code)) => self.join(room_code(code)?),
            Some(Signal::Open(other, _) | Signal::Join(other, _)) => {
                Err(format!("the relay speaks version {VERSION}, and this program {other}"))
            }
            _ => Err("this is a relay, which needs a room's code".into()),
        }
    }

    fn open(&mut self, host: PeerId, wanted: &str) -> Result<Role, String> {
        if self.hosts.len() >= self.most_rooms {
            return Err("the relay has no room free".into());
        }
        let sign = |byte: &u8| char::from(CODE_SIGNS[usize::from(*byte) % CODE_SIGNS.len()]);
        let code = match wanted {
            "" => random_bytes::<CODE_LENGTH>().iter().map(sign).collect(),
            _ => room_code(wanted)?,
        };
        if self.hosts.contains_key(&code) {
            return Err(format!("the room {code} has a host already"));
        }
        self.hosts.insert(code.clone(), host);
        Ok(Role::Host { code })
    }

    fn join(&self, code: String) -> Result<Role, String> {
        let &host = self.hosts.get(&code).ok_or_else(|| format!("there is no room {code}"))?;
        if self.members.values().filter(|it| it.role.is_guest_of(host)).count() >= MOST_GUESTS {
            return Err(format!("the room {code} is full"));
        }
        Ok(Role::Guest { code, host })
    }

    /// For a connection that has ended. A room ends with its host.
    pub fn remove(&mut self, peer: PeerId, out: &mut dyn Network) {
        match self.members.remove(&peer).map(|member| member.role) {
            Some(Role::Guest { host, .. }) => out.send(host, &Signal::Gone(peer).encode()),
            Some(Role::Host { code }) => {
                self.hosts.remove(&code);
                for (&guest, member) in &mut self.members {
                    if member.role.is_guest_of(peer) {
                        member.role = Role::refused("the host has gone");
                        out.send(guest, &member.role.answer());
                    }
                }
            }
            _ => {}
        }
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration, out: &mut dyn Network) {
        self.since_refill += elapsed;
        if self.since_refill >= Duration::from_secs(1) {
            let rested = std::mem::take(&mut self.since_refill);
            self.requests.retain(|_, budget| !budget.refill(rested));
        }
        self.members.retain(|&peer, member| {
            member.packets.refill(elapsed);
            let Role::Refused { since, .. } = &mut member.role else { return true };
            *since += waited(elapsed);
            if *since >= REFUSAL_TIME {
                out.close(peer);
            }
            *since < REFUSAL_TIME
        });
    }
}
