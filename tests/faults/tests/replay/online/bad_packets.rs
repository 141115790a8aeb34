//! What a damaged or dishonest peer sends.

use super::table::{TICK, Table, line, pulling, tug};
use crate::support::assert_contains;
use ratchet_faults::tug::PULL;
use ratchet_replay::{
    __online::{
        Part, Terms,
        net::{Arrival, Connection, MOST_PACKET_BYTES, MemoryNetwork, Network, PeerId, SERVER},
    },
    __viewer::guard,
};
use ratchet_sim::prelude::*;
use std::time::Duration;

/// Follows packets with damaged copies and with old ones: those that it sends, or those that come.
struct Mangler {
    network: MemoryNetwork,
    rng: Rng,
    seen: Vec<Vec<u8>>,
    mangles_incoming: bool,
}

impl Mangler {
    fn boxed(seed: u64, mangles_incoming: bool) -> impl FnOnce(MemoryNetwork) -> Box<dyn Network> {
        move |network| {
            Box::new(Self { network, rng: Rng::new(seed), seen: Vec::new(), mangles_incoming })
        }
    }

    fn mangle(&mut self, packet: &[u8]) -> Vec<u8> {
        self.seen.push(packet.into());
        let mut below = |count: usize| self.rng.range(0..count as u32) as usize;
        let (mut bytes, place) = (packet.to_vec(), below(packet.len()));
        match below(8) {
            0 => bytes.truncate(place),
            1 => bytes.resize(MOST_PACKET_BYTES, below(256) as u8),
            2 => bytes[place..].iter_mut().take(9).for_each(|byte| *byte = 0xfc),
            3 | 4 => bytes[place] = below(256) as u8,
            _ => bytes = self.seen[below(self.seen.len())].clone(),
        }
        bytes
    }
}

impl Network for Mangler {
    fn poll(&mut self, elapsed: Duration, arrivals: &mut Vec<Arrival>) {
        self.network.poll(elapsed, arrivals);
        for place in (0..arrivals.len()).rev() {
            if let (Arrival::Packet(_, packet), true) = (&arrivals[place], self.mangles_incoming) {
                let bad = Arrival::Packet(SERVER, self.mangle(packet));
                arrivals.insert(place + self.rng.pick(&[0, 1, 1, 1]), bad);
            }
        }
    }

    fn send(&mut self, peer: PeerId, packet: &[u8]) {
        self.network.send(peer, packet);
        if !self.mangles_incoming {
            let bad = self.mangle(packet);
            self.network.send(peer, &bad);
        }
    }

    fn close(&mut self, peer: PeerId) {
        self.network.close(peer);
    }

    fn redial(&mut self) {
        self.network.redial();
    }
}

#[test]
fn a_guests_bad_packets_never_move_another_player() {
    for seed in 0..10 {
        let terms = Terms { start_with: Some(2), ..Terms::default() };
        let mut table = Table::new(tug(), "tug", &Setup::new().players(3), terms);
        table.add(Part::Guest, line(0, 0)).person.hands = pulling(10, 7);
        table.run(5);
        table.add_behind(Part::Guest, Mangler::boxed(seed, false)).person.hands = pulling(2, 1000);
        table.add_behind(Part::Spectator, Mangler::boxed(seed, false));
        table.run(200);
        table.end_alike(&[1]);
        assert_eq!(table.machines[0].game().pulls[..2], [0, 7]);
        let recording = table.machines[0].recording();
        for input in recording.inputs().map(Result::unwrap) {
            assert_eq!(input[Player::ONE], PlayerInput::new());
            assert_eq!(
                input[Player::TWO],
                PlayerInput::new().hold_if(PULL, input[Player::TWO].held(PULL))
            );
        }
    }
}

#[test]
fn a_hosts_bad_packets_end_in_an_error_and_never_in_a_panic() {
    let mut errors = 0;
    for seed in 0..100 {
        let mut table = Table::of_tug(Setup::new().players(2));
        table.machines[0].person.hands = pulling(3, 1000);
        table.add_behind(Part::Guest, Mangler::boxed(seed, true));
        table.run(60);
        if table.machines[1].status().ending.is_some() {
            assert!(
                !table.machines[1].error().contains("panicked"),
                "{}",
                table.machines[1].error()
            );
            errors += 1;
        }
    }
    assert!(errors > 10, "only {errors} were noticed");
}

/// Says this to a new host, and gives its answer, or nothing if it hangs up.
fn answer_to(message: &[u8]) -> Option<String> {
    let mut table = Table::of_tug(Setup::new());
    let (mut network, mut connection) = (table.machines[0].network.client(), Connection::default());
    connection.send(message);
    for _ in 0..600 {
        let mut arrivals = Vec::new();
        connection.flush(TICK, &mut network, SERVER);
        table.run(1);
        network.poll(TICK, &mut arrivals);
        for arrival in arrivals {
            match arrival {
                Arrival::Packet(_, packet) => _ = connection.receive(&packet),
                Arrival::Closed(_) => return None,
                _ => {}
            }
        }
        if let Some(answer) = connection.next_message(usize::MAX) {
            return Some(String::from_utf8_lossy(&answer).into_owned());
        }
    }
    panic!("the host neither answered nor hung up");
}

#[test]
fn a_stranger_is_refused_or_cut_off() {
    assert_contains(answer_to(&[0, 99, 0]).unwrap(), "protocol is 1, and this program's is 99");
    assert_contains(answer_to(&[0, 1, 1, 7]).unwrap(), "cannot read the greeting");
    // A greeting that declares four gigabytes, and one that is a byte too long.
    assert_eq!(answer_to(&[0, 1, 0xfc, 0xff, 0xff, 0xff, 0xff]), None);
    let length = (1_u32 << 20) - 6;
    let long = [&[0, 1, 0xfc][..], &length.to_le_bytes(), &vec![0; length as usize]].concat();
    assert_eq!(answer_to(&long), None);
}

#[test]
fn a_forged_slice_that_panics_renet_is_passed_over() {
    // Slice 5 of a message that has 2.
    let slice = [&[2, 0, 0, 0, 5, 2, 0x44, 0xb0][..], &[0; 1200]].concat();
    let mut renet = renet::RenetClient::new(renet::ConnectionConfig::default());
    let on_its_reliable_channel = [&[2, 0, 2], &slice[3..]].concat();
    let processed = guard(0, || {
        renet.process_packet(&on_its_reliable_channel);
        Ok(())
    });
    assert!(processed.is_err());

    let mut connection = Connection::default();
    connection.receive(&slice);
    assert!(!connection.is_broken() && connection.next_message(usize::MAX).is_none());
}
