//! Real processes and real sockets, all on loopback.

use crate::support::{BINARY, Folder, Ran, assert_contains};
use ratchet_relay::Relay;
use ratchet_replay::__online::net::{
    Arrival, Network, SERVER, UdpClient, UdpServer,
    relay::{Signal, VERSION},
};
use std::{
    io::{BufRead, BufReader, Read},
    net::{SocketAddr, TcpStream, UdpSocket},
    process::{Child, ChildStderr, Stdio},
    sync::Arc,
    thread,
    time::Duration,
};

/// A `run` under way. Each ends by itself, and is killed if the test fails first.
struct Running(Child, BufReader<ChildStderr>);

impl Running {
    fn new(folder: &Folder, words: &str) -> Self {
        let mut command = folder.command(BINARY);
        command.env("EDITION", "tug").arg("run").args(words.split(' '));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let notes = BufReader::new(child.stderr.take().unwrap());
        Self(child, notes)
    }

    /// What follows these words in the next note that has them.
    fn after(&mut self, words: &str) -> String {
        let mut lines = (&mut self.1).lines().map(Result::unwrap);
        lines.find_map(|line| Some(line.split_once(words)?.1.to_owned())).expect(words)
    }

    fn wait(mut self) -> Ran {
        let (mut out, mut err) = (String::new(), String::new());
        self.1.read_to_string(&mut err).unwrap();
        self.0.stdout.take().unwrap().read_to_string(&mut out).unwrap();
        Ran { status: self.0.wait().unwrap().code(), out, err }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// It serves until the second of these is dropped.
fn start_relay() -> (SocketAddr, Arc<()>) {
    let (alive, (tell, told)) = (Arc::new(()), std::sync::mpsc::channel());
    let watched = Arc::downgrade(&alive);
    thread::spawn(move || {
        // The port that is free for TCP may not be for UDP.
        let mut tries = (0..10).map(|_| Relay::bind(&"127.0.0.1:0".parse().unwrap(), None, 4));
        let mut relay = tries.find_map(Result::ok).unwrap();
        tell.send(relay.addresses().unwrap()[0]).unwrap();
        relay.serve(|| watched.strong_count() > 0);
    });
    (told.recv().unwrap(), alive)
}

#[test]
fn a_killed_guest_leaves_the_others_playing_and_all_recordings_verify() {
    let folder = Folder::new();
    let mut host = Running::new(
        &folder,
        "--bot --host 127.0.0.1:0 --players 3 --frames 330 --seed 5 --record host.rec --json",
    );
    let address = host.after("hosting at ");
    let guest = Running::new(
        &folder,
        &format!("--random --join {address} --lag 100 --loss 5 --record guest.rec --json"),
    );
    host.after("p2 has joined");
    let watcher = Running::new(&folder, &format!("--join {address} --spectate --json"));
    let doomed = Running::new(&folder, &format!("--random --join {address}"));
    host.after("p3 has joined");
    drop(doomed);

    let [host, guest, watcher] = [host, guest, watcher].map(|it| it.wait().exits(0));
    assert_contains(&host.err, "p3 has left");
    assert_eq!(
        (&host.json()["frames"], &guest.json()["online"]["player"]),
        (&330.into(), &2.into())
    );
    assert!([guest, watcher].iter().all(|other| other.json()["hash"] == host.json()["hash"]));
    folder.run_edition("tug", "verify host.rec guest.rec").exits(0);
    let script = folder.run_edition("tug", "script guest.rec").exits(0).prints("p3 absent=1");
    folder.write("match.txt", script.out);
    let again = folder.run_edition("tug", "run --script match.txt --json").exits(0);
    assert_eq!(again.json()["hash"], host.json()["hash"]);
}

#[test]
fn a_killed_host_leaves_a_clear_message_and_a_whole_recording() {
    let folder = Folder::new();
    let mut host = Running::new(&folder, "--bot --host 127.0.0.1:0 --start-with 1 --frames 3600");
    let address = host.after("hosting at ");
    let guest = Running::new(&folder, &format!("--bot --join {address} --record guest.rec"));
    host.after("p2 has joined");
    thread::sleep(Duration::from_millis(300));
    drop(host);
    guest.wait().exits(2).complains("error: the host has gone").prints("recorded in guest.rec");
    folder.run_edition("tug", "verify guest.rec").exits(0);
}

#[test]
fn a_match_goes_through_the_relay_and_a_desync_is_told_to_both_sides() {
    let (folder, (relay, _alive)) = (Folder::new(), start_relay());
    let mut host =
        Running::new(&folder, &format!("--bot --relay ws://{relay} --host --set luck=30"));
    let code = host.after("the room's code is ");
    let lost = Running::new(&folder, &format!("--relay {relay} --room nowhere"));
    lost.wait().exits(2).complains("there is no room NOWHERE");
    let guest = Running::new(&folder, &format!("--bot --relay {relay} --room {code} --lag 100"));
    for ran in [host.wait(), guest.wait()] {
        ran.exits(1).complains("frame 30: desync").complains("frame 30: game.luck: ");
    }
}

#[test]
fn the_relay_takes_websockets_and_hangs_up_on_an_oversized_message() {
    let (relay, _alive) = start_relay();
    let stream = TcpStream::connect(relay).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(10))).unwrap();
    let (mut socket, _) = tungstenite::client(format!("ws://{relay}"), stream).unwrap();
    socket.send(Signal::Open(VERSION, "page").encode().into()).unwrap();
    assert_eq!(Signal::decode(&socket.read().unwrap().into_data()), Some(Signal::Admitted("PAGE")));
    socket.send(vec![0; 1301].into()).unwrap();
    let error = socket.read().unwrap_err();
    assert!(
        !matches!(&error, tungstenite::Error::Io(it) if it.kind() == std::io::ErrorKind::WouldBlock)
    );
}

/// Stands between a client and a server, and after each packet sends a replay and bad copies.
#[test]
fn udp_ignores_replayed_cut_and_forged_packets_and_never_amplifies() {
    let mut server = UdpServer::bind(&"127.0.0.1:0".parse().unwrap(), 4).unwrap();
    let (to_server, middle) = (server.address().unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    middle.set_read_timeout(Some(Duration::from_millis(2))).unwrap();
    let mut client = UdpClient::new(&middle.local_addr().unwrap().to_string().parse().unwrap());
    let (mut at_client, mut at_server, mut to_client) = (Vec::new(), Vec::new(), None);
    let (mut buffer, mut first_lengths, mut sent) = ([0; 2000], [0; 2], 0_u8);
    for _ in 0..5000 {
        client.poll(Duration::from_millis(2), &mut at_client);
        server.poll(Duration::from_millis(2), &mut at_server);
        if at_client.contains(&Arrival::Opened(None)) && sent < 5 {
            client.send(SERVER, &[sent]);
            sent += 1;
        }
        let Ok((length, from)) = middle.recv_from(&mut buffer) else {
            if at_server.len() > 5 {
                break;
            }
            continue;
        };
        let first = &mut first_lengths[usize::from(from == to_server)];
        *first = if *first == 0 { length } else { *first };
        let to = if from == to_server { to_client.unwrap() } else { to_server };
        to_client = to_client.or(Some(from));
        let packet = &buffer[..length];
        // The last three have a number that is too long, too large, or longer than the packet.
        let long_number = [&[0xf5][..], &[0; 40]].concat();
        let large_number = [&[0x85][..], &[0xff; 40]].concat();
        let no_seal = [&[0x75][..], &[1; 17]].concat();
        let forged = [&packet[..length - 1], &[!packet[length - 1]]].concat();
        let bad =
            [&packet[..length / 2], &forged, &buffer, &[], &long_number, &large_number, &no_seal];
        for bytes in bad.into_iter().chain([packet; 2]) {
            middle.send_to(bytes, to).unwrap();
        }
    }
    assert_eq!(at_server[1..], Vec::from_iter((0..5).map(|it| Arrival::Packet(1, vec![it]))));
    assert!(first_lengths[1] < first_lengths[0] / 2, "{first_lengths:?}");
}

#[test]
fn flags_that_cannot_work_are_refused() {
    let folder = Folder::new();
    let mistakes = [
        ("--host 7777", "write it as HOST:PORT"),
        ("--host", "a match needs an address"),
        ("--room abcd", "a match needs an address"),
        ("--relay 127.0.0.1:1 --join", "needs --room CODE"),
        ("--relay 127.0.0.1:1 --room a", "4 to 32 letters"),
        ("--lag 100", "these flags are for a match"),
        ("--host 127.0.0.1:0 --loss 200", "from 0 to 100"),
        ("--host 127.0.0.1:0 --start-with 3", "a match of 2 cannot start with 3"),
    ];
    for (flags, complaint) in mistakes {
        folder.run_edition("tug", &format!("run {flags}")).exits(2).complains(complaint);
    }
}
