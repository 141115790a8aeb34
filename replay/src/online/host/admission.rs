//! Who may come in, and to which seat.

use super::{Host, Seat, visitor::Role};
use crate::{
    format::{Header, encode_state},
    guard,
    online::{
        Ledger,
        wire::{Entry, Hello, Message, PROTOCOL, check_state_size, decode, encode_step},
    },
};
use ratchet_net::{Budget, PeerId};
use ratchet_sim::{InputFrame, Player};
use std::{collections::BTreeSet, fmt::Display, time::Duration};

const MOST_SPECTATORS: u8 = 16;
/// Each may cost a save of the whole state.
const ADMISSIONS_IN_TEN_SECONDS: u32 = 40;
/// A guest that has been silent for this long may have crashed, and be the one who is calling.
const SUSPECT_SILENCE: Duration = Duration::from_millis(300);
const MOST_NAMES_SHOWN: usize = 10;

pub(super) struct Door {
    /// How the match started.
    header: Header,
    /// Tells this match from the next one at the same address.
    match_id: u64,
    pub admissions: Budget,
}

impl Door {
    pub fn new(ledger: &Ledger, match_id: u64) -> Self {
        let admissions = Budget::new(ADMISSIONS_IN_TEN_SECONDS, Duration::from_secs(10));
        Self { header: ledger.header(), match_id, admissions }
    }
}

enum Answer {
    Seat(Option<Player>),
    NotYet,
}

impl Host {
    /// Answers a stranger's greeting, if there is one and the answer is known.
    pub(super) fn consider(&mut self, peer: PeerId) {
        let role = self.visitors.get_mut(&peer).map(|visitor| &mut visitor.role);
        let Some(Role::Stranger(greeting)) = role.filter(|_| self.status.has_entered) else {
            return;
        };
        let Some(greeting) = greeting.take() else { return };
        let answered =
            self.read(&greeting).and_then(|hello| match self.seat_for(peer, &hello)? {
                Answer::Seat(seat) => self.welcome(peer, &hello, seat).map(|()| true),
                Answer::NotYet => Ok(false),
            });
        match (answered, self.visitors.get_mut(&peer)) {
            (Ok(false), Some(visitor)) => visitor.role = Role::Stranger(Some(greeting)),
            (Err(reason), _) => self.refuse(peer, &reason),
            _ => {}
        }
    }

    pub(super) fn refuse(&mut self, peer: PeerId, reason: &str) {
        self.unseat(peer);
        if let Some(visitor) = self.visitors.get_mut(&peer) {
            (visitor.role, visitor.age) = (Role::Refused, Duration::ZERO);
            visitor.send(&Message::Refusal(reason));
        }
    }

    fn read<'a>(&self, greeting: &'a [u8]) -> Result<Hello<'a>, String> {
        let unreadable = || "the host cannot read the greeting".to_owned();
        let Some(Message::Greeting(protocol, hello)) = decode(greeting) else {
            return Err(unreadable());
        };
        same("protocol", PROTOCOL, protocol)?;
        let hello: Hello = decode(hello).ok_or_else(unreadable)?;
        if !self.status.room.is_empty() && hello.room != self.status.room {
            return Err("that is not the room's code".into());
        }
        compare(&self.door.header, &Header::decode(0, hello.header).map_err(|_| unreadable())?)?;
        match hello.resumes {
            _ if self.status.ending.is_some() => Err("the match is over".into()),
            Some((id, _)) if id != self.door.match_id => {
                Err("the host has begun another match".into())
            }
            Some((_, frame))
                if !(self.history.first_frame()..=self.ledger.frame()).contains(&frame) =>
            {
                Err("this machine was away too long to go on: join again".into())
            }
            _ => Ok(hello),
        }
    }

    fn seat_for(&mut self, peer: PeerId, hello: &Hello) -> Result<Answer, String> {
        let is_same =
            |role: &Role| matches!(role, Role::Guest { secret, .. } if *secret == hello.secret);
        if let Some((&older, _)) = self.visitors.iter().find(|(_, visitor)| is_same(&visitor.role))
        {
            self.remove(older);
        }
        self.count_heads();
        if !hello.wants_seat {
            let has_room = self.status.spectators < MOST_SPECTATORS;
            let full = || format!("the match has {MOST_SPECTATORS} spectators already");
            return has_room.then_some(Answer::Seat(None)).ok_or_else(full);
        }
        let free = |is_wanted: &dyn Fn(&Seat) -> bool| {
            let mut seats = Player::all().zip(&self.seats).skip(1);
            seats.find(|(_, seat)| seat.peer.is_none() && is_wanted(seat)).map(|(player, _)| player)
        };
        let own = free(&|seat| seat.holder == Some(hello.secret));
        if hello.resumes.is_some() && own.is_none() {
            return Err("another player has taken the seat".into());
        }
        // One that was never used comes first, as the others' players may be calling again.
        if let Some(player) = own.or(free(&|seat| seat.holder.is_none())).or(free(&|_| true)) {
            return Ok(Answer::Seat(Some(player)));
        }
        let mut seated = self.visitors.values().filter(|visitor| visitor.seat().is_some());
        let is_new = self.visitors.get(&peer).is_some_and(|it| it.age <= SUSPECT_SILENCE);
        if is_new || seated.any(|guest| guest.silence >= SUSPECT_SILENCE) {
            return Ok(Answer::NotYet);
        }
        Err(format!("every seat of the {} is taken, but a spectator needs none", self.seats.len()))
    }

    fn welcome(&mut self, peer: PeerId, hello: &Hello, seat: Option<Player>) -> Result<(), String> {
        if !self.door.admissions.spend() {
            return Err("too many are joining at once: try again".into());
        }
        let Ledger { simulation, input, hash, .. } = &self.ledger;
        let state = hello.resumes.is_none().then(|| {
            let state = encode_state(&guard::save(simulation)?);
            check_state_size(&state).map(|()| state)
        });
        let state = state.transpose().map_err(|error| error.to_string())?;
        let (header, stored) = (&self.door.header.encode(), &self.door.header.stored.to_bytes());
        let last_step = &encode_step(&InputFrame::default(), input, *hash);
        let entry = state.as_ref().map(|state| Entry { header, stored, state, last_step });

        let Some(visitor) = self.visitors.get_mut(&peer) else { return Ok(()) };
        let frame = hello.resumes.map_or(simulation.frame(), |(_, frame)| frame);
        visitor.role = Role::Guest { secret: hello.secret, seat, has_diverged: false };
        (visitor.confirmed_frame, visitor.heard_frame) = (frame, frame);
        visitor.send(&Message::Welcome { match_id: self.door.match_id, seat, entry });
        if let Some(seat) = seat.map(|player| &mut self.seats[player.index()]) {
            (seat.holder, seat.peer) = (Some(hello.secret), Some(peer));
        }
        Ok(())
    }
}

fn same<T: PartialEq + Display>(what: &str, hosts: T, guests: T) -> Result<(), String> {
    let differs = || format!("the host's {what} is {hosts}, and this program's is {guests}");
    (hosts == guests).then_some(()).ok_or_else(differs)
}

/// The programs themselves are never compared, or a page could not play the desktop.
fn compare(host: &Header, guest: &Header) -> Result<(), String> {
    same("game", &host.game, &guest.game)?;
    same("version of the engine's rules", host.engine_rules_version, guest.engine_rules_version)?;
    same("version of the game's rules", host.rules_version, guest.rules_version)?;
    same("tick rate", host.tick_rate, guest.tick_rate)?;
    let actions = |header: &Header| {
        header.actions.iter().map(|(number, name)| (name.clone(), u64::from(*number))).collect()
    };
    same_sets("actions", [host, guest].map(actions))?;
    same_sets("assets", [host, guest].map(|header| header.fingerprints.iter().cloned().collect()))
}

fn same_sets(what: &str, [hosts, guests]: [BTreeSet<(String, u64)>; 2]) -> Result<(), String> {
    let mut names = Vec::from_iter(hosts.symmetric_difference(&guests).map(|(name, _)| &**name));
    names.dedup();
    names.truncate(MOST_NAMES_SHOWN);
    let differ = || format!("these {what} are not the host's: {}", names.join(", "));
    names.is_empty().then_some(()).ok_or_else(differ)
}
