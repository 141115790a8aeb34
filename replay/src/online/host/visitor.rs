//! What the host knows of one connection.

use super::history::History;
use crate::online::{
    LONGEST_SILENCE,
    wire::{MOST_GREETING_BYTES, MOST_MESSAGE_BYTES, Message, Report, encode},
};
use ratchet_net::{Budget, Connection, waited};
use ratchet_sim::Player;
use std::time::Duration;

const MOST_PACKETS_A_SECOND: u32 = 1000;
/// How long a connection may last that is not a guest's.
const LONGEST_VISIT: Duration = Duration::from_secs(10);

pub(super) struct Visitor {
    pub connection: Connection,
    pub role: Role,
    /// Since it came, or since it was refused.
    pub age: Duration,
    pub silence: Duration,
    pub ping_ms: u16,
    pub has_state: bool,
    pub confirmed_frame: u32,
    /// It has the log up to here.
    pub heard_frame: u32,
    /// The newest report's time, and how long ago it came.
    echo: Option<(u32, Duration)>,
    packets: Budget,
}

pub(super) enum Role {
    /// With its greeting, while that waits for an answer.
    Stranger(Option<Vec<u8>>),
    Guest {
        secret: u64,
        seat: Option<Player>,
        has_diverged: bool,
    },
    /// It stays until the refusal has reached it.
    Refused,
}

impl Default for Visitor {
    fn default() -> Self {
        Self {
            connection: Connection::default(),
            role: Role::Stranger(None),
            age: Duration::ZERO,
            silence: Duration::ZERO,
            ping_ms: 0,
            has_state: false,
            confirmed_frame: 0,
            heard_frame: 0,
            echo: None,
            packets: Budget::new(MOST_PACKETS_A_SECOND, Duration::from_secs(1)),
        }
    }
}

impl Visitor {
    pub fn is_guest(&self) -> bool {
        matches!(self.role, Role::Guest { .. })
    }

    pub fn seat(&self) -> Option<Player> {
        if let Role::Guest { seat, .. } = self.role { seat } else { None }
    }

    /// Before the packets of that time are taken.
    pub fn pass(&mut self, elapsed: Duration) {
        self.packets.refill(elapsed);
        self.echo.iter_mut().for_each(|(_, held)| *held += elapsed);
    }

    /// After them.
    pub fn is_over_after(&mut self, elapsed: Duration) -> bool {
        self.age += waited(elapsed);
        self.silence += waited(elapsed);
        let has_overstayed = !self.is_guest() && self.age > LONGEST_VISIT;
        has_overstayed || self.silence > LONGEST_SILENCE || self.connection.is_broken()
    }

    /// Gives the contents of a datagram.
    pub fn receive<'a>(&mut self, packet: &'a [u8]) -> Option<&'a [u8]> {
        self.silence = Duration::ZERO;
        self.packets.spend().then(|| self.connection.receive(packet)).flatten()
    }

    pub fn next_message(&mut self) -> Option<Vec<u8>> {
        let owes_state = matches!(self.role, Role::Guest { has_diverged: true, .. });
        self.connection.next_message(if owes_state {
            MOST_MESSAGE_BYTES
        } else {
            MOST_GREETING_BYTES
        })
    }

    /// An old report changes nothing, and none is believed to be ahead of the host.
    pub fn note(&mut self, report: &Report, host_frame: u32) {
        if self.echo.is_none_or(|(time_ms, _)| report.time_ms > time_ms) {
            (self.echo, self.ping_ms) = (Some((report.time_ms, Duration::ZERO)), report.ping_ms);
        }
        if let Some((confirmed, more)) = report.frames.filter(|_| self.is_guest()) {
            let heard = confirmed.saturating_add(more.into());
            self.has_state = true;
            self.confirmed_frame = confirmed.min(host_frame).max(self.confirmed_frame);
            self.heard_frame = heard.min(host_frame).max(self.heard_frame);
        }
    }

    pub fn echo_ms(&self) -> Option<(u32, u32)> {
        self.echo.map(|(time_ms, held)| (time_ms, held.as_millis() as u32))
    }

    pub fn send(&mut self, message: &Message) {
        self.connection.send(&encode(message));
    }

    /// Sends the rest of the log so that it cannot be lost.
    pub fn send_rest(&mut self, history: &History) {
        let (frames, _) = history.frames_from(self.heard_frame, usize::MAX);
        self.send(&Message::Frames(self.heard_frame, &frames));
    }
}
