//! A host and its guests in memory, a tick at a time.

use ratchet_faults::tug::{PULL, Tug};
use ratchet_replay::{
    __online::{
        Ending, Guest, Host, Local, Part, Peer, Status, Terms,
        net::{Impaired, Impairment, MemoryNetwork, Network},
    },
    Destination, Failure, MemoryFile, Recorder, Recording, Replayer,
};
use ratchet_sim::{Event, StateHash, prelude::*};
use std::{mem, time::Duration};

pub const TICK: Duration = Duration::from_nanos(16_666_667);

pub fn tug() -> Replayer {
    Replayer::new(Games::new().with::<Tug>())
}

pub fn line(lag_ms: u64, loss_percent: u32) -> Impairment {
    let (lag, loss) = (Duration::from_millis(lag_ms), f64::from(loss_percent) / 100.0);
    Impairment { lag, loss, ..Impairment::default() }
}

/// Gives a player's input from how often it has been asked.
pub type Hands = Box<dyn FnMut(u32, &Simulation, Player) -> PlayerInput>;

/// Pulls `count` times, once in every `period` ticks.
pub fn pulling(period: u32, count: u32) -> Hands {
    Box::new(move |tick, _, _| {
        PlayerInput::new().hold_if(PULL, tick % period == period - 1 && tick / period < count)
    })
}

pub struct Person {
    pub hands: Hands,
    asked: u32,
    pub sounds: u32,
    /// The marks of confirmed steps.
    pub marks: u32,
    pub file: MemoryFile,
}

impl Local for Person {
    fn input(&mut self, shown: &Simulation, player: Player) -> Result<PlayerInput, Failure> {
        self.asked += 1;
        Ok((self.hands)(self.asked - 1, shown, player))
    }

    fn recorder(&mut self, first: &Simulation) -> Result<Option<Recorder>, ratchet_sim::Error> {
        Recorder::create_in(&Destination::Memory(self.file.clone()), first).map(Some)
    }

    fn confirmed(&mut self, simulation: &Simulation, _: &InputFrame, _: StateHash) {
        let marks = simulation.events().iter().filter(|event| matches!(event, Event::Mark(_)));
        self.marks += marks.count() as u32;
    }

    fn sound(&mut self, _: &Event) {
        self.sounds += 1;
    }
}

pub struct Machine {
    pub peer: Box<dyn Peer>,
    pub network: MemoryNetwork,
    pub person: Person,
    pub speed: f64,
    pub is_frozen: bool,
    unseen: Duration,
}

impl Machine {
    fn new(peer: Box<dyn Peer>, network: MemoryNetwork) -> Self {
        let file = MemoryFile::new("match.rec");
        let person = Person { hands: pulling(1, 0), asked: 0, sounds: 0, marks: 0, file };
        Self { peer, network, person, speed: 1.0, is_frozen: false, unseen: Duration::ZERO }
    }

    pub fn status(&self) -> &Status {
        self.peer.status()
    }

    #[track_caller]
    pub fn error(&self) -> String {
        self.status().ending.as_ref().and_then(Ending::error).expect("an error").to_string()
    }

    pub fn recording(&self) -> Recording {
        Recording::from_bytes("match.rec", self.person.file.bytes()).unwrap()
    }

    /// As far as it is confirmed.
    pub fn game(&mut self) -> Tug {
        let copy = tug().duplicate(self.peer.ledger().simulation()).unwrap();
        copy.downcast::<Tug>().unwrap().game().clone()
    }
}

/// The host is machine 0.
pub struct Table {
    pub replayer: Replayer,
    pub game: &'static str,
    pub terms: Terms,
    pub machines: Vec<Machine>,
}

impl Table {
    pub fn of_tug(setup: Setup) -> Self {
        Self::new(tug(), "tug", &setup, Terms::default())
    }

    pub fn new(replayer: Replayer, game: &'static str, setup: &Setup, terms: Terms) -> Self {
        let start = replayer.start(game, setup).unwrap();
        Self::from_start(replayer, start, terms)
    }

    pub fn from_start(replayer: Replayer, start: Simulation, terms: Terms) -> Self {
        let (network, game) = (MemoryNetwork::server(), start.info().name);
        let host =
            Host::new(&replayer, start, Box::new(network.clone()), terms.clone(), 0).unwrap();
        Self { replayer, game, terms, machines: vec![Machine::new(Box::new(host), network)] }
    }

    pub fn add(&mut self, part: Part, line: Impairment) -> &mut Machine {
        let seed = self.machines.len() as u64;
        self.add_behind(part, |network| Box::new(Impaired::new(network, line, seed)))
    }

    pub fn add_behind(
        &mut self,
        part: Part,
        wrap: impl FnOnce(MemoryNetwork) -> Box<dyn Network>,
    ) -> &mut Machine {
        let (network, secret) = (self.machines[0].network.client(), self.machines.len() as u64);
        let (start, terms) =
            (self.replayer.start(self.game, &Setup::new()).unwrap(), self.terms.clone());
        let guest = Guest::new(&self.replayer, start, wrap(network.clone()), terms, part, secret);
        self.machines.push(Machine::new(Box::new(guest.unwrap()), network));
        self.machines.last_mut().unwrap()
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for machine in &mut self.machines {
                machine.unseen += TICK.mul_f64(machine.speed);
                if !machine.is_frozen {
                    machine.peer.advance(mem::take(&mut machine.unseen), &mut machine.person);
                }
            }
        }
    }

    /// Has the host leave, and checks that these machines' recordings verify to the host's hash.
    #[track_caller]
    pub fn end_alike(&mut self, places: &[usize]) {
        self.machines[0].peer.leave();
        self.run(300);
        let hash = self.machines[0].peer.ledger().hash();
        for machine in [0].iter().chain(places).map(|&place| &self.machines[place]) {
            let (status, recording) = (machine.status(), machine.recording());
            assert!(matches!(status.ending, Some(Ending::Left | Ending::HostLeft)), "{status:?}");
            assert!(status.is_done && self.replayer.verify(&recording).unwrap().is_ok());
            assert_eq!(recording.last_hash(), hash);
        }
    }
}
