//! The peer that orders the input. It waits for nobody, and never goes back.

mod admission;
mod history;
mod visitor;

use super::{
    Ending, LONGEST_REST, Ledger, Local, Peer, SHORTEST_REST, Status, Terms,
    ledger::desync,
    presses::{Presses, sent_part},
    wire::{
        MOST_INPUT_BYTES, Message, Reason, Report, Update, datagram, decode, decode_presses,
        take_state,
    },
};
use crate::{failure::Failure, format::encode_state, replayer::Replayer};
use admission::Door;
use history::History;
use ratchet_net::{Arrival, Network, PeerId, waited};
use ratchet_sim::{
    Error, ErrorKind, Event, InputFrame, OnlineStage, Player, PlayerInput, SavedState, Simulation,
};
use std::{collections::BTreeMap, mem, time::Duration};
use visitor::{Role, Visitor};

pub(super) const MOST_VISITORS: usize = 32;
/// For a guest that is far behind, or a game with much input.
const MOST_DATAGRAMS_AN_UPDATE: usize = 4;
/// How long the guests have, after the end, to reach the last frame and compare it.
const LONGEST_FAREWELL: Duration = Duration::from_secs(10);

/// The first player, and the keeper of the log.
pub struct Host {
    network: Box<dyn Network>,
    replayer: Replayer,
    terms: Terms,
    ledger: Ledger,
    status: Status,
    door: Door,
    history: History,
    seats: Vec<Seat>,
    visitors: BTreeMap<PeerId, Visitor>,
    /// A desync whose other side is on its way: who has it, its frame, and this side.
    comparison: Option<(PeerId, u32, SavedState)>,
    /// Frames that the clock has passed and the log has not.
    owed_frames: f64,
    since_update: Duration,
    since_end: Duration,
}

#[derive(Default)]
struct Seat {
    /// The secret of whoever had it last.
    holder: Option<u64>,
    peer: Option<PeerId>,
    /// Whether the guest has the state, and so can play.
    is_present: bool,
    /// So that a game sees every break in a player's input, however short.
    absent_until: u32,
    presses: Presses,
}

impl Host {
    /// The match starts as `simulation` did, which must be at frame 0.
    pub fn new(
        replayer: &Replayer,
        simulation: Simulation,
        network: Box<dyn Network>,
        terms: Terms,
        secret: u64,
    ) -> Result<Self, Error> {
        let players = simulation.setup().players;
        if let Some(wanted) = terms.start_with.filter(|wanted| !(1..=players).contains(wanted)) {
            let message = format!("a match of {players} cannot start with {wanted} players");
            return Err(Error::new(ErrorKind::Usage, message));
        }
        let mut seats = Vec::from_iter((0..players).map(|_| Seat::default()));
        seats[0].is_present = true;
        let ledger = Ledger::new(simulation, &terms)?;
        let status = Status {
            stage: OnlineStage::Connecting,
            player: Some(Player::ONE),
            room: terms.room.clone().unwrap_or_default(),
            delay_frames: terms.delay_frames,
            ..Status::default()
        };
        Ok(Self {
            door: Door::new(&ledger, secret),
            history: History::new(ledger.simulation.info().tick_rate),
            replayer: replayer.clone(),
            network,
            terms,
            ledger,
            status,
            seats,
            visitors: BTreeMap::new(),
            comparison: None,
            owed_frames: 0.0,
            since_update: Duration::ZERO,
            since_end: Duration::ZERO,
        })
    }

    fn hear(&mut self, arrival: Arrival, local: &mut dyn Local) {
        match arrival {
            Arrival::Opened(room) if !self.status.has_entered && self.status.ending.is_none() => {
                self.status.room = room.unwrap_or(mem::take(&mut self.status.room));
                (self.status.stage, self.status.has_entered) = (OnlineStage::Waiting, true);
                self.ledger.begin_recording(local).unwrap_or_else(|ending| self.end(ending));
            }
            Arrival::Opened(_) => {}
            Arrival::Packet(peer, packet) => {
                if self.visitors.len() >= MOST_VISITORS && !self.visitors.contains_key(&peer) {
                    return self.network.close(peer);
                }
                let report = self.visitors.entry(peer).or_default().receive(&packet);
                report.and_then(decode).into_iter().for_each(|it| self.take_report(peer, &it));
            }
            Arrival::Closed(peer) => self.remove(peer),
            Arrival::Failed(reason) => {
                self.visitors.clear();
                self.end(Ending::broken(reason));
            }
        }
    }

    /// A guest's input goes to the seat that the host gave it. It has no way to name another.
    fn take_report(&mut self, peer: PeerId, report: &Report) {
        let frame = self.ledger.frame();
        let Some(visitor) = self.visitors.get_mut(&peer) else { return };
        visitor.note(report, frame);
        let Some(player) = visitor.seat().filter(|_| report.frames.is_some()) else { return };
        let seat = &mut self.seats[player.index()];
        seat.is_present = true;
        let Some(known) = seat.presses.count().checked_sub(report.earlier_presses) else { return };
        for (frame, input) in decode_presses(report.presses).skip(known as usize) {
            if seat.presses.is_full() {
                break;
            }
            seat.presses.push(frame, sent_part(self.ledger.simulation.info(), input));
        }
    }

    fn attend(&mut self, peer: PeerId, elapsed: Duration) {
        while let Some(bytes) = self.visitors.get_mut(&peer).and_then(Visitor::next_message) {
            let role = self.visitors.get_mut(&peer).map(|visitor| &mut visitor.role);
            match (decode(&bytes), role) {
                (Some(Message::Greeting(..)), Some(Role::Stranger(greeting @ None))) => {
                    *greeting = Some(bytes);
                }
                (Some(Message::Diverged(frame)), Some(Role::Guest { has_diverged, .. }))
                    if !*has_diverged =>
                {
                    *has_diverged = true;
                    self.begin_comparison(peer, frame);
                }
                (Some(Message::Compare(state)), _) => self.end_comparison(peer, Some(state)),
                _ => self.remove(peer),
            }
        }
        self.consider(peer);
        let oldest_frame = self.history.first_frame();
        let Some(visitor) = self.visitors.get_mut(&peer) else { return };
        if visitor.is_over_after(elapsed) {
            self.remove(peer);
        } else if visitor.is_guest() && visitor.heard_frame < oldest_frame {
            self.refuse(peer, "this machine has fallen too far behind the host");
        }
    }

    fn remove(&mut self, peer: PeerId) {
        self.end_comparison(peer, None);
        self.unseat(peer);
        self.visitors.remove(&peer);
        self.network.close(peer);
    }

    fn unseat(&mut self, peer: PeerId) {
        let frame = self.ledger.frame();
        for seat in self.seats.iter_mut().filter(|seat| seat.peer == Some(peer)) {
            let absent_until = if frame == 0 { 0 } else { frame.saturating_add(1) };
            *seat = Seat { holder: seat.holder, absent_until, ..Seat::default() };
        }
    }

    /// A spectator's desync is its own affair, so the match goes on.
    fn begin_comparison(&mut self, peer: PeerId, frame: u32) {
        let state = self.history.state_from(frame, &self.ledger.simulation, &self.replayer);
        let (Ok(state), Some(visitor)) = (state, self.visitors.get_mut(&peer)) else {
            return self.remove(peer);
        };
        visitor.send_rest(&self.history);
        visitor.send(&Message::Compare(&encode_state(&state)));
        let has_failed = matches!(self.status.ending, Some(Ending::Failed(_)));
        if visitor.seat().is_some() && !has_failed {
            self.comparison.get_or_insert((peer, frame, state));
        }
    }

    fn end_comparison(&mut self, peer: PeerId, theirs: Option<&[u8]>) {
        let Some((_, frame, ours)) = self.comparison.take_if(|it| it.0 == peer) else { return };
        let theirs = theirs.and_then(|state| take_state(state).ok());
        let fields = theirs.map(|theirs| (ours.frame(), ours.diff(&theirs)));
        let player = self.visitors.get(&peer).and_then(Visitor::seat).unwrap_or_default();
        self.status.ending = None;
        self.end(Ending::Failed(desync(frame, &player.to_string(), fields)));
    }

    fn is_running(&self) -> bool {
        let is_stopped = self.status.ending.is_some() || self.comparison.is_some();
        self.status.stage == OnlineStage::Playing && !is_stopped
    }

    fn start_if_ready(&mut self) {
        let wanted = self.terms.start_with.map_or(self.seats.len(), usize::from);
        let present = self.seats.iter().filter(|seat| seat.is_present).count();
        if self.status.stage == OnlineStage::Waiting && present >= wanted {
            self.status.stage = OnlineStage::Playing;
        }
    }

    fn run_due_ticks(&mut self, elapsed: Duration, local: &mut dyn Local) {
        if self.is_running() {
            let tick_rate = f64::from(self.ledger.simulation.info().tick_rate);
            self.owed_frames += waited(elapsed).as_secs_f64() * tick_rate;
        }
        while self.is_running() {
            if self.terms.frames == Some(self.ledger.frame()) {
                self.end(Ending::Finished);
            } else if self.owed_frames >= 1.0 {
                self.owed_frames -= 1.0;
                self.tick(local).unwrap_or_else(|failure| self.end(Ending::Failed(failure)));
            } else {
                break;
            }
        }
        self.status.blend = if self.is_running() { self.owed_frames as f32 } else { 1.0 };
    }

    fn tick(&mut self, local: &mut dyn Local) -> Result<(), Failure> {
        let (frame, before) = (self.ledger.frame(), self.ledger.input);
        let own = local.input(&self.ledger.simulation, Player::ONE)?;
        let own = sent_part(self.ledger.simulation.info(), own);
        self.seats[0].presses.offer(frame.saturating_add(self.terms.delay_frames), own);

        let mut input = InputFrame::default();
        for (player, seat) in Player::all().zip(&mut self.seats) {
            input[player] = PlayerInput::absent();
            if seat.is_present && frame >= seat.absent_until {
                let mut taken = seat.presses.taken();
                input[player] = seat.presses.input_at(frame, &before[player], &mut taken);
                seat.presses.drop_taken(taken);
            }
        }
        self.ledger.step(&input)?;
        let guests = self.visitors.values().filter(|visitor| visitor.is_guest());
        let oldest_unchecked = guests.map(|guest| guest.confirmed_frame + 1).min();
        self.history.push(&before, &self.ledger, oldest_unchecked)?;

        local.confirmed(&self.ledger.simulation, &input, self.ledger.hash);
        let events = self.ledger.simulation.events();
        events.iter().filter(|it| matches!(it, Event::Sound(_))).for_each(|it| local.sound(it));
        if events.contains(&Event::Quit) {
            self.end(Ending::Finished);
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending) {
        if self.status.ending.is_some() {
            return;
        }
        self.ledger.end_recording();
        let failure = ending.error().map(|error| error.to_string());
        let reason = match (&ending, &failure) {
            (_, Some(failure)) => Reason::Failed(failure),
            (Ending::Finished, _) => Reason::Finished,
            _ => Reason::HostLeft,
        };
        let end = Message::End(reason);
        for guest in self.visitors.values_mut().filter(|visitor| visitor.is_guest()) {
            guest.send_rest(&self.history);
            guest.send(&end);
        }
        self.status.ending = Some(ending);
    }

    fn count_heads(&mut self) {
        for (ping_ms, seat) in self.status.pings_ms.iter_mut().zip(&self.seats) {
            let guest = seat.peer.and_then(|peer| self.visitors.get(&peer));
            *ping_ms = seat.is_present.then(|| guest.map_or(0, |guest| guest.ping_ms));
        }
        let spectators = self.visitors.values().filter(|it| it.is_guest() && it.seat().is_none());
        self.status.spectators = spectators.count() as u8;
    }

    fn send_updates(&mut self) {
        let Status { stage, pings_ms, spectators, blend, .. } = self.status;
        let clock = (self.ledger.frame(), (blend * 256.0) as u8);
        let clock = (stage == OnlineStage::Playing).then_some(clock);
        let pings_ms = pings_ms.map(|ping| ping.map_or(0, |ping| ping.saturating_add(1)));
        for (&peer, guest) in self.visitors.iter().filter(|(_, visitor)| visitor.is_guest()) {
            let presses = guest.seat().map(|player| &self.seats[player.index()].presses);
            let presses =
                presses.map_or((0, 0), |it| (it.taken(), (it.count() - it.taken()) as u16));
            let (echo_ms, mut first_frame) = (guest.echo_ms(), guest.heard_frame);
            let most_bytes = if guest.has_state { MOST_INPUT_BYTES } else { 0 };
            for _ in 0..MOST_DATAGRAMS_AN_UPDATE {
                let (frames, count) = &self.history.frames_from(first_frame, most_bytes);
                let update =
                    Update { echo_ms, clock, presses, pings_ms, spectators, first_frame, frames };
                self.network.send(peer, &datagram(&update));
                first_frame += count;
                if *count == 0 || first_frame == self.ledger.frame() {
                    break;
                }
            }
        }
    }
}

impl Peer for Host {
    fn advance(&mut self, elapsed: Duration, local: &mut dyn Local) {
        if self.status.is_done {
            return;
        }
        let (mut arrivals, frame) = (Vec::new(), self.ledger.frame());
        self.door.admissions.refill(elapsed);
        self.visitors.values_mut().for_each(|visitor| visitor.pass(elapsed));
        self.network.poll(elapsed, &mut arrivals);
        arrivals.into_iter().for_each(|arrival| self.hear(arrival, local));
        for peer in Vec::from_iter(self.visitors.keys().copied()) {
            self.attend(peer, elapsed);
        }
        self.run_due_ticks(elapsed, local);
        self.start_if_ready();
        self.count_heads();

        self.since_update += elapsed;
        if self.since_update
            >= if self.ledger.frame() > frame { SHORTEST_REST } else { LONGEST_REST }
        {
            self.since_update = Duration::ZERO;
            self.send_updates();
        }
        for (&peer, visitor) in &mut self.visitors {
            visitor.connection.flush(elapsed, &mut *self.network, peer);
        }
        if self.status.ending.is_some() || self.comparison.is_some() {
            self.since_end += waited(elapsed);
            if self.since_end > LONGEST_FAREWELL {
                Vec::from_iter(self.visitors.keys().copied())
                    .into_iter()
                    .for_each(|it| self.remove(it));
            }
            self.status.is_done = !self.visitors.values().any(Visitor::is_guest);
        }
    }

    fn shown(&self) -> &Simulation {
        &self.ledger.simulation
    }

    fn ledger(&mut self) -> &mut Ledger {
        &mut self.ledger
    }

    fn status(&self) -> &Status {
        &self.status
    }

    fn leave(&mut self) {
        self.end(Ending::Left);
    }
}
