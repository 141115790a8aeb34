//! A guest's connection to the host, and calling again when it breaks.

use crate::online::{
    LONGEST_SILENCE,
    wire::{Message, encode},
};
use ratchet_net::{Connection, Network, SERVER, waited};
use std::time::Duration;

const GIVING_UP: Duration = Duration::from_secs(10);
const SHORTEST_REDIAL: Duration = Duration::from_secs(1);
/// A guest that is leaving waits this long for a silent host to hear so.
const LONGEST_GOODBYE_SILENCE: Duration = Duration::from_secs(1);

pub(super) struct Line {
    pub network: Box<dyn Network>,
    pub call: Call,
    /// Since the last packet of any call.
    silence: Duration,
}

/// All that is forgotten on calling again.
#[derive(Default)]
pub(super) struct Call {
    pub connection: Connection,
    pub is_open: bool,
    pub is_closed: bool,
    pub is_welcome: bool,
    /// How many of this call's presses the host has.
    pub presses_received: u32,
    age: Duration,
}

impl Line {
    pub fn new(network: Box<dyn Network>) -> Self {
        Self { network, call: Call::default(), silence: Duration::ZERO }
    }

    pub fn pass(&mut self, elapsed: Duration) {
        self.silence += waited(elapsed);
        self.call.age += waited(elapsed);
    }

    /// Gives the contents of a datagram.
    pub fn receive<'a>(&mut self, packet: &'a [u8]) -> Option<&'a [u8]> {
        self.silence = Duration::ZERO;
        self.call.connection.receive(packet)
    }

    pub fn send(&mut self, message: &Message) {
        self.call.connection.send(&encode(message));
    }

    pub fn flush(&mut self, elapsed: Duration) {
        if self.call.is_open {
            self.call.connection.flush(elapsed, &mut *self.network, SERVER);
        }
    }

    pub fn is_lost(&self) -> bool {
        self.silence > GIVING_UP
    }

    /// True if it has called again.
    pub fn redial_if_broken(&mut self) -> bool {
        let is_due = match self.call.is_closed {
            true => self.call.age > SHORTEST_REDIAL,
            false => self.silence.min(self.call.age) > LONGEST_SILENCE,
        };
        if is_due {
            self.call = Call::default();
            self.network.redial();
        }
        is_due
    }

    /// Whether there is any use in waiting longer for the host to hear all that was sent.
    pub fn has_said_all(&self) -> bool {
        let Call { connection, is_open, is_closed, .. } = &self.call;
        let is_deaf = !is_open || *is_closed || self.silence > LONGEST_GOODBYE_SILENCE;
        is_deaf || connection.is_delivered() || connection.is_broken()
    }
}
