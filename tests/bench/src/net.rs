//! Two players of shump, in memory, at a round trip of 100 ms and with 5% of the packets lost.
//!
//! Both sides have the same line, the same buttons, a delay of 2 and a window of 8. Both hash the
//! states that they keep, to notice a desync. The time is that of both machines together.

use crate::bench::{Bench, Goal};
use crate::race::Race;
use ggrs::{
    DesyncDetection, GgrsEvent, GgrsRequest, Message, NonBlockingSocket, P2PSession, PlayerType,
    SessionBuilder, SessionState,
};
use ratchet_replay::__online::net::{Arrival, Impaired, Impairment, MemoryNetwork, Network};
use ratchet_replay::__online::{Guest, Host, Local, Part, Peer, Terms};
use ratchet_replay::{Failure, Replayer};
use ratchet_sim::{Channel, InputFrame, Player, PlayerInput, Setup, Simulation, Snapshot};
use std::{cell::RefCell, rc::Rc, time::Duration};

const CASE: &str = "net/two_players";
const TICK: Duration = Duration::from_nanos(16_666_667);
const LINE: Impairment = Impairment {
    lag: Duration::from_millis(100),
    jitter: Duration::ZERO,
    loss: 0.05,
    duplicates: 0.0,
};
const UDP_HEADER_BYTES: usize = 28;

/// What one match cost, besides time.
struct Tally {
    stalled_frames: f64,
    /// By the machine that sent more.
    bytes: usize,
}

type Play = fn(&Replayer, &[InputFrame]) -> Tally;

pub fn run(bench: &mut Bench) {
    if !bench.wants(CASE) {
        return;
    }
    let replayer = Replayer::new(ratchet_games::all());
    let replayer = replayer.clone().with_assets("shump", replayer.read_assets("shump").unwrap());
    let (mut simulation, frames) = (start(&replayer), bench.size(3600));
    let play = |_| {
        let input = simulation.bot_input().unwrap();
        simulation.step(&input).unwrap();
        input
    };
    let inputs = Vec::from_iter((0..frames).map(play));

    let sides: [(_, Play); 2] = [("ours", ours), ("ggrs", with_ggrs)];
    // The two matches differ where a press comes late, so each checks its own machines' hashes.
    let [our_match, their_match] = sides.map(|(_, play)| {
        let (replayer, inputs) = (&replayer, &inputs);
        move || std::hint::black_box(play(replayer, inputs)).bytes.min(1) as u64
    });
    let race = Race::ours(our_match).peer("ggrs", their_match).warm_up_frames(1).frames_a_round(1);
    bench.race(CASE, 1.0, race.each_worth(frames));
    for (name, play) in sides {
        let Tally { stalled_frames, bytes } = play(&replayer, &inputs);
        bench.report(&format!("{CASE}/{name}/stalled"), stalled_frames, "frames", Goal::None);
        let rate = bytes as f64 * 60.0 / frames as f64;
        bench.report(&format!("{CASE}/{name}/sent"), rate, "bytes a second", Goal::None);
    }
}

fn start(replayer: &Replayer) -> Simulation {
    replayer.start("shump", &Setup::new().players(2)).unwrap()
}

struct Hands<'a>(std::slice::Iter<'a, InputFrame>);

impl Local for Hands<'_> {
    fn input(&mut self, _: &Simulation, player: Player) -> Result<PlayerInput, Failure> {
        Ok(self.0.next().map_or_else(PlayerInput::new, |input| input[player]))
    }
}

fn ours(replayer: &Replayer, inputs: &[InputFrame]) -> Tally {
    let terms = Terms { frames: Some(inputs.len() as u32), ..Terms::default() };
    let server = MemoryNetwork::server();
    let line = Box::new(Impaired::new(server.client(), LINE, 1));
    let mut host =
        Host::new(replayer, start(replayer), Box::new(server.clone()), terms.clone(), 0).unwrap();
    let mut guest = Guest::new(replayer, start(replayer), line, terms, Part::Guest, 1).unwrap();
    let (mut host_hands, mut guest_hands) = (Hands(inputs.iter()), Hands(inputs.iter()));
    while guest.status().ending.is_none() {
        host.advance(TICK, &mut host_hands);
        guest.advance(TICK, &mut guest_hands);
    }
    assert_eq!(guest.ledger().simulation().frame() as usize, inputs.len());
    assert_eq!(guest.ledger().hash(), host.ledger().hash());
    let [sent, received] = server.bytes();
    Tally { stalled_frames: guest.status().stalled_frames, bytes: sent.max(received) }
}

struct Shump;

impl ggrs::Config for Shump {
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// A place in a ring of snapshots, whose buffers are reused.
    type State = usize;
    type Address = u32;
}

/// A network, and how much was sent on it.
#[derive(Clone)]
struct Socket(Rc<RefCell<(Box<dyn Network>, usize)>>);

impl NonBlockingSocket<u32> for Socket {
    fn send_to(&mut self, message: &Message, peer: &u32) {
        let bytes = bincode::serialize(message).unwrap();
        let (network, sent) = &mut *self.0.borrow_mut();
        *sent += bytes.len() + UDP_HEADER_BYTES;
        network.send(*peer, &bytes);
    }

    fn receive_all_messages(&mut self) -> Vec<(u32, Message)> {
        let mut arrivals = Vec::new();
        self.0.borrow_mut().0.poll(TICK, &mut arrivals);
        let read = |arrival| match arrival {
            Arrival::Packet(peer, bytes) => Some((peer, bincode::deserialize(&bytes).unwrap())),
            _ => None,
        };
        arrivals.into_iter().filter_map(read).collect()
    }
}

struct Machine {
    session: P2PSession<Shump>,
    socket: Socket,
    player: Player,
    simulation: Simulation,
    ring: Vec<Snapshot>,
}

impl Machine {
    fn new(replayer: &Replayer, player: Player, network: MemoryNetwork) -> Self {
        let (socket, other) =
            (Socket(Rc::new(RefCell::new((Box::new(network), 0)))), 1 - player.index());
        let session = SessionBuilder::<Shump>::new()
            .with_input_delay(2)
            .with_max_prediction_window(8)
            .with_desync_detection_mode(DesyncDetection::On { interval: 60 })
            .add_player(PlayerType::Local, player.index())
            .and_then(|builder| builder.add_player(PlayerType::Remote(other as u32), other))
            .and_then(|builder| builder.start_p2p_session(socket.clone()));
        let simulation = start(replayer);
        let ring = vec![simulation.snapshot(); 10];
        Self { session: session.unwrap(), socket, player, simulation, ring }
    }

    /// False if it stalled.
    fn tick(&mut self, inputs: &[InputFrame]) -> bool {
        let frame = self.session.current_frame();
        let buttons =
            inputs.get(frame as usize).map_or(0, |it| it[self.player].channel(Channel::Buttons));
        self.session.add_local_input(self.player.index(), buttons as u8).unwrap();
        for request in self.session.advance_frame().unwrap() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let place = frame as usize % self.ring.len();
                    self.simulation.snapshot_into(&mut self.ring[place]);
                    cell.save(
                        frame,
                        Some(place),
                        Some(self.simulation.hash().unwrap().to_bits().into()),
                    );
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.simulation.restore(&self.ring[cell.load().unwrap()]).unwrap();
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let mut input = InputFrame::default();
                    for (player, (buttons, _)) in Player::all().zip(inputs) {
                        input[player].set_channel(Channel::Buttons, buttons.into());
                    }
                    self.simulation.step(&input).unwrap();
                }
            }
        }
        assert!(!self.session.events().any(|it| matches!(it, GgrsEvent::DesyncDetected { .. })));
        self.session.current_frame() > frame
    }
}

fn with_ggrs(replayer: &Replayer, inputs: &[InputFrame]) -> Tally {
    let server = MemoryNetwork::server();
    let client = server.client();
    let mut machines = [
        Machine::new(replayer, Player::ONE, server),
        Machine::new(replayer, Player::TWO, client.clone()),
    ];
    // Its handshake tries again by the real clock, so the line goes bad only after that.
    while machines.iter().any(|machine| machine.session.current_state() != SessionState::Running) {
        machines.iter_mut().for_each(|machine| machine.session.poll_remote_clients());
    }
    machines[1].socket.0.borrow_mut().0 = Box::new(Impaired::new(client, LINE, 1));
    let mut stalls = [0_u32; 2];
    while machines.iter().any(|machine| machine.session.confirmed_frame() < inputs.len() as i32) {
        for (machine, stalls) in machines.iter_mut().zip(&mut stalls) {
            *stalls += u32::from(!machine.tick(inputs));
        }
    }
    let [first, second] = machines.map(|machine| machine.socket.0.borrow().1);
    Tally { stalled_frames: stalls[0].max(stalls[1]).into(), bytes: first.max(second) }
}
