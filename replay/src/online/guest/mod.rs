//! The peer that follows the host's log, and predicts what it has yet to hear.

mod clock;
mod entry;
mod line;
mod listening;
mod prediction;

use super::{
    Ending, LONGEST_REST, Ledger, Local, Part, Peer, SHORTEST_REST, Status, Terms,
    ledger::desync,
    presses::{Presses, sent_part},
    wire::{Message, Report, datagram, encode_presses, short_hash},
};
use crate::{failure::Failure, replayer::Replayer};
use clock::Clock;
use line::Line;
use prediction::Prediction;
use ratchet_net::{Network, SERVER, waited};
use ratchet_sim::{Error, InputFrame, OnlineStage, Simulation};
use std::{collections::VecDeque, time::Duration};

/// Catching up is spread over calls, so that a window still answers.
const MOST_STEPS_AN_ADVANCE: u32 = 64;
/// After a jump of the clock, a player is not asked for the input of every frame that it passed.
const MOST_INPUTS_AN_ADVANCE: u32 = 16;
/// For the host's side of a desync, and for a goodbye to get through.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// A player other than the host, or a spectator.
pub struct Guest {
    line: Line,
    replayer: Replayer,
    terms: Terms,
    status: Status,
    identity: Identity,
    ledger: Ledger,
    /// The steps of the log that the ledger has yet to take: each input, and the hash after it.
    heard: VecDeque<(InputFrame, u32)>,
    prediction: Prediction,
    clock: Clock,
    presses: Presses,
    /// The first frame that the player has not been asked about.
    unasked_frame: u32,
    phase: Phase,
    since_phase: Duration,
    since_report: Duration,
}

struct Identity {
    secret: u64,
    wants_seat: bool,
    header: Vec<u8>,
    match_id: Option<u64>,
}

enum Phase {
    Following,
    /// The host has ended the match, and the log is whole.
    Finishing(Ending),
    /// It waits for the host's side of a desync at this frame.
    Diverged(u32),
    /// It has an ending, and waits for the host to hear its goodbye.
    Leaving,
}

impl Guest {
    /// `simulation` is any start of the game. It is shown until the host has sent its own.
    pub fn new(
        replayer: &Replayer,
        simulation: Simulation,
        network: Box<dyn Network>,
        terms: Terms,
        part: Part,
        secret: u64,
    ) -> Result<Self, Error> {
        let (info, wants_seat) = (simulation.info(), part != Part::Spectator);
        let replayer = replayer.clone().with_assets(info.name, simulation.world().assets().clone());
        let prediction = Prediction::new(replayer.duplicate(&simulation)?);
        let clock = Clock::new(info.tick_rate, &terms, wants_seat);
        let ledger = Ledger::new(simulation, &terms)?;
        let room = terms.room.clone().unwrap_or_default();
        Ok(Self {
            line: Line::new(network),
            identity: Identity {
                secret,
                wants_seat,
                header: ledger.header().encode(),
                match_id: None,
            },
            status: Status { stage: OnlineStage::Connecting, room, ..Status::default() },
            replayer,
            terms,
            ledger,
            heard: VecDeque::new(),
            prediction,
            clock,
            presses: Presses::default(),
            unasked_frame: 0,
            phase: Phase::Following,
            since_phase: Duration::ZERO,
            since_report: Duration::ZERO,
        })
    }

    fn heard_frame(&self) -> u32 {
        self.ledger.frame().saturating_add(self.heard.len() as u32)
    }

    fn follow(&mut self, elapsed: Duration, local: &mut dyn Local) -> Result<(), Failure> {
        let before = self.clock.position as u32;
        self.clock.run(elapsed, self.heard_frame());
        let frame = self.clock.position as u32;
        self.confirm_up_to(frame, local)?;
        if !matches!(self.phase, Phase::Following) {
            return Ok(());
        }
        let seat = self.status.player.filter(|_| self.line.call.is_welcome);
        for tick in before.max(frame.saturating_sub(MOST_INPUTS_AN_ADVANCE))..frame {
            // When the delay shrinks, a tick goes unasked, and its presses wait for the next.
            let due = tick.saturating_add(self.clock.delay_frames);
            if let Some(player) =
                seat.filter(|_| due >= self.unasked_frame && !self.presses.is_full())
            {
                let input = local.input(self.shown(), player)?;
                self.presses.offer(due, sent_part(self.ledger.simulation.info(), input));
                self.unasked_frame = due.saturating_add(1);
            }
        }
        let is_catching_up = self.ledger.frame() < frame.min(self.heard_frame());
        let frame = if is_catching_up { self.ledger.frame() } else { frame };
        let own = self.status.player.map(|player| (player, &self.presses));
        self.prediction.predict(&self.ledger, frame, own, local);
        Ok(())
    }

    fn confirm_up_to(&mut self, frame: u32, local: &mut dyn Local) -> Result<(), Failure> {
        for _ in 0..frame.saturating_sub(self.ledger.frame()).min(MOST_STEPS_AN_ADVANCE) {
            let Some((input, hash)) = self.heard.pop_front() else { break };
            self.ledger.step(&input)?;
            if short_hash(self.ledger.hash) != hash {
                self.ledger.end_recording();
                self.line.send(&Message::Diverged(self.ledger.frame()));
                self.enter_phase(Phase::Diverged(self.ledger.frame()));
                break;
            }
            local.confirmed(&self.ledger.simulation, &input, self.ledger.hash);
            // Sounds that are long past would all come at once.
            let is_heard = self.heard.len() <= 2 * self.terms.window_frames as usize + 8;
            self.prediction.confirm(&self.ledger, is_heard, local);
        }
        Ok(())
    }

    fn enter_phase(&mut self, phase: Phase) {
        (self.phase, self.since_phase) = (phase, Duration::ZERO);
    }

    fn end(&mut self, ending: Ending) {
        if self.status.ending.is_none() {
            self.ledger.end_recording();
            self.status.ending = Some(ending);
            self.line.send(&Message::Goodbye);
            self.enter_phase(Phase::Leaving);
        }
    }

    /// The log that has come is still played to its end.
    fn finish_with(&mut self, ending: Ending) {
        if matches!(self.phase, Phase::Following) {
            self.enter_phase(Phase::Finishing(ending));
        }
    }

    fn mind_the_line(&mut self) {
        if self.line.is_lost() || self.line.call.connection.is_broken() {
            self.finish_with(Ending::broken(match self.status.has_entered {
                true => {
                    format!("the host has gone: nothing came after frame {}", self.heard_frame())
                }
                false => format!("nobody answers at {}", self.terms.address),
            }));
        } else if self.line.redial_if_broken() {
            self.presses = Presses::default();
            if self.status.has_entered {
                self.status.stage = OnlineStage::Reconnecting;
            }
        }
    }

    fn proceed(&mut self, elapsed: Duration, local: &mut dyn Local) -> Result<(), Failure> {
        self.since_phase += waited(elapsed);
        let is_overdue = self.since_phase > LONGEST_WAIT;
        match &self.phase {
            Phase::Following => {
                self.mind_the_line();
                self.follow(elapsed, local)?;
            }
            Phase::Finishing(ending) if self.heard.is_empty() => self.end(ending.clone()),
            Phase::Finishing(_) => self.confirm_up_to(u32::MAX, local)?,
            Phase::Diverged(frame) if is_overdue || self.line.call.is_closed => {
                return Err(desync(*frame, "the host", None));
            }
            Phase::Diverged(_) => {}
            Phase::Leaving if is_overdue || self.line.has_said_all() => {
                self.line.network.close(SERVER);
                self.status.is_done = true;
            }
            Phase::Leaving => {}
        }
        Ok(())
    }

    fn report(&mut self) {
        let call = &self.line.call;
        let earlier_presses =
            call.presses_received.clamp(self.presses.taken(), self.presses.count());
        // The host must keep its state of a frame that differs, and may hear this first.
        let checked_frame = match self.phase {
            Phase::Diverged(frame) => frame - 1,
            _ => self.ledger.frame(),
        };
        let report = Report {
            time_ms: self.clock.time_ms(),
            ping_ms: self.clock.ping_ms(),
            frames: call.is_welcome.then_some((checked_frame, self.heard.len() as u16)),
            earlier_presses,
            presses: &encode_presses(self.presses.after(earlier_presses)),
        };
        self.line.network.send(SERVER, &datagram(&report));
    }
}

impl Peer for Guest {
    fn advance(&mut self, elapsed: Duration, local: &mut dyn Local) {
        if self.status.is_done {
            return;
        }
        let frame = self.clock.position as u32;
        self.clock.pass(elapsed);
        self.line.pass(elapsed);
        self.listen(elapsed, local);
        self.proceed(elapsed, local).unwrap_or_else(|failure| self.end(Ending::Failed(failure)));

        self.since_report += elapsed;
        let rest = if self.clock.position as u32 > frame { SHORTEST_REST } else { LONGEST_REST };
        if self.since_report >= rest && self.line.call.is_open {
            self.since_report = Duration::ZERO;
            self.report();
        }
        self.line.flush(elapsed);

        let Self { status, clock, prediction, .. } = self;
        (status.ping_ms, status.blend) = (clock.ping_ms(), clock.position.fract() as f32);
        (status.delay_frames, status.stalled_frames) = (clock.delay_frames, clock.stalled_frames);
        (status.depth_frames, status.rollbacks) = (prediction.depth_frames(), prediction.rollbacks);
    }

    fn shown(&self) -> &Simulation {
        let predicted = self.prediction.shown().filter(|_| matches!(self.phase, Phase::Following));
        predicted.unwrap_or(&self.ledger.simulation)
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
