//! A bad line, on purpose.

use crate::{Arrival, Network, PeerId};
use std::{collections::VecDeque, time::Duration};

/// What is wrong with a line. It happens to packets both ways.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impairment {
    /// What a round trip gains. Each way has half.
    pub lag: Duration,
    /// A packet takes up to this much longer still, so packets overtake each other.
    pub jitter: Duration,
    /// The share of packets that is lost, from 0 to 1.
    pub loss: f64,
    /// The share of packets that comes twice.
    pub duplicates: f64,
}

/// A [`Network`] with an [`Impairment`]. The same seed gives the same faults.
pub struct Impaired<N: Network> {
    network: N,
    impairment: Impairment,
    dice: u64,
    now: Duration,
    /// Each in order of time.
    incoming: VecDeque<(Duration, Arrival)>,
    outgoing: VecDeque<(Duration, Arrival)>,
    /// Closed, but for what is still on its way out.
    closing: Vec<PeerId>,
}

impl<N: Network> Impaired<N> {
    /// Puts a bad line in front of `network`.
    pub fn new(network: N, impairment: Impairment, seed: u64) -> Self {
        let (now, incoming, outgoing, closing) = Default::default();
        Self { network, impairment, dice: seed, now, incoming, outgoing, closing }
    }

    /// From 0 to 1, by SplitMix64.
    fn roll(&mut self) -> f64 {
        self.dice = self.dice.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.dice ^ self.dice >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ bits >> 31) >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn delay(&mut self, item: Arrival, is_outgoing: bool) {
        let Impairment { lag, jitter, loss, duplicates } = self.impairment;
        let is_packet = matches!(item, Arrival::Packet(..));
        if is_packet && self.roll() < loss {
            return;
        }
        let copy = (is_packet && self.roll() < duplicates).then(|| item.clone());
        for item in copy.into_iter().chain([item]) {
            // The end of a connection never overtakes its packets.
            let share = if is_packet { self.roll() } else { 1.0 };
            let due = self.now + lag / 2 + jitter.mul_f64(share);
            let queue = if is_outgoing { &mut self.outgoing } else { &mut self.incoming };
            queue.insert(queue.partition_point(|&(other, _)| other <= due), (due, item));
        }
    }

    fn send_due(&mut self, now: Duration) {
        while let Some((_, item)) = self.outgoing.pop_front_if(|(due, _)| *due <= now) {
            match item {
                Arrival::Packet(peer, packet) => self.network.send(peer, &packet),
                Arrival::Closed(peer) => {
                    self.closing.retain(|&other| other != peer);
                    self.network.close(peer);
                }
                _ => {}
            }
        }
    }
}

impl<N: Network> Network for Impaired<N> {
    fn poll(&mut self, elapsed: Duration, arrivals: &mut Vec<Arrival>) {
        self.now += elapsed;
        self.send_due(self.now);
        let earlier = arrivals.len();
        self.network.poll(elapsed, arrivals);
        for arrival in arrivals.drain(earlier..) {
            if !matches!(&arrival, Arrival::Packet(peer, _) if self.closing.contains(peer)) {
                self.delay(arrival, false);
            }
        }
        while let Some((_, arrival)) = self.incoming.pop_front_if(|(due, _)| *due <= self.now) {
            arrivals.push(arrival);
        }
    }

    fn send(&mut self, peer: PeerId, packet: &[u8]) {
        self.delay(Arrival::Packet(peer, packet.into()), true);
        self.send_due(self.now);
    }

    fn close(&mut self, peer: PeerId) {
        self.incoming.retain(|(_, it)| !matches!(it, Arrival::Packet(from, _) if *from == peer));
        self.closing.push(peer);
        self.delay(Arrival::Closed(peer), true);
    }

    fn redial(&mut self) {
        self.incoming.clear();
        self.outgoing.clear();
        self.closing.clear();
        self.network.redial();
    }
}

impl<N: Network> Drop for Impaired<N> {
    fn drop(&mut self) {
        self.send_due(Duration::MAX);
    }
}
