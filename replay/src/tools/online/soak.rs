//! `soak --online`: whole matches over a faulty network in memory.

use super::evening::{self, Departure, Stay};
use crate::{
    failure::{Failure, FailureKind},
    input::random::RandomInput,
    online::{Ending, Guest, Host, Local, Part, Peer, Terms, is_press, repeated, sent_part},
    replayer::{LoadedGame, Replayer},
};
use ratchet_net::{Impaired, MemoryNetwork};
use ratchet_sim::{
    Error, InputFrame, OnlineStage, Player, PlayerInput, Setup, Simulation, StateHash,
};
use std::{mem, time::Duration};

/// After the last mishap, everyone must be back and every press in the log within this.
const LONGEST_SETTLING_SECONDS: u32 = 60;

/// One program, with its own clock.
struct Machine {
    stay: Stay,
    network: MemoryNetwork,
    peer: Box<dyn Peer>,
    witness: Witness,
    unseen: Duration,
}

/// Plays a seat, and notes what it pressed and what was confirmed.
struct Witness {
    random: RandomInput,
    is_resting: bool,
    /// The presses of each call to the host.
    calls: Vec<Spell>,
    /// Each confirmed frame, with its hash.
    hashes: Vec<(u32, StateHash)>,
    /// By seat: the presses in the log, for each stretch of frames in which it was taken.
    log: [Vec<Spell>; 8],
    last_input: Option<InputFrame>,
}

/// The presses of one player while connected.
#[derive(Default)]
struct Spell {
    presses: Vec<PlayerInput>,
    last: PlayerInput,
}

impl Spell {
    fn note(&mut self, input: PlayerInput) {
        if is_press(&mem::replace(&mut self.last, input), &input) {
            self.presses.push(input);
        }
    }
}

impl Local for Witness {
    fn input(&mut self, shown: &Simulation, _: Player) -> Result<PlayerInput, Failure> {
        let call = self.calls.last_mut().expect("a machine begins with a call");
        let input = match self.is_resting {
            true => repeated(&call.last),
            false => self.random.next_input()[Player::ONE],
        };
        call.note(sent_part(shown.info(), input));
        Ok(input)
    }

    fn confirmed(&mut self, simulation: &Simulation, input: &InputFrame, hash: StateHash) {
        self.hashes.push((simulation.frame(), hash));
        for player in simulation.setup().each_player().filter(|&it| input[it].is_present()) {
            let spells = &mut self.log[player.index()];
            if self.last_input.is_none_or(|last| !last[player].is_present()) {
                spells.push(Spell::default());
            }
            spells.last_mut().into_iter().for_each(|spell| spell.note(input[player]));
        }
        self.last_input = Some(*input);
    }
}

impl Machine {
    fn new(
        stay: Stay,
        server: &MemoryNetwork,
        replayer: &Replayer,
        simulation: Simulation,
        terms: Terms,
    ) -> Result<Self, Error> {
        let Stay { part, seed, impairment, .. } = stay;
        let random = RandomInput::new(simulation.info(), seed, 1);
        let network = if part == Part::Host { server.clone() } else { server.client() };
        let line = Box::new(Impaired::new(network.clone(), impairment, seed));
        let peer: Box<dyn Peer> = match part {
            Part::Host => Box::new(Host::new(replayer, simulation, line, terms, seed)?),
            _ => Box::new(Guest::new(replayer, simulation, line, terms, part, seed)?),
        };
        let (hashes, log, last_input) = Default::default();
        let calls = vec![Spell::default()];
        let witness = Witness { random, is_resting: false, calls, hashes, log, last_input };
        Ok(Self { stay, network, peer, witness, unseen: Duration::ZERO })
    }

    fn has_departed(&self, tick: u32) -> Option<Departure> {
        self.stay.departure.filter(|&(at, _)| tick >= at).map(|(_, how)| how)
    }

    fn advance(&mut self, tick: u32, length: Duration) {
        let departed = self.has_departed(tick);
        let is_killed = departed == Some(Departure::IsKilled);
        self.network.cut(is_killed || self.stay.outage.contains(&tick));
        self.unseen += length.mul_f64(self.stay.speed);
        if is_killed || self.stay.stall.contains(&tick) {
            return;
        }
        if departed.is_some() {
            self.peer.leave();
        }
        self.peer.advance(mem::take(&mut self.unseen), &mut self.witness);
        let has_pressed = self.witness.calls.last().is_some_and(|it| !it.presses.is_empty());
        if has_pressed && self.peer.status().stage == OnlineStage::Reconnecting {
            self.witness.calls.push(Spell::default());
        }
    }

    /// A player who was away may find the seat taken, and a newcomer may find none.
    fn was_crowded_out(&self) -> bool {
        let ending = self.peer.status().ending.as_ref();
        matches!(ending, Some(Ending::Broken(error)) if error.message().contains("seat"))
    }

    fn is_staying(&self) -> bool {
        self.stay.departure.is_none() && !self.was_crowded_out()
    }

    /// Whether it has confirmed `frame`, and the log has all the presses of its present call.
    fn is_settled(&self, host: &Witness, frame: u32) -> bool {
        let status = self.peer.status();
        let is_in_log = |player: Player| {
            let is_present = host.last_input.is_some_and(|last| last[player].is_present());
            let last = |spells: &[Spell]| spells.last().map(|spell| spell.presses.len());
            is_present && last(&host.log[player.index()]) == last(&self.witness.calls)
        };
        let is_current = self.witness.hashes.last().is_some_and(|it| it.0 >= frame);
        status.stage == OnlineStage::Playing && is_current && status.player.is_none_or(is_in_log)
    }
}

/// Plays one match of at least `frames` steps, as the setup's seed decides it.
pub(crate) fn play(
    replayer: &Replayer,
    game: &LoadedGame,
    setup: &Setup,
    frames: u32,
) -> Result<(), Failure> {
    let refused = |error| Failure::refused(0, error);
    let tick_rate = game.entry.info().tick_rate;
    let (mut stays, start_with) = evening::plan(setup.seed, setup.players, frames, tick_rate);
    let calm_from = stays.iter().map(Stay::calm_from).fold(frames, u32::max);
    let terms = Terms { start_with: Some(start_with), checks: true, ..Terms::default() };
    let (server, mut machines, mut last_frame) = (MemoryNetwork::server(), Vec::new(), None);

    for tick in 0..calm_from.saturating_add(LONGEST_SETTLING_SECONDS * tick_rate) {
        for stay in stays.extract_if(.., |stay| stay.arrives == tick) {
            let machine = Machine::new(stay, &server, replayer, game.start(setup)?, terms.clone());
            machines.push(machine.map_err(refused)?);
        }
        for machine in &mut machines {
            machine.advance(tick, Duration::from_secs(1) / tick_rate);
        }
        let host = &machines[0];
        let frame = host.witness.hashes.len() as u32;
        if tick > calm_from && frame >= frames {
            // One who hears of a frame so much later is not about to be dropped.
            last_frame.get_or_insert(frame.saturating_add(tick_rate));
        }
        let mut staying = machines.iter().filter(|machine| machine.is_staying());
        if host.peer.status().is_done && staying.clone().all(|it| it.peer.status().is_done) {
            return judge(&machines);
        }
        let has_lost_one = staying.clone().any(|it| it.peer.status().ending.is_some());
        if has_lost_one
            || last_frame.is_some_and(|last| staying.all(|it| it.is_settled(&host.witness, last)))
        {
            machines[0].peer.leave();
        }
        machines.iter_mut().for_each(|machine| machine.witness.is_resting = last_frame.is_some());
    }
    judge(&machines)?;
    Err(fault(&machines[0], "the match never came to an end"))
}

fn fault(host: &Machine, message: impl Into<String>) -> Failure {
    Failure::new(FailureKind::Desynced, host.witness.hashes.len() as u32, message)
}

fn judge(machines: &[Machine]) -> Result<(), Failure> {
    let failures = machines.iter().filter_map(|machine| match &machine.peer.status().ending {
        Some(Ending::Failed(failure)) => Some(failure),
        _ => None,
    });
    // A side that was cut off may lack the fields of a desync.
    if let Some(failure) = failures.min_by_key(|failure| failure.fields.is_empty()) {
        return Err(failure.clone());
    }
    let host = &machines[0];
    let (hashes, log) = (&host.witness.hashes, &host.witness.log);
    // A game that quits may do so in the middle of a mishap.
    let was_settled = !matches!(host.peer.status().ending, Some(Ending::Finished));
    for machine in machines {
        let (status, witness) = (machine.peer.status(), &machine.witness);
        let name = status.player.map_or("a spectator".to_owned(), |player| player.to_string());
        let must_be_whole = was_settled && machine.is_staying();
        if let Some(error) =
            status.ending.as_ref().and_then(Ending::error).filter(|_| must_be_whole)
        {
            return Err(fault(host, format!("{name} was lost: {error}")));
        }
        let is_hosts = |it: &(u32, StateHash)| hashes.get(it.0 as usize - 1) == Some(it);
        if !witness.hashes.iter().all(is_hosts)
            || must_be_whole && witness.hashes.last() != hashes.last()
        {
            return Err(fault(host, format!("{name} has not confirmed the host's frames")));
        }
        let Some(spells) = status.player.map(|player| &log[player.index()]) else { continue };
        let last = |spells: &[Spell]| spells.last().map(|spell| spell.presses.clone());
        if must_be_whole && last(spells) != last(&witness.calls) {
            return Err(fault(host, format!("a press of {name} was lost or doubled")));
        }
    }
    // A break may cut a player's last presses off, and must do no more than that.
    for (player, spells) in Player::all().zip(log) {
        let seated = machines.iter().filter(|it| it.peer.status().player == Some(player));
        let calls = seated.flat_map(|machine| &machine.witness.calls);
        if !spells.iter().all(|it| calls.clone().any(|call| call.presses.starts_with(&it.presses)))
        {
            return Err(fault(host, format!("a press of {player} was lost or doubled")));
        }
    }
    Ok(())
}
