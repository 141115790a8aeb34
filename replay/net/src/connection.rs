//! Whole messages, in order, over packets that may be lost.

use crate::{Network, PeerId};
use octets::Octets;
use renet::{Bytes, ChannelConfig, ConnectionConfig, RenetClient, SendType};
use std::{collections::VecDeque, mem, time::Duration};

// The first byte of a packet. The first two are renet's.
const PIECES: u8 = 0;
const ACKNOWLEDGEMENT: u8 = 4;
const DATAGRAM: u8 = 0xff;

const CHANNEL: u8 = 0;
const PIECE_BYTES: usize = 1000;
/// How far a piece may be ahead of the first that is missing.
const MOST_PIECES_AHEAD: u64 = 1024;
const CHANNEL_BYTES: usize = 2 << 20;
const MOST_UNANSWERED_BYTES: usize = 128 << 10;
const BYTES_A_FLUSH: u64 = 6100;
const FLUSH_INTERVAL: Duration = Duration::from_millis(10);
const RESEND_INTERVAL: Duration = Duration::from_millis(250);
/// renet remembers even acknowledgements until it has acknowledged them.
const MOST_UNANSWERED_ACKNOWLEDGEMENTS: u32 = 32;

/// One end of a connection.
///
/// A message goes as pieces that each fit a packet, and say whether more follow. renet's own
/// slices are refused: in 2.0.1 it allocates the length that one declares, and panics on a forged
/// index.
pub struct Connection {
    renet: RenetClient,
    unsent: VecDeque<Bytes>,
    partial: Vec<u8>,
    pieces_received: u64,
    owes_answer: bool,
    unanswered_acknowledgements: u32,
    since_flush: Duration,
}

impl Default for Connection {
    fn default() -> Self {
        let channels = vec![ChannelConfig {
            channel_id: CHANNEL,
            max_memory_usage_bytes: CHANNEL_BYTES,
            send_type: SendType::ReliableOrdered { resend_time: RESEND_INTERVAL },
        }];
        let mut renet = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: BYTES_A_FLUSH,
            server_channels_config: channels.clone(),
            client_channels_config: channels,
        });
        renet.set_connected();
        Self {
            renet,
            unsent: VecDeque::new(),
            partial: Vec::new(),
            pieces_received: 0,
            owes_answer: false,
            unanswered_acknowledgements: 0,
            since_flush: FLUSH_INTERVAL,
        }
    }
}

impl Connection {
    /// What a packet begins with that is sent once, and may be lost.
    pub const DATAGRAM: u8 = DATAGRAM;

    /// Takes a packet. If it is a datagram, this gives its contents.
    pub fn receive<'a>(&mut self, packet: &'a [u8]) -> Option<&'a [u8]> {
        match packet.split_first()? {
            (&DATAGRAM, contents) => return Some(contents),
            (&PIECES, rest) if self.are_in_reach(rest).unwrap_or(false) => self.owes_answer = true,
            (&ACKNOWLEDGEMENT, _) => {
                self.unanswered_acknowledgements += 1;
                self.owes_answer |=
                    self.unanswered_acknowledgements >= MOST_UNANSWERED_ACKNOWLEDGEMENTS;
            }
            _ => return None,
        }
        self.renet.process_packet(packet);
        None
    }

    /// renet would keep any number of empty pieces from the far future.
    fn are_in_reach(&self, packet: &[u8]) -> octets::Result<bool> {
        let mut packet = Octets::with_slice(packet);
        let (_sequence, channel, count) =
            (packet.get_varint()?, packet.get_u8()?, packet.get_u16()?);
        for _ in 0..count {
            let (number, _piece) = (packet.get_varint()?, packet.get_bytes_with_varint_length()?);
            if number >= self.pieces_received + MOST_PIECES_AHEAD {
                return Ok(false);
            }
        }
        Ok(channel == CHANNEL)
    }

    /// The next whole message. One of more than `most_bytes` [breaks](Self::is_broken) it.
    pub fn next_message(&mut self, most_bytes: usize) -> Option<Vec<u8>> {
        loop {
            let piece = self.renet.receive_message(CHANNEL)?;
            self.pieces_received += 1;
            let fits = |(_, bytes): &(_, &[u8])| self.partial.len() + bytes.len() <= most_bytes;
            let Some((&has_more, bytes)) = piece.split_first().filter(fits) else {
                self.renet.disconnect();
                return None;
            };
            self.partial.extend(bytes);
            if has_more == 0 {
                return Some(mem::take(&mut self.partial));
            }
        }
    }

    /// Queues a message, which must not be empty.
    pub fn send(&mut self, message: &[u8]) {
        let mut pieces = message.chunks(PIECE_BYTES).peekable();
        while let Some(piece) = pieces.next() {
            self.unsent.push_back([&[pieces.peek().is_some().into()], piece].concat().into());
        }
    }

    /// Lets time pass, and sends what is due. With nothing to say it sends nothing.
    pub fn flush(&mut self, elapsed: Duration, network: &mut dyn Network, peer: PeerId) {
        self.since_flush += elapsed;
        if !self.owes_answer && (self.is_delivered() || self.since_flush < FLUSH_INTERVAL) {
            return;
        }
        while self.unanswered_bytes() < MOST_UNANSWERED_BYTES
            && let Some(piece) = self.unsent.pop_front()
        {
            self.renet.send_message(CHANNEL, piece);
        }
        self.renet.update(mem::take(&mut self.since_flush));
        let owes_answer = mem::take(&mut self.owes_answer);
        for packet in self.renet.get_packets_to_send() {
            if packet.first() != Some(&ACKNOWLEDGEMENT) {
                network.send(peer, &packet);
            } else if owes_answer {
                self.unanswered_acknowledgements = 0;
                network.send(peer, &packet);
            }
        }
    }

    /// Whether the other end has every message.
    pub fn is_delivered(&self) -> bool {
        self.unsent.is_empty() && self.unanswered_bytes() == 0
    }

    /// Whether the other end has sent what no honest one would.
    pub fn is_broken(&self) -> bool {
        self.renet.is_disconnected()
    }

    fn unanswered_bytes(&self) -> usize {
        CHANNEL_BYTES - self.renet.channel_available_memory(CHANNEL)
    }
}
