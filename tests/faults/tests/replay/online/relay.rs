//! The relay's rooms, with no socket.

use ratchet_relay::Rooms;
use ratchet_replay::__online::net::{
    Address, Arrival, Network, PeerId,
    relay::{Signal, VERSION},
};
use std::time::Duration;

/// What the relay has sent, in words.
#[derive(Default)]
struct Sent(Vec<String>);

impl Network for Sent {
    fn poll(&mut self, _: Duration, _: &mut Vec<Arrival>) {}

    fn send(&mut self, peer: PeerId, packet: &[u8]) {
        self.0.push(format!("{peer} {:?}", Signal::decode(packet).unwrap()));
    }

    fn close(&mut self, peer: PeerId) {
        self.0.push(format!("{peer} closed"));
    }
}

fn say_from(rooms: &mut Rooms, origin: u8, from: PeerId, signal: Signal) -> String {
    let mut sent = Sent::default();
    rooms.hear(from, [127, 0, 0, origin].into(), &signal.encode(), &mut sent);
    sent.0.join(", ")
}

fn say(rooms: &mut Rooms, from: PeerId, signal: Signal) -> String {
    say_from(rooms, 1, from, signal)
}

/// Host 1 with guests 2 and 3, and host 4 with guest 5.
fn two_rooms() -> Rooms {
    let mut rooms = Rooms::new(2);
    assert_eq!(say(&mut rooms, 1, Signal::Open(VERSION, "red-one")), r#"1 Admitted("REDONE")"#);
    say(&mut rooms, 4, Signal::Open(VERSION, "blue"));
    for (guest, code) in [(2, "Red One"), (3, "REDONE"), (5, "blue")] {
        assert!(say(&mut rooms, guest, Signal::Join(VERSION, code)).contains("Admitted"));
    }
    rooms
}

#[test]
fn packets_stay_in_their_room_and_carry_their_true_sender() {
    let mut rooms = two_rooms();
    assert_eq!(say(&mut rooms, 2, Signal::Data(3, &[7])), "1 Data(2, [7])");
    assert_eq!(say(&mut rooms, 1, Signal::Data(3, &[8])), "3 Data(3, [8])");
    for (from, signal) in [(1, Signal::Data(5, &[9])), (1, Signal::Gone(5)), (2, Signal::Gone(3))] {
        assert_eq!(say(&mut rooms, from, signal), "");
    }
    assert_eq!(say(&mut rooms, 2, Signal::Data(0, &[0; 1300])), "");
    assert_eq!(say(&mut rooms, 1, Signal::Gone(3)), "3 closed");
}

#[test]
fn nobody_gets_in_without_the_code_or_past_a_limit() {
    let mut rooms = two_rooms();
    let refusals = [
        (Signal::Join(VERSION, "green"), "there is no room GREEN"),
        (Signal::Join(VERSION, ""), "4 to 32 letters"),
        (Signal::Data(1, &[1]), "needs a room's code"),
        (Signal::Open(VERSION, ""), "no room free"),
        (Signal::Join(9, "blue"), "speaks version 1, and this program 9"),
    ];
    for (from, (signal, reason)) in (10..).zip(refusals) {
        assert!(say(&mut rooms, from, signal).contains(reason), "{reason}");
        // One try is all that a connection has.
        assert!(say(&mut rooms, from, Signal::Join(VERSION, "blue")).contains(reason));
    }
    let joins =
        Vec::from_iter((100..131).map(|from| say(&mut rooms, from, Signal::Join(VERSION, "blue"))));
    assert!(joins[29].contains("Admitted") && joins[30].contains("is full"));

    let passed = (0..2000).filter(|_| !say(&mut rooms, 2, Signal::Data(0, &[1])).is_empty());
    assert_eq!(passed.count(), 1000);
    (200..260).for_each(|from| _ = say_from(&mut rooms, 2, from, Signal::Join(VERSION, "wrong")));
    assert!(
        say_from(&mut rooms, 2, 260, Signal::Join(VERSION, "redone")).contains("too many requests")
    );
    assert!(say_from(&mut rooms, 3, 261, Signal::Join(VERSION, "redone")).contains("Admitted"));
}

#[test]
fn a_room_has_one_host_and_ends_with_it() {
    let (mut rooms, mut sent) = (two_rooms(), Sent::default());
    rooms.remove(4, &mut sent);
    (0..8).for_each(|_| rooms.advance(Duration::from_millis(250), &mut sent));
    assert_eq!(sent.0, [r#"5 Refused("the host has gone")"#, "5 closed"]);
    assert!(say(&mut rooms, 6, Signal::Open(VERSION, "redone")).contains("has a host already"));
    let made = say(&mut rooms, 7, Signal::Open(VERSION, ""));
    assert_eq!(made.split('"').nth(1).unwrap().len(), ratchet_sim::Online::CODE_LENGTH);
}

#[test]
fn an_address_is_a_host_and_port_or_a_url() {
    let read = |text: &str| {
        text.parse::<Address>().map(|it| (it.resolve().unwrap().to_string(), it.url()))
    };
    assert_eq!(read("[::1]:7"), Ok(("[::1]:7".into(), "ws://[::1]:7".into())));
    assert_eq!(
        read("wss://127.0.0.1/a:b"),
        Ok(("127.0.0.1:443".into(), "wss://127.0.0.1/a:b".into()))
    );
    for bad in
        ["", "7777", "127.0.0.1", ":7", "a b:7", "::1:7", "127.0.0.1:70000", "http://127.0.0.1"]
    {
        assert!(bad.parse::<Address>().is_err(), "{bad}");
    }
}
