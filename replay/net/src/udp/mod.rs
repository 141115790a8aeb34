//! Connections over UDP, by the netcode protocol.
//!
//! A server answers a new address with less than it was sent, until that answer comes back. Each
//! packet is numbered and sealed, so none can be replayed or forged from elsewhere. The keys travel
//! in the first packet, so whoever can read that one can read them all.

mod client;
mod server;

pub use client::UdpClient;
pub use renetcode::generate_random_bytes as random_bytes;
pub use server::UdpServer;

use renetcode::NETCODE_MAX_PACKET_BYTES;
use std::{
    io,
    net::{SocketAddr, UdpSocket},
};

const PROTOCOL_ID: u64 = u64::from_le_bytes(*b"ratchet\0");
/// A flood cannot hold up a frame for longer than this many take.
const MOST_PACKETS_A_POLL: usize = 4096;
const SEAL_BYTES: usize = 16;

/// One byte more than a packet may have, to tell one that has more.
type Buffer = [u8; NETCODE_MAX_PACKET_BYTES + 1];

/// Hands on each packet that is waiting, and that renetcode can be trusted with.
fn receive_each(socket: &UdpSocket, mut take: impl FnMut(SocketAddr, &mut [u8])) {
    let mut buffer: Buffer = [0; _];
    for _ in 0..MOST_PACKETS_A_POLL {
        match socket.recv_from(&mut buffer) {
            Ok((length, from)) if is_well_framed(&buffer[..length]) => {
                take(from, &mut buffer[..length]);
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return,
            // Any other error tells of one packet, such as an earlier one that found no listener.
            _ => {}
        }
    }
}

/// renetcode 2.0.0 panics, before it checks the seal, on a packet that is shorter than its first
/// byte says, or whose number has 8 bytes or more.
fn is_well_framed(packet: &[u8]) -> bool {
    let number_bytes = usize::from(packet.first().map_or(0, |first| first >> 4));
    let lengths = 1 + number_bytes + SEAL_BYTES..=NETCODE_MAX_PACKET_BYTES;
    number_bytes < 8 && lengths.contains(&packet.len())
}
